"""Sosig's cards, the limits on a deck, and tables that say how a card can lie."""

import itertools
from enum import IntEnum
from typing import NamedTuple

import numpy as np

MAX_SEATS = 4

# A deck's limits. A saucy card counts twice because it can give its taker another turn.
MAX_DECK = 96
MAX_DECK_SAUCY_TWICE = 120
MAX_STACK = 70
MAX_ORDERS = 32
MAX_MYSTERY_MEAT = 32
MAX_AWARDS = 16
MAX_SHAPE = 6
MAX_POINTS = 20

# What follows from them. Three cards lie face up at the end, and one stack still holds a card.
MAX_PLACED = MAX_DECK - 4
MAX_AREA = (MAX_DECK_SAUCY_TWICE - 4) // 2
# Each card fills one empty cell and borders at most three new ones; a first card borders four.
MAX_AREA_SITES = 2 * MAX_AREA + 2
MAX_SITES = 2 * MAX_PLACED + 2 * MAX_SEATS
MAX_TARGETS = 2 * MAX_AREA

NO_CARD = -1
# A Mystery Meat is one of these, or the points of a bonus card.
CHOMP, BURN = -2, -1
SABOTAGE_NAMES = {CHOMP: "chomp", BURN: "burn"}

# Sides are numbered clockwise from the north. A set of sides has a bit for each.
SIDES = "NESW"
STEP_X = np.array([0, 1, 0, -1])
STEP_Y = np.array([1, 0, -1, 0])


class Shape(IntEnum):
    HEAD = 0
    STRAIGHT = 1
    BEND = 2


class Flavour(IntEnum):
    MEATY = 0
    PASTRY = 1
    SAUCY = 2
    SPICY = 3


class Award(IntEnum):
    MEATY = 0
    PASTRY = 1
    SAUCY = 2
    SPICY = 3
    BENDS = 4
    STRAIGHTS = 5
    LONGEST = 6
    SOSIGS = 7
    FLAVOURS = 8


def names(kind: type[IntEnum]) -> list[str]:
    return [member.name.lower() for member in kind]


def side_bits(letters: str) -> int:
    return sum(1 << side for side, letter in enumerate(SIDES) if letter in letters)


def side_letters(bits: int) -> str:
    return "".join(letter for side, letter in enumerate(SIDES) if bits >> side & 1)


def _turned(bits: int, rotation: int) -> int:
    return (bits << rotation | bits >> (4 - rotation)) & 15


UPRIGHT = {Shape.HEAD: side_bits("N"), Shape.STRAIGHT: side_bits("NS"), Shape.BEND: side_bits("NE")}


class Face(NamedTuple):
    """What is printed on a head or a body. Compiled code knows it by its index in FACES."""

    shape: Shape
    flavour: Flavour
    spinner: int


FACES = [
    Face(shape, flavour, spinner)
    for shape, flavour, spinner in itertools.product(Shape, Flavour, range(16))
    if not spinner & UPRIGHT[shape]
]
SHAPE = np.array([face.shape for face in FACES], np.uint8)
FLAVOUR = np.array([face.flavour for face in FACES], np.uint8)
# By face and rotation, in quarter turns clockwise.
OPEN = np.array([[_turned(UPRIGHT[face.shape], turn) for turn in range(4)] for face in FACES], np.uint8)
SPINNER = np.array([[_turned(face.spinner, turn) for turn in range(4)] for face in FACES], np.uint8)

NO_FIT = -1


def _rotations(shape: Shape, symmetric: bool, open_sides: int, closed_sides: int) -> list[int]:
    """The rotation for each way of laying a card where its neighbours show it these sides."""
    if neighbours := open_sides or closed_sides:
        # The ways differ in which of the card's sides faces the first of those neighbours.
        anchor = (neighbours & -neighbours).bit_length() - 1
        sides = [side for side in (0, 2, 1, 3) if bool(UPRIGHT[shape] >> side & 1) == bool(open_sides)]
        rotations = [(anchor - side) % 4 for side in sides]
    else:
        rotations = [0, 1, 2, 3]
    if symmetric:
        rotations = rotations[: len(rotations) // 2]
    fitting = [
        turn if _turned(UPRIGHT[shape], turn) & (open_sides | closed_sides) == open_sides else NO_FIT
        for turn in rotations
    ]
    return fitting + [NO_FIT] * (4 - len(fitting))


# A straight that looks the same after half a turn has half as many ways, so it is an outline of its own.
_OUTLINES = [(Shape.HEAD, False), (Shape.STRAIGHT, False), (Shape.BEND, False), (Shape.STRAIGHT, True)]
OUTLINE = np.array(
    [
        _OUTLINES.index((shape, shape == Shape.STRAIGHT and spinner == _turned(spinner, 2)))
        for shape, _, spinner in FACES
    ],
    np.uint8,
)
# By outline, the sides that meet an open side, the sides that meet a closed one, and the way.
ROTATION = np.array(
    [
        _rotations(*outline, *sides)
        for outline in _OUTLINES
        for sides in itertools.product(range(16), repeat=2)
    ],
    np.int8,
).reshape(len(_OUTLINES), 16, 16, 4)
FITS = (ROTATION != NO_FIT).astype(np.int8)
