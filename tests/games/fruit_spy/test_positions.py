import pytest
from games.fruit_spy.support import VARIANTS, check_invariants, play, random_game, start

import snackzoo

FIVE = [[7, 6, 5], [7, 6, 5, 1], [5, 4, 3, 1], [5, 4, 3], [4, 3, 2], [4, 3, 2]]


def described(view):
    return {
        **{key: view[key] for key in ("tokens", "daly", "papa", "daly_home", "papa_home", "spent_tools")},
        "face_up": {b: [(c["seat"], c["card"]) for c in cards] for b, cards in enumerate(view["face_up"])},
        "face_down": {b: (c["seat"], c["card"]) for b, c in enumerate(view["face_down"]) if c},
        "lost": [(seat, card) for seat, cards in enumerate(view["lost"]) for card in cards],
    }


@pytest.mark.parametrize(("num_players", "options"), VARIANTS)
def test_every_position_of_real_games_can_be_set_up(num_players, options):
    for seed in range(8):
        for table, _ in random_game(num_players, options, seed):
            if not table.done:
                view = table.view(None)
                copy = snackzoo.position("fruit_spy", num_players, 99, options, **described(view))
                assert copy.view(None) == {**view, "last_move": None}
                assert (copy.observe(0) == table.observe(0)).all()


def test_hands_and_the_turn_follow_from_the_cards_played():
    table = start(daly=1, daly_home=0, face_up={0: [(0, 7)]}, face_down={0: (1, "Tool")})
    check_invariants(table)
    assert (table.seat, table.view(0)["hand"]) == (2, ["1", "2", "3", "4", "5", "6", "tool"])
    assert play(table, "5@0").view(2)["lost"][2] == ["5"]


@pytest.mark.parametrize("figure", ["daly", "papa"])
def test_what_is_left_out_is_dealt_to_fit(figure):
    for board in range(6):
        view = snackzoo.position("fruit_spy", 5, 0, **{figure: board}).view(0)
        assert view[figure] == board
        assert view["daly"] != view["papa"]
        assert len(view["tokens"][view["daly"]]) == len(view["tokens"][view["papa"]]) == 3


def test_an_empty_position_is_the_deal():
    assert snackzoo.position("fruit_spy", 5, 3) == snackzoo.new_table("fruit_spy", 5, 3)


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"face_dwn": {}}, "Did you mean 'face_down'"),
        ({"daly": 6}, "daly must be .* 0 to 5"),
        ({"daly": 3}, "different homes"),
        ({"tokens": [[1, 2]] * 5}, "6 boards"),
        ({"tokens": [[8, 2]] * 6}, "a token must be .* 1 to 7"),
        ({"tokens": FIVE}, "each board gets 2 tokens"),
        ({"tokens": [[7, 3]] * 3 + [[4, 5]] * 3}, "only 2 tokens of value 7"),
        ({"num_players": 5, "daly": 1, "tokens": FIVE}, "cannot be a figure's home"),
        ({"face_up": [(0, "7")]}, "must be a dict"),
        ({"face_up": {1: (0, "7")}}, "a seat and a card"),
        ({"face_down": {6: (0, "7")}}, "a board of face_down"),
        ({"face_down": {1: (3, "7")}}, "seat must be .* 0 to 2"),
        ({"face_down": {1: (0, 8)}}, "unknown card '8'"),
        ({"face_down": {1: (0, "7"), 2: (0, "7")}}, "seat 0 has only one 7"),
        ({"face_up": {1: [(0, "tool")]}}, "spent_tools"),
        ({"face_down": {1: (1, "7")}}, r"cannot have played \[0, 1, 0\]"),
        ({"face_down": {1: (0, "7"), 2: (0, "6")}}, r"cannot have played \[2, 0, 0\]"),
        ({"spent_tools": [0]}, "each spent tool takes one card"),
        ({"spent_tools": 0}, "a list of seats"),
        ({"face_up": {1: [(0, "7")]}}, "none face down"),
        ({"face_up": {0: [(0, "7")]}, "face_down": {0: (1, "1")}}, "would have moved Daly"),
        ({"move_on": "play", "face_down": {3: (0, "1")}}, "would have moved Farmer Papa"),
        ({"daly": 1, "daly_home": 0, "face_down": {0: (0, "1")}}, "Daly cannot have left board 0"),
        ({"move_on": "play", "papa": 2, "papa_home": 3}, "Farmer Papa cannot have left board 3"),
        (
            {
                "face_up": {1: [(seat, card) for seat in range(3) for card in range(1, 8)]},
                "face_down": {1: (0, "tool"), 2: (1, "tool"), 4: (2, "tool")},
            },
            "the game is over",
        ),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, message):
    with pytest.raises(snackzoo.InputError, match=message):
        start(**position)
