"""Random play over thousands of menus, with a compiled check after every step and every redraw.

PYTEST_DONT_REWRITE: Numba compiles plain asserts only.
"""

import numpy as np
import pytest
from games.sushi_go_party.support import GAME

from snackzoo.envs.engine import calls
from snackzoo.envs.engine.kernel import entry, scratch
from snackzoo.envs.engine.rng import below, mix
from snackzoo.envs.engine.seats import seat_to_move
from snackzoo.envs.registry import make_setup
from snackzoo.envs.sushi_go_party.actions import NUM_ACTIONS
from snackzoo.envs.sushi_go_party.cards import (
    AMOUNT,
    COPIES,
    FIRST_NUMBER,
    HAND_SIZE,
    KIND,
    NUM_FORMS,
    NUM_KINDS,
    Card,
    Kind,
)
from snackzoo.envs.sushi_go_party.state import FIRST_DESSERT_SLOT, SLOTS, STATE, Phase
from snackzoo.envs.tables import new_table

TABLES = 2600


@entry
def check(state):
    found = scratch(SLOTS, np.int64)
    for index in range(state.deck_size):
        found[state.deck[index]] += 1
    for slot in range(SLOTS):
        found[slot] += state.pile[slot] + state.drawn[slot]
        assert slot >= FIRST_DESSERT_SLOT or state.pile[slot] == 0, "the pile holds desserts only"
    for hand in range(state.num_players):
        size = 0
        for slot in range(SLOTS):
            held, public = state.hands[hand, slot], state.public[hand, slot]
            assert 0 <= state.locked[hand, slot] <= public <= held, "returned cards are in the hand"
            assert held == public or not state.lacks[hand] >> slot & 1, "a spoon tells the truth"
            found[slot] += held
            size += held
        swapped = state.phase == Phase.CHOPSTICKS and (hand + state.shift) % state.num_players == state.actor
        revealed = Phase.PICK < state.phase < Phase.OVER
        assert size == HAND_SIZE[state.num_players] - state.turn - revealed + swapped, "hand size"
    for slot in range(SLOTS):
        assert found[slot] == state.unplayed[slot], "unplayed cards"
        found[slot] += state.discards[slot] + state.kept[slot]

    due = 0
    for seat in range(state.num_players):
        player, forms, amounts = (
            state.players[seat],
            scratch(NUM_FORMS, np.int8),
            scratch(NUM_KINDS, np.int16),
        )
        for place in range(player.table_size):
            laid = player.table[place]
            found[laid.slot] += 1
            forms[laid.form] += 1
            amounts[KIND[laid.form]] += AMOUNT[laid.form]
            due += laid.due
        for form in range(NUM_FORMS):
            assert forms[form] == player.forms[form], "counts by form"
            assert amounts[KIND[form]] == state.amounts[KIND[form], seat], "amounts"
        for nigiri in range(3):
            dipped = forms[Card.EGG_NIGIRI_ON_WASABI.value + nigiri]
            assert dipped == forms[Card.WASABI_UNDER_EGG_NIGIRI.value + nigiri], "one nigiri to a wasabi"
        assert amounts[Kind.URAMAKI.value] < 10 or state.uramaki_places >= 3, "the race was run"
    assert due == state.due and (due == 0 or state.phase != Phase.PICK), "action cards act in their turn"

    if state.phase == Phase.CALL or state.phase == Phase.GIVE:
        found[state.spoon] += 1
    if state.phase == Phase.COPY:
        found[state.slots[Card.SPECIAL_ORDER.value]] += 1
    for slot in range(SLOTS):
        card = state.cards[slot]
        assert found[slot] == (0 if card < 0 else 1 if FIRST_NUMBER[card] else COPIES[card]), (
            "every card, once"
        )


@entry
def play_all(rules, states, records, used):
    """Now and then the game goes on from a redraw, which must therefore be a sound position too."""
    mask, dice = scratch(NUM_ACTIONS, np.int8), calls.as_dice(scratch(1, np.uint64))
    for row in range(len(states)):
        state = calls.state_at(states, row)
        while state.acting:
            if below(dice, 40 if records[row].phase == Phase.PICK else 3) == 0:
                calls.redraw(rules, state, below(dice, state.num_players), mix(dice.rng, row))
                check(records[row])
            seat = seat_to_move(state)
            calls.legal(rules, state, seat, mask)
            action = calls.random_action(mask, dice)
            assert action < NUM_ACTIONS - 1, "an acting seat has a legal action"
            used[action] += 1
            acting = state.acting
            calls.step(rules, state, seat, action)
            if acting & (acting - 1) == 0:  # until the last secret pick, no card moves
                check(records[row])


@pytest.mark.parametrize("players", range(2, 9))
def test_random_play_keeps_the_invariants(players):
    setup = make_setup(GAME, players, {"menu": "random"})
    states, used = setup.new_states(np.arange(TABLES)), np.zeros(NUM_ACTIONS, np.int64)
    records = states.view(STATE)[:, 0]
    assert len(np.unique(records["menu"], axis=0)) >= 2000
    play_all(setup.rules, states, records, used)
    assert (records["round"] == 3).all()
    if players == 4:
        # Random play seldom lines up a wasabi, a nigiri and a copy or flip: positions test those.
        unused = {name for name, count in zip(setup.game.actions, used, strict=True) if not count}
        assert {name for name in unused if "_on_" not in name and "_under_" not in name} == {"pass"}


def test_the_check_notices_a_lost_card():
    table = new_table(GAME, 4, 0)
    check(table.state)
    table.state["discards"][0] += 1
    with pytest.raises(AssertionError, match="every card"):
        check(table.state)
