"""SVG to pixels, with no display and no system library."""

import functools
import importlib.util
import io
from pathlib import Path

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image

from snackzoo.envs.drawing.palette import PAPER
from snackzoo.support.checks import whole_number

MAX_SIDE = 8192
FONT_FILES = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf")


@functools.cache
def font_files() -> list[str]:
    """Matplotlib's own fonts, so that every machine draws the same. Importing it would take a second."""
    package = importlib.util.find_spec("matplotlib")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("Pictures need the fonts that come with matplotlib: pip install matplotlib")
    folder = Path(package.origin).parent / "mpl-data" / "fonts" / "ttf"
    return [str(folder / name) for name in FONT_FILES]


def to_rgb(svg: str, size: tuple[int, int] | None = None) -> NDArray[np.uint8]:
    """The picture as `uint8[height, width, 3]`.

    With `size=(width, height)` it is scaled to fit that frame and centred, since a video needs frames of
    one size. Odd sides are rounded up, since most codecs need even ones.
    """
    if size is None:
        return np.array(render(svg, None, None))
    width, height = (even(whole_number(side, "A side of the frame", 1, MAX_SIDE)) for side in size)
    picture = render(svg, width, height)
    frame = Image.new("RGB", (width, height), PAPER)
    frame.paste(picture, ((width - picture.width) // 2, (height - picture.height) // 2))
    return np.array(frame)


def render(svg: str, width: int | None, height: int | None) -> Image.Image:
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        height=height,
        background=PAPER,
        skip_system_fonts=True,
        font_files=font_files(),
    )
    return Image.open(io.BytesIO(png)).convert("RGB")


def even(side: int) -> int:
    return side + side % 2
