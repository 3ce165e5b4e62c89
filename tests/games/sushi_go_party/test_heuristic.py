import numpy as np
import pytest
from games.sushi_go_party.support import GAME, menu_with, move, play, random_moves, set_up

from snackzoo.agents.heuristics.sushi_go_party.choices import choose, quick
from snackzoo.agents.heuristics.sushi_go_party.worth import estimate
from snackzoo.envs.engine.kernel import entry
from snackzoo.envs.engine.rng import DICE
from snackzoo.envs.tables import new_table, position


@entry
def _both(state, seat, mask, dice):
    return choose(state, seat, mask, dice), quick(state, seat, mask, dice)


@entry
def _estimate(state, points):
    estimate(state, points)


def picks(table):
    return _both(table.state, table.seat, table.action_mask(), np.zeros(1, DICE)[0])


def chosen(table):
    return table.action_name(picks(table)[0])


def estimates(table):
    points = np.zeros(8, np.float32)
    _estimate(table.state, points)
    return points[: table.num_players].tolist()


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


def test_the_estimate_counts_dessert_prospects_and_ends_as_the_score():
    desserts = [["pudding"] * count for count in (4, 2, 0)]
    table = position(GAME, 3, 0, {"menu": "sushi_go"}, round=3, scores=[30, 30, 30], desserts=desserts)
    most, middle, fewest = estimates(table)
    assert 3 < most - middle <= 6
    assert 3 < middle - fewest <= 6
    for _ in random_moves(table, 0):
        pass
    assert estimates(table) == table.scores()
