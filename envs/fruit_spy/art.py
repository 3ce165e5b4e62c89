"""Drawings of Fruit Spy's pieces, each round the origin."""

from snackzoo.envs.drawing.palette import GOLD, INK, SEATS, WHITE
from snackzoo.envs.drawing.svg import circle, ellipse, label, line, moved, outlined, path, rect

SKIN = "#f5cfa8"
LEAF = "#5da344"
DALY_COLOUR = "#d8436b"
PAPA_COLOUR = "#46628c"
RIPENESS = ("#e3efb4", "#cde58f", "#f3ec86", "#fcd862", "#fbb757", "#f99a5b", "#f67f72")
CARD_WIDTH = 34
CARD_HEIGHT = 46


def daly(value: int) -> str:
    return outlined(
        line("M-4 15v9M4 15v9", INK, 2.6),
        line("M-5-3l-9 10M5-3l8 8", INK, 2),
        path("M-5-6h10l8 23h-26Z", DALY_COLOUR),
        ellipse(-12, -11, 3.5, 6, "#7a4320"),
        ellipse(12, -11, 3.5, 6, "#7a4320"),
        circle(0, -15, 10, SKIN),
        path("M-10-15a10 10.5 0 0 1 20 0q-7-1-10-6q-3 5-10 6Z", "#7a4320"),
        line("M-3.5-13.5v.8M3.5-13.5v.8", INK, 1.8),
        line("M-2.5-9.5q2.5 2 5 0"),
        circle(15, 9, 8.5, GOLD),
        label(15, 12.3, value, 9, anchor="middle", bold=True),
    )


def papa() -> str:
    return outlined(
        line("M19 24V-22M14-25v8q5 5 10 0v-8", INK, 1.7),
        line("M-9-1l-6 11M9-1l10 4", INK, 2.2),
        rect(-10, -6, 20, 14, "#c8553d", rx=4),
        path("M-6-2h12v6l4 2v18H2V13h-4v11h-8V6l4-2Z", PAPA_COLOUR),
        circle(0, -13, 9, SKIN),
        path("M-6-7q6-7 12 0q-6-1-12 0Z", WHITE),
        line("M-3.5-13.5v.8M3.5-13.5v.8", INK, 1.8),
        path("M-15-17l7-3q1-8 8-8t8 8l7 3Z", "#ecc96b"),
    )


def farmhouse(board: int, roof: str) -> str:
    return outlined(
        rect(-14, -5, 28, 22, WHITE),
        rect(7, -18, 5, 10, WHITE),
        path("M-19-4L0-19 19-4Z", roof),
        label(0, 13, board, 17, anchor="middle", bold=True),
    )


def fruit_token(value: int) -> str:
    """An apple, riper the more it is worth."""
    return outlined(
        line("M0-11q0-5-3-8", INK, 1.6),
        path("M0-13q3-8 11-5q-3 7-11 5Z", LEAF),
        path("M0-11q15-6 16 9q0 11-7 17q-4 3-9 0q-5 3-9 0q-7-6-7-17q1-15 16-9Z", RIPENESS[value - 1]),
        label(0, 8, value, 17, anchor="middle", bold=True),
    )


def spanner(colour: str) -> str:
    head = path("M-3-15v7h6v-7a7.5 7.5 0 0 1 0 14v14q-3 3-6 0V-1a7.5 7.5 0 0 1 0-14Z", colour)
    return moved(head, turn=35)


def card(seat: int, name: str | None, face_down: bool) -> str:
    """A face-down card is filled with its owner's colour, and has no `name` if it is a secret."""
    paper, ink = (SEATS[seat], WHITE) if face_down else (WHITE, SEATS[seat])
    left, top = -CARD_WIDTH / 2, -CARD_HEIGHT / 2
    blank = rect(left, top, CARD_WIDTH, CARD_HEIGHT, paper, rx=5, stroke=SEATS[seat], stroke_width=2)
    if face_down:
        blank += rect(left + 2.5, top + 2.5, CARD_WIDTH - 5, CARD_HEIGHT - 5, "none", rx=3, stroke=WHITE)
    if name == "tool":
        return blank + spanner(ink)
    return blank + label(0, 9, name or "?", 25, ink, anchor="middle", bold=True)


def arrowhead(colour: str) -> str:
    """It points along +x."""
    return path("M-7-7L8 0-7 7-3 0Z", colour)
