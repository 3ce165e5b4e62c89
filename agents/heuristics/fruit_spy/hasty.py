"""The move for playouts: the heuristic's reckoning made linear, for a fraction of its time."""

import numpy as np

from snackzoo.agents.heuristics.fruit_spy.odds import WIDEST_GAP
from snackzoo.agents.heuristics.fruit_spy.prospects import (
    DALY_DRIFT,
    OVERTAKING,
    PAPA_DRIFT,
    boards_out,
    own_strength,
    plays_left,
    stage,
)
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, lowest_bit, scratch
from snackzoo.envs.engine.rng import next_bits
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.fruit_spy.pieces import BOARDS, CARDS, DALY_VALUE, MAX_PLAYERS, TOOL

# The weights are in points, and were tuned by self-play.
NOISE = 0.51
STRENGTH_COST = 0.26
FOOTHOLD = 0.63  # share of a board's second token that any first number there is worth
PASSING = 1.6  # getting ahead of one rival
PASSING_PER_TOKEN = 0.23  # more, for each point of the board's best token
PASSING_WITH_DALY = 3.3
LEAD_SHARE = 1.4  # how much more it counts to pass the strongest rival
PUSH_DALY = 3.4
PUSH_PAPA = 7.0
COVER_RISK = 0.36
TOOL_WORTH = -0.88
TOOL_LEAD = 0.25
TOOL_WORTH_PER_ROUND = 0.074
HIDDEN_STRENGTH = 4
OWN_TOOL_COST = 10


@kernel
def quick(state: Record, seat: int, mask: Array, dice: Record) -> int:
    """Play the card that does most to pass the two strongest rivals on a board that is likely to pay."""
    hand, luck = np.int64(state.hand[seat]), np.int64(next_bits(dice))
    over_first, over_second = scratch(BOARDS, np.int64), scratch(BOARDS, np.int64)
    for board in range(BOARDS):
        over_first[board], over_second[board] = margins_on(state, seat, board)
    daly, papa, plays = state.daly, state.papa, plays_left(state)
    boards, dalys = state.boards, state.daly_value / DALY_VALUE
    daly_ends = DALY_DRIFT[boards_out(state), plays, boards - state.daly_moves, 1]
    papa_ends = PAPA_DRIFT[boards_out(state), plays, boards - state.papa_moves, 1]
    next_daly, next_papa = wrap(daly + 1, boards), wrap(papa - 1, boards)
    push_daly = dalys * PUSH_DALY * daly_ends[0] * ((over_first[next_daly] > 0) - (over_first[daly] > 0))
    push_papa = PUSH_PAPA * papa_ends[0] * ((over_first[papa] > 0) - (over_first[next_papa] > 0))
    behind = OVERTAKING[boards_out(state), CARDS - 1 - stage(state)]

    best_worth, best_action = -np.inf, 0
    for board in range(boards):
        owner = state.down_owner[board]
        moves = (owner >= 0) | (state.move_on_play > 0)
        own_tool = (owner == seat) & (state.down_card[board] == TOOL)
        may_be_tool = (owner >= 0) & (owner != seat) & (state.unshown[max(owner, 0)] >> TOOL > 0)
        any_card = (
            NOISE * (luck >> 8 * board & 255) / 256 - COVER_RISK * may_be_tool - OWN_TOOL_COST * own_tool
        )
        any_card += moves * (push_daly * (board == daly) + push_papa * (board == papa))

        with_daly = daly_ends[BOARDS if moves & (board == daly) else wrap(board - daly, boards)]
        pays = 1 - papa_ends[BOARDS if moves & (board == papa) else wrap(papa - board, boards)]
        passing = pays * (
            PASSING + PASSING_PER_TOKEN * state.tokens[board, 0] + dalys * PASSING_WITH_DALY * with_daly
        )
        first, second = WIDEST_GAP + over_first[board], WIDEST_GAP + over_second[board]
        any_number = any_card + passing * (LEAD_SHARE * behind[first] + behind[second])
        any_number += (own_strength(state, seat, board) == 0) * pays * FOOTHOLD * state.tokens[board, 1]

        numbers = hand & ~(1 << TOOL)
        while numbers:
            strength = lowest_bit(int(numbers)) + 1
            numbers &= numbers - 1
            still_behind = LEAD_SHARE * behind[first + strength] + behind[second + strength]
            worth = any_number - passing * still_behind - STRENGTH_COST * strength
            best_action = board * CARDS + strength - 1 if worth > best_worth else best_action
            best_worth = worth if worth > best_worth else best_worth
        if hand >> TOOL:
            worth = (
                any_card
                + TOOL_WORTH
                + TOOL_WORTH_PER_ROUND * stage(state)
                + TOOL_LEAD * (over_first[board] > 0)
            )
            best_action = board * CARDS + TOOL if worth > best_worth else best_action
            best_worth = worth if worth > best_worth else best_worth
    return best_action


@inlined
def margins_on(state: Record, seat: int, board: int) -> tuple[int, int]:
    """My strength less what the strongest rival seems to have, and the same for the second strongest."""
    first = second = 0
    for rival in range(MAX_PLAYERS):
        likely = state.strength[rival, board] + HIDDEN_STRENGTH * (state.down_owner[board] == rival)
        likely *= rival != seat
        first, second = max(first, likely), max(second, min(first, likely))
    own = own_strength(state, seat, board)
    return own - first, own - second
