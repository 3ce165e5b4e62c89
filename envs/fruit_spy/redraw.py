"""Redrawing the cards that a seat has not seen."""

from snackzoo.envs.engine.kernel import Record, inlined, kernel, lowest_bit, popcount
from snackzoo.envs.engine.rng import below
from snackzoo.envs.fruit_spy.pieces import BOARDS, NOBODY


@kernel
def redraw(state: Record, seat: int) -> None:
    """Deal each rival's unshown cards afresh: to their face-down cards, their lost cards and their hand."""
    for rival in range(state.num_players):
        if rival != seat:
            state.hand[rival] = state.unshown[rival]
            num_lost = popcount(state.lost[rival])
            state.lost[rival] = 0
            for _ in range(num_lost):
                state.lost[rival] |= 1 << take_any_card(state, rival)
    for board in range(BOARDS):
        owner = int(state.down_owner[board])
        if owner != NOBODY and owner != seat:
            state.down_card[board] = take_any_card(state, owner)


@inlined
def take_any_card(state: Record, seat: int) -> int:
    cards = int(state.hand[seat])
    for _ in range(below(state, popcount(cards))):
        cards &= cards - 1
    card = lowest_bit(cards)
    state.hand[seat] &= ~(1 << card)
    return card
