from collections import Counter

import pytest
from games.random_play import random_moves
from games.sushi_go.support import (
    VARIANTS,
    check_invariants,
    legal_names,
    play,
    play_turn,
    set_up,
)

from snackzoo.envs.sushi_go import score_desserts, score_round
from snackzoo.envs.tables import new_table


@pytest.mark.parametrize(("players", "size"), [(2, 10), (3, 9), (4, 8), (5, 7)])
def test_three_rounds_are_dealt_from_one_deck(players, size):
    table = new_table("sushi_go", players, seed=0)
    for number in (1, 2, 3):
        assert table.view(0)["round"] == number
        assert [len(table.view(seat)["hand"]) for seat in range(players)] == [size] * players
        assert sum(table.view(None)["unseen"].values()) == 108 - number * size * players
        for _ in range(size):
            play_turn(table)
    assert table.done


def test_a_state_is_under_a_kilobyte():
    assert new_table("sushi_go", 5, seed=0).memory.nbytes < 1024


def test_picks_are_revealed_together():
    table = new_table("sushi_go", 3, seed=0)
    first, before = table.view(2)["hand"][0], table.view(0)
    play(table, "", "", first)
    assert table.acting_seats == [0, 1]
    assert table.view(0) == before
    assert len(table.view(2)["hand"]) == 8
    play_turn(table)
    assert table.view(0)["players"][2]["table"] == [first]


@pytest.mark.parametrize(("both_ways", "directions"), [(False, [1, 1, 1]), (True, [1, -1, 1])])
def test_hands_pass_left_or_in_the_second_round_right(both_ways, directions):
    table = new_table("sushi_go", 4, seed=1, pass_both_ways=both_ways)
    for direction in directions:
        hands = [table.view(seat)["hand"] for seat in range(4)]
        play(table, *(hand[0] for hand in hands))
        assert [table.view((seat + direction) % 4)["hand"] for seat in range(4)] == [h[1:] for h in hands]
        for _ in range(7):
            play_turn(table)


def test_chopsticks_take_two_cards_and_go_into_the_hand():
    table = set_up(["wasabi squid_nigiri pudding", "maki_1 maki_1 maki_1"], ["chopsticks", ""])
    play(table, "use_chopsticks wasabi", "maki_1")
    assert table.acting_seats == [0]
    assert legal_names(table, 0) == {"squid_nigiri", "pudding"}
    play(table, "squid_nigiri")
    assert table.view(1)["hand"] == ["chopsticks", "pudding"]
    assert "chopsticks" not in table.view(1)["players"][0]["table"]


@pytest.mark.parametrize(
    ("picks", "tripled"), [("wasabi squid_nigiri", ["squid_nigiri"]), ("squid_nigiri wasabi", [])]
)
def test_two_cards_are_laid_in_the_order_picked(picks, tripled):
    table = set_up(["wasabi squid_nigiri", "maki_1 maki_1"], ["chopsticks", ""])
    play(table, f"use_chopsticks {picks}", "maki_1")
    assert table.view(0)["players"][0]["on_wasabi"] == tripled


def test_both_cards_may_be_of_one_kind():
    table = set_up(["pudding pudding wasabi", "maki_1 maki_1 maki_1"], ["chopsticks", ""])
    play(table, "use_chopsticks pudding pudding", "maki_1")
    assert table.view(0)["players"][0]["puddings"] == 2


def test_the_second_card_may_be_another_chopsticks():
    table = set_up(["chopsticks pudding wasabi", "maki_1 maki_1 maki_1"], ["chopsticks", ""])
    play(table, "use_chopsticks pudding chopsticks", "maki_1")
    assert table.view(1)["hand"] == ["chopsticks", "wasabi"]
    assert "use_chopsticks" in legal_names(table, 0)


def test_chopsticks_work_once_a_turn():
    table = set_up(["pudding pudding pudding", None], ["chopsticks chopsticks", ""])
    for move in ("use_chopsticks", "pudding"):
        play(table, move)
        assert legal_names(table, 0) == {"pudding"}


def test_chopsticks_must_come_from_an_earlier_turn():
    table = set_up(["chopsticks pudding pudding", None])
    assert legal_names(table, 0) == {"chopsticks", "pudding"}
    play(table, "chopsticks")
    assert table.acting_seats == [1]


def test_chopsticks_need_two_cards_in_hand():
    assert "use_chopsticks" in legal_names(set_up(["pudding wasabi", None], ["chopsticks", ""]), 0)
    assert legal_names(set_up(["pudding", None], ["chopsticks", ""]), 0) == {"pudding"}


def test_only_puddings_outlast_a_round():
    table = set_up(["pudding", "maki_1"], ["wasabi chopsticks", ""])
    play(table, "pudding", "maki_1")
    player = table.view(0)["players"][0]
    assert (player["table"], player["free_wasabi"], player["maki"], player["puddings"]) == ([], 0, 0, 1)
    assert table.view(1)["discards"]["wasabi"] == 1
    assert "use_chopsticks" not in legal_names(table, 0)


LEVEL = "tempura tempura sashimi sashimi sashimi dumpling dumpling maki_2 maki_3"  # 21, with level maki


@pytest.mark.parametrize(
    ("scores", "puddings", "totals", "winners"),
    [
        ([30, 37], [2, 1], [57, 58], [1]),
        ([30, 36], [2, 1], [57, 57], [0]),
        ([30, 30], [2, 2], [51, 51], [0, 1]),
    ],
)
def test_the_highest_total_wins_and_a_tie_goes_to_puddings(scores, puddings, totals, winners):
    table = set_up(["wasabi", "wasabi"], [LEVEL, LEVEL], round=3, scores=scores, puddings=puddings)
    play(table, "wasabi", "wasabi")
    assert (table.scores(), table.winners()) == (totals, winners)


@pytest.mark.parametrize(
    ("laid", "moves", "points"),
    [
        ("dumpling dumpling", "soy_sauce", 0),
        ("dumpling pudding", "soy_sauce", 4),
        ("dumpling chopsticks", "use_chopsticks soy_sauce maki_2", 0),
        ("chopsticks chopsticks", "use_chopsticks soy_sauce maki_2", 4),
    ],
)
def test_soy_sauce_counts_no_earlier_pudding_and_no_returned_chopsticks(laid, moves, points):
    tables = ["dumpling " * 6 + laid, "tempura " * 6 + "sashimi maki_1"]
    hands = ["soy_sauce maki_2", "tempura dumpling"]
    table = set_up(hands, tables, {"soy_sauce": True}, round=2, puddings=[3, 0])
    play(table, moves, "tempura")
    play_turn(table)
    assert table.view(0)["players"][0]["last_round"]["soy_sauce"] == points


@pytest.mark.parametrize(("players", "options"), VARIANTS)
def test_scores_are_those_of_the_cards_that_were_revealed(players, options):
    for seed in range(3):
        table = new_table("sushi_go", players, seed=seed, **options)
        places, ties = len(table.view(0)["players"]), table.options["ties"]
        tables, kept, totals = [[] for _ in range(places)], [[] for _ in range(places)], Counter()
        while not table.done:
            assert table.scores() == [totals[seat] for seat in range(players)]
            turns_left, scored = table.view(0)["turns_left"], table.view(0)["rounds_scored"]
            for _ in random_moves(table, seed):
                if table.view(0)["turns_left"] != turns_left or table.view(0)["rounds_scored"] != scored:
                    break
            check_invariants(table)
            for laid, all_laid, player in zip(tables, kept, table.view(0)["players"], strict=True):
                if len(player["last_played"]) == 2:
                    laid.remove("chopsticks")
                laid += player["last_played"]
                all_laid += player["last_played"]
            if turns_left == 1:
                totals.update(dict(enumerate(score_round(tables, ties))))
                tables = [[] for _ in range(places)]
        totals.update(dict(enumerate(score_desserts(kept, ties))))
        assert table.scores() == [totals[seat] for seat in range(players)]


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (1, {}, "2 to 5"),
        (6, {}, "2 to 5"),
        (3, {"dummy": True}, "2 players only"),
        (4, {"ties": "half"}, "split, full"),
        (4, {"ties": True}, "split, full"),
        (4, {"soy_sauce": "yes"}, "True or False"),
        (4, {"wasabi": True}, "pass_both_ways"),
    ],
)
def test_bad_options_say_what_is_allowed(players, options, message):
    with pytest.raises(ValueError, match=message):
        new_table("sushi_go", players, seed=0, **options)
