"""Exact exploitability, and the probabilities that it rests on."""

import kuhn_poker
import numpy as np
import pytest
import solved_games

import snackzoo
from snackzoo.agents.base import Decisions
from snackzoo.agents.exact import tree
from snackzoo.cli.main import main
from snackzoo.envs.engine.kernel import kernel
from snackzoo.envs.engine.node import Node
from snackzoo.envs.engine.rng import below, uniform
from snackzoo.envs.registry import register_game

# The chance of betting, or calling, with a jack, a queen and a king, after the moves so far.
EQUILIBRIUM = {"": (0, 0, 0), "check": (1 / 3, 0, 1), "bet": (0, 1 / 3, 1), "check bet": (0, 1 / 3, 1)}


class Strategy:
    def __init__(self, chances):
        self.chances = chances

    def probabilities(self, table):
        view = table.view(table.seat)
        bet = self.chances[" ".join(view["moves"])][kuhn_poker.CARDS.index(view["hand"][0])]
        return [1 - bet, bet, 0]


def chips_lost(agent):
    return snackzoo.exploitability("kuhn_poker", agent, reward="score")


def test_known_strategies_have_their_known_figures():
    assert chips_lost(Strategy(EQUILIBRIUM)) == pytest.approx(0, abs=1e-12)
    assert chips_lost(Strategy(dict.fromkeys(EQUILIBRIUM, (1, 1, 1)))) == pytest.approx(1 / 3)


def test_an_object_with_only_probabilities_plays_by_them():
    agent, table = snackzoo.make_agent(Strategy(dict.fromkeys(EQUILIBRIUM, (0.2,) * 3)), 0), dealt()
    assert np.mean([agent.act(table) for _ in range(1000)]) == pytest.approx(0.2, abs=0.04)


def dealt():
    return snackzoo.new_table("kuhn_poker", seed=0)


def test_an_agent_is_not_shown_the_true_cards():
    class Peeker:
        def probabilities(self, table):
            seen.append(table.history(None) == table.history(table.seat))
            return [1, 0, 0]

    seen = []
    chips_lost(Peeker())
    assert seen == [True] * 12


def test_a_memory_follows_its_own_line_of_play():
    class FoldsOnSecondThought:
        memory_size = 1

        def evaluate(self, observations, masks, memory):
            memory += 1
            return np.where(memory > 1, [50, 0, 0], 0), np.zeros(len(masks))

    same = dict.fromkeys(EQUILIBRIUM, (0.5,) * 3) | {"check bet": (0, 0, 0)}
    assert chips_lost(FoldsOnSecondThought()) == pytest.approx(chips_lost(Strategy(same)))
    assert chips_lost(Strategy(same)) != pytest.approx(chips_lost("random"))


@pytest.mark.parametrize("game", ["goofspiel", "fruit_spy", "sushi_go", "sosig", "sushi_go_party"])
def test_a_heuristics_probabilities_are_how_it_plays(game):
    table, agent = snackzoo.new_table(game, seed=1), snackzoo.make_agent("heuristic", 0)
    for _ in range(6):
        moves = agent.act_batch(Decisions(table.setup, table.memory, [0] * 4000, np.arange(4000) + 10**6))
        counted = np.bincount(moves, minlength=table.setup.num_actions) / len(moves)
        assert agent.probabilities(table) == pytest.approx(counted, abs=0.035)
        table.step(agent.act(table))


@kernel
def deal_a_loaded_card(state):
    state.cards[0], state.cards[1], state.acting = 2 if uniform(state) < 0.15 else 0, 1, 1


@kernel
def deal_until_they_differ(state):
    while state.cards[0] == state.cards[1]:
        state.cards[1] = below(state, 3)
    state.acting = 1


def root_with(deal):
    game = type(
        "Own", (kuhn_poker.KuhnPoker,), {"name": "own", "rules": kuhn_poker.GAME.rules._replace(deal=deal)}
    )
    register_game(game())
    return Node.root(snackzoo.new_table("own").setup)


def test_the_values_of_uniform_merge_into_their_outcomes():
    assert [chance for _, chance in root_with(deal_a_loaded_card).outcomes()] == pytest.approx([0.15, 0.85])


def test_a_draw_that_repeats_until_it_succeeds_is_listed_draw_by_draw():
    root = root_with(deal_until_they_differ)
    assert [root.child(outcome).mover for outcome in range(3)] == [-1, 0, 0]


@pytest.mark.parametrize("game", ["sushi_go", "fruit_spy", "sosig"])
def test_a_large_game_is_refused_with_its_size(game):
    with pytest.raises(snackzoo.InputError, match=r"too large to solve .* about 10\^\d+ positions"):
        snackzoo.exploitability(game, "random")


def test_five_players_can_be_solved_though_their_deal_draws_until_a_board_fits():
    root = Node.root(snackzoo.new_table("fruit_spy", 5, boards=4, cards=[1], token_supply=[1] * 14).setup)
    assert [chance for _, chance in root.outcomes()] == pytest.approx([1 / 12] * 12)


def test_the_walk_stops_at_the_memory_cap(monkeypatch):
    monkeypatch.setattr(tree, "MAX_BYTES", 5000)
    with pytest.raises(snackzoo.InputError, match="too large to solve"):
        chips_lost("random")


@pytest.mark.parametrize(
    ("game", "agent", "message"),
    [
        ("kuhn_poker", "ismcts:10", "has no probabilities"),
        ("kuhn_poker", lambda observation, mask: 0, "has no probabilities"),
        ("kuhn_poker", Strategy(dict.fromkeys(EQUILIBRIUM, (2, 2, 2))), "0 where illegal and add up to 1"),
        ("nim", "random", "has no history"),
    ],
)
def test_what_cannot_be_solved_is_refused(game, agent, message):
    register_game(solved_games.Nim())
    with pytest.raises(snackzoo.InputError, match=message):
        snackzoo.exploitability(game, agent)


def test_the_command_prints_the_figure(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["exploitability", "kuhn_poker", "random"])
    assert f"{100 * snackzoo.exploitability('kuhn_poker', 'random'):.3f} points" in capsys.readouterr().out
