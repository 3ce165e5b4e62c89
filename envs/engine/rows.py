"""Work on chosen rows of an array of tables. `rows` is an int64 vector that names no row twice."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine import loops
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import States, headers

Rows = NDArray[np.int64]

_FIRST_SEAT = np.array([(bits & -bits).bit_length() - 1 for bits in range(256)], np.int64)


def seats(states: States) -> NDArray[np.int64]:
    """The seat to move at every table, or -1 where the game is over."""
    return _FIRST_SEAT.take(headers(states)["acting"])


def deal(setup: Setup, states: States, rows: Rows, seeds: ArrayLike) -> None:
    loops.deal_rows(setup.rules, states, rows, np.ascontiguousarray(seeds, np.uint64))


def observe(setup: Setup, states: States, rows: Rows, observers: Rows | None = None) -> NDArray[np.float32]:
    """What the given seats observe: by default those to move, and seat 0 where the game is over."""
    if observers is None:
        observers = np.maximum(seats(states)[rows], 0)
    observations = np.empty((len(rows), setup.observation_size), np.float32)
    loops.observe_rows(setup.rules, states, rows, observers, observations)
    return observations


def masks(setup: Setup, states: States, rows: Rows) -> NDArray[np.int8]:
    action_masks = np.empty((len(rows), setup.num_actions), np.int8)
    loops.mask_rows(setup.rules, states, rows, action_masks)
    return action_masks


def step(setup: Setup, states: States, rows: Rows, actions: NDArray[np.int64]) -> int:
    """Play all the actions and return -1, or play none and return the index of the first illegal one."""
    if actions.shape != rows.shape:
        raise ValueError(f"expected {len(rows)} actions, not an array of shape {actions.shape}")
    return loops.step_rows(setup.rules, states, rows, np.ascontiguousarray(actions, np.int64))


def outcomes(setup: Setup, states: States, rows: Rows) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each seat's share of the win, and its place from 1 with ties averaged."""
    shares, places = np.empty((2, len(rows), setup.num_players))
    loops.outcome_rows(states, rows, shares, places)
    return shares, places
