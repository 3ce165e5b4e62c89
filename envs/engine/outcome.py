"""Who has won, and the rewards that follow: all read from a state's header."""

from enum import IntEnum

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.support.checks import one_of


class Reward(IntEnum):
    WIN = 0
    RANK = 1
    SCORE = 2


def reward_kind(name: object) -> int:
    return Reward[one_of(name, [kind.name.lower() for kind in Reward], "reward").upper()].value


@inlined
def ahead_and_level(state: Record, seat: int) -> tuple[int, int]:
    """How many seats stand above this one, and how many level with it, itself included."""
    ahead = level = 0
    for other in range(state.num_players):
        gap = np.int64(state.scores[other]) - state.scores[seat]
        if gap == 0:
            gap = np.int64(state.tiebreak[other]) - state.tiebreak[seat]
        ahead += gap > 0
        level += gap == 0
    return ahead, level


@inlined
def win_share(state: Record, seat: int) -> float:
    ahead, level = ahead_and_level(state, seat)
    return 0.0 if ahead else 1 / level


@inlined
def place(state: Record, seat: int) -> float:
    """From 1 for the winner. Tied seats share the mean of their places."""
    ahead, level = ahead_and_level(state, seat)
    return ahead + (level + 1) / 2


@kernel
def write_returns(state: Record, kind: int, returns: Array) -> None:
    """Each seat's rewards so far, added up."""
    players = state.num_players
    for seat in range(players):
        if kind == Reward.SCORE:
            returns[seat] = state.scores[seat]
        elif state.acting:
            returns[seat] = 0
        elif kind == Reward.WIN:
            returns[seat] = win_share(state, seat) - 1 / players
        else:
            returns[seat] = 1 - 2 * (place(state, seat) - 1) / (players - 1)
