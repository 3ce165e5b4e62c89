import math
import tracemalloc

import numpy as np
import pytest
from solved_games import HEADS, LOTTERY, TAILS, Coins, Nim, table_of
from twins import check_same_advice_for_twins

import snackzoo
from snackzoo import InputError
from snackzoo.agents.search import MAX_SIMULATIONS, SearchAgent
from snackzoo.agents.search.settings import SearchSettings, settings_for
from snackzoo.agents.search.tree import NO_EDGES, new_tree
from snackzoo.envs.registry import get_game

GAMES = ["sushi_go", "sushi_go_party", "fruit_spy", "sosig"]


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("game", GAMES)
def test_search_gives_the_same_advice_wherever_its_seat_sees_the_same(game, players):
    check_same_advice_for_twins(SearchAgent(120, seed=1, expand_after=2), game, players)


def test_opponents_in_the_tree_do_not_see_a_secret_pick():
    advice = SearchAgent(6000, seed=0, lead_weight=0).advise(table_of(Coins, shown=False))
    # In each world the opponent makes one guess, so exactly one of the two picks wins.
    assert advice.values[HEADS] + advice.values[TAILS] == pytest.approx(1)


def test_opponents_in_the_tree_do_answer_a_pick_that_is_shown():
    advice = SearchAgent(6000, seed=0, lead_weight=0).advise(table_of(Coins, shown=True))
    assert advice.action == LOTTERY
    assert advice.values[LOTTERY] == pytest.approx(0.25, abs=0.05)
    assert max(advice.values[HEADS], advice.values[TAILS]) < 0.1


@pytest.mark.parametrize("pile", [1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15])
def test_search_finds_a_forced_win_up_to_seven_moves_deep(pile):
    advice = SearchAgent(20_000, seed=0, lead_weight=0).advise(table_of(Nim, pile=pile))
    assert advice.action + 1 == pile % 4
    assert advice.values[advice.action] > 0.8


def test_a_horizon_hides_what_lies_beyond_it():
    advice = SearchAgent(3000, seed=0, horizon=2).advise(table_of(Nim, pile=10))
    assert set(advice.values.values()) == {0.5}


@pytest.mark.parametrize("game", GAMES)
def test_search_beats_random_players(game):
    result = snackzoo.evaluate(game, ["ismcts:100", "random", "random"], games=18, seed=0)
    assert result.win_rate[0] > 0.6


@pytest.mark.parametrize("simulations", [1, 2, 3, 47, 48, 49, 1000])
def test_advice_covers_every_legal_action_and_spends_exactly_the_budget(simulations):
    table, agent = snackzoo.new_table("fruit_spy", seed=0), SearchAgent(simulations, seed=0)
    advice = agent.advise(table)
    assert sorted(advice.visits) == table.legal_actions()
    assert sum(advice.visits.values()) == simulations
    assert advice.action == agent.act(table) == next(iter(advice.values))
    assert advice.visits[advice.action] == max(advice.visits.values())
    for action, value in advice.values.items():
        assert 0 <= value <= 1 if advice.visits[action] else math.isnan(value)
    assert str(advice).splitlines()[1].startswith(table.action_name(advice.action))


def test_the_seed_matters():
    table = snackzoo.new_table("sushi_go", seed=0)
    assert SearchAgent(100, seed=0).advise(table).values != SearchAgent(100, seed=1).advise(table).values


@pytest.mark.parametrize(("room", "used"), [(2, 0), (3, 3), (8, 6), (9, 9)])
def test_a_tree_that_runs_out_of_edges_still_searches(room, used, monkeypatch):
    nodes, edges = new_tree(3000, len(Nim.actions))
    monkeypatch.setattr("snackzoo.agents.search.agent.new_tree", lambda *_: (nodes, edges[: 1 + room]))
    advice = SearchAgent(3000, seed=0).advise(table_of(Nim, pile=30))
    assert edges[NO_EDGES]["visits"] == used  # three to a node
    assert sum(advice.visits.values()) == 3000


def test_memory_grows_in_proportion_to_the_budget():
    table = table_of(Nim, pile=3)
    SearchAgent(1, seed=0).advise(table)
    for simulations in (1000, 10_000, 100_000):
        tracemalloc.start()
        SearchAgent(simulations, seed=0).advise(table)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert 16 * simulations < peak < 270 * simulations + 100_000


@pytest.mark.parametrize(
    "budget", ["0", "-5", "", "many", "1.5", "1:2", str(MAX_SIMULATIONS + 1), "9" * 5000]
)
def test_a_bad_budget_is_refused_with_the_limit(budget):
    with pytest.raises(InputError, match="from 1 to 1,000,000"):
        snackzoo.make_agent(f"ismcts:{budget}")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"noise": 2}, "noise"),
        ({"exploration": np.nan}, "exploration"),
        ({"care": "much"}, "care: .*number"),
        ({"horizn": 1}, "did you mean horizon"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        SearchAgent(10, seed=0, **settings)


def test_keywords_replace_only_their_own_tuned_setting():
    own = get_game("sosig").search_settings
    tuned = settings_for(own, {}, SearchSettings)
    assert tuned != SearchSettings() == settings_for({}, {}, SearchSettings)
    assert settings_for(own, {"noise": 0.75}, SearchSettings) == tuned.model_copy(update={"noise": 0.75})


def test_a_games_tuned_settings_cannot_be_changed_for_every_later_search():
    with pytest.raises(ValueError, match="frozen"):
        settings_for(get_game("sushi_go").search_settings, {}, SearchSettings).noise = 1
