import numpy as np
import pytest
from games.heuristic_parts import chosen, estimates, picks
from games.random_play import random_moves
from games.sushi_go_party.support import GAME, menu_with, move, play, set_up

from snackzoo.envs.tables import new_table, position


@pytest.mark.parametrize("players", range(2, 9))
def test_both_forms_play_legally_from_what_the_seat_knows(players):
    for seed in range(15):
        for step, table in enumerate(random_moves(new_table(GAME, players, seed, menu="random"), seed)):
            before = table.clone()
            assert set(picks(table)) <= set(table.legal_actions())
            assert picks(table) == picks(table.resample(table.seat, step))
            assert table == before


@pytest.mark.parametrize("menu", ["my_first_meal", "master_menu", "random"])
@pytest.mark.parametrize("form", [0, 1])
def test_both_forms_beat_three_random_players(form, menu):
    rng, wins = np.random.default_rng(0), 0
    for seed in range(40):
        table = new_table(GAME, 4, seed, menu=menu)
        while not table.done:
            table.step(picks(table)[form] if table.seat == 0 else rng.choice(table.legal_actions()))
        wins += table.winners() == [0]
    assert wins >= 34


EEL = menu_with("wasabi tea", appetizers="eel tofu dumpling")


@pytest.mark.parametrize(("coming", "best"), [("eel eel eel", "eel"), ("wasabi wasabi wasabi", "egg_nigiri")])
def test_it_takes_a_first_eel_only_if_a_second_will_come(coming, best):
    assert chosen(set_up(EEL, ["eel egg_nigiri egg_nigiri", coming], turn=7)) == best


def test_it_avoids_a_third_tofu():
    assert chosen(set_up(EEL, ["tofu wasabi", "tea tea"], ["tofu tofu", ""], turn=8)) == "wasabi"


def test_it_flips_what_is_worth_less_than_two_points():
    tables = ["tofu tofu tofu eel squid_nigiri egg_nigiri", ""]
    table = set_up(
        menu_with("takeout_box tea", "maki", "eel tofu dumpling"), ["takeout_box", "tea"], tables, turn=9
    )
    play(table, "takeout_box", "tea")
    flips = []
    while chosen(table) != "done":
        flips.append(chosen(table))
        move(table, 0, flips[-1])
    assert flips[:2] == ["flip_tofu", "flip_eel"]
    assert "flip_egg_nigiri" in flips
    assert flips.count("flip_tofu") == 1
    assert "flip_squid_nigiri" not in flips


def test_it_calls_the_card_that_it_needs_and_gives_the_worst():
    table = set_up(menu_with("spoon wasabi"), ["", "squid_nigiri egg_nigiri", ""], ["wasabi spoon", "", ""])
    assert chosen(table) == "use_spoon"
    play(table, "use_spoon -", "-", "-")
    assert chosen(table) == "call_squid_nigiri"
    move(table, 0, "call_nigiri")
    assert chosen(table) == "egg_nigiri"


@pytest.mark.parametrize("held", ["onigiri_circle", "onigiri_triangle"])
def test_it_gives_a_caller_the_shape_that_they_already_have(held):
    menu = menu_with("spoon wasabi", appetizers="tempura sashimi onigiri")
    table = set_up(menu, ["", "onigiri_circle onigiri_triangle", ""], [f"{held} spoon", "", ""])
    play(table, "use_spoon -", "-", "-")
    move(table, 0, "call_onigiri")
    assert chosen(table) == held


def test_the_estimate_counts_dessert_prospects_and_ends_as_the_score():
    desserts = [["pudding"] * count for count in (4, 2, 0)]
    table = position(GAME, 3, 0, {"menu": "sushi_go"}, round=3, scores=[30, 30, 30], desserts=desserts)
    most, middle, fewest = estimates(table)
    assert 3 < most - middle <= 6
    assert 3 < middle - fewest <= 6
    for _ in random_moves(table, 0):
        pass
    assert estimates(table) == table.scores()
