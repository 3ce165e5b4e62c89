"""Sosig's cards, each a square round the origin. Flavours differ in markings as well as colour."""

import functools
import math

from snackzoo.envs.drawing.palette import INK, WHITE
from snackzoo.envs.drawing.svg import circle, line, moved, outlined, path, rect
from snackzoo.envs.sosig.pieces import SIDES

SIZE = 60
GIRTH = 27
CARD = "#fffefb"

SKINS = {"meaty": "#b4573f", "pastry": "#e9b965", "saucy": "#d98a63", "spicy": "#e5482d", "burnt": "#4a4340"}
# Each marking is drawn for a sausage that runs from top to bottom, and repeats along it.
MARKINGS = {
    "meaty": line("M-8-3L8 3", "#5c2415", 3),
    "pastry": line("M-12.5 3Q0-5 12.5 3", "#a8732a", 1.6) + line("M-9 5Q0 0 9 5", "#fbe6b4", 2),
    "saucy": line("M0-7.5q12 3.75 0 7.5t0 7.5", "#ffe03d", 3.4),
    "spicy": path("M-7-3q5 4 13-1q0 9-13 1Z", "#ffe9c9") + line("M6-4l2-1.5", "#1f5c22", 2),
    "burnt": line("M-8 1l5-4 4 5 7-4", "#f58a3c", 1.2),
}
UPRIGHT = {"head": "N", "straight": "NS", "bend": "NE"}
SPINES = {"head": "M0-30V1", "straight": "M0-30V30", "bend": "M0-30A30 30 0 0 0 30 0"}


def quarter_turns(shape: str, ends: str) -> int:
    """How far an upright card is turned for its sausage to leave by the sides `ends`."""
    return next(
        turns
        for turns in range(4)
        if {SIDES[(SIDES.index(side) + turns) % 4] for side in UPRIGHT[shape]} == set(ends)
    )


def markings(shape: str, flavour: str) -> str:
    if shape == "bend":
        angles = [math.radians(degrees) for degrees in (15, 45, 75)]
        places = [(30 - 30 * math.cos(a), 30 * math.sin(a) - 30, -math.degrees(a)) for a in angles]
    else:
        places = [(0, y, 0) for y in ((-22.5,) if shape == "head" else (-22.5, -7.5, 7.5, 22.5))]
    return "".join(moved(MARKINGS[flavour], x=x, y=y, turn=turn) for x, y, turn in places)


def sausage(shape: str, flavour: str) -> str:
    """Upright, and cut off square at the edges of the card so that it meets the next one."""
    skin, spine = SKINS[flavour], SPINES[shape]
    outline = line(spine, INK, GIRTH + 3, stroke_linecap="butt")
    filling = line(spine, skin, GIRTH, stroke_linecap="butt")
    if shape == "head":
        knot = outlined(path("M0 13l-6 9q6-2 12 0Z", skin), width=1.5)
        outline += knot + circle(0, 1, GIRTH / 2 + 1.5, INK)
        filling += circle(0, 1, GIRTH / 2, skin)
    return outline + filling + markings(shape, flavour)


def face() -> str:
    eyes = "".join(circle(x, -3, 3.4, WHITE) + circle(x, -2.6, 1.1, INK) for x in (-5, 5))
    return outlined(eyes, width=0.9) + line("M-4 4q4 4 8 0", INK, 1.5)


def spinner_half() -> str:
    """On the north side. Two halves make a whole pinwheel."""
    return outlined(
        path("M-9-30a9 9 0 0 0 18 0Z", WHITE), path("M0-30h-9a9 9 0 0 0 9 9Z", "#2f7fd1"), width=1
    )


def bite() -> str:
    """On the north side."""
    teeth = "M-16-26q2 7 8 5q3 6 8 2q5 4 8-2q6 2 8-5"
    cross = line("M-3-29l6 6m0-6l-6 6", "#c21f1f", 1.8)
    return path(f"{teeth}v-4h-32Z", CARD) + line(teeth, INK, 1.5) + cross


@functools.cache
def card(shape: str, flavour: str, ends: str, spinners: str, chomped: str) -> str:
    """The last three are sides, as letters. `ends` includes those that are chomped."""
    return "".join(
        [
            rect(-SIZE / 2, -SIZE / 2, SIZE, SIZE, CARD, stroke="#b9ae98"),
            moved(sausage(shape, flavour), turn=90 * quarter_turns(shape, ends)),
            face() if shape == "head" else "",
            *(moved(spinner_half(), turn=90 * SIDES.index(side)) for side in spinners),
            *(moved(bite(), turn=90 * SIDES.index(side)) for side in chomped),
        ]
    )


def order_shape(letters: str, room: float) -> str:
    """A small sausage that turns as the letters say, centred on the origin."""
    points, heading = [0j, 1 + 0j], 1 + 0j
    for letter in letters:
        heading *= {"S": 1, "L": -1j, "R": 1j}[letter]
        points.append(points[-1] + heading)
    xs, ys = [point.real for point in points], [point.imag for point in points]
    middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    step = min(15, room / max(max(xs) - min(xs), max(ys) - min(ys)))
    scaled = [(point - middle) * step for point in points]
    spine = "M" + "L".join(f"{point.real:.1f} {point.imag:.1f}" for point in scaled)
    links = "".join(circle(point.real, point.imag, 1.3, WHITE) for point in scaled)
    return line(spine, INK, step * 0.7 + 2) + line(spine, SKINS["meaty"], step * 0.7) + links
