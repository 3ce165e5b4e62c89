"""Sharing out the tokens at the end of the game."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, entry, inlined, kernel, popcount, scratch
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.fruit_spy.pieces import BOARDS, MAX_PLAYERS, MOST_TOKENS, NOBODY

PRIZES = MOST_TOKENS + 1  # Daly is one more token
STRENGTH_BITS = 5  # no strength is above 28


@kernel
def score_game(state: Record) -> None:
    """Set each seat's points, and its number of different token values, which breaks ties."""
    takers = scratch(PRIZES, np.int8)
    values_taken = scratch(MAX_PLAYERS, np.int64)
    for board in range(BOARDS):
        for place in range(share_out(state, board, takers)):
            value = prize(state, board, place)
            state.scores[takers[place]] += value
            values_taken[takers[place]] |= 1 << value
    for seat in range(state.num_players):
        state.tiebreak[seat] = popcount(values_taken[seat])


@inlined
def prize(state: Record, board: int, place: int) -> int:
    """The value of a board's best token (place 0), its second best and so on; 0 past the last."""
    return prize_with_daly(state, board, place) if state.daly == board else int(state.tokens[board, place])


@inlined
def prize_with_daly(state: Record, board: int, place: int) -> int:
    """She takes her place among the tokens, and moves the lesser ones down."""
    best = int(max(state.daly_value, state.tokens[board, place]))
    return best if place == 0 else min(best, int(state.tokens[board, place - 1]))


@kernel
def share_out(state: Record, board: int, takers: Array) -> int:
    """Write who takes each of the board's prizes, best first, and return how many are taken."""
    if board == state.papa:
        return 0
    claims = scratch(MAX_PLAYERS, np.int64)
    for seat in range(state.num_players):
        claims[seat] = claim(state, seat, board)
    for place in range(PRIZES):
        takers[place] = NOBODY
    for seat in range(state.num_players):
        place = 0
        for rival in range(MAX_PLAYERS):
            place += claims[rival] > claims[seat]
        if claims[seat] > 0:
            takers[place] = seat
    if takers[0] == NOBODY:
        return 0
    taken = 0
    for place in range(PRIZES):
        taken += prize(state, board, place) > 0
        if takers[place] == NOBODY:
            takers[place] = takers[0]
    return taken


@inlined
def claim(state: Record, seat: int, board: int) -> int:
    """A number that orders the players on a board; 0 without strength there.

    Its digits are the seat's strengths on this board and each next one anticlockwise, then how early it came.
    Boards that are not in play add zeros for everyone.
    """
    digits = 0
    for back in range(BOARDS):
        digits = digits << STRENGTH_BITS | state.strength[seat, wrap(board - back, BOARDS)]
    digits = digits << STRENGTH_BITS | (MAX_PLAYERS - state.arrival[seat, board])
    return digits if state.strength[seat, board] > 0 else 0


@entry
def list_awards(state: Record, takers: Array, values: Array) -> None:
    """Fill two zeroed (board, place) arrays with who takes each prize and what it is worth."""
    board_takers = scratch(PRIZES, np.int8)
    for board in range(BOARDS):
        for place in range(share_out(state, board, board_takers)):
            takers[board, place] = board_takers[place]
            values[board, place] = prize(state, board, place)
