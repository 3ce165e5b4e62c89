"""The boards' numbers mean nothing: turning the ring by one board gives the same game."""

import numpy as np

from snackzoo.envs.engine.game import Symmetry
from snackzoo.envs.fruit_spy.observation import LAYOUT
from snackzoo.envs.fruit_spy.pieces import ACTIONS, BOARDS, CARDS


def turn_of_the_ring(places: int) -> Symmetry:
    sources, start = [], 0
    for block in LAYOUT.blocks + LAYOUT.seat_blocks * places:
        entries = start + np.arange(block.size)
        by_board = block.shape[:1] == (BOARDS,)
        sources.append(np.roll(entries, block.size // BOARDS) if by_board else entries)
        start += block.size
    plays = np.arange(len(ACTIONS) - 1)
    return Symmetry(BOARDS, np.concatenate(sources), np.append(np.roll(plays, CARDS), len(plays)))
