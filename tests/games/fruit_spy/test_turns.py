from collections import Counter

import pytest
from games.fruit_spy.support import CARDS, SUPPLY, check_invariants, play, start

import snackzoo


def deals(num_players, count):
    return [snackzoo.new_table("fruit_spy", num_players, seed).view(0) for seed in range(count)]


def test_any_two_different_boards_are_equally_likely_homes():
    views = deals(3, 1500)
    assert all((view["daly"], view["papa"]) == (view["daly_home"], view["papa_home"]) for view in views)
    homes = Counter((view["daly"], view["papa"]) for view in views)
    assert set(homes) == {(daly, papa) for daly in range(6) for papa in range(6) if daly != papa}
    assert sum((count - 50) ** 2 / 50 for count in homes.values()) < 58  # chi-squared, 29 degrees, p = 0.001


@pytest.mark.parametrize(("num_players", "each"), [(3, 2), (4, 3)])
def test_each_board_gets_two_tokens_with_three_players_and_three_with_four(num_players, each):
    for view in deals(num_players, 20):
        assert [len(tokens) for tokens in view["tokens"]] == [each] * 6


def test_five_players_use_all_twenty_tokens_with_four_on_two_boards_that_are_not_homes():
    bigger = set()
    for view in deals(5, 200):
        assert Counter(value for tokens in view["tokens"] for value in tokens) == SUPPLY
        assert sorted(map(len, view["tokens"])) == [3, 3, 3, 3, 4, 4]
        assert len(view["tokens"][view["daly"]]) == len(view["tokens"][view["papa"]]) == 3
        bigger.add(tuple(board for board in range(6) if len(view["tokens"][board]) == 4))
    assert len(bigger) == 15


def test_every_board_draws_fairly_from_the_tokens():
    views = deals(3, 1000)
    for board in range(6):
        drawn = Counter(value for view in views for value in view["tokens"][board])
        assert all(abs(drawn[value] - 100 * copies) < 60 for value, copies in SUPPLY.items())


def test_each_player_holds_eight_cards_hidden_from_the_others():
    view = start().view(1)
    assert view["hand"] == CARDS
    assert view["hands"] == [None, CARDS, None]


def test_seat_0_starts_and_play_goes_round():
    table, seats = start(), []
    for move in ["1@0", "1@1", "1@2", "2@3"]:
        seats.append(table.acting_seats)
        play(table, move)
    assert seats == [[0], [1], [2], [0]]


def test_any_card_in_hand_may_go_on_any_board():
    table = play(start(), "5@0 1@1 1@2")
    names = {table.action_name(action) for action in table.legal_actions()}
    assert names == {f"{card}@{board}" for card in CARDS if card != "5" for board in range(6)}
    assert table.action_id("pass") == 48
    with pytest.raises(snackzoo.IllegalActionError, match="5@1"):
        play(table, "5@1")


def test_everyone_sees_whose_a_face_down_card_is_but_not_what_it_is():
    table = play(start(), "7@2")
    assert table.view(0)["face_down"][2] == {"seat": 0, "card": "7"}
    assert table.view(1)["face_down"][2] == {"seat": 0, "card": None}
    assert table.view(1) == play(start(), "tool@2").view(1)


def test_a_covered_number_is_turned_up_and_stays():
    view = play(start(), "7@2 3@2").view(2)
    assert view["face_up"][2] == [{"seat": 0, "card": "7"}]
    assert view["face_down"][2] == {"seat": 1, "card": None}
    assert (view["daly"], view["papa"]) == (0, 3)


@pytest.mark.parametrize(
    ("daly", "papa", "board", "after"),
    [(0, 3, 0, (1, 3)), (0, 3, 3, (0, 2)), (5, 0, 5, (0, 0)), (5, 0, 0, (5, 5))],
)
def test_a_number_turned_up_moves_daly_clockwise_and_papa_anticlockwise(daly, papa, board, after):
    table = play(start(daly=daly, papa=papa), f"1@{board}")
    assert (table.view(0)["daly"], table.view(0)["papa"]) == (daly, papa)
    view = play(table, f"tool@{board}").view(0)
    assert (view["daly"], view["papa"]) == after


def test_two_figures_on_one_board_both_move():
    view = play(start(daly=0, papa=1), "1@0 1@0 1@1 2@1").view(0)
    assert (view["daly"], view["papa"]) == (2, 0)


def test_a_tool_leaves_with_the_new_card_unseen_and_moves_no_figure():
    table = play(start(), "tool@0 7@0")
    view = table.view(2)
    assert (view["face_down"][0], view["face_up"][0], view["daly"]) == (None, [], 0)
    assert view["may_hold"] == [CARDS[:7], CARDS, CARDS]
    assert (view["spent_tools"], view["lost_counts"], view["hand_sizes"]) == ([0], [0, 1, 0], [7, 7, 8])
    assert table.view(1)["lost"][1] == ["7"]
    assert view == play(start(), "tool@0 tool@0").view(2)


def test_a_tool_takes_its_owners_card_too_and_leaves_face_up_cards_alone():
    view = play(start(), "3@1 tool@1 1@2 1@4 7@1").view(1)
    assert (view["lost"][1], view["face_up"][1]) == (["7"], [{"seat": 0, "card": "3"}])


def test_a_tool_taken_by_a_tool_does_nothing():
    view = play(start(), "tool@1 tool@1 5@1").view(None)
    assert (view["face_down"][1], view["spent_tools"]) == ({"seat": 2, "card": "5"}, [0])


def test_move_on_play_moves_figures_though_nothing_is_turned_up():
    view = play(start(move_on="play"), "1@0 tool@3").view(0)
    assert (view["daly"], view["papa"]) == (1, 2)


def test_move_on_play_moves_a_figure_once_when_a_number_is_turned_up():
    assert play(start(move_on="play"), "1@1 1@0 1@1").view(0)["daly"] == 2


def test_a_tool_turned_up_stops_the_move_on_play_too():
    assert play(start(move_on="play"), "tool@1 1@0 1@1").view(0)["daly"] == 1


@pytest.mark.parametrize(("figure", "boards"), [("daly", [0, 1, 2, 3, 4, 5]), ("papa", [3, 2, 1, 0, 5, 4])])
def test_the_game_ends_at_once_when_a_figure_comes_home(figure, boards):
    table = start()
    for turn in range(12):
        assert not table.done
        play(table, f"{turn // 3 + 1}@{boards[turn // 2]}")
    assert table.done
    assert table.view(0)[figure] == boards[0]
    assert table.view(0)["hand_sizes"] == [4, 4, 4]
    check_invariants(table)


def test_reaching_the_other_figures_home_ends_nothing():
    table = play(start(daly=0, papa=1), "1@0 1@0")
    assert (table.view(0)["daly"], table.done) == (1, False)


def test_the_game_ends_when_all_hands_are_empty_and_scores_only_then():
    table = start()
    for card in CARDS:
        for board in (1, 2, 4):
            assert (table.done, table.scores()) == (False, [0, 0, 0])
            play(table, f"{card}@{board}")
    assert table.done
    assert table.scores() == [sum(table.view(0)["tokens"][board]) for board in (1, 2, 4)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"move_on": "revael"}, "Did you mean 'reveal'"),
        ({"move_on": True}, "reveal, play"),
        ({"moves": "play"}, "move_on"),
        ({"num_players": 2}, "3 to 5"),
        ({"num_players": 6}, "3 to 5"),
    ],
)
def test_bad_options_are_refused_with_what_is_allowed(arguments, message):
    with pytest.raises(ValueError, match=message):
        snackzoo.new_table("fruit_spy", seed=0, **arguments)


def test_move_on_is_taken_as_typed_and_defaults_to_reveal():
    assert snackzoo.new_table("fruit_spy", seed=0, move_on="Play").options == {"move_on": "play"}
    assert snackzoo.new_table("fruit_spy", seed=0).options == {"move_on": "reveal"}
