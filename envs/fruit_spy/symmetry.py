"""The boards' numbers mean nothing: turning the ring by one board gives the same game.

With fewer boards the turned positions never arise, so weights that are tied by it lose nothing.
"""

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.game import Symmetry
from snackzoo.envs.engine.layout import Indices, indices_of
from snackzoo.envs.fruit_spy.observation import LAYOUT
from snackzoo.envs.fruit_spy.pieces import ACTION_BLOCKS, BOARDS


def turn_of_the_ring(places: int) -> Symmetry:
    return Symmetry(BOARDS, _turned(LAYOUT.indices(places)), _turned(indices_of(ACTION_BLOCKS)))


def _turned(blocks: dict[str, Indices]) -> NDArray[np.int64]:
    sources = np.arange(sum(block.positions.size for block in blocks.values()))
    for axes, positions in blocks.values():
        if "board" in axes:
            sources[positions] = np.roll(positions, 1, axes.index("board"))
    return sources
