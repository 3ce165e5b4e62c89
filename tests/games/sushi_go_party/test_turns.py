"""Dealing, passing, rounds, miso soup and the uramaki race."""

from collections import Counter

import pytest
from games.sushi_go_party.support import (
    GAME,
    HAND_SIZES,
    box_of,
    check_invariants,
    deck_of,
    finish_round,
    forms,
    menu_with,
    move,
    play,
    seat_view,
    set_up,
)

from snackzoo.envs.tables import new_table

PLAIN = menu_with("wasabi tea")
SOUP = menu_with("chopsticks tea", appetizers="tempura sashimi miso_soup")
RACE = menu_with("chopsticks tea", roll="uramaki")


def in_play(table):
    hands = Counter(card for player in table.view(None)["players"] for card in player["hand"])
    return hands + deck_of(table)


@pytest.mark.parametrize(("players", "size"), HAND_SIZES.items())
def test_hand_sizes_and_desserts_added_by_round(players, size):
    table, added = new_table(GAME, players, 1, menu=PLAIN), 0
    for more in (7, 5, 3) if players >= 6 else (5, 3, 2):
        added += more
        view = table.view(None)
        assert [len(player["hand"]) for player in view["players"]] == [size] * players
        kept = sum(len(player["desserts"]) for player in view["players"])
        assert in_play(table) == box_of(PLAIN[:-1]) + Counter(pudding=added - kept)
        finish_round(table)
    assert table.done


def test_picks_are_revealed_together_and_hands_pass_left():
    table = set_up(PLAIN, ["tea pudding", "wasabi", "egg_nigiri"])
    passed = [table.view(seat)["hand"] for seat in range(3)]
    play(table, "tea", "wasabi")
    assert (forms(table, 0), table.acting_seats) == ([], [2])
    move(table, 2, "egg_nigiri")
    for seat, pick in enumerate(["tea", "wasabi", "egg_nigiri"]):
        passed[seat].remove(pick)
        assert forms(table, seat) == [pick]
        assert table.view((seat + 1) % 3)["hand"] == passed[seat]


def test_a_nigiri_must_go_on_a_waiting_wasabi():
    table = set_up(PLAIN, ["egg_nigiri", ""], ["wasabi wasabi", ""])
    play(table, "egg_nigiri", "-")
    assert forms(table, 0) == ["wasabi_under_egg_nigiri", "wasabi", "egg_nigiri_on_wasabi"]


def test_desserts_stay_and_everything_else_is_shuffled_back():
    table = set_up(SOUP, ["miso_soup", "miso_soup"], ["pudding pudding tea", "pudding"], turn=9)
    play(table, "miso_soup", "miso_soup")
    view = table.view(0)
    assert (view["round"], view["discards"], forms(table, 0)) == (2, [], [])
    assert [player["desserts"] for player in view["players"]] == [["pudding"] * 2, ["pudding"]]
    assert in_play(table) == box_of(SOUP[:-1]) + Counter(pudding=5)
    assert "pudding" not in view["players"][0]["last_round"]


def test_only_this_rounds_desserts_have_a_colour():
    kept = {"round": 2, "desserts": [["pudding"] * 3, []]}
    table = set_up(PLAIN, ["tea", "tea"], ["pudding pudding", "pudding wasabi"], **kept)
    play(table, "tea", "tea")
    assert [seat_view(table, seat)["table_points"] for seat in range(2)] == [4 + 2, 4 + 1]


def last_turn(scores, desserts, dessert):
    """Two tables that will score the same."""
    cards = "temaki temaki temaki temaki tempura tempura sashimi sashimi dumpling"
    menu = menu_with("wasabi tea", dessert=dessert)
    table = set_up(menu, ["wasabi"] * 2, [cards] * 2, round=3, scores=scores, desserts=desserts)
    play(table, "wasabi", "wasabi")
    return table


def test_desserts_score_after_round_three():
    table = last_turn([5, 0], [["pudding"], ["pudding"] * 2], "pudding")
    assert (table.done, table.scores(), table.winners()) == (True, [15, 16], [1])


def test_fruit_costs_those_who_have_none_even_if_nobody_does():
    assert last_turn([0, 0], [[], []], "fruit").scores() == [4, 4]


@pytest.mark.parametrize(("counts", "winners"), [((1, 2), [1]), ((3, 0), [0]), ((2, 2), [0, 1])])
def test_a_tie_goes_to_the_most_dessert_cards_and_then_is_shared(counts, winners):
    ice_cream = "green_tea_ice_cream"
    assert last_turn([0, 0], [[ice_cream] * count for count in counts], ice_cream).winners() == winners


def test_two_players_with_no_temaki_both_have_the_most():
    table = set_up(PLAIN, ["tea", "tea"], ["tempura", "tempura"])
    play(table, "tea", "tea")
    assert [seat_view(table, seat)["table_points"] for seat in range(2)] == [4 + 1, 4 + 1]


def test_a_lone_soup_stays():
    table = set_up(SOUP, ["miso_soup", "", ""], ["", "miso_soup", ""])
    play(table, "miso_soup", "-", "-")
    assert [forms(table, seat).count("miso_soup") for seat in range(3)] == [1, 1, 0]


def test_soups_of_one_turn_are_all_discarded_but_earlier_ones_stay():
    table = set_up(SOUP, ["miso_soup", "miso_soup", ""], ["miso_soup", "", ""])
    play(table, "miso_soup", "miso_soup", "-")
    assert [forms(table, seat).count("miso_soup") for seat in range(3)] == [1, 0, 0]
    assert table.view(2)["discards"] == ["miso_soup"] * 2


@pytest.mark.parametrize(
    ("first", "second"), [("miso_soup", "-"), ("-", "miso_soup"), ("miso_soup", "miso_soup")]
)
def test_a_soup_by_chopsticks_spoils_the_others_and_itself(first, second):
    table = set_up(SOUP, ["miso_soup miso_soup", "miso_soup"], ["chopsticks", ""])
    play(table, f"use_chopsticks {first}", second)
    move(table, 0, "miso_soup")
    assert "miso_soup" not in forms(table, 0) + forms(table, 1)


def prizes_left(table):
    return table.view(0)["uramaki_prizes"]


def test_ten_icons_win_the_next_prize_at_once_and_are_discarded():
    table = set_up(RACE, ["uramaki_5", "uramaki_4"], ["tea uramaki_5", "uramaki_5"])
    play(table, "uramaki_5", "uramaki_4")
    assert (table.scores(), prizes_left(table), forms(table, 0)) == ([8, 0], [5, 2], ["tea"])
    assert (table.view(1)["discards"], seat_view(table, 1)["roll"]) == (["uramaki_5"] * 2, 9)


def test_a_player_may_win_again():
    table = set_up(RACE, ["uramaki_5 uramaki_5", "uramaki_5"], ["uramaki_5", ""])
    for _ in range(3):
        play(table, "uramaki_5", "-")
    assert (table.scores(), prizes_left(table)) == ([13, 0], [2])


def test_the_higher_count_goes_first():
    table = set_up(RACE, ["uramaki_3", "uramaki_5"], ["uramaki_4 uramaki_3", "uramaki_4 uramaki_4"])
    play(table, "uramaki_3", "uramaki_5")
    assert table.scores() == [5, 8]


def test_equal_counts_take_the_same_prize_and_a_place_each():
    tables = ["uramaki_4 uramaki_4", "uramaki_4 uramaki_3", "uramaki_3"]
    table = set_up(RACE, ["uramaki_4", "uramaki_5", "tea"], tables, turn=9)
    play(table, "uramaki_4", "uramaki_5", "tea")
    sheets = [seat_view(table, seat)["last_round"] for seat in range(3)]
    assert [score - sum(sheet.values()) for score, sheet in zip(table.scores(), sheets, strict=True)] == [
        8,
        8,
        0,
    ]
    assert [sheet.get("uramaki") for sheet in sheets] == [None, None, 2]
    assert prizes_left(table) == [8, 5, 2]


def test_the_last_prize_of_a_round_takes_at_least_one_icon():
    table = set_up(RACE, ["uramaki_5", "tea"], ["uramaki_5", ""], turn=9)
    play(table, "uramaki_5", "tea")
    assert not any("uramaki" in seat_view(table, seat)["last_round"] for seat in range(2))


def test_with_no_prize_left_the_cards_stay():
    table = set_up(
        RACE, ["uramaki_5", "uramaki_3"], ["uramaki_4 uramaki_4", "uramaki_4 uramaki_3"], uramaki_prize=2
    )
    play(table, "uramaki_5", "uramaki_3")
    assert (table.scores(), prizes_left(table), seat_view(table, 1)["roll"]) == ([2, 0], [], 10)
    finish_round(table)
    assert "uramaki" not in seat_view(table, 1)["last_round"]


def test_the_race_is_run_for_the_revealed_cards_before_an_extra_card():
    tables = ["chopsticks uramaki_4 uramaki_4", "uramaki_4 uramaki_3"]
    table = set_up(RACE, ["uramaki_5", "uramaki_3"], tables)
    play(table, "use_chopsticks -", "uramaki_3")
    assert table.scores() == [0, 8]
    move(table, 0, "uramaki_5")
    assert table.scores() == [5, 8]
    check_invariants(table)
