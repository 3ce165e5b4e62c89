"""The compiled calls behind `Table` and `rows`. Callers have checked every seat and row."""

import numpy as np

from snackzoo.envs.engine import calls
from snackzoo.envs.engine.calls import MAX_ACTIONS, MAX_OBSERVATION, Slot, state_at
from snackzoo.envs.engine.kernel import Array, brief_entry, entry, raw_scratch
from snackzoo.envs.engine.outcome import place, win_share, write_returns
from snackzoo.envs.engine.seats import seat_to_move

REFUSED = -1


@brief_entry
def deal_one(rules: Array, states: Array, seed: int) -> None:
    calls.deal(rules, state_at(states, 0), seed)


@brief_entry
def step_one(rules: Array, states: Array, seat: int, action: int) -> int:
    """Play an action if it is legal. Returns the bits of the acting seats, or REFUSED."""
    state = state_at(states, 0)
    if not calls.allows(rules, state, seat, action):
        return REFUSED
    calls.step(rules, state, seat, action)
    return int(state.acting)


@brief_entry
def observe_one(rules: Array, states: Array, seat: int, observation: Array, mask: Array) -> None:
    state = state_at(states, 0)
    calls.observe_scaled(rules, state, seat, raw_scratch(MAX_OBSERVATION, np.int16), observation)
    calls.legal(rules, state, seat, mask)


@entry
def resample_all(rules: Array, states: Array, seats: Array, seeds: Array) -> None:
    """Redraw each table for a seat. Then the seats before it choose, so that it is still the one to move."""
    mask = raw_scratch(MAX_ACTIONS, np.int8)[: rules[Slot.NUM_ACTIONS.value]]
    for row in range(len(states)):
        state, seat = state_at(states, row), seats[row]
        calls.redraw(rules, state, seat, seeds[row])
        while state.acting >> seat & 1 and seat_to_move(state) != seat:
            other = seat_to_move(state)
            calls.legal(rules, state, other, mask)
            calls.step(rules, state, other, calls.random_action(mask, state))


@entry
def redraw_all(rules: Array, states: Array, seat: int, seeds: Array) -> None:
    for row in range(len(states)):
        calls.redraw(rules, state_at(states, row), seat, seeds[row])


@entry
def step_rows(rules: Array, states: Array, rows: Array, seats: Array, actions: Array) -> None:
    """Play actions that are known to be legal, and log nothing."""
    for index in range(len(rows)):
        calls.step(rules, state_at(states, rows[index]), seats[index], actions[index])


@entry
def deal_all(rules: Array, states: Array, seeds: Array) -> None:
    for row in range(len(states)):
        calls.deal(rules, state_at(states, row), seeds[row])


@entry
def observe_rows(rules: Array, states: Array, rows: Array, seats: Array, observations: Array) -> None:
    counts = raw_scratch(MAX_OBSERVATION, np.int16)
    for index in range(len(rows)):
        state = calls.listed_state(rules, states, rows, index)
        calls.observe_scaled(rules, state, seats[index], counts, observations[index])


@entry
def mask_rows(rules: Array, states: Array, rows: Array, masks: Array) -> None:
    for index in range(len(rows)):
        state = calls.listed_state(rules, states, rows, index)
        calls.legal(rules, state, seat_to_move(state), masks[index])


@entry
def outcome_rows(states: Array, rows: Array, shares: Array, places: Array) -> None:
    for index in range(len(rows)):
        state = state_at(states, rows[index])
        for seat in range(state.num_players):
            shares[index, seat] = win_share(state, seat)
            places[index, seat] = place(state, seat)


@brief_entry
def returns_one(states: Array, kind: int, returns: Array) -> None:
    write_returns(state_at(states, 0), kind, returns)
