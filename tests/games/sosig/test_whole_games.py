"""Whole games, checked at every step against the slow referee."""

import random
from collections import Counter

import pytest
from games.sosig import referee
from games.sosig.support import VARIANTS, check_actions, check_invariants, lively_action

from snackzoo.envs.sosig.moves import legal_moves
from snackzoo.envs.tables import new_table
from snackzoo.support.errors import InputError


def check_placement(before, move, after, claim):
    seat = before["turn"]
    card, cards = after["areas"][seat][-1], referee.grid(before["areas"][seat])
    assert all(card[key] == move[key] for key in ("x", "y", "shape", "flavour", "open", "spinner"))
    touching = referee.neighbours(cards, (card["x"], card["y"])).items()
    spinners = sum(
        side in card["spinner"] and referee.OPPOSITE[side] in other["spinner"] for side, other in touching
    )
    joined = [referee.flavour(other) for side, other in touching if side in card["open"]]
    assert move["spinners"] == spinners
    assert move["extra_turn"] == (card["flavour"] == "saucy" and "saucy" in joined)
    if after["phase"] == "take":
        assert after["turn"] == (seat + (not move["extra_turn"])) % after["num_players"]

    old = {sosig["number"]: sosig["order"] for sosig in before["sosigs"][seat]}
    new = {sosig["number"]: sosig["order"] for sosig in after["sosigs"][seat]}
    owed = spinners
    for sosig in referee.sosigs(after["areas"][seat]):
        number, just_built = min(sosig.numbers), card in sosig.cards
        if just_built:
            assert (move["length"], move["heads"]) == (len(sosig.cards), len(sosig.heads))
        if new[number] and not old.get(number):
            assert sosig.meets(new[number]) and (just_built or claim == "any_turn")
            owed += new[number]["mystery_meat"]
        elif not new[number] and (just_built or claim == "any_turn"):
            assert not any(sosig.meets(order) for order in after["orders"])
    drawn = before["stacks"]["mystery_meat"] - after["stacks"]["mystery_meat"]
    assert drawn + after["draws_owed"] == owed or not after["stacks"]["mystery_meat"]


def check_sabotage(before, move, after):
    old, new = (referee.grid(view["areas"][move["victim"]]) for view in (before, after))
    card = old[move["x"], move["y"]]
    if move["side"]:
        card["open"] = card["open"].replace(move["side"], "")
        card["chomped"] = "".join(side for side in "NESW" if side in card["chomped"] + move["side"])
    else:
        card["burnt"] = True
    assert old == new


@pytest.mark.parametrize(("players", "options"), VARIANTS)
def test_every_legal_move_has_exactly_one_action_which_does_what_the_referee_says(players, options):
    seen = Counter()
    for seed in range(6):
        table, rng = new_table("sosig", players, seed=seed, **options), random.Random(seed)
        while not table.done:
            check_actions(table)
            action = lively_action(table, rng) if seed % 3 else rng.choice(table.legal_actions())
            before, move = table.view(None), legal_moves(table)[action]
            table.step(action)
            if before["phase"] == "place":
                check_placement(before, move, table.view(None), table.options["claim"])
                seen["claim"] += move["claims"] is not None
            elif before["phase"] == "target":
                check_sabotage(before, move, table.view(None))
                seen["sabotage"] += 1
            if before["phase"] in ("place", "target"):
                check_invariants(table)
    assert seen["claim"] and seen["sabotage"]


def test_there_are_at_most_600_actions():
    assert len(new_table("sosig", seed=0).action_mask()) <= 600


def test_legal_moves_wants_a_table_of_sosig():
    with pytest.raises(InputError, match="needs a table of sosig"):
        legal_moves("sosig")
