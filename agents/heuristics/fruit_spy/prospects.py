"""What each board is likely to pay, from what one seat knows.

A prospect is a pair: the points from the board's tokens, and the further points if Daly ends there.
"""

import numpy as np

from snackzoo.agents.heuristics.fruit_spy.odds import WIDEST_GAP, drift_odds, overtaking_odds
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, popcount, scratch
from snackzoo.envs.fruit_spy.pieces import BOARDS, CARD_FLAGS, CARDS, MAX_PLAYERS, STRENGTH, TOOL
from snackzoo.envs.fruit_spy.scoring import prize_with_daly

# By the boards that are out of play: on a smaller ring, each gets more of the cards.
_CROWDING = BOARDS / np.arange(BOARDS, 1, -1)
OVERTAKING = np.array([overtaking_odds(0.126 * more, 0.006 * more) for more in _CROWDING])
DALY_DRIFT = np.array([drift_odds(0.213 * more, 0.148 * more) for more in _CROWDING])
PAPA_DRIFT = np.array([drift_odds(0.235 * more, 0.245 * more) for more in _CROWDING])
CARD_ODDS = (CARD_FLAGS / np.maximum(CARD_FLAGS.sum(axis=1, keepdims=True), 1)).astype(np.float32)
MEAN_STRENGTH = CARD_ODDS @ STRENGTH.astype(np.float32)
PLACES_BY_CARD = MAX_PLAYERS * CARDS


@inlined
def stage(state: Record) -> int:
    """The round of the printed game in which hands are this size."""
    return int(state.round + CARDS - popcount(state.cards))


@inlined
def boards_out(state: Record) -> int:
    return int(BOARDS - state.boards)


@inlined
def plays_left(state: Record) -> int:
    """How many cards there are to play after this one."""
    return int((CARDS - stage(state)) * state.num_players - state.turn - 1)


@inlined
def own_strength(state: Record, seat: int, board: int) -> int:
    return int(
        state.strength[seat, board]
        + (state.down_owner[board] == seat) * STRENGTH[state.down_card[board] & TOOL]
    )


@inlined
def likely_strength(state: Record, seat: int, other: int, board: int) -> float:
    """The strength that the seat expects a player to have now."""
    known, guessed = np.float32(STRENGTH[state.down_card[board] & TOOL]), MEAN_STRENGTH[state.unshown[other]]
    hidden = (state.down_owner[board] == other) * (known if other == seat else guessed)
    return float(state.strength[other, board] + hidden)


@inlined
def tool_odds(state: Record, seat: int, board: int) -> float:
    """The chance that a card played here is lost."""
    owner = state.down_owner[board]
    if owner == seat:
        return 1.0 if state.down_card[board] == TOOL else 0.0
    return float((owner >= 0) * CARD_ODDS[state.unshown[max(owner, 0)], TOOL])


@kernel
def weigh_standings(state: Record, seat: int, plain: Array, extra: Array) -> None:
    """Fill in every player's prospects as the cards lie, at [player * BOARDS + board]."""
    strengths, prizes = scratch(MAX_PLAYERS, np.float32), scratch(MAX_PLAYERS, np.int64)
    players = state.num_players
    for board in range(BOARDS):
        present = left_over = 0
        for other in range(MAX_PLAYERS):
            strengths[other] = likely_strength(state, seat, other, board)
            present += strengths[other] > 0
            prizes[other] = prize_with_daly(state, board, other)
        for place in range(1, MAX_PLAYERS):
            left_over += (place >= present) * state.tokens[board, place]
        last = min(state.tokens[board, max(present - 1, 0)], state.daly_value)
        for other in range(players):
            place, there = 0, strengths[other] > 0
            for rival in range(MAX_PLAYERS):
                place += strengths[rival] + 0.01 * (rival < other) > strengths[other]
            takes = state.tokens[board, place]
            plain[other * BOARDS + board] = there * (takes + (place == 0) * left_over)
            extra[other * BOARDS + board] = there * (prizes[place] - takes + (place == 0) * last)


@kernel
def weigh_cards(state: Record, seat: int, board: int, plain: Array, extra: Array) -> None:
    """Fill in the seat's final prospects on a board after each card, at [board * CARDS + card]."""
    places = scratch(PLACES_BY_CARD, np.float32)  # the chance of each place, at [place * CARDS + card]
    crowds = scratch(MAX_PLAYERS, np.float32)  # the chance of each number of rivals on the board
    ahead = scratch(CARDS, np.float32)
    own = own_strength(state, seat, board)
    crowds[0] = 1
    for card in range(CARDS):
        places[card] = 1
    for rival in range(state.num_players):
        if rival == seat:
            continue
        present = _rival_odds(state, rival, board, own, ahead)
        for place in range(MAX_PLAYERS - 1, 0, -1):
            crowds[place] += present * (crowds[place - 1] - crowds[place])
            for card in range(CARDS):
                at = place * CARDS + card
                places[at] += ahead[card] * (places[at - CARDS] - places[at])
        crowds[0] -= present * crowds[0]
        for card in range(CARDS):
            places[card] -= ahead[card] * places[card]

    first_plain = first_daly = np.float32(0)
    for place in range(MAX_PLAYERS - 1, -1, -1):
        unclaimed = np.float32(0)
        for crowd in range(place):
            unclaimed += crowds[crowd]
        takes, takes_daly = (
            np.float32(state.tokens[board, place]),
            np.float32(prize_with_daly(state, board, place)),
        )
        first_plain += unclaimed * takes
        first_daly += unclaimed * takes_daly
        if place == 0:
            takes, takes_daly = takes + first_plain, takes_daly + first_daly
        for card in range(CARDS):
            plain[board * CARDS + card] += places[place * CARDS + card] * takes
            extra[board * CARDS + card] += places[place * CARDS + card] * (takes_daly - takes)
    if own == 0:
        plain[board * CARDS + TOOL] = extra[board * CARDS + TOOL] = 0


@inlined
def _rival_odds(state: Record, rival: int, board: int, own: int, ahead: Array) -> np.float32:
    """Write the chance that the rival ends ahead after each of my cards; return that of their being here."""
    overtakes = OVERTAKING[boards_out(state), popcount(state.hand[rival])]
    lead = WIDEST_GAP + own - state.strength[rival, board]
    hides = state.down_owner[board] == rival
    for card in range(CARDS):
        ahead[card] = (not hides) * overtakes[lead + STRENGTH[card]]
    if hides:
        for hidden in range(CARDS):
            odds = CARD_ODDS[state.unshown[rival], hidden]
            for card in range(CARDS):
                ahead[card] += odds * overtakes[lead + STRENGTH[card] - STRENGTH[hidden]]
    if hides or state.strength[rival, board] > 0:
        return np.float32(1)
    return np.float32(2 * overtakes[WIDEST_GAP] - 1)
