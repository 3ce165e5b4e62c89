"""What is known of a whole Sosig, and how a new card joins Sosigs into one.

A *tally* packs eight counts into the bytes of an integer, so that joining Sosigs is an addition.
A *path* spells the bodies met on a walk, two bits each, the first in the lowest bits.
An *end* is 4 × a card's number + its open side, or HEAD.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.kernel import Record, inlined, lowest_bit
from snackzoo.envs.sosig.pieces import FACES, MAX_SHAPE, OPEN, Face, Shape


class Count(IntEnum):
    MEATY = 0  # the four flavours count unburnt cards only
    PASTRY = 1
    SAUCY = 2
    SPICY = 3
    BENDS = 4
    HEADS = 5
    LENGTH = 6
    SPOILT = 7  # above 0 if it is chomped or a ring, and so can never be complete


def _tally(face: Face) -> int:
    counts = {Shape.HEAD: [Count.HEADS], Shape.STRAIGHT: [], Shape.BEND: [Count.BENDS]}[face.shape]
    return sum(1 << 8 * count for count in [Count.LENGTH, Count(face.flavour), *counts])


TALLY = np.array([_tally(face) for face in FACES], np.int64)
SPOILT = 1 << 8 * Count.SPOILT
HEAD = -1

# A body's two bits are how many sides clockwise the walk leaves it from where it came in.
TURNS = {"L": 1, "S": 2, "R": 3}


def spell_path(path: int) -> str:
    letters = {turn: letter for letter, turn in TURNS.items()}
    return "".join(letters.get(path >> 2 * body & 3, "") for body in range(MAX_SHAPE))


def parse_path(shape: str) -> int:
    return sum(TURNS[letter] << 2 * body for body, letter in enumerate(shape))


def _path_tables() -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    paths = np.arange(4**MAX_SHAPE)
    backwards, left_first, first_bend = np.zeros((3, len(paths)), np.int64)
    for body in range(MAX_SHAPE):
        turn = paths >> 2 * body & 3
        mirrored = -turn & 3
        backwards = np.where(turn > 0, backwards << 2 | mirrored, backwards)
        first_bend = np.where((first_bend == 0) & (turn != mirrored), turn, first_bend)
        left_first |= np.where(first_bend == TURNS["R"], mirrored, turn) << 2 * body
    return backwards.astype(np.uint16), left_first.astype(np.uint16)


# For each path: the walk from its other end; and itself or its mirror image, whichever turns left first.
BACKWARDS, LEFT_FIRST = _path_tables()


@inlined
def count(tally: int, what: Count) -> int:
    return tally >> 8 * what.value & 255


@inlined
def flavoured(tally: int, flavour: int) -> int:
    return tally >> 8 * flavour & 255


@inlined
def bodies(tally: int) -> int:
    return count(tally, Count.LENGTH) - count(tally, Count.HEADS)


@inlined
def is_complete(tally: int) -> bool:
    return count(tally, Count.HEADS) == 2


@inlined
def number_at(state: Record, site: Record, side: int) -> int:
    """The number of the Sosig whose end faces one side of a site."""
    return int(state.cards[site.neighbour[side]].sosig)


@inlined
def end_at(site: Record, side: int) -> int:
    return int(4 * site.neighbour[side] + (side ^ 2))


@inlined
def sosigs_at(state: Record, site: Record) -> tuple[int, int]:
    """The numbers of the Sosigs that a card on this site would join, with -1 for each that is lacking."""
    if not site.open:
        return -1, -1
    first = number_at(state, site, lowest_bit(site.open))
    others = site.open & (site.open - 1)
    second = number_at(state, site, lowest_bit(others)) if others else -1
    return first, -1 if second == first else second


@inlined
def _walk_from(state: Record, site: Record, side: int) -> tuple[int, int, int]:
    """Enter the Sosig that faces a site: its tally, the path through it, and its far end."""
    sosig = state.sosigs[number_at(state, site, side)]
    if sosig.start == end_at(site, side):
        return sosig.tally, sosig.path, sosig.finish
    return sosig.tally, BACKWARDS[sosig.path], sosig.start


@inlined
def joined(state: Record, site: Record, face: int, rotation: int) -> tuple[int, int, int, int]:
    """The tally, path, start and finish of the Sosig that a card would be part of, if it were laid next."""
    own_ends, sides = 4 * state.num_cards, OPEN[face, rotation]
    back = lowest_bit(site.open if site.open else sides)
    behind, path, start = _walk_from(state, site, back) if site.open else (0, 0, own_ends + back)
    tally = TALLY[face] + behind
    if sides == 1 << back:
        return tally, path, HEAD, start

    front = lowest_bit(sides & ~(1 << back))
    ahead, onward, finish = 0, 0, own_ends + front
    if site.open >> front & 1:
        if start == end_at(site, front):
            return tally + SPOILT, 0, start, start
        ahead, onward, finish = _walk_from(state, site, front)
    tally += ahead
    if bodies(tally) > MAX_SHAPE:
        path = 0  # too long for any order
    else:
        path = BACKWARDS[path] | (onward << 2 | (front - back) & 3) << 2 * bodies(behind)
    if finish == HEAD:
        return tally, BACKWARDS[path], finish, start
    return tally, path, start, finish
