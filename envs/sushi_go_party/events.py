"""What the seats are told as a game goes on: the deeds that the state notes, and each seat's secrets."""

from snackzoo.envs.engine.counts import held_bits
from snackzoo.envs.engine.events import CHANCE, EVERYONE, Event, Meaning, add_item, tell
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, lowest_bit
from snackzoo.envs.engine.sheets import add_points, sheet
from snackzoo.envs.sushi.draft import hand_of
from snackzoo.envs.sushi.events import add_copies, hands_are_new
from snackzoo.envs.sushi_go_party.action_cards import lowest_held
from snackzoo.envs.sushi_go_party.actions import (
    ACTIONS,
    CALL_CARD,
    DONE,
    FORM_OF_ACTION,
    USE_CHOPSTICKS,
    USE_SPOON,
)
from snackzoo.envs.sushi_go_party.cards import (
    FIRST_NUMBER,
    FORM_NAMES,
    KIND_NAMES,
    NUM_CARDS,
    NUM_FORMS,
    NUM_KINDS,
    Card,
)
from snackzoo.envs.sushi_go_party.legal import playable_slots
from snackzoo.envs.sushi_go_party.state import SLOTS, Deed, Phase

_FIRST_CALL = int(CALL_CARD[0])
_CALLS = [name.removeprefix("call_") for name in ACTIONS[_FIRST_CALL:] if name.startswith("call_")]


def _label(item: int) -> str:
    number, card = divmod(item, NUM_FORMS)
    return FORM_NAMES[card] + (f" #{number}" if number else "")


_CARD = {"card": FORM_NAMES}
_NUMBERED: dict[str, Meaning] = {**_CARD, "number": lambda number: number or None}
_LAID: dict[str, Meaning] = {**_NUMBERED, "chopsticks": int, "spoons": int}

ORDERED, STOPPED, SCORED, SERVED, RECEIVED, DREW, DECLARED, PICKED, WILL_COPY = range(
    len(Deed), len(Deed) + 9
)
EVENTS = (
    Event("played", _LAID),  # the first are in the order of `Deed`
    Event("copied", _LAID),
    Event("wasted"),
    Event("used", _NUMBERED),
    Event("called", {"card": _CALLS}),
    Event("asked", {"giver": int}),
    Event("missed"),
    Event("flipped", _CARD),
    Event("spoiled"),
    Event("won", {"points": int}),
    Event("ordered"),
    Event("stopped"),
    Event("scored", {"round": int}, sheet((*KIND_NAMES, "earlier"))),
    Event("served", items=("menu", KIND_NAMES)),
    Event("received", items=("cards", _label)),
    Event("drew", items=("cards", _label)),
    Event("declared", _CARD),
    Event("picked", _CARD),
    Event("will_copy", _CARD),
)


@kernel
def narrate(before: Record, seat: int, action: int, after: Record, story: Array) -> None:
    passed = after.turn != before.turn
    if seat == CHANCE:
        tell(story, EVERYONE, SERVED, CHANCE)
        for kind in after.menu:
            add_item(story, kind)
    elif before.phase == Phase.PICK:
        tell_choice(seat, action, story)
        if after.phase == Phase.PICK and not passed:
            return
    elif action == DONE:
        tell(story, EVERYONE, STOPPED, seat)

    for index in range(0 if before.phase == Phase.PICK else before.num_events, after.num_events):
        tell_deed(before, seat, action, after, after.events[index], story)
    if after.round != before.round:
        tell_scores(after, story)
    if after.phase == Phase.COPY:
        tell(story, EVERYONE, ORDERED, after.actor)
    elif after.phase == Phase.MENU:
        tell_cards(after, DREW, after.actor, after.drawn, story)
    elif after.phase == Phase.PICK and hands_are_new(after):
        for holder in range(after.num_players):
            tell_cards(after, RECEIVED, holder, after.hands[hand_of(after, holder)], story)


@inlined
def tell_choice(seat: int, action: int, story: Array) -> None:
    if action < NUM_CARDS:
        kind, card = PICKED, action
    elif action <= USE_SPOON:
        kind, card = DECLARED, Card.CHOPSTICKS.value + action - USE_CHOPSTICKS
    else:
        kind, card = WILL_COPY, FORM_OF_ACTION[action]
    tell(story, 1 << seat, kind, seat, card)


@inlined
def tell_deed(before: Record, seat: int, action: int, after: Record, deed: Record, story: Array) -> None:
    first, number, chopsticks, spoons = int(deed.detail), 0, 0, 0
    if deed.what <= Deed.COPIED:
        secret = before.players[deed.seat].secret
        chopsticks, spoons = secret.chopsticks, secret.spoons
        # A round's last cards are cleared away before any view shows their numbers.
        if deed.what == Deed.PLAYED and FIRST_NUMBER[first] and after.round == before.round:
            number = number_in(before, secret.slot if secret.picked else slot_chosen(before, seat, action))
    elif deed.what == Deed.USED:
        first, number = Card.CHOPSTICKS.value + (first - 1) // 3, first
    elif deed.what == Deed.CALLED:
        first -= _FIRST_CALL
    tell(story, EVERYONE, deed.what, deed.seat, first, number, chopsticks, spoons)


@inlined
def slot_chosen(state: Record, seat: int, card: int) -> int:
    from_menu = state.phase == Phase.MENU
    slots = held_bits(state.drawn, SLOTS) if from_menu else playable_slots(state, hand_of(state, seat))
    return lowest_held(state, slots, card)


@inlined
def number_in(state: Record, slot: int) -> int:
    """The priority number of a slot's card, or 0."""
    card = state.cards[slot]
    return int(FIRST_NUMBER[card] + slot - state.slots[card])


@kernel
def tell_cards(state: Record, kind: int, seat: int, counts: Array, story: Array) -> None:
    tell(story, 1 << seat, kind, seat)
    slots = held_bits(counts, SLOTS)
    while slots:
        slot = lowest_bit(slots)
        add_copies(story, state.cards[slot] + NUM_FORMS * number_in(state, slot), counts[slot])
        slots &= slots - 1


@inlined
def tell_scores(state: Record, story: Array) -> None:
    for seat in range(state.num_players):
        tell(story, EVERYONE, SCORED, seat, state.round)
        earlier = state.scores[seat]
        for kind in range(NUM_KINDS):
            add_points(story, kind, state.scored[kind, seat])
            earlier -= state.scored[kind, seat]
        add_points(story, NUM_KINDS, earlier)
