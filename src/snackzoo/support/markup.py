"""Text as markup: escaped for XML, and as the picture of a game that has no artwork."""

import re
from html import escape

NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
FONT = "DejaVu Sans Mono, Menlo, Consolas, monospace"
FONT_SIZE = 15
COLUMN = 9.1
ROW = 21
MARGIN = 20


def plain(words: str) -> str:
    """Any string as XML character data."""
    return escape(NOT_XML.sub("\ufffd", words))


def draw_text(text: str) -> str:
    """Lines of text as an SVG document, in a fixed-width font."""
    lines = text.expandtabs().splitlines() or [""]
    width, height = round(max(map(len, lines)) * COLUMN) + 2 * MARGIN, len(lines) * ROW + 2 * MARGIN
    size = f'width="{width}" height="{height}"'
    shapes = [f"<title>{plain(lines[0])}</title>", f'<rect {size} fill="white"/>']
    for row, words in enumerate(lines):
        unbroken = plain(words).replace(" ", "\N{NO-BREAK SPACE}")  # SVG collapses runs of spaces
        shapes.append(f'<text x="{MARGIN}" y="{MARGIN + row * ROW + FONT_SIZE}">{unbroken}</text>')
    style = f'viewBox="0 0 {width} {height}" role="img" font-family="{FONT}" font-size="{FONT_SIZE}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', *shapes, "</svg>"])
