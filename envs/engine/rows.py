"""Work on chosen rows of an array of tables. `rows` is an int64 vector that names no row twice."""

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine import loops
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import ACTING_OFFSET, States

Rows = NDArray[np.int64]

_FIRST_SEAT = np.array([(bits & -bits).bit_length() - 1 for bits in range(256)], np.int64)


def seats(states: States) -> NDArray[np.int64]:
    """The seat to move at every table, or -1 where the game is over."""
    return _FIRST_SEAT.take(states[:, ACTING_OFFSET])


def observe(setup: Setup, states: States, rows: Rows, observers: Rows) -> NDArray[np.float32]:
    """What the given seats observe, without the history."""
    observations = np.empty((len(rows), setup.game.layout.size(setup.places)), np.float32)
    loops.observe_rows(setup.rules, states, rows, observers, observations)
    return observations


def masks(setup: Setup, states: States, rows: Rows) -> NDArray[np.int8]:
    action_masks = np.empty((len(rows), setup.num_actions), np.int8)
    loops.mask_rows(setup.rules, states, rows, action_masks)
    return action_masks


def outcomes(setup: Setup, states: States, rows: Rows) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each seat's share of the win, and its place from 1 with ties averaged."""
    shares, places = np.empty((2, len(rows), setup.num_players))
    loops.outcome_rows(states, rows, shares, places)
    return shares, places
