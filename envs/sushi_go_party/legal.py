"""What a seat may do in each phase."""

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.envs.sushi.draft import hand_of
from snackzoo.envs.sushi_go_party.actions import (
    CALL_CARD,
    CALL_KIND,
    CALLED_CARDS,
    COPY,
    DONE,
    FLIP,
    NO_ACTION,
    USE_CHOPSTICKS,
    USE_SPOON,
)
from snackzoo.envs.sushi_go_party.cards import FACE, KIND, ON_WASABI, Card
from snackzoo.envs.sushi_go_party.rounds import cards_in_hand
from snackzoo.envs.sushi_go_party.state import NO_CARD, SLOTS, Phase


@inlined
def can_play(state: Record, hand: int, slot: int) -> bool:
    """Whether a hand holds a card that was not returned to it this turn."""
    return bool(state.hands[hand, slot] > state.locked[hand, slot])


@kernel
def called_slots(state: Record) -> int:
    """A bit for each slot whose card answers the spoon's call."""
    called = 0
    for slot in range(SLOTS):
        if state.cards[slot] != NO_CARD:
            called |= (CALLED_CARDS[state.call] >> state.cards[slot] & 1) << slot
    return called


@kernel
def allow_hand(state: Record, seat: int, mask: Array) -> None:
    hand = hand_of(state, seat)
    for slot in range(SLOTS):
        # Without a branch, which a shuffled hand would defeat. An empty slot leaves `pass` at 0.
        mask[state.cards[slot]] |= can_play(state, hand, slot)


@inlined
def allow_utensils(state: Record, player: Record, mask: Array) -> None:
    left_after_pick = cards_in_hand(state) - 1
    mask[USE_CHOPSTICKS] = player.secret.chopsticks < min(
        player.forms[Card.CHOPSTICKS.value], left_after_pick
    )
    mask[USE_SPOON] = left_after_pick > 0 and player.secret.spoons < player.forms[Card.SPOON.value]


@kernel
def allow_copies(player: Record, mask: Array) -> None:
    for place in range(player.table_size):
        card = FACE[player.table[place].form]
        if COPY[card] != NO_ACTION:
            mask[COPY[card]] = 1
        if card <= Card.SQUID_NIGIRI and player.forms[Card.WASABI.value]:
            mask[COPY[card + ON_WASABI]] = 1


@kernel
def allow_flips(state: Record, player: Record, mask: Array) -> None:
    mask[DONE] = 1
    for place in range(player.table_size):
        laid = player.table[place]
        if laid.turn < state.turn and laid.form != Card.FLIPPED:
            mask[FLIP[laid.form]] = 1


@kernel
def legal(state: Record, seat: int, mask: Array) -> None:
    player, phase = state.players[seat], state.phase
    if phase == Phase.COPY or player.secret.picked:
        allow_copies(player, mask)
    elif phase <= Phase.CHOPSTICKS:
        allow_hand(state, seat, mask)
        if phase == Phase.PICK:
            allow_utensils(state, player, mask)
    elif phase == Phase.TAKEOUT_BOX:
        allow_flips(state, player, mask)
    else:
        hand, called = hand_of(state, seat), called_slots(state)
        for slot in range(SLOTS):
            card = state.cards[slot]
            if phase == Phase.CALL:
                if card != NO_CARD:
                    mask[CALL_CARD[card]] = mask[CALL_KIND[KIND[card]]] = 1
            elif phase == Phase.GIVE:
                if can_play(state, hand, slot) and called >> slot & 1:
                    mask[card] = 1
            elif state.drawn[slot] and card != Card.MENU:
                mask[card] = 1
