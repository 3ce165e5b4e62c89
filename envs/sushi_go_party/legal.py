"""What a seat may do in each phase."""

import numpy as np

from snackzoo.envs.engine.counts import copy_counts, held_bits, subtract_counts
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, lowest_bit, scratch
from snackzoo.envs.sushi.draft import hand_of
from snackzoo.envs.sushi_go_party import actions
from snackzoo.envs.sushi_go_party.cards import FACE, KIND, ON_WASABI, Card
from snackzoo.envs.sushi_go_party.rounds import cards_in_hand
from snackzoo.envs.sushi_go_party.state import NO_CARD, SLOTS, Phase


@kernel
def called_slots(state: Record) -> int:
    """A bit for each slot whose card answers the spoon's call."""
    called = 0
    for slot in range(SLOTS):
        if state.cards[slot] != NO_CARD:
            called |= (actions.CALLED_CARDS[state.call] >> state.cards[slot] & 1) << slot
    return called


@inlined
def playable_slots(state: Record, hand: int) -> int:
    """A bit for each slot in which a hand has a card that was not returned to it this turn."""
    free = scratch(SLOTS, np.int8)
    copy_counts(free, state.hands[hand], SLOTS)
    subtract_counts(free, state.locked[hand], SLOTS)
    slots: int = held_bits(free, SLOTS)
    return slots


@kernel
def allow_cards(state: Record, slots: int, mask: Array) -> None:
    while slots:
        mask[state.cards[lowest_bit(slots)]] = 1
        slots &= slots - 1


@kernel
def allow_calls(state: Record, mask: Array) -> None:
    for card in state.cards:
        if card != NO_CARD:
            mask[actions.CALL_CARD[card]] = mask[actions.CALL_KIND[KIND[card]]] = 1


@inlined
def allow_utensils(state: Record, player: Record, mask: Array) -> None:
    left_after_pick = cards_in_hand(state) - 1
    chopsticks = min(player.forms[Card.CHOPSTICKS.value], left_after_pick)
    mask[actions.USE_CHOPSTICKS] = player.secret.chopsticks < chopsticks
    mask[actions.USE_SPOON] = left_after_pick > 0 and player.secret.spoons < player.forms[Card.SPOON.value]


@kernel
def allow_copies(player: Record, mask: Array) -> None:
    for place in range(player.table_size):
        card = FACE[player.table[place].form]
        if actions.COPY[card] != actions.NO_ACTION:
            mask[actions.COPY[card]] = 1
        if card <= Card.SQUID_NIGIRI and player.forms[Card.WASABI.value]:
            mask[actions.COPY[card + ON_WASABI]] = 1


@kernel
def allow_flips(state: Record, player: Record, mask: Array) -> None:
    mask[actions.DONE] = 1
    for place in range(player.table_size):
        laid = player.table[place]
        if laid.turn < state.turn and laid.form != Card.FLIPPED:
            mask[actions.FLIP[laid.form]] = 1


@kernel
def legal(state: Record, seat: int, mask: Array) -> None:
    player, phase = state.players[seat], state.phase
    if phase == Phase.COPY or player.secret.picked:
        allow_copies(player, mask)
    elif phase == Phase.CALL:
        allow_calls(state, mask)
    elif phase == Phase.TAKEOUT_BOX:
        allow_flips(state, player, mask)
    elif phase == Phase.MENU:
        allow_cards(state, held_bits(state.drawn, SLOTS), mask)
        mask[Card.MENU.value] = 0
    else:
        slots = playable_slots(state, hand_of(state, seat))
        allow_cards(state, slots & called_slots(state) if phase == Phase.GIVE else slots, mask)
        if phase == Phase.PICK:
            allow_utensils(state, player, mask)
