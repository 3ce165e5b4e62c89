"""Kuhn poker's known solution checks the trainer and the exploiter."""

from itertools import permutations

import kuhn_poker
import numpy as np
import pytest
from kuhn_poker import BET, CARDS, CHECK

import snackzoo
from snackzoo.agents.base import Agent
from snackzoo.agents.policy import Policy
from snackzoo.envs.registry import register_game
from snackzoo.training import exploit, train

# The chance of betting, or calling, with a jack, a queen and a king, after the moves so far.
EQUILIBRIUM = {(): (0, 0, 0), (CHECK,): (1 / 3, 0, 1), (BET,): (0, 1 / 3, 1), (CHECK, BET): (0, 1 / 3, 1)}
ALWAYS_BET = dict.fromkeys(EQUILIBRIUM, (1, 1, 1))
FOR_CHIPS = {
    "layers": [32],
    "tables": 256,
    "rollout_steps": 16,
    "batch_size": 512,
    "learning_rate": [0.005, 0.001],
    "entropy": 0.1,  # keeps every position in play
    "objective": "score",
    "lead_reward": 0.25,
    "evaluations": 1,
    "evaluation_games": 2000,
}


@pytest.fixture(autouse=True)
def registered(own_registry):
    register_game(kuhn_poker.GAME)


class Strategy(Agent):
    def __init__(self, chances):
        super().__init__("strategy", 0)
        self.chances = chances

    def act_batch(self, decisions):
        blocks = kuhn_poker.LAYOUT.decode(decisions.observation, 2)
        histories = [tuple(moves.nonzero()[1]) for moves in blocks["moves"]]
        chances = [self.chances[h][card] for h, card in zip(histories, blocks["card"].argmax(1), strict=True)]
        return (decisions.seeds / 2**64 < chances).astype(np.int64)


def table_after(cards, moves):
    table = snackzoo.new_table("kuhn_poker", 2, seed=0)
    table.state["cards"] = cards
    for move in moves:
        table.step(move)
    return table


def chances_of(path):
    """A saved policy as a table of chances, like those above."""
    policy = Policy.load(path)

    def chance(card, moves):
        cards = (card, (card + 1) % 3)
        table = table_after(cards[:: -1 if len(moves) % 2 else 1], moves)
        check, bet, _ = policy.evaluate(table.observe(table.seat)[None], np.ones(3))[0][0].astype(float)
        return (1 + np.tanh((bet - check) / max(policy.description.temperature, 1e-6) / 2)) / 2

    return {moves: [chance(card, moves) for card in range(len(CARDS))] for moves in EQUILIBRIUM}


def first_seat_value(first, second):
    def value(cards, moves):
        table = table_after(cards, moves)
        if table.done:
            return table.scores()[0]
        bet = (first, second)[table.seat][moves][cards[table.seat]]
        return bet * value(cards, (*moves, BET)) + (1 - bet) * value(cards, (*moves, CHECK))

    return np.mean([value(cards, ()) for cards in permutations(range(3), 2)])


def chips_a_hand(own, other):
    return (first_seat_value(own, other) - first_seat_value(other, own)) / 2


def test_the_game_has_its_known_value():
    assert first_seat_value(EQUILIBRIUM, EQUILIBRIUM) == pytest.approx(-1 / 18)


@pytest.mark.parametrize(("target", "gain"), [(ALWAYS_BET, 1 / 3), (EQUILIBRIUM, 0)])
def test_the_exploiter_finds_the_known_gain(tmp_path, target, gain):
    report = exploit(
        Strategy(target), tmp_path, "kuhn_poker", num_players=2, steps=60_000, games=8000, settings=FOR_CHIPS
    )
    assert chips_a_hand(chances_of(tmp_path), target) == pytest.approx(gain, abs=0.01)
    assert report.result.mean_score[0] == pytest.approx(gain, abs=0.1)
    assert "lower bound" in str(report)


def test_self_play_learns_the_moves_that_every_equilibrium_shares(tmp_path):
    train("kuhn_poker", tmp_path, num_players=2, steps=80_000, settings=FOR_CHIPS)
    chances = chances_of(tmp_path)
    jack_calls, _, king_calls = chances[(BET,)]
    assert jack_calls < 0.25 < 0.75 < king_calls
    assert chips_a_hand(chances, EQUILIBRIUM) > -0.1
