"""The compiled loops behind `Batch`."""

from typing import Any

import numpy as np

from snackzoo.envs.engine import calls
from snackzoo.envs.engine.calls import MAX_OBSERVATION, state_at
from snackzoo.envs.engine.kernel import Array, entry, scratch
from snackzoo.envs.engine.outcome import Reward, seat_to_move, write_returns
from snackzoo.envs.engine.rng import mix

LEAVE_ALONE = -1
DEAL_AGAIN = -2


@entry
def first_illegal(legal: Array, actions: Array) -> int:
    for row in range(len(actions)):
        action = actions[row]
        if action != LEAVE_ALONE and not (0 <= action < legal.shape[1] and legal[row, action]):
            return row
    return -1


@entry
def advance(
    start: int,
    stop: int,
    rules: Array,
    seed: Any,
    reward: int,
    auto_reset: bool,
    actions: Array,
    states: Array,
    deals: Array,
    paid: Array,
    legal: Array,
    observation: Array,
    action_mask: Array,
    seat: Array,
    done: Array,
    rewards: Array,
    scores: Array,
) -> None:
    """Play, leave alone or deal again each table of a range, then describe it in the last six arrays."""
    counts = scratch(MAX_OBSERVATION, np.int16)
    for row in range(start, stop):
        state, action = state_at(states, row), actions[row]
        calls.prefetch_state(states, min(row + 1, stop - 1))
        played = action >= 0 and state.acting != 0
        if played:
            calls.step(rules, state, seat_to_move(state), action)
        finished = state.acting == 0 and action != DEAL_AGAIN
        done[row] = finished
        for player in range(rewards.shape[1]):
            rewards[row, player] = 0
            scores[row, player] = state.scores[player]
        if played and (finished or reward == Reward.SCORE):
            write_returns(state, reward, rewards[row])
            for player in range(rewards.shape[1]):
                total = rewards[row, player]
                rewards[row, player] = total - paid[row, player]
                paid[row, player] = total

        if action == DEAL_AGAIN or (finished and auto_reset):
            calls.deal(rules, state, mix(mix(seed, row), deals[row]))
            deals[row] += 1
            for player in range(rewards.shape[1]):
                paid[row, player] = 0
                if action == DEAL_AGAIN:
                    scores[row, player] = state.scores[player]

        mover = seat_to_move(state)
        seat[row] = mover
        if mover >= 0:
            calls.observe_scaled(rules, state, mover, counts, observation[row])
        else:
            calls.clear(observation[row])
        own_copy, mask = legal[row], action_mask[row]
        calls.legal(rules, state, mover, own_copy)
        for index in range(len(mask)):
            mask[index] = own_copy[index]
