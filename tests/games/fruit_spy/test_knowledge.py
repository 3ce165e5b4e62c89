from collections import Counter

import pytest
from games.fruit_spy.support import CARDS, VARIANTS, check_invariants, play, random_game, start


def test_a_redraw_spreads_a_rivals_unshown_cards_over_hand_boards_and_losses():
    table = play(start(), "tool@0 7@0 1@1 1@2 2@4 2@4 2@5 3@5")
    places = {"lost": Counter(), "down": Counter(), "hand": Counter()}
    for seed in range(700):
        redrawn = table.resample(0, seed)
        view = redrawn.view(None)
        places["lost"].update(view["lost"][1])
        places["down"].update([view["face_down"][5]["card"]])
        places["hand"].update(view["hands"][1])
    check_invariants(redrawn)
    for counts, expected in zip(places.values(), (100, 100, 500), strict=True):
        assert set(counts) == set(CARDS) - {"2"}
        assert all(abs(count - expected) < 40 for count in counts.values())


def test_a_redraw_keeps_ones_own_lost_card_and_owes_nothing_to_a_rivals():
    seven, tool = play(start(), "tool@0 7@0"), play(start(), "tool@0 tool@0")
    for seed in range(20):
        assert seven.resample(1, seed).view(1)["lost"][1] == ["7"]
        assert seven.resample(2, seed) == tool.resample(2, seed)


@pytest.mark.parametrize(("num_players", "options"), VARIANTS)
def test_no_seat_can_tell_a_redrawn_table_apart(num_players, options):
    for turn, (table, _) in enumerate(random_game(num_players, options, seed=1)):
        for seat in range(num_players):
            redrawn = table.resample(seat, turn)
            check_invariants(redrawn)
            assert redrawn.view(seat) == table.view(seat)
            assert (redrawn.observe(seat) == table.observe(seat)).all()


def test_the_observation_reads_like_the_position():
    tokens = [[7, 4], [6, 5], [3, 3], [5, 4], [6, 2], [5, 1]]
    table = play(start(tokens=tokens), "5@0 2@0 tool@1 7@1 6@4 3@4 2@2 tool@5 1@2")
    blocks = {name: values.tolist() for name, values in table.decode(table.observe(1)).items()}
    assert blocks == {
        "hand": [1, 0, 1, 1, 1, 0, 1, 0],
        "tokens": [[*values, 0, 0] for values in tokens],
        "daly": [0, 1, 0, 0, 0, 0],
        "papa": [0, 0, 0, 1, 0, 0],
        "daly_path": [5, 0, 1, 2, 3, 4],
        "papa_path": [3, 2, 1, 6, 5, 4],
        "moves_to_home": [5, 6],
        "covered": [1, 0, 1, 0, 1, 1],
        "own_number": [2, 0, 0, 0, 0, 0],
        "own_tool": [0, 0, 0, 0, 0, 1],
        "lead": [0, 0, 0, 0, 6, 0],
        "deficit": [3, 0, 2, 0, 0, 0],
        "token_in_reach": [4, 0, 0, 0, 6, 0],
        "round": 3,
        "move_on_play": 0,
        "strength": [[0, 0, 0, 0, 6, 0], [0, 0, 0, 0, 0, 0], [5, 0, 2, 0, 0, 0]],
        "face_down": [[1, 0, 0, 0, 0, 1], [0, 0, 1, 0, 1, 0], [0, 0, 0, 0, 0, 0]],
        "may_hold": [[1, 1, 1, 1, 1, 0, 1, 1], [1, 1, 1, 1, 1, 1, 1, 0], [1, 0, 1, 1, 0, 1, 1, 1]],
        "hand_size": [5, 5, 5],
        "lost": [0, 0, 1],
        "to_move": [0, 0, 1],
    }
