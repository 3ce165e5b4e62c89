"""Choosing a card."""

import numpy as np

from snackzoo.agents.heuristics.sushi_go.outlook import counted_odds, rough_odds
from snackzoo.agents.heuristics.sushi_go.values import Holding, Odds, holding_of, value_cards, with_card
from snackzoo.envs.engine.counts import held_bits
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, lowest_bit, popcount, scratch
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.sushi.draft import hand_of
from snackzoo.envs.sushi_go.cards import KINDS, USE_CHOPSTICKS
from snackzoo.envs.sushi_go.rules import picking_for, times_picked

SPITE = 0.72  # a point taken from the only rival, in one's own points
WORTH_CHOPSTICKS = 0.99  # what a second card must be worth, plus this much for each chance still to come:
WORTH_WAITING = 0.17

_NOTHING = -99.0


@inlined
def best_card(values: Array, available: Array) -> int:
    best, highest = 0, _NOTHING
    for card in range(KINDS):
        value = values[card] if available[card] > 0 else _NOTHING
        best = card if value > highest else best
        highest = value if value > highest else highest
    return best


@inlined
def holding_with_picks(player: Record) -> Holding:
    held = holding_of(player)
    return with_card(held, player.picks[0]) if player.num_picks else held


@inlined
def price_of_chopsticks(state: Record) -> float:
    chances = state.turns_left - 2
    return float(WORTH_CHOPSTICKS + WORTH_WAITING * chances) if chances else _NOTHING


@kernel
def value_for_next_player(state: Record, seat: int, values: Array) -> None:
    rival = wrap(seat + state.direction, state.num_players)
    value_cards(state, rival, holding_of(state.players[rival]), rough_odds(state), values)


@kernel
def quick(state: Record, seat: int, mask: Array, dice: Record) -> int:
    """The card that is worth most, without counting cards. The dummy gets what the rival wants most."""
    legal, values = held_bits(mask, KINDS), scratch(KINDS, np.float64)
    if popcount(legal) == 1 and not mask[USE_CHOPSTICKS]:
        return lowest_bit(legal)
    if picking_for(state, seat) != seat:
        value_for_next_player(state, seat, values)
        return best_card(values, mask)
    value_cards(state, seat, holding_with_picks(state.players[seat]), rough_odds(state), values)
    best = best_card(values, mask)
    if mask[USE_CHOPSTICKS]:
        if state.hands[hand_of(state, seat), best] == 1:
            values[best] = _NOTHING
        if values[best_card(values, mask)] > price_of_chopsticks(state):
            return USE_CHOPSTICKS
    return best


@kernel
def choose(state: Record, seat: int, mask: Array, dice: Record) -> int:
    """Count cards, weigh what the next player would gain, and look for two cards that go together."""
    if picking_for(state, seat) != seat:
        return quick(state, seat, mask, dice)
    player, hand, values = state.players[seat], scratch(KINDS, np.int8), scratch(KINDS, np.float64)
    for card in range(KINDS):
        hand[card] = state.hands[hand_of(state, seat), card] - times_picked(player, card)
    held, odds = holding_with_picks(player), counted_odds(state, seat)
    value_cards(state, seat, held, odds, values)
    add_spite(state, seat, hand, values)
    best = best_card(values, hand)

    first_of_two = player.using_chopsticks and player.num_picks == 0
    if first_of_two or mask[USE_CHOPSTICKS]:
        alone = values[best]
        add_second_card(state, seat, held, odds, hand, values)
        first = best_card(values, hand)
        if first_of_two:
            return first
        if values[first] - alone > price_of_chopsticks(state):
            return USE_CHOPSTICKS
    return best


@kernel
def add_spite(state: Record, seat: int, hand: Array, values: Array) -> None:
    """Add what the next player loses if the only copy of their favourite card is taken."""
    theirs = scratch(KINDS, np.float64)
    value_for_next_player(state, seat, theirs)
    favourite = best_card(theirs, hand)
    hand[favourite] -= 1
    loss = theirs[favourite] - theirs[best_card(theirs, hand)]
    hand[favourite] += 1
    values[favourite] += SPITE * loss / (state.num_players - 1)


@kernel
def add_second_card(state: Record, seat: int, held: Holding, odds: Odds, hand: Array, values: Array) -> None:
    """Add to each card's value that of the best card to lay after it."""
    after = scratch(KINDS, np.float64)
    for card in range(KINDS):
        if hand[card] > 0:
            value_cards(state, seat, with_card(held, card), odds, after)
            hand[card] -= 1
            values[card] += after[best_card(after, hand)]
            hand[card] += 1
