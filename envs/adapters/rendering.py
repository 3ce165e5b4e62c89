"""The three render modes. Each shows only what one seat knows."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import one_of

if TYPE_CHECKING:
    from snackzoo.envs.drawing.window import Window

RENDER_MODES = ("ansi", "rgb_array", "human")
FPS = 4

Frame = str | NDArray[np.uint8] | None


class Renderer:
    def __init__(self, mode: object) -> None:
        self.mode = None if mode is None else one_of(mode, RENDER_MODES, "render_mode")
        self._size: tuple[int, int] | None = None
        self._window: Window | None = None

    def render(self, table: Table, seat: int) -> Frame:
        if self.mode is None:
            from gymnasium.logger import warn

            warn(f"render() needs an environment made with a render_mode: {', '.join(RENDER_MODES)}")
            return None
        if self.mode == "ansi":
            return table.to_text(seat)
        frame = self._pixels(table.to_svg(seat))
        if self.mode == "rgb_array":
            return frame
        if self._window is None:
            from snackzoo.envs.drawing.window import Window

            self._window = Window(table.setup.game.title, FPS)
        self._window.show(frame)
        return None

    def _pixels(self, svg: str) -> NDArray[np.uint8]:
        """Every frame has the size of the first, as a video needs."""
        from snackzoo.envs.drawing.raster import to_rgb

        if self._size is None:
            height, width, _ = to_rgb(svg).shape
            self._size = width, height
        return to_rgb(svg, self._size)

    def close(self) -> None:
        if self._window is not None:
            self._window.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_window": None}
