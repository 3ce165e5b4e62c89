"""The second half of a turn: chopsticks, spoons, menus and takeout boxes act, lowest number first."""

from snackzoo.envs.engine.counts import held_bits
from snackzoo.envs.engine.kernel import Record, inlined, kernel, lowest_bit
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.sushi.draft import add_to_deck, draw, hand_of, pass_hands, return_to_hand, take_from_hand
from snackzoo.envs.sushi_go_party.cards import MENU_DRAW, ROLL, Card, Kind
from snackzoo.envs.sushi_go_party.legal import called_slots, playable_slots
from snackzoo.envs.sushi_go_party.rounds import ask_for_picks
from snackzoo.envs.sushi_go_party.state import SLOTS, Deed, Phase
from snackzoo.envs.sushi_go_party.tableau import note, remove, run_uramaki_race, spoil_soups

_ABOVE_ALL_NUMBERS = 99


@inlined
def ask(state: Record, seat: int, phase: int) -> None:
    state.phase, state.acting = phase, 1 << seat


@inlined
def lowest_held(state: Record, slots: int, card: int) -> int:
    """From which of some slots a card is played: of action cards, the lowest number."""
    first: int = state.slots[card]
    return first + lowest_bit(slots >> first)


@kernel
def take_extra_card(state: Record, seat: int, card: int) -> int:
    """Take a card from a seat's hand after the reveal. Returns its slot."""
    hand = hand_of(state, seat)
    slot = lowest_held(state, playable_slots(state, hand), card)
    take_from_hand(state, hand, slot)
    # It cannot have been a card that was returned this turn, so that one is still known to be there.
    state.public[hand, slot] = max(state.public[hand, slot], state.locked[hand, slot])
    return slot


@kernel
def return_utensil(state: Record, seat: int, slot: int) -> None:
    hand = hand_of(state, seat)
    return_to_hand(state, hand, slot)
    state.locked[hand, slot] += 1
    state.unplayed[slot] += 1


@kernel
def find_giver(state: Record) -> bool:
    """Go left from the caller to the first hand that has what was called. If none has, lose the spoon."""
    called = called_slots(state)
    for distance in range(1, state.num_players):
        seat = wrap(state.actor + distance, state.num_players)
        hand = hand_of(state, seat)
        if called & playable_slots(state, hand):
            note(state, Deed.ASKED.value, state.actor, seat)
            state.giver = seat
            return True
        state.lacks[hand] |= called
    note(state, Deed.MISSED.value, state.actor, 0)
    state.discards[state.spoon] += 1
    return False


@kernel
def take_from_menu(state: Record, card: int) -> int:
    """Keep one of the cards drawn and put the rest back. Returns its slot."""
    chosen = lowest_held(state, held_bits(state.drawn, SLOTS), card)
    state.drawn[chosen] -= 1
    for slot in range(SLOTS):
        add_to_deck(state, slot, state.drawn[slot])
        state.drawn[slot] = 0
    return chosen


@kernel
def next_due(state: Record) -> tuple[int, int]:
    """The seat and the place on its table of the card that acts next. Equal numbers go in seat order."""
    first, lowest = (0, 0), _ABOVE_ALL_NUMBERS
    for seat in range(state.num_players):
        player = state.players[seat]
        for place in range(player.table_size):
            if player.table[place].due and player.table[place].number < lowest:
                first, lowest = (seat, place), player.table[place].number
    return first


@kernel
def start_action_card(state: Record) -> None:
    """Take the next action card off its table, and ask its owner."""
    seat, place = next_due(state)
    laid = state.players[seat].table[place]
    form = laid.form
    note(state, Deed.USED.value, seat, laid.number)
    slot = remove(state, seat, place)
    state.actor = seat
    state.due -= 1
    if form == Card.CHOPSTICKS:
        return_utensil(state, seat, slot)
        ask(state, seat, Phase.CHOPSTICKS.value)
    elif form == Card.SPOON:
        state.spoon = slot
        ask(state, seat, Phase.CALL.value)
    elif form == Card.MENU:
        state.discards[slot] += 1
        for _ in range(MENU_DRAW):
            state.drawn[draw(state)] += 1
        ask(state, seat, Phase.MENU.value)
    else:
        state.discards[slot] += 1
        ask(state, seat, Phase.TAKEOUT_BOX.value)


@kernel
def settle(state: Record) -> None:
    """Cards have arrived, and any action card is finished with: soups may clash, and uramaki may win."""
    state.actor = state.giver = state.spoon = state.call = 0
    if state.soups > 1:
        spoil_soups(state)
    if state.menu[ROLL] == Kind.URAMAKI:
        run_uramaki_race(state)


@kernel
def end_turn(state: Record) -> None:
    state.soups = 0
    if state.phase != Phase.PICK:
        for hand in range(state.num_players):
            for slot in range(SLOTS):
                state.locked[hand, slot] = 0
    pass_hands(state)
    ask_for_picks(state)
