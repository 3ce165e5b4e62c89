"""The move for playouts: a rough look at each board, in a fraction of the heuristic's time."""

import numpy as np

from snackzoo.agents.heuristics.fruit_spy.prospects import own_strength
from snackzoo.envs.engine.kernel import Array, Record, kernel, scratch
from snackzoo.envs.engine.rng import next_bits
from snackzoo.envs.fruit_spy.pieces import ALL_CARDS, BOARDS, CARDS, MAX_PLAYERS, STRENGTH, TOOL

# The weights are in points, and were tuned by self-play.
NOISE = 1.0
STRENGTH_COST = 0.4
FOOTHOLD = 0.8  # share of the last token on a board that any first card there is worth
LEAD_SHARE = 0.8
SAFE_MARGIN = 0.3
DALY_NEXT = 1.0
DALY_HERE = 0.0
PAPA_NEXT = -1.0
PAPA_HERE = 0.0
PUSH_DALY = 1.0
PUSH_PAPA = 1.0
COVER_RISK = 0.3
TOOL_WORTH = 0.5
TOOL_LEAD = 0.5
ALONE = 1.0
HIDDEN_STRENGTH = 4


def _cheapest_cards() -> np.ndarray:
    """By hand and strength wanted: the lowest card that has it, or else the lowest of all."""
    cheapest = np.zeros((ALL_CARDS + 1, CARDS + 1), dtype=np.int8)
    for hand in range(1, ALL_CARDS + 1):
        cards = [card for card in range(CARDS) if hand >> card & 1]
        for wanted in range(CARDS + 1):
            cheapest[hand, wanted] = next((card for card in cards if STRENGTH[card] >= wanted), cards[0])
    return cheapest


CHEAPEST = _cheapest_cards()


@kernel
def quick(state: Record, seat: int, mask: Array, dice: Record) -> int:
    """On the board where it gains most, play the cheapest card that takes the lead, or gets a foothold."""
    hand, luck = state.hand[seat], np.int64(next_bits(dice))
    margins = scratch(BOARDS, np.int64)
    for board in range(BOARDS):
        best = 0
        for rival in range(MAX_PLAYERS):
            likely = state.strength[rival, board] + HIDDEN_STRENGTH * (state.down_owner[board] == rival)
            best = max(best, likely * (rival != seat))
        margins[board] = own_strength(state, seat, board) - best
    daly_next, papa_next = (state.daly + 1) % BOARDS, (state.papa + BOARDS - 1) % BOARDS
    lateness = (state.round + 1) / CARDS
    push_daly = PUSH_DALY * lateness * ((margins[daly_next] > 0) - (margins[state.daly] > 0))
    push_papa = PUSH_PAPA * lateness * ((margins[state.papa] > 0) - (margins[papa_next] > 0))
    safety = int(SAFE_MARGIN * (CARDS - 1 - state.round))

    best_worth, best_action = -1000.0, 0
    for board in range(BOARDS):
        margin, owner = margins[board], state.down_owner[board]
        card = CHEAPEST[hand, min(max(1 + safety - margin, 0), CARDS)]
        first, second = state.tokens[board, 0], state.tokens[board, 1]
        enters = own_strength(state, seat, board) == 0
        leads = (margin <= 0) & (margin + STRENGTH[card] > 0)
        figures = DALY_HERE * (board == state.daly) + DALY_NEXT * (board == daly_next)
        figures += PAPA_HERE * (board == state.papa) + PAPA_NEXT * (board == papa_next)
        worth = (
            enters * FOOTHOLD * second
            + leads * LEAD_SHARE * (first - second + ALONE)
            - STRENGTH_COST * STRENGTH[card]
        )
        worth += figures * lateness
        tool_worth = TOOL_WORTH + TOOL_LEAD * (margin > 0)
        plays_tool = (hand > ALL_CARDS >> 1) & ((card == TOOL) | (tool_worth > worth))
        card, worth = (TOOL, tool_worth) if plays_tool else (card, worth)
        moves = (owner >= 0) | (state.move_on_play > 0)
        worth += moves * (push_daly * (board == state.daly) + push_papa * (board == state.papa))
        own_tool = (owner == seat) & (state.down_card[board] == TOOL)
        may_be_tool = (owner >= 0) & (owner != seat) & (state.unshown[owner] > ALL_CARDS >> 1)
        worth += NOISE * (luck >> 8 * board & 255) / 255 - COVER_RISK * may_be_tool - 10 * own_tool
        best_action = board * CARDS + card if worth > best_worth else best_action
        best_worth = max(worth, best_worth)
    return best_action
