"""A seat's step: the secret picks and their reveal, and the answers to action cards."""

from snackzoo.envs.engine.kernel import Record, inlined, kernel
from snackzoo.envs.sushi.draft import hand_of, take_from_hand
from snackzoo.envs.sushi_go_party import action_cards, tableau
from snackzoo.envs.sushi_go_party.actions import DONE, FORM_OF_ACTION, USE_CHOPSTICKS, USE_SPOON
from snackzoo.envs.sushi_go_party.cards import NUM_CARDS, Card
from snackzoo.envs.sushi_go_party.legal import playable_slots
from snackzoo.envs.sushi_go_party.rounds import cards_in_hand, end_round
from snackzoo.envs.sushi_go_party.scoring import value_tables
from snackzoo.envs.sushi_go_party.state import Deed, Phase


@inlined
def forget(secret: Record) -> None:
    secret.chopsticks = secret.spoons = secret.slot = secret.copy = 0
    secret.picked = secret.copied = False


@kernel
def choose_in_secret(state: Record, seat: int, action: int) -> None:
    """A seat declares utensils, then picks, then chooses what a special order copies."""
    player = state.players[seat]
    secret = player.secret
    if action == USE_CHOPSTICKS:
        secret.chopsticks += 1
        return
    if action == USE_SPOON:
        secret.spoons += 1
        return
    if action < NUM_CARDS:
        slots = playable_slots(state, hand_of(state, seat))
        secret.picked, secret.slot = True, action_cards.lowest_held(state, slots, action)
        if action == Card.SPECIAL_ORDER and tableau.has_a_model(player):
            return
    else:
        secret.copied, secret.copy = True, FORM_OF_ACTION[action]
    state.acting &= ~(1 << seat)


@kernel
def make_due(state: Record, seat: int, utensil: int, count: int) -> None:
    for _ in range(count):
        state.players[seat].table[tableau.find(state, seat, utensil)].due = True
        state.due += 1


@kernel
def reveal_pick(state: Record, seat: int) -> None:
    player = state.players[seat]
    secret = player.secret
    slot = secret.slot
    take_from_hand(state, hand_of(state, seat), slot)
    state.unplayed[slot] -= 1
    if secret.copied:
        tableau.play_copy(state, seat, secret.copy)
    elif state.cards[slot] == Card.SPECIAL_ORDER:
        tableau.waste_special_order(state, seat)
    else:
        tableau.play_card(state, seat, slot)
    if secret.chopsticks or secret.spoons:
        make_due(state, seat, Card.CHOPSTICKS.value, secret.chopsticks)
        make_due(state, seat, Card.SPOON.value, secret.spoons)
    forget(secret)


@kernel
def reveal(state: Record) -> None:
    for index in range(state.num_events):
        event = state.events[index]
        event.what = event.seat = event.detail = 0
    state.num_events = 0
    for seat in range(state.num_players):
        reveal_pick(state, seat)


@kernel
def play_extra_card(state: Record, slot: int) -> bool:
    """The actor plays a card from chopsticks, a spoon or a menu. Returns False if a copy must be chosen."""
    seat = state.actor
    state.unplayed[slot] -= 1
    if state.cards[slot] != Card.SPECIAL_ORDER:
        tableau.play_card(state, seat, slot)
    elif tableau.has_a_model(state.players[seat]):
        state.giver = state.spoon = state.call = 0
        action_cards.ask(state, seat, Phase.COPY.value)
        return False
    else:
        tableau.waste_special_order(state, seat)
    return True


@kernel
def answer(state: Record, seat: int, action: int) -> bool:
    """Take a decision that an action card asked for. Returns whether that card is finished with."""
    phase = state.phase
    if phase == Phase.CALL:
        state.call = action
        tableau.note(state, Deed.CALLED.value, seat, action)
        if not action_cards.find_giver(state):
            return True
        action_cards.ask(state, state.giver, Phase.GIVE.value)
        return False
    if phase == Phase.COPY:
        tableau.play_copy(state, seat, FORM_OF_ACTION[action])
        return True
    if phase == Phase.TAKEOUT_BOX:
        if action != DONE:
            tableau.flip(state, seat, FORM_OF_ACTION[action])
        return action == DONE
    if phase == Phase.MENU:
        slot = action_cards.take_from_menu(state, action)
    else:
        slot = action_cards.take_extra_card(state, seat, action)
    if phase == Phase.GIVE:
        action_cards.return_utensil(state, seat, state.spoon)
    return play_extra_card(state, slot)


@kernel
def step(state: Record, seat: int, action: int) -> None:
    if state.phase == Phase.PICK:
        choose_in_secret(state, seat, action)
        if state.acting:
            return
        reveal(state)
    if state.phase == Phase.PICK or answer(state, seat, action):
        action_cards.settle(state)
        if state.due:
            action_cards.start_action_card(state)
        else:
            action_cards.end_turn(state)
    if cards_in_hand(state) == 0:
        end_round(state)
    value_tables(state)
