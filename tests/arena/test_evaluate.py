import collections
import json
import random
import re

import numpy as np
import pytest
from arena.players import Counting, fail, first, last

import snackzoo
from snackzoo import GameRecord, InputError, evaluate
from snackzoo.agents.arena import AgentFailedError, entries
from snackzoo.agents.base import Agent


def play_by_hand(seed, policies, **options):
    table = snackzoo.new_table("sushi_go", len(policies), seed, **options)
    while not table.done:
        table.step(policies[table.seat](table.observe(table.seat), table.action_mask(table.seat)))
    return table


def test_figures_are_those_of_the_same_games_played_one_by_one():
    policies = [first, last, first]
    result = evaluate("sushi_go", policies, games=60, seed=3)
    wins, scores = np.zeros(3), np.zeros(3)
    for seed, seating in zip(result.seeds.tolist(), result.seating, strict=True):
        table = play_by_hand(seed, [policies[agent] for agent in seating])
        wins[seating[table.winners()]] += 1 / len(table.winners())
        scores[seating] += table.scores()
    assert result.names == ["first", "last", "first #2"]
    assert result.win_rate == pytest.approx(wins / 60)
    assert result.mean_score == pytest.approx(scores / 60)
    assert sum(result.mean_place) == pytest.approx(1 + 2 + 3)


def test_every_deal_is_played_with_each_agent_in_each_seat():
    result = evaluate("sushi_go", ["random"] * 3, games=10, seed=0)
    assert (result.games, result.deals) == (12, 4)
    assert result.seating[:3].tolist() == [[0, 1, 2], [2, 0, 1], [1, 2, 0]]
    assert (np.sort(result.seating.reshape(4, 3, 3), axis=1) == np.arange(3)[:, None]).all()
    assert [len(set(seeds)) for seeds in result.seeds.reshape(4, 3).tolist()] == [1] * 4
    assert len(set(result.seeds.tolist())) == 4


def test_each_agent_sits_after_each_other_about_equally_often():
    seating = evaluate("sushi_go", ["random"] * 4, games=1200, seed=0).seating
    counts = collections.Counter(map(tuple, seating[:, :2].tolist()))
    assert len(counts) == 12 and 75 < min(counts.values()) <= max(counts.values()) < 125


def test_nearby_seeds_and_batches_share_no_deals():
    seeds = [set(evaluate("sushi_go", ["random"] * 2, 200, seed).seeds.tolist()) for seed in range(3)]
    batch = snackzoo.make_batch("sushi_go", 100, num_players=2, seed=0)
    batch.reset()
    assert len(set.union(*seeds, {batch.table(row).seed for row in range(100)})) == 400


@pytest.mark.parametrize("name", ["random", "heuristic", "ismcts:5"])
@pytest.mark.parametrize("players", [2, 5])
def test_identical_agents_score_exactly_the_same(name, players):
    agents = [snackzoo.make_agent(name, seed) for seed in range(players)]
    result = evaluate("sushi_go", agents, games=40, seed=1)
    assert result.win_rate == [1 / players] * players
    assert len(set(result.mean_score)) == len(set(result.mean_place)) == 1
    assert result.rating == [0] * players


def test_one_object_in_several_seats_plays_as_separate_objects_do():
    shared = snackzoo.make_agent("random", 1)
    together = evaluate("sushi_go", [shared, "heuristic", shared], 30, seed=2)
    apart = evaluate("sushi_go", [snackzoo.make_agent("random", 2), "heuristic", "random"], 30, seed=2)
    assert together.to_dict(per_game=True) == apart.to_dict(per_game=True)


def test_the_size_of_the_chunks_changes_no_game(monkeypatch):
    whole = evaluate("sushi_go", ["random", "heuristic"], 50, seed=4)
    monkeypatch.setattr(entries, "FAST_GAMES_PER_CHUNK", 6)
    assert np.array_equal(evaluate("sushi_go", ["random", "heuristic"], 50, seed=4).scores, whole.scores)


def test_slow_searches_are_handed_out_one_deal_at_a_time():
    assert entries.games_per_chunk([snackzoo.make_agent("ismcts:10000", 0)], 1000) <= 2
    assert entries.games_per_chunk([snackzoo.make_agent("heuristic", 0)], 1000) >= 1000


def test_an_agent_with_act_batch_is_asked_once_a_move():
    class Batched:
        calls = 0

        def act_batch(self, decisions):
            self.calls += 1
            return decisions.action_mask.argmax(axis=1)

    agent = Batched()
    evaluate("sushi_go", [agent, agent], games=40, seed=0)
    assert agent.calls == 60


def test_agents_that_use_the_global_generators_repeat_and_leave_them_alone():
    agents = [
        lambda observation, mask: np.random.choice(np.flatnonzero(mask)),
        lambda observation, mask: random.choice(np.flatnonzero(mask).tolist()),
    ]
    scores = []
    for seed in (1, 2):
        np.random.seed(seed)
        random.seed(seed)
        scores.append(evaluate("sushi_go", agents, 4, seed=0).scores.tolist())
        assert np.random.random() == np.random.RandomState(seed).random()
        assert random.random() == random.Random(seed).random()
    assert scores[0] == scores[1]


def test_records_replay_to_the_reported_scores_under_the_options_given(tmp_path):
    folder = tmp_path / "parties jouées"
    result = evaluate("sushi_go", {"a": "random", "b": last}, 6, 0, records=folder, pass_both_ways=True)
    records = [GameRecord.load(path) for path in sorted(folder.iterdir())]
    assert [list(record.replay().scores()) for record in records] == result.scores.tolist()
    assert [record.names for record in records] == [["a", "b"], ["b", "a"]] * 3
    assert records[0].options["pass_both_ways"] and result.options["pass_both_ways"]
    with pytest.raises(InputError, match="already holds game records"):
        evaluate("sushi_go", ["random"] * 2, 2, 1, records=folder)


def test_one_deal_gives_strict_json_with_no_false_precision():
    data = json.loads(json.dumps(evaluate("sushi_go", ["heuristic", first], 1, 0).to_dict(), allow_nan=False))
    assert data["score_interval"][0] == data["rating_interval"][0] == [None, None]
    assert data["win_interval"][0][1] - data["win_interval"][0][0] > 0.7


def test_an_agent_that_raises_is_named_with_a_game_that_repeats(tmp_path):
    agents = {"steady": "random", "shaky": Counting(limit=2500, mishap=fail)}
    with pytest.raises(AgentFailedError, match="agent 'shaky' raised KeyError: 'wasabi'") as caught:
        evaluate("sushi_go", agents, 1000, seed=7, records=tmp_path)
    error = caught.value
    assert f"move {error.move}," in str(error) and f"seed {error.seed} " in str(error)
    assert isinstance(error.__cause__, KeyError)
    record = GameRecord.load(tmp_path / "failed-game.json")
    assert record == error.record
    assert (record.seed, len(record.actions) + 1) == (error.seed, error.move)
    assert record.names[record.replay().seat] == error.agent == "shaky"
    kept = evaluate("sushi_go", ["random", first], 82, seed=7)
    assert not error.finished.complete
    assert np.array_equal(error.finished.scores, kept.scores)


class Acting(Counting):
    def act(self, table):
        return self(table.observe(table.seat), table.action_mask())


@pytest.mark.parametrize("agent", [Counting, Acting])
def test_an_agent_that_raises_in_a_short_match_loses_only_the_deal_in_play(agent):
    with pytest.raises(AgentFailedError) as caught:
        evaluate("sushi_go", [agent(450, fail), *["random"] * 3], games=40)
    assert caught.value.finished.games == 16  # a game is 24 decisions, so the fifth deal has call 450


class Fussy(Agent):
    """Goes wrong only at tables where it may not play action 0, and does not say at which."""

    def __init__(self, mistake):
        super().__init__("fussy", 0)
        self.mistake = mistake

    def act_batch(self, decisions):
        allowed = decisions.action_mask[:, 0] == 1
        return np.zeros(len(decisions), int) if allowed.all() else self.mistake(allowed)


@pytest.mark.parametrize(
    ("agent", "problem"),
    [
        (lambda observation, mask: 0, "illegal action"),
        (lambda observation, mask: 0 if mask[0] else 1.5, "returned 1.5"),
        (Fussy(lambda allowed: np.where(allowed, 0, 10**12)), "played 1000000000000, which is not legal"),
        (Fussy(lambda allowed: np.where(allowed, 0, -1)), "played -1, which is not legal"),
        (Fussy(lambda allowed: 1 / 0), "raised ZeroDivisionError"),
    ],
)
def test_the_error_points_to_the_table_at_fault(agent, problem):
    with pytest.raises(AgentFailedError, match=problem) as caught:
        evaluate("sushi_go", {"other": "random", "mine": agent}, 60, seed=0)
    table = caught.value.record.replay()
    assert 0 not in table.legal_actions()
    assert caught.value.record.names[table.seat] == caught.value.agent == "mine"


def test_a_batch_of_the_wrong_kind_is_refused():
    with pytest.raises(AgentFailedError, match="returned float64"):
        evaluate("sushi_go", [Fussy(lambda allowed: allowed * 0.0), "random"], 60, seed=0)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": "sushi"}, "unknown game"),
        ({"agents": "random"}, "agents must be a list"),
        ({"agents": ["random"]}, "from 2 to 64 agents"),
        ({"agents": ["random"] * 6}, "number of agents .* from 2 to 5"),
        ({"agents": ["random", "heuristc"]}, "Did you mean 'heuristic'"),
        ({"agents": {"": "random", "b": "random"}}, "name must be some text"),
        ({"games": 0}, "games must be"),
        ({"games": 10**9}, "10,000,000"),
        ({"games": 200_000}, "at most 100,000 games"),
        ({"seed": -1}, "seed must be"),
        ({"workers": 0}, "workers must be"),
        ({"num_players": 3}, "num_players must be 2"),
        ({"colour": "red"}, "unknown option"),
        ({"records": __file__}, "not a writable folder"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, changes, message):
    arguments = {"game": "sushi_go", "agents": ["random"] * 2, "seed": 0, "records": tmp_path / "games"}
    with pytest.raises(InputError, match=message):
        evaluate(**{**arguments, **changes})
    assert not list(tmp_path.iterdir())


def test_by_seat_shows_what_equal_agents_hide():
    result = snackzoo.evaluate("fruit_spy", ["heuristic"] * 4, games=12_000, seed=0)
    seats = result.by_seat
    assert result.win_rate == pytest.approx([0.25] * 4)
    assert seats.win_rate == pytest.approx(result.shares.mean(axis=0))
    assert seats.mean_score == pytest.approx(result.scores.mean(axis=0))
    assert seats.win_interval[0][1] < 0.25 < seats.win_interval[3][0]
    # Equal agents play one game four times, so it counts once.
    assert np.ptp(seats.win_interval[3]) == pytest.approx(2 * 1.96 * (0.3 * 0.7 / 3000) ** 0.5, rel=0.1)
    assert result.to_dict()["by_seat"]["win_rate"] == seats.win_rate
    assert re.search(rf"\n +3 +{seats.win_rate[3]:.1%}", str(result))
