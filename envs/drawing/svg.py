"""A small SVG toolkit. Shapes are strings, and a `Canvas` gathers them into a document."""

import functools

from snackzoo.envs.drawing.palette import INK, PAPER
from snackzoo.support.markup import plain

# Verdana is as wide as DejaVu Sans, so a label fits wherever either is installed.
FONT = "DejaVu Sans, Verdana, sans-serif"
LETTER_WIDTH = 0.64  # of the font size, on the generous side

Attribute = str | float | None


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


@functools.lru_cache(maxsize=4096)  # one move changes few shapes, so most were written for the last picture
def write_attributes(**attributes: Attribute) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{plain(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
        if value is not None
    )


def element(tag: str, *children: str, **attributes: Attribute) -> str:
    """A tag round children that are markup already. `stroke_width=2` writes `stroke-width="2"`."""
    written = write_attributes(**attributes)
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def rect(x: float, y: float, width: float, height: float, fill: str, **style: Attribute) -> str:
    return element("rect", x=x, y=y, width=width, height=height, fill=fill, **style)


def circle(x: float, y: float, radius: float, fill: str, **style: Attribute) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=fill, **style)


def ellipse(x: float, y: float, across: float, down: float, fill: str, **style: Attribute) -> str:
    return element("ellipse", cx=x, cy=y, rx=across, ry=down, fill=fill, **style)


def path(outline: str, fill: str, **style: Attribute) -> str:
    return element("path", d=outline, fill=fill, **style)


def line(outline: str, colour: str = INK, width: float = 1, **style: Attribute) -> str:
    return path(outline, "none", stroke=colour, stroke_width=width, **style)


def label(
    x: float,
    y: float,
    words: object,
    size: float = 13,
    fill: str = INK,
    *,
    anchor: str | None = None,
    bold: bool = False,
    room: float | None = None,
) -> str:
    """A line of text with its baseline at `y`, set smaller if it would be wider than `room`."""
    text = str(words)
    if room is not None and text:
        size = min(size, room / (len(text) * LETTER_WIDTH))
    weight = "bold" if bold else None
    return element(
        "text",
        plain(text),
        x=x,
        y=y,
        font_size=size,
        fill=fill,
        text_anchor=anchor,
        font_weight=weight,
        stroke="none",
    )


def transform(x: float, y: float, scale: float, turn: float) -> str | None:
    steps = [
        f"translate({number(x)} {number(y)})" if x or y else "",
        f"scale({scale:.4g})" if scale != 1 else "",
        f"rotate({number(turn)})" if turn else "",
    ]
    return "".join(steps) or None


def moved(*shapes: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    """Shapes turned clockwise by `turn` degrees and scaled about their origin, which then lies at x, y."""
    return element("g", *shapes, transform=transform(x, y, scale, turn))


def spot(x: float, y: float, width: float, height: float, *names: str) -> str:
    """An unseen box, which a page lights up when a legal move names it."""
    return rect(x, y, width, height, "none", rx=min(8, width / 8), data_spot=" ".join(names))


def outlined(*shapes: str, width: float = 1.1) -> str:
    """Shapes with an ink outline, unless they set a stroke of their own."""
    return element("g", *shapes, stroke=INK, stroke_width=width)


class Canvas:
    """A picture in the making. Each shape gets a line of the document, so replays can share the lines."""

    def __init__(self, width: float, height: float, title: str) -> None:
        self.width = width
        self.height = height
        self.title = title
        self._shapes: list[str] = []
        self._stamps: dict[str, str] = {}

    def add(self, *shapes: str) -> None:
        self._shapes.extend(shapes)

    def stamp(self, name: str, art: str, x: float, y: float, scale: float = 1, turn: float = 0) -> None:
        """Draw art that is stored once. Pictures may share a web page, so a name always means one art."""
        self._stamps[name] = art
        self.add(element("use", href=f"#{name}", transform=transform(x, y, scale, turn)))

    def to_svg(self) -> str:
        stamps = [element("g", art, id=name) for name, art in sorted(self._stamps.items())]
        lines = [
            element("title", plain(self.title)),
            *(["<defs>", *stamps, "</defs>"] if stamps else []),
            rect(0, 0, self.width, self.height, PAPER),
            *self._shapes,
        ]
        return element(
            "svg",
            "\n".join(["", *lines, ""]),
            xmlns="http://www.w3.org/2000/svg",
            width=self.width,
            height=self.height,
            viewBox=f"0 0 {number(self.width)} {number(self.height)}",
            role="img",
            font_family=FONT,
            stroke_linejoin="round",
            stroke_linecap="round",
        )
