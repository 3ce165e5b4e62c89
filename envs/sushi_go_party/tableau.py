"""The cards in front of a player: laying, discarding and flipping them, with wasabi, soup and uramaki."""

import numpy as np

from snackzoo.envs.engine.kernel import Record, inlined, kernel
from snackzoo.envs.sushi.scoring import count_range
from snackzoo.envs.sushi_go_party import cards
from snackzoo.envs.sushi_go_party.cards import ON_WASABI, UNDER_NIGIRI, Card, Kind
from snackzoo.envs.sushi_go_party.state import Deed

URAMAKI_GOAL = 10
URAMAKI_PRIZES = np.array([8, 5, 2, 0])
URAMAKI_PLACES = 3


@inlined
def note(state: Record, what: int, seat: int, detail: int) -> None:
    event = state.events[state.num_events]
    event.what, event.seat, event.detail = what, seat, detail
    state.num_events += 1


@kernel
def count_form(state: Record, seat: int, form: int, change: int) -> None:
    """Keep the running counts in step with a card that comes to a table or leaves it."""
    player = state.players[seat]
    player.forms[form] += change
    state.amounts[cards.KIND[form], seat] += change * cards.AMOUNT[form]
    if form != Card.FLIPPED:
        player.colours[cards.COLOUR[form]] += change
    if cards.IS_DESSERT[form]:
        for column in range(3):
            state.dessert_icons[column, seat] += change * cards.DESSERT_ICONS[form, column]


@kernel
def count_laid(state: Record, seat: int, laid: Record, change: int) -> None:
    count_form(state, seat, laid.form, change)
    if laid.form != Card.FLIPPED:
        card = cards.FACE[laid.form]
        state.players[seat].face_up[state.slots[card] + laid.number - cards.FIRST_NUMBER[card]] += change


@kernel
def find(state: Record, seat: int, form: int) -> int:
    """Where a seat's idle card of this form lies: of several, the first laid.

    An action card gives way to a lower number, unless that one arrived this turn.
    """
    player = state.players[seat]
    found = -1
    for place in range(player.table_size):
        laid = player.table[place]
        if laid.form != form or laid.due:
            continue
        if found < 0 or (laid.number < player.table[found].number and laid.turn < state.turn):
            found = place
    return found


@kernel
def change_form(state: Record, seat: int, old: int, new: int) -> None:
    laid = state.players[seat].table[find(state, seat, old)]
    count_laid(state, seat, laid, -1)
    laid.form, laid.number = new, 0
    count_laid(state, seat, laid, 1)


@kernel
def remove(state: Record, seat: int, place: int) -> int:
    """Take a card off a table. Returns its slot."""
    player = state.players[seat]
    table = player.table
    slot: int = table[place].slot
    count_laid(state, seat, table[place], -1)
    player.table_size -= 1
    for later in range(place, player.table_size):
        table[later] = table[later + 1]
    last = table[player.table_size]
    last.slot, last.form, last.number, last.turn, last.due = 0, 0, 0, 0, False
    return slot


@kernel
def lay(state: Record, seat: int, slot: int, form: int, number: int) -> None:
    """Put the card of a slot on a table in some form. A menu or a box is then due to act."""
    if ON_WASABI <= form < UNDER_NIGIRI:
        change_form(state, seat, Card.WASABI.value, form - ON_WASABI + UNDER_NIGIRI)
    player = state.players[seat]
    laid = player.table[player.table_size]
    laid.slot, laid.form, laid.number, laid.turn = slot, form, number, state.turn
    player.table_size += 1
    count_laid(state, seat, laid, 1)
    if form == Card.MENU or form == Card.TAKEOUT_BOX:
        laid.due = True
        state.due += 1
    elif form == Card.MISO_SOUP:
        state.soups += 1


@inlined
def form_on_arrival(player: Record, card: int) -> int:
    """A nigiri must go on a free wasabi."""
    return card + ON_WASABI if card <= Card.SQUID_NIGIRI and player.forms[Card.WASABI.value] else card


@kernel
def play_card(state: Record, seat: int, slot: int) -> None:
    """Lay any card but a special order."""
    card = state.cards[slot]
    form = form_on_arrival(state.players[seat], card)
    number = cards.FIRST_NUMBER[card] + slot - state.slots[card]
    lay(state, seat, slot, form, number)
    note(state, Deed.PLAYED.value, seat, form)


@kernel
def play_copy(state: Record, seat: int, form: int) -> None:
    """Lay a special order. A copy of chopsticks or a spoon takes the lowest number of its models."""
    player = state.players[seat]
    number = 0
    for place in range(player.table_size):
        model = player.table[place]
        if model.form == form and (number == 0 or model.number < number):
            number = model.number
    lay(state, seat, state.slots[Card.SPECIAL_ORDER.value], form, number)
    note(state, Deed.COPIED.value, seat, form)


@inlined
def has_a_model(player: Record) -> bool:
    """Whether a special order has anything to copy."""
    return bool(player.table_size > player.forms[Card.MENU.value] + player.forms[Card.TAKEOUT_BOX.value])


@inlined
def waste_special_order(state: Record, seat: int) -> None:
    state.discards[state.slots[Card.SPECIAL_ORDER.value]] += 1
    note(state, Deed.WASTED.value, seat, 0)


@kernel
def flip(state: Record, seat: int, form: int) -> None:
    """Turn a card face down. That parts a nigiri from its wasabi, whichever of the two is flipped."""
    change_form(state, seat, form, Card.FLIPPED.value)
    if form >= UNDER_NIGIRI:
        nigiri = form - UNDER_NIGIRI
        change_form(state, seat, nigiri + ON_WASABI, nigiri)
    elif form >= ON_WASABI:
        change_form(state, seat, form - ON_WASABI + UNDER_NIGIRI, Card.WASABI.value)
    note(state, Deed.FLIPPED.value, seat, form)


@kernel
def spoil_soups(state: Record) -> None:
    """Discard every miso soup that arrived this turn."""
    for seat in range(state.num_players):
        player = state.players[seat]
        for place in range(player.table_size - 1, -1, -1):
            if player.table[place].form == Card.MISO_SOUP and player.table[place].turn == state.turn:
                state.discards[remove(state, seat, place)] += 1
                note(state, Deed.SPOILED.value, seat, 0)


@inlined
def next_uramaki_prize(state: Record) -> int:
    prize: int = URAMAKI_PRIZES[min(state.uramaki_places, URAMAKI_PLACES)]
    return prize


@kernel
def run_uramaki_race(state: Record) -> None:
    """Pay those who reached the goal, highest count first. Equal counts take the same prize."""
    icons = state.amounts[Kind.URAMAKI.value]
    while state.uramaki_places < URAMAKI_PLACES:
        most = count_range(icons, state.num_players)[1]
        if most < URAMAKI_GOAL:
            return
        prize = next_uramaki_prize(state)
        for seat in range(state.num_players):
            if icons[seat] == most:
                state.scores[seat] += prize
                state.uramaki_places += 1
                note(state, Deed.WON.value, seat, prize)
                player = state.players[seat]
                for place in range(player.table_size - 1, -1, -1):
                    if cards.KIND[player.table[place].form] == Kind.URAMAKI:
                        state.discards[remove(state, seat, place)] += 1
