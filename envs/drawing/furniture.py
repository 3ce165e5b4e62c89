"""The parts that every game's picture has: a heading, panels, and each seat's name and score."""

from typing import Any

from snackzoo.envs.drawing.palette import GOLD, INK, MUTED, PANEL, RULE, SEATS, WHITE
from snackzoo.envs.drawing.svg import LETTER_WIDTH, Canvas, circle, label, rect

WIDTH = 1080
MARGIN = 16
TOP = 56
"""Where the heading ends."""


def new_page(title: str, status: str, view: dict[str, Any], height: float) -> Canvas:
    """A canvas headed by the game, how far it has got, and whose view this is."""
    viewer = "Referee's view" if view["seat"] is None else f"Seat {view['seat']}'s view"
    status = "Game over" if view["done"] else status
    canvas = Canvas(WIDTH, height, f"{title}: {status}. {viewer}.")
    canvas.add(
        label(MARGIN + 2, 37, title, 24, bold=True),
        label(WIDTH / 2, 36, status, 16, anchor="middle", room=560),
        label(WIDTH - MARGIN - 2, 36, viewer, 14, MUTED, anchor="end"),
    )
    return canvas


def panel(x: float, y: float, width: float, height: float, edge: str | None = None) -> str:
    """With an `edge` colour, the panel stands out."""
    return rect(x, y, width, height, PANEL, rx=10, stroke=edge or RULE, stroke_width=2.5 if edge else 1)


def caption(x: float, y: float, words: str, anchor: str | None = None, room: float | None = None) -> str:
    return label(x, y, words, 11.5, MUTED, anchor=anchor, room=room)


def seat_badge(x: float, y: float, seat: int, radius: float = 10) -> str:
    """A seat's number on its colour, centred at x, y."""
    disc = circle(x, y, radius, SEATS[seat], stroke=WHITE, stroke_width=1.2)
    return disc + label(x, y + radius * 0.44, seat, radius * 1.25, WHITE, anchor="middle", bold=True)


def seat_name(x: float, y: float, seat: int) -> str:
    return label(x, y, f"Seat {seat}", 16, SEATS[seat], bold=True)


def points(count: int) -> str:
    return f"{count} point{'' if abs(count) == 1 else 's'}".replace("-", "−")


def tag(x: float, y: float, words: str, fill: str = GOLD, size: float = 10) -> str:
    """A few words on a pill, centred at x, y."""
    width = len(words) * size * LETTER_WIDTH + 1.4 * size
    pill = rect(x - width / 2, y - size * 0.8, width, size * 1.6, fill, rx=size * 0.8, stroke=INK)
    return pill + label(x, y + size * 0.36, words, size, anchor="middle", bold=True)
