"""How many more cards of each kind a seat can expect to be offered this round."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.sushi.draft import hand_of, has_seen
from snackzoo.envs.sushi_go_party.cards import COPIES_OF_KIND, IS_DESSERT, KIND, NUM_KINDS, Kind
from snackzoo.envs.sushi_go_party.rounds import cards_in_hand
from snackzoo.envs.sushi_go_party.state import FIRST_DESSERT_SLOT, NO_CARD, SLOTS

TYPICAL_DECK = 58
TYPICAL_DESSERTS = 4
SHARE_OF_DECK = np.array([*map(sum, COPIES_OF_KIND.values()), 0]) / TYPICAL_DECK
SHARE_OF_DECK[Kind.PUDDING : Kind.FLIPPED] = TYPICAL_DESSERTS / TYPICAL_DECK
LEFT_BY_RIVALS = 0.55


@inlined
def guess_supply(state: Record, supply: Array) -> None:
    """From the number of turns alone."""
    later = cards_in_hand(state) - 1
    cards_offered = LEFT_BY_RIVALS * later * (later + 1) / 2
    for kind in range(NUM_KINDS):
        supply[kind] = SHARE_OF_DECK[kind] * cards_offered


@kernel
def count_unseen(state: Record, seat: int, share: Array) -> None:
    """For each slot, the chance that a given card in an unseen hand is that one."""
    for slot in range(SLOTS):
        share[slot] = state.unplayed[slot]
    for hand in range(state.num_players):
        known = state.hands[hand] if has_seen(state, seat, hand) else state.public[hand]
        for slot in range(SLOTS):
            share[slot] -= known[slot]
    cards = desserts = in_pile = 0.0
    for slot in range(SLOTS):
        cards += share[slot]
        if slot >= FIRST_DESSERT_SLOT:
            desserts += share[slot]
            in_pile += state.pile[slot]
    for slot in range(SLOTS):
        in_play = 1 - in_pile / max(desserts, 1) if IS_DESSERT[state.cards[slot]] else 1
        share[slot] *= in_play / max(cards - in_pile, 1)


@inlined
def expected_in_hand(state: Record, seat: int, hand: int, slot: int, share: Array) -> float:
    if has_seen(state, seat, hand):
        return float(state.hands[hand, slot])
    hidden = 0.0 if state.lacks[hand] >> slot & 1 else share[slot] * cards_in_hand(state)
    return float(state.public[hand, slot] + hidden)


@kernel
def reckon_supply(state: Record, seat: int, supply: Array) -> None:
    """From the hands that will arrive, each thinned by the picks made on its way."""
    share, held = scratch(SLOTS, np.float32), scratch(NUM_KINDS, np.float32)
    count_unseen(state, seat, share)
    size, players = cards_in_hand(state), state.num_players
    for distance in range(1, min(players + 1, size)):
        hand = hand_of(state, wrap(seat - distance, players))
        for kind in range(NUM_KINDS):
            held[kind] = -1 if distance == players else 0  # the seat will have taken one from its own hand
        for slot in range(SLOTS):
            if state.cards[slot] != NO_CARD:
                held[KIND[state.cards[slot]]] += expected_in_hand(state, seat, hand, slot, share)
        for arrival in range(distance, size, players):
            survives = (size - arrival) / size
            for kind in range(NUM_KINDS):
                offered = min(max(held[kind], 0) * survives * LEFT_BY_RIVALS**0.5, 0.9)
                supply[kind] += offered
                held[kind] -= offered / survives
