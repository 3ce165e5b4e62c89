from collections import Counter

import numpy as np
import pytest
from games.random_play import random_moves
from games.sushi_go.support import (
    VARIANTS,
    check_invariants,
    play,
    play_turn,
    set_up,
)

from snackzoo.envs.sushi_go.cards import NAMES
from snackzoo.envs.tables import new_table, position


def counts(cards):
    return [Counter(cards)[name] for name in NAMES]


@pytest.mark.parametrize(("round_number", "direction"), [(1, 1), (2, -1)])
def test_a_seat_remembers_exactly_the_hands_that_it_passed_on(round_number, direction):
    table = position("sushi_go", 5, 0, {"pass_both_ways": True}, round=round_number)
    for turn in range(6):
        for distance in range(5):
            holder = distance * direction % 5
            known = table.view(0)["players"][holder]
            truth = table.view(holder)["hand"]
            assert (known["hand"], known["hidden"]) == ((truth, 0) if distance <= turn else ([], len(truth)))
            redrawn = {tuple(table.resample(0, seed).view(holder)["hand"]) for seed in range(4)}
            assert (redrawn == {tuple(truth)}) == (distance <= turn)
        play_turn(table)


def test_returned_chopsticks_are_known_to_be_in_an_unseen_hand_until_some_leave_it():
    table = set_up([None, "pudding " * 6, None, None, None], ["", "chopsticks", "", "", ""])
    play(table, "", "use_chopsticks pudding pudding")
    play_turn(table)
    assert table.view(4)["players"][2]["hand"] == ["chopsticks"]
    for seed in range(20):
        redrawn = table.resample(4, seed).view(2)
        assert "chopsticks" in redrawn["hand"] + redrawn["players"][2]["picked"]
    play(table, "", "", "chopsticks")
    play_turn(table)
    assert table.view(4)["players"][3]["hand"] == []


@pytest.mark.parametrize(("players", "options"), VARIANTS)
def test_a_redraw_keeps_the_view_and_depends_on_nothing_else(players, options):
    other_hands = 0
    for move, table in enumerate(random_moves(new_table("sushi_go", players, seed=3, **options), 3)):
        for seat in {table.seat, move % players}:
            twin = table.resample(seat, move)
            assert twin.view(seat) == table.view(seat)
            assert np.array_equal(twin.observe(seat), table.observe(seat))
            assert twin.resample(seat, 7) == table.resample(seat, 7)
            other_hands += twin.view(None)["unseen"] != table.view(None)["unseen"]
        check_invariants(twin)
    assert other_hands > 1


@pytest.mark.parametrize(("players", "options"), VARIANTS)
def test_the_observation_says_what_the_view_says(players, options):
    for move, table in enumerate(random_moves(new_table("sushi_go", players, seed=4, **options), 4)):
        seat = move % players
        view, blocks = table.view(seat), table.decode(table.observe(seat))
        own = view["players"][seat]
        assert blocks["unseen"].tolist() == counts(view["unseen"])
        assert blocks["picked"].tolist() == counts(own["picked"] + own["picked_for_dummy"])
        assert blocks["round"].argmax() + 1 == min(view["round"], 3)
        ordered = view["players"][seat:players] + view["players"][:seat] + view["players"][players:]
        for offset, player in enumerate(ordered):
            assert blocks["hand"][offset].tolist() == counts(player["hand"])
            assert blocks["sets"][offset].tolist() == counts(player["table"])[:3]
            for name in ("hidden", "maki", "free_wasabi", "puddings", "table_points"):
                assert blocks[name][offset] == player[name]
        assert blocks["score"][:players].tolist() == view["scores"][seat:] + view["scores"][:seat]


def test_the_observation_gives_gains_and_leads():
    table = set_up(
        ["tempura sashimi squid_nigiri dumpling pudding pudding", None, None],
        ["tempura wasabi dumpling", "maki_3 pudding pudding", "maki_1 sashimi sashimi"],
        round=2,
        scores=[10, 14, 9],
        puddings=[1, 0, 0],
    )
    blocks = table.decode(table.observe(0))
    assert blocks["gain"].tolist() == [5, 0, 2, 0, 0, 9]
    assert blocks["unfinished"].tolist() == [[1, 0, 0], [0, 0, 0], [0, 0, 1]]
    assert blocks["colours"].tolist() == [3, 2, 2]
    leads = [blocks[name] for name in ("score_lead", "maki_lead", "pudding_lead", "pudding_cushion")]
    assert leads == [-3, -3, -1, 1]
