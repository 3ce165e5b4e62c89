"""How many more cards of each kind a seat can expect to be offered this round."""

import numpy as np

from snackzoo.envs.engine.counts import copy_counts, subtract_counts
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.sushi.draft import hand_of, has_seen
from snackzoo.envs.sushi_go_party.cards import COPIES_OF_KIND, MENU_SIZE, NUM_KINDS, Kind
from snackzoo.envs.sushi_go_party.rounds import cards_in_hand
from snackzoo.envs.sushi_go_party.state import FIRST_DESSERT_SLOT, FIRST_SLOT, SLOTS

TYPICAL_DECK = 58
TYPICAL_DESSERTS = 4
SHARE_OF_DECK = np.array([*map(sum, COPIES_OF_KIND.values()), 0]) / TYPICAL_DECK
SHARE_OF_DECK[Kind.PUDDING : Kind.FLIPPED] = TYPICAL_DESSERTS / TYPICAL_DECK
LEFT_BY_RIVALS = 0.55
SERVED = 1 + MENU_SIZE  # kinds: nigiri, and then those on the menu
SERVED_IN_SLOT = np.searchsorted(FIRST_SLOT, np.arange(SLOTS), side="right")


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
    unseen = scratch(SLOTS, np.int8)
    copy_counts(unseen, state.unplayed, SLOTS)
    for hand in range(state.num_players):
        subtract_counts(
            unseen, state.hands[hand] if has_seen(state, seat, hand) else state.public[hand], SLOTS
        )
    cards = desserts = in_pile = 0
    for slot in range(SLOTS):
        cards += unseen[slot]
    for slot in range(FIRST_DESSERT_SLOT, SLOTS):
        desserts += unseen[slot]
        in_pile += state.pile[slot]
    in_play, desserts_in_play = max(cards - in_pile, 1), 1 - in_pile / max(desserts, 1)
    for slot in range(SLOTS):
        share[slot] = unseen[slot] * (
            desserts_in_play / in_play if slot >= FIRST_DESSERT_SLOT else 1 / in_play
        )


@inlined
def expected_in_hand(state: Record, seat: int, hand: int, slot: int, share: Array) -> float:
    if has_seen(state, seat, hand):
        return float(state.hands[hand, slot])
    hidden = 0.0 if state.lacks[hand] >> slot & 1 else share[slot] * cards_in_hand(state)
    return float(state.public[hand, slot] + hidden)


@kernel
def reckon_supply(state: Record, seat: int, supply: Array) -> None:
    """From the hands that will arrive, each thinned by the picks made on its way."""
    share, expected = scratch(SLOTS, np.float32), scratch(SLOTS, np.float64)
    held, offers = scratch(SERVED, np.float32), scratch(SERVED, np.float32)
    size, players = cards_in_hand(state), state.num_players
    if state.turn < players - 1:
        count_unseen(state, seat, share)
    for distance in range(1, min(players + 1, size)):
        hand = hand_of(state, wrap(seat - distance, players))
        for slot in range(SLOTS):
            expected[slot] = expected_in_hand(state, seat, hand, slot, share)
        for dish in range(SERVED):
            held[dish] = -1 if distance == players else 0  # the seat will have taken one from its own hand
        for slot in range(SLOTS):
            held[SERVED_IN_SLOT[slot]] += expected[slot]
        for arrival in range(distance, size, players):
            survives = (size - arrival) / size
            for dish in range(SERVED):
                offered = min(max(held[dish], 0) * survives * LEFT_BY_RIVALS**0.5, 0.9)
                offers[dish] += offered
                held[dish] -= offered / survives
    supply[Kind.NIGIRI.value] = offers[0]
    for place in range(MENU_SIZE):
        supply[state.menu[place]] = offers[1 + place]
