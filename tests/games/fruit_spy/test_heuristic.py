from collections import Counter

import numpy as np
import pytest
from games.fruit_spy.support import VARIANTS, play, random_game, start
from games.heuristic_parts import Playouts

import snackzoo
from snackzoo.agents.heuristics.fruit_spy.odds import WIDEST_GAP, drift_odds, overtaking_odds


def heuristic(seed):
    return snackzoo.make_agent("heuristic", seed=seed)


def moves_at(table, tries=200):
    agent = heuristic(0)
    return Counter(table.action_name(agent.act(table)) for _ in range(tries))


@pytest.mark.parametrize("move_on", ["reveal", "play"])
@pytest.mark.parametrize(("make", "least"), [(heuristic, 0.7), (Playouts, 0.5)])
def test_it_beats_three_random_players(make, least, move_on):
    result = snackzoo.evaluate("fruit_spy", [make(0), *["random"] * 3], games=1000, seed=0, move_on=move_on)
    assert result.win_rate[0] > least


@pytest.mark.parametrize("make", [heuristic, Playouts])
@pytest.mark.parametrize(("num_players", "options"), VARIANTS)
def test_it_plays_legally_from_what_its_seat_knows(make, num_players, options):
    for seed in range(3):
        for turn, (table, _) in enumerate(random_game(num_players, options, seed)):
            if not table.done:
                action = make(turn).act(table)
                assert action in table.legal_actions()
                assert action == make(turn).act(table.resample(table.seat, turn))


def test_its_opening_card_cannot_be_read_off_the_board():
    for seed in range(5):
        moves = moves_at(snackzoo.new_table("fruit_spy", 4, seed))
        board = moves.most_common(1)[0][0][-1]
        cards = [count for move, count in moves.items() if move[-1] == board]
        assert max(cards) < 0.75 * sum(cards)


def test_it_does_not_feed_a_good_card_to_its_own_tool():
    assert not {f"{card}@1" for card in range(3, 8)} & set(moves_at(play(start(), "tool@1 1@2 1@4")))


def test_it_sends_daly_home_when_that_wins_and_not_when_it_loses():
    tokens = [[7, 7], [3, 3], [3, 3], [4, 4], [2, 2], [1, 1]]
    winning = play(start(tokens=tokens, move_on="play"), "7@0 1@1 1@2 1@3 2@4 2@4")
    losing = play(start(tokens=tokens, move_on="play"), "7@0 1@1 1@2 1@3 2@4")
    assert {move[-1] for move in moves_at(winning)} == {"5"}
    assert "5" not in {move[-1] for move in moves_at(losing)}


def test_the_odds_are_probabilities():
    drift = drift_odds(0.2, 0.1)
    assert np.allclose(drift.sum(axis=-1), 1)
    assert np.allclose(drift[1, 6, 1, :2], [0.8, 0.2])
    assert not drift[:, 2, :, 3:].any()
    overtaking = overtaking_odds(0.2, 0.0)
    assert overtaking[0, WIDEST_GAP - 1 : WIDEST_GAP + 2].tolist() == [1, 0.5, 0]
    assert overtaking[1, WIDEST_GAP + 6] == pytest.approx(0.2 * 1.5 / 8)
