import pytest
from games.random_play import random_moves
from games.sushi_go.support import VARIANTS, check_invariants

from snackzoo.envs.tables import position


def test_a_position_holds_the_cards_named():
    hand = ["dumpling"] * 4 + ["pudding"] * 4
    tables = [["wasabi", "Squid Nigiri"], ["egg_nigiri", "wasabi"]]
    table = position(
        "sushi_go", 2, hands=[hand, None], tables=tables, round=2, scores=[20, 9], discards=["maki_1"] * 6
    )
    view = table.view(0)
    assert (view["hand"], view["round"], view["turns_left"], view["scores"]) == (hand, 2, 8, [20, 9])
    assert [player["table_points"] for player in view["players"]] == [9, 1]
    assert view["discards"]["maki_1"] == 6


def test_the_seed_deals_the_rest():
    assert position("sushi_go", 4, 1, round=2) == position("sushi_go", 4, 1, round=2)
    assert position("sushi_go", 4, 1, round=2).view(0) != position("sushi_go", 4, 2, round=2).view(0)


@pytest.mark.parametrize(("players", "options"), VARIANTS)
def test_a_position_plays_on_to_the_end(players, options):
    places = players + options.get("dummy", False)
    laid = [next(iter(options.get("deck", ["tempura"])))] * (options.get("hand_size") != 1)
    table = position(
        "sushi_go", players, 0, options, round=min(2, options.get("rounds", 3)), tables=[laid] * places
    )
    for _ in random_moves(table, 0):
        check_invariants(table)
    check_invariants(table)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ({"hand": []}, "Did you mean 'hands'"),
        ({"hands": [["tempura"], None]}, "must hold 10 cards"),
        ({"hands": [None]}, "must hold 2 hands"),
        ({"hands": [["wasabi"] * 10, None]}, "needs 10 wasabi cards, but this game has 6"),
        ({"tables": [["soy_sauce"], ["tempura"]]}, "this game has 0"),
        ({"tables": [["tempura"], []]}, "equally many"),
        ({"tables": [["tempura"] * 10, ["sashimi"] * 10]}, "at most 9"),
        ({"tables": [["eel"], ["tempura"]]}, "unknown card"),
        ({"round": 4}, "1 to 3"),
        ({"scores": [5, 0]}, "from earlier rounds"),
        ({"puddings": [1, 0]}, "from earlier rounds"),
        ({"round": 2, "puddings": [6, 6]}, "needs 12 pudding"),
        ({"round": 2, "scores": [1.5, 0]}, "whole number"),
        ({"round": 2, "discards": ["pudding"]}, "never discarded"),
        ({"discards": ["tempura"]}, "leave 0 discards"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(cards, message):
    with pytest.raises(ValueError, match=message):
        position("sushi_go", 2, **cards)
