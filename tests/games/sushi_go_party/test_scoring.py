import math
from collections import Counter

import numpy as np
import pytest
from games.random_play import random_moves
from games.sushi_go_party.support import BOX, GAME, KIND_OF

from snackzoo.envs.sushi_go_party import score_desserts, score_round
from snackzoo.envs.tables import new_table
from snackzoo.support.errors import InputError


def score(*tables, **options):
    return score_round([table.split() for table in tables], **options)


def holding(card, *counts):
    return [[card] * count for count in counts]


def test_nigiri_score_one_two_and_three():
    assert score("egg_nigiri", "salmon_nigiri", "squid_nigiri") == [1, 2, 3]


def test_wasabi_triples_the_next_nigiri_only():
    assert score("wasabi squid_nigiri egg_nigiri", "squid_nigiri wasabi", "wasabi") == [10, 3, 0]


def test_two_waiting_wasabi_take_a_nigiri_each():
    assert score("wasabi wasabi squid_nigiri", "wasabi wasabi squid_nigiri salmon_nigiri egg_nigiri") == [
        9,
        16,
    ]


@pytest.mark.parametrize(
    ("icons", "points"),
    [
        ([5, 5, 3, 1], [6, 6, 3, 0]),
        ([4, 2, 2, 1], [6, 3, 3, 0]),
        ([2, 0, 0], [6, 0, 0]),
        ([5, 4, 3, 2, 1], [6, 3, 0, 0, 0]),
        ([5, 4, 3, 2, 1, 0], [6, 4, 2, 0, 0, 0]),
        ([5, 5, 4, 4, 2, 2, 1], [6, 6, 4, 4, 2, 2, 0]),
        ([3, 1, 0, 0, 0, 0, 0, 0], [6, 4, 0, 0, 0, 0, 0, 0]),
    ],
)
def test_maki_ties_skip_no_place_and_six_players_have_three_prizes(icons, points):
    assert score_round(holding("maki_1", *icons)) == points


def test_maki_are_counted_by_icons():
    assert score("maki_3", "maki_1 maki_1", "maki_2 maki_1") == [6, 3, 6]


@pytest.mark.parametrize(
    ("counts", "points"),
    [
        ([3, 2, 0, 0], [4, 0, -4, -4]),
        ([2, 2, 1], [4, 4, -4]),
        ([1, 1, 1], [0, 0, 0]),
        ([2, 0], [4, 0]),
        ([1, 1], [4, 4]),
    ],
)
def test_temaki(counts, points):
    assert score_round(holding("temaki", *counts)) == points


@pytest.mark.parametrize("prize", [8, 5, 2, 0])
def test_the_next_uramaki_prize_goes_to_all_with_the_most_icons(prize):
    tables = "uramaki_4 uramaki_4", "uramaki_5 uramaki_3", "uramaki_5", ""
    assert score(*tables, uramaki_prize=prize) == [prize, prize, 0, 0]


@pytest.mark.parametrize(
    ("card", "points"),
    [
        ("tempura", [0, 0, 5, 5, 10, 10, 15]),
        ("sashimi", [0, 0, 0, 10, 10, 10, 20]),
        ("dumpling", [0, 1, 3, 6, 10, 15, 15]),
        ("eel", [0, -3, 7, 7, 7, 7, 7]),
        ("tofu", [0, 2, 6, 0, 0, 0, 0]),
        ("miso_soup", [0, 3, 6, 9, 12, 15, 18]),
        ("flipped", [0, 2, 4, 6, 8, 10, 12]),
        ("chopsticks", [0] * 7),
        ("spoon", [0] * 7),
        ("pudding", [0] * 7),
    ],
)
def test_cards_that_score_by_their_number(card, points):
    assert score_round(holding(card, *range(7))) == points


@pytest.mark.parametrize(
    ("shapes", "points"),
    [
        ("circle", 1),
        ("circle square", 4),
        ("circle triangle square square", 10),
        ("circle triangle square rectangle", 16),
        ("circle circle square square triangle", 13),
        ("circle circle circle", 3),
    ],
)
def test_repeated_onigiri_start_another_set(shapes, points):
    assert score_round([[f"onigiri_{shape}" for shape in shapes.split()], []]) == [points, 0]


def test_edamame_count_opponents_who_have_any_up_to_four():
    assert score_round(holding("edamame", 3, 2, 1)) == [6, 4, 2]
    assert score_round(holding("edamame", 3, 0, 0)) == [0, 0, 0]
    assert score_round(holding("edamame", 2, 1, 1, 1, 1, 1, 0)) == [8, 4, 4, 4, 4, 4, 0]


def test_each_soy_sauce_scores_if_nobody_has_more_colours():
    assert score("soy_sauce soy_sauce tempura", "soy_sauce sashimi", "tempura sashimi") == [8, 4, 0]
    assert score("soy_sauce tempura", "sashimi tempura chopsticks") == [0, 0]


def test_each_tea_counts_the_commonest_colour():
    assert score("tea wasabi egg_nigiri egg_nigiri egg_nigiri", "") == [4 + 5, 0]
    assert score("tea tea sashimi sashimi sashimi", "tea", "tea tea tempura") == [6 + 10, 1, 4]


def test_which_cards_have_a_colour():
    assert score("soy_sauce wasabi egg_nigiri", "tempura sashimi spoon") == [3, 0]
    assert score("soy_sauce pudding chopsticks", "tempura sashimi spoon") == [4, 0]
    assert score("soy_sauce flipped", "tempura sashimi") == [2, 0]
    assert score("tea flipped flipped", "tea fruit_ww fruit_op", "tea maki_1 maki_2") == [5, 2, 8]


@pytest.mark.parametrize(
    ("counts", "points"),
    [
        ([4, 2, 1, 1], [6, 0, -6, -6]),
        ([2, 2, 0], [6, 6, -6]),
        ([1, 1, 1], [0, 0, 0]),
        ([2, 1], [6, 0]),
        ([1, 1], [6, 6]),
    ],
)
def test_pudding(counts, points):
    assert score_desserts(holding("pudding", *counts)) == points


def test_ice_cream_scores_in_full_sets_of_four():
    assert score_desserts(holding("green_tea_ice_cream", 0, 3, 4, 7, 8)) == [0, 0, 12, 12, 24]


def test_each_fruit_scores_by_its_icons():
    assert score_desserts(holding("fruit_wo", *range(7))) == [-6, -2, 0, 4, 10, 18, 18]
    assert score_desserts([["fruit_ww", "fruit_wp", "tempura"], ["fruit_oo", "fruit_pp", "fruit_op"]]) == [
        1,
        4,
    ]


def test_a_kind_that_nobody_holds_is_off_the_menu():
    assert score("", "") == [0, 0]
    assert score_desserts([["tempura"], []]) == [0, 0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: score("tempora", ""), "Did you mean 'tempura'"),
        (lambda: score("special_order", ""), "model's name"),
        (lambda: score("", "", uramaki_prize=7), "8, 5, 2"),
        (lambda: score(*[""] * 9), "1 to 8"),
        (lambda: score_desserts(["pudding", "pudding"]), "must be a list"),
    ],
)
def test_bad_tableaus_are_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


def plain_score(menu, tables, uramaki_prize):
    """The rules page's table of points, written out again in the plainest way."""
    cards = [
        Counter(form.removesuffix("_on_wasabi").partition("_under")[0] for form in table) for table in tables
    ]
    colours = [
        Counter(KIND_OF[c].replace("wasabi", "nigiri") for c in held.elements() if c != "flipped")
        for held in cards
    ]
    icons = [
        sum(int(c[-1]) if c[-1].isdigit() else 1 for c in held.elements() if c in BOX[menu[0]])
        for held in cards
    ]
    prizes = {"maki": [6, 4, 2] if len(tables) >= 6 else [6, 3], "uramaki": [uramaki_prize], "temaki": []}[
        menu[0]
    ]
    prize_for = dict(zip(sorted(set(icons) - {0}, reverse=True), prizes, strict=False))
    for seat, held in enumerate(cards):
        points = prize_for.get(icons[seat], 0) + 2 * held["flipped"] + 3 * held["miso_soup"]
        if menu[0] == "temaki":
            points += 4 * (icons[seat] == max(icons)) - 4 * (icons[seat] == min(icons) and len(tables) > 2)
        for value, nigiri in enumerate(BOX["nigiri"], 1):
            points += value * (held[nigiri] + 2 * tables[seat].count(f"{nigiri}_on_wasabi"))
        points += (
            held["tempura"] // 2 * 5 + held["sashimi"] // 3 * 10 + math.comb(min(held["dumpling"], 5) + 1, 2)
        )
        points += {0: 0, 1: -3}.get(held["eel"], 7) + {1: 2, 2: 6}.get(held["tofu"], 0)
        points += sum(sum(held[shape] > n for shape in BOX["onigiri"]) ** 2 for n in range(5))
        points += held["edamame"] * min(sum(other["edamame"] > 0 for other in cards) - 1, 4)
        points += held["soy_sauce"] * 4 * (len(colours[seat]) == max(map(len, colours)))
        yield points + held["tea"] * max(colours[seat].values(), default=0)


@pytest.mark.parametrize("players", range(2, 9))
def test_tables_in_play_are_worth_what_plain_python_says(players):
    for seed in range(12):
        table, rng = new_table(GAME, players, seed, menu="random"), np.random.default_rng(seed)
        for _ in random_moves(table, seed):
            if rng.random() < 0.1:
                view = table.view(None)
                tables = [[laid["form"] for laid in player["laid"]] for player in view["players"]]
                expected = plain_score(view["menu"], tables, [*view["uramaki_prizes"], 0][0])
                assert [player["table_points"] for player in view["players"]] == list(expected)


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("salmon_nigiri wasabi copy_salmon_nigiri", 4),
        ("salmon_nigiri wasabi copy_salmon_nigiri_on_wasabi", 8),
        ("salmon_nigiri wasabi salmon_nigiri", 8),
        ("salmon_nigiri wasabi copy_salmon_nigiri egg_nigiri", 7),
        ("tempura copy_tempura", 5),
    ],
)
def test_a_copied_nigiri_goes_on_a_wasabi_only_if_it_says_so(cards, points):
    assert score_round([cards.split()]) == [points]


def test_a_copy_on_wasabi_needs_a_wasabi():
    with pytest.raises(ValueError, match="needs a free wasabi"):
        score_round([["egg_nigiri", "copy_egg_nigiri_on_wasabi"]])
