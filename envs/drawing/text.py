"""The picture of a game that has no artwork: its text."""

from snackzoo.envs.drawing.palette import INK
from snackzoo.envs.drawing.svg import Canvas, element, plain

FONT = "DejaVu Sans Mono, Menlo, Consolas, monospace"
FONT_SIZE = 15
COLUMN = 9.1
ROW = 21
MARGIN = 20


def draw_text(text: str) -> str:
    """Lines of text as an SVG document, in a fixed-width font."""
    lines = text.expandtabs().splitlines() or [""]
    width = round(max(map(len, lines)) * COLUMN) + 2 * MARGIN
    canvas = Canvas(width, len(lines) * ROW + 2 * MARGIN, lines[0])
    for row, words in enumerate(lines):
        unbroken = plain(words).replace(" ", "\N{NO-BREAK SPACE}")  # SVG collapses runs of spaces
        baseline = MARGIN + row * ROW + FONT_SIZE
        canvas.add(
            element("text", unbroken, x=MARGIN, y=baseline, font_family=FONT, font_size=FONT_SIZE, fill=INK)
        )
    return canvas.to_svg()
