"""The compiled loops behind `Batch`."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine import calls
from snackzoo.envs.engine.batch_log import Entries, deal_logged, expect_move, step_logged
from snackzoo.envs.engine.calls import MAX_ACTIONS, MAX_OBSERVATION, Slot, state_at
from snackzoo.envs.engine.kernel import Array, Record, entry, inlined, raw_scratch
from snackzoo.envs.engine.lanes import LANES, pack_lanes, scale_lanes
from snackzoo.envs.engine.memory import clear, copy, flat, floats_at
from snackzoo.envs.engine.outcome import Reward, write_returns
from snackzoo.envs.engine.rng import mix
from snackzoo.envs.engine.seats import seat_to_move
from snackzoo.envs.engine.shares import claim, hand_in
from snackzoo.envs.engine.state import States
from snackzoo.envs.engine.telling import recall

LEAVE_ALONE = -1
DEAL_AGAIN = -2

# Tables are described in blocks of LANES, whose observations and masks fill a whole number of lanes.
_BLOCK_COUNTS, _BLOCK_FLAGS = LANES * MAX_OBSERVATION, LANES * MAX_ACTIONS
# From about here, observations would leave the cache before anyone reads them, and take the tables along.
_MOST_CACHED_FLOATS = 128 * 1024


class Step(NamedTuple):
    """Where a table was just dealt again, `done`, `rewards` and `scores` tell of the old game."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    done: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    scores: NDArray[np.int32]


class Tables(NamedTuple):
    """All that a batch keeps from one step to the next, beside its log."""

    states: States
    paid: NDArray[np.float64]
    legal: NDArray[np.uint16]
    """The masks end to end, a bit for each action. A caller may write in the ones that it was given."""
    seed: np.uint64
    reward: int
    auto_reset: bool


@entry
def first_illegal(legal: Array, num_actions: int, actions: Array) -> int:
    for row in range(len(actions)):
        action = actions[row]
        bit = np.uint64(row * num_actions + action)
        allowed = 0 <= action < num_actions and legal[bit // np.uint64(LANES)] >> bit % np.uint64(LANES) & 1
        if not allowed and action != LEAVE_ALONE:
            return row
    return -1


@inlined
def _write_scores(state: Record, scores: Array) -> None:
    for seat in range(len(scores)):
        scores[seat] = state.scores[seat]


@inlined
def pay(state: Record, kind: int, paid: Array, rewards: Array) -> None:
    write_returns(state, kind, rewards)
    for seat in range(len(rewards)):
        rewards[seat], paid[seat] = rewards[seat] - paid[seat], rewards[seat]


@inlined
def _play(
    rules: Array, tables: Tables, log: Entries, windows: Any, row: int, action: int, step: Step
) -> None:
    state = state_at(tables.states, row)
    played = action >= 0 and state.acting != 0
    if played:
        step_logged(rules, state, log, windows, row, action)
    step.done[row] = finished = state.acting == 0 and action != DEAL_AGAIN
    _write_scores(state, step.scores[row])
    if played and (finished or tables.reward == Reward.SCORE):
        pay(state, tables.reward, tables.paid[row], step.rewards[row])
    if action == DEAL_AGAIN or (finished and tables.auto_reset):
        deal_logged(rules, state, log, windows, row, mix(mix(tables.seed, row), log.deals[row]))
        clear(tables.paid[row])
        if not finished:
            _write_scores(state, step.scores[row])


@inlined
def _scale(multipliers: Array, counts: Array, floats: Array, progress: Any, stop: int, bypass: bool) -> Any:
    """Move on through a block's observations, as far as whole lanes reach. `progress` is index and column."""
    size, (index, column) = len(multipliers) - LANES, progress
    while index + LANES <= stop:
        scale_lanes(counts, floats, index, multipliers, column, bypass)
        index, column = index + LANES, column + LANES
        while column >= size:
            column -= size
    if stop == len(floats):
        for rest in range(stop - index):
            floats[index + rest] = np.float32(counts[index + rest]) * multipliers[column + rest]
            counts[index + rest] = 0
    return index, column


@inlined
def _advance_block(
    rules: Array,
    tables: Tables,
    log: Entries,
    windows: Any,
    actions: Array,
    step: Step,
    first: int,
    counts: Array,
    flags: Array,
) -> None:
    """`counts` and `flags` take observations and masks as the game writes them, and are left zeroed."""
    last = min(first + LANES, len(actions))
    size, num_actions = step.observation.shape[1], step.action_mask.shape[1]
    floats, bypass = flat(step.observation[first:last]), step.observation.size > _MOST_CACHED_FLOATS
    usual, multipliers = (
        rules[Slot.OBSERVATION_SIZE.value],
        floats_at(rules[Slot.MULTIPLIERS.value], size + LANES),
    )
    clear(flat(step.rewards[first:last]))
    progress = (0, 0)
    for place in range(last - first):
        row = first + place
        calls.expect(rules, tables.states, min(row + 1, len(actions) - 1))
        expect_move(log, windows, min(row + 2, len(actions) - 1))
        _play(rules, tables, log, windows, row, actions[row], step)
        # One table behind: reading whole lanes of what was only just written would stall.
        progress = _scale(multipliers, counts, floats, progress, place * size, bypass)
        state = state_at(tables.states, row)
        step.seat[row] = mover = seat_to_move(state)
        if mover >= 0:
            calls.count_observed(rules, state, mover, counts[place * size :])
            if windows is not None:
                latest = counts[place * size + usual : (place + 1) * size]
                recall(windows.rings[row, mover], windows.heads[row, mover], latest)
        calls.mark_legal(rules, state, mover, flags[place * num_actions : (place + 1) * num_actions])
    _scale(multipliers, counts, floats, progress, len(floats), bypass)

    copy(flat(step.action_mask[first:last]), flags)
    legal = tables.legal[first // LANES * num_actions :]
    for word in range(num_actions):
        legal[word] = pack_lanes(flags, word * LANES)


@entry
def advance(
    rules: Array,
    tables: Tables,
    log: Entries,
    windows: Any,
    actions: Array,
    step: Step,
    board: Array,
    thread: int,
) -> None:
    """One thread's part: play, leave alone or deal again each table, and describe it in `step`."""
    counts, flags = raw_scratch(_BLOCK_COUNTS, np.int16), raw_scratch(_BLOCK_FLAGS, np.int8)
    clear(counts[: LANES * step.observation.shape[1]])
    clear(flags[: LANES * step.action_mask.shape[1]])
    threads, done = len(board) - 1, 0
    for turn in range(threads):
        while True:
            start, stop = claim(board, (thread + turn) % threads, len(actions))
            if start == stop:
                break
            for first in range(start, stop, LANES):
                _advance_block(rules, tables, log, windows, actions, step, first, counts, flags)
            done += stop - start
    hand_in(board, thread, done, len(actions))
