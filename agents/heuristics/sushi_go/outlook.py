"""What the rest of the round will offer: guessed from the turns left, or by counting cards."""

import math

import numpy as np

from snackzoo.agents.heuristics.sushi_go.values import Odds, holding_of, value_cards
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.sushi.draft import hand_of, has_seen
from snackzoo.envs.sushi_go.cards import DUMPLING, EGG, KINDS, MAX_PLAYERS, SALMON, SASHIMI, SQUID, TEMPURA
from snackzoo.envs.sushi_go.redraw import misses_the_draw

# Without counting: how much likelier each turn to come makes it to see a card.
TEMPURA_A_TURN = 0.15
SASHIMI_A_TURN = 0.12
TWO_SASHIMI_A_TURN = 0.099
DUMPLINGS_A_TURN = 0.36
NIGIRI_A_TURN = 0.36

IDLE_APPETITE = 0.7  # rivals sometimes take cards that do nothing for them
UNSEEN_DOUBT = 1.3  # an average of one copy in an unseen hand is often none
DUMPLINGS_TAKEN = 1.3

_ALL_HANDS = MAX_PLAYERS * KINDS


@inlined
def rough_odds(state: Record) -> Odds:
    turns = state.turns_left - 1
    return Odds(
        min(TEMPURA_A_TURN * turns, 1.0),
        min(SASHIMI_A_TURN * turns, 1.0),
        min(TWO_SASHIMI_A_TURN * max(turns - 1, 0), 1.0),
        DUMPLINGS_A_TURN * turns,
        min(NIGIRI_A_TURN * turns, 3.0),
    )


@kernel
def expected_hands(state: Record, seat: int, hands: Array) -> None:
    """Fill `hands[holder * KINDS + card]`: exact if seen, or else a share of the unseen cards."""
    unseen, total = scratch(KINDS, np.float64), 0.0
    for holder in range(state.num_players):
        hand = hand_of(state, holder)
        seen = has_seen(state, seat, hand)
        known = state.hands[hand] if seen else state.public[hand]
        for card in range(KINDS):
            hands[holder * KINDS + card] = known[card]
            unseen[card] -= known[card]
        if seen and holder == state.controller and misses_the_draw(state, seat):
            hands[holder * KINDS + state.drawn] -= 1
            unseen[state.drawn] += 1
    for card in range(KINDS):
        unseen[card] += state.unplayed[card]
        total += unseen[card]
    for holder in range(state.num_players):
        if not has_seen(state, seat, hand_of(state, holder)):
            for card in range(KINDS):
                hands[holder * KINDS + card] += unseen[card] * state.turns_left / max(total, 1.0)


@kernel
def rivals_appetites(state: Record, appetites: Array) -> None:
    """Fill `appetites[seat * KINDS + card]` with how strongly each seat is drawn to each card."""
    for seat in range(state.num_players):
        appetite = appetites[seat * KINDS :]
        value_cards(state, seat, holding_of(state.players[seat]), rough_odds(state), appetite)
        for card in range(KINDS):
            appetite[card] = max(appetite[card], 0.0) ** 3 + IDLE_APPETITE


@inlined
def thin_out(hand: Array, appetite: Array) -> None:
    """Take one pick's worth out of an expected hand, mostly of the cards that its holder wants."""
    total = 1e-9
    for card in range(KINDS):
        total += hand[card] * appetite[card]
    share = 1 / total
    for card in range(KINDS):
        hand[card] *= max(1 - appetite[card] * share, 0.0)


@inlined
def chance_of_any(copies: float, doubt: float) -> float:
    return min(copies / math.sqrt(1 + doubt * copies * copies), 1.0)


@kernel
def counted_odds(state: Record, seat: int) -> Odds:
    """Follow each hand round the table as rivals take what they want, and see what reaches the seat."""
    hands, appetites = scratch(_ALL_HANDS, np.float64), scratch(_ALL_HANDS, np.float64)
    expected_hands(state, seat, hands)
    rivals_appetites(state, appetites)
    for card in range(TEMPURA, DUMPLING + 1):  # the odds are for the copies after the one in question
        hands[seat * KINDS + card] = max(hands[seat * KINDS + card] - 1, 0.0)

    no_tempura = no_sashimi = no_egg = no_salmon = no_squid = 1.0
    two_sashimi = dumplings = 0.0
    for first_holder in range(state.num_players):
        hand, holder = hands[first_holder * KINDS :], first_holder
        doubt = 0.0 if has_seen(state, seat, hand_of(state, holder)) else UNSEEN_DOUBT
        for _ in range(state.turns_left - 1):
            if holder != seat:
                thin_out(hand, appetites[holder * KINDS :])
            holder = wrap(holder + state.direction, state.num_players)
            if holder == seat:
                sashimi = claim(hand, SASHIMI, doubt)
                two_sashimi += (1 - no_sashimi - two_sashimi) * sashimi
                no_sashimi *= 1 - sashimi
                no_tempura *= 1 - claim(hand, TEMPURA, doubt)
                dumplings += DUMPLINGS_TAKEN * claim(hand, DUMPLING, doubt)
                no_egg *= 1 - claim(hand, EGG, doubt)
                no_salmon *= 1 - claim(hand, SALMON, doubt)
                no_squid *= 1 - claim(hand, SQUID, doubt)
    nigiri = 3 - no_squid * (1 + no_salmon * (1 + no_egg))
    return Odds(1 - no_tempura, 1 - no_sashimi, two_sashimi, dumplings, nigiri)


@inlined
def claim(hand: Array, card: int, doubt: float) -> float:
    """The chance that a hand has a card. That copy is not counted again when the hand comes back."""
    chance = chance_of_any(hand[card], doubt)
    hand[card] -= chance
    return chance
