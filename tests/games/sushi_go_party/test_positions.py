import pytest
from games.random_play import random_moves
from games.sushi_go_party.support import GAME, check_invariants, forms, menu_with, seat_view

from snackzoo.envs.tables import position
from snackzoo.support.errors import InputError


def two_players(menu="my_first_meal", seed=0, **cards):
    return position(GAME, 2, seed, {"menu": menu}, **cards)


def test_a_position_holds_what_was_named_and_the_seed_deals_the_rest():
    cards = {
        "hands": [["Tempura"] * 4 + ["Miso Soup"] * 4, None],
        "tables": [["wasabi", "squid nigiri"], ["tea"]],
        "discards": ["miso_soup"],
        "desserts": [[], ["green_tea_ice_cream"] * 3],
        "scores": [20, -2],
        "round": 2,
    }
    table = two_players(**cards)
    view = table.view(0)
    assert (view["round"], view["turns_left"], view["scores"]) == (2, 8, [20, -2])
    assert view["hand"] == ["miso_soup"] * 4 + ["tempura"] * 4
    assert forms(table, 0) == ["wasabi_under_squid_nigiri", "squid_nigiri_on_wasabi"]
    assert (seat_view(table, 0)["table_points"], len(seat_view(table, 1)["desserts"])) == (9, 3)
    assert table == two_players(**cards)
    assert table.view(1)["hand"] != two_players(seed=1, **cards).view(1)["hand"]
    for _ in random_moves(table, 0):
        check_invariants(table)


def test_copies_numbers_and_a_used_menu_can_be_named():
    tables = [["tofu", "copy_tofu"], ["uramaki_5", "copy_uramaki_3"]]
    table = two_players("dinner_for_two", tables=tables, discards=["menu #9"], uramaki_prize=5)
    check_invariants(table)
    assert (table.view(0)["turns_left"], table.view(0)["discards"]) == (8, ["menu #9"])
    assert [seat_view(table, seat)["table_points"] for seat in range(2)] == [6, 5]


def test_a_flipped_card_is_taken_from_the_deck():
    tables = [["flipped"], ["tea", "tea"]]
    table = two_players(menu_with("takeout_box tea"), tables=tables, discards=["takeout_box"])
    check_invariants(table)
    assert forms(table, 0) == ["flipped"]


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ({"hand": []}, "Did you mean 'hands'"),
        ({"round": 4}, "from 1 to 3"),
        ({"tables": [["tempora"], ["tea"]]}, "Did you mean 'tempura'"),
        ({"tables": [["eel"], ["tea"]]}, "eel needs eel on the menu"),
        ({"tables": [["flipped"], ["tea"]]}, "flipped needs takeout_box"),
        ({"tables": [["copy_tea"], ["tea"]]}, "needs special_order"),
        ({"tables": [["tea"]]}, "must hold 2 lists"),
        ({"tables": [["tea", "tea"], []]}, "one card a turn"),
        ({"tables": [["tea", "tea"]] * 2}, "more tea cards than the game's 3"),
        ({"tables": [["tempura"] * 10] * 2}, "a round has 10 turns"),
        ({"hands": [["tea"], None]}, r"hands\[0\] must hold 10 cards"),
        ({"tables": [["green_tea_ice_cream"] * 3] * 2}, "6 desserts, but only 5"),
        ({"desserts": [["green_tea_ice_cream"], []]}, "earlier rounds"),
        ({"round": 2, "desserts": [["tea"], []]}, "tea cannot be one"),
        ({"tables": [["tea"], []], "discards": ["tempura"]}, "nothing discards tempura"),
        ({"round": 2, "desserts": [["green_tea_ice_cream"] * 3] * 2}, "earlier rounds had only 5"),
        ({"tables": [["miso_soup"]] * 2}, "at most 1 miso_soup"),
        ({"uramaki_prize": 2}, "needs uramaki"),
        ({"menu": menu_with("takeout_box tea"), "tables": [["flipped"]] * 2}, "among the discards"),
        ({"scores": [1000, 0]}, "a score must be"),
        ({"menu": "dinner_for_two", "tables": [["menu"], ["tofu"]]}, "no menu stays on a table"),
        ({"menu": "dinner_for_two", "hands": [["copy_tofu"] * 10, None]}, "on a table only"),
        ({"menu": "dinner_for_two", "discards": ["menu #7"] * 2}, "more menu #7"),
        ({"menu": "dinner_for_two", "tables": [["uramaki_5"] * 2, ["tofu"] * 2]}, "would have won"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(cards, message):
    with pytest.raises(InputError, match=message):
        two_players(**cards)
