"""The intervals are checked by simulation, against truths that are known exactly."""

import numpy as np
import pytest
from scipy import special, stats

from snackzoo.agents.arena import Result, intervals, ratings
from snackzoo.agents.arena.intervals import mean_interval, rate_interval
from snackzoo.agents.arena.schedule import Played, Schedule
from snackzoo.envs.registry import make_setup

TRIALS = 2000


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


def wins_by_deal(kind, rate, deals):
    """Wins out of four rotations, for each trial and deal. Their mean is 4 * rate."""
    random, shape = np.random.default_rng(0), (TRIALS, deals)
    if kind == "independent games":
        return random.binomial(4, rate, shape)
    if kind == "the deal suits the agent":
        return random.binomial(4, random.beta(rate, 1 - rate, shape))
    return np.floor(4 * rate + random.random(shape))  # rotation cancels nearly all luck


@pytest.mark.parametrize("kind", ["independent games", "the deal suits the agent", "the seat decides"])
@pytest.mark.parametrize("rate", [0.1, 0.35, 0.9])
def test_the_interval_of_a_win_rate_covers_95_percent(kind, rate):
    intervals = [rate_interval(wins, np.full(250, 4)) for wins in wins_by_deal(kind, rate, 250)]
    assert 0.935 <= coverage(intervals, rate) <= 0.97


@pytest.mark.parametrize("kind", ["independent games", "the deal suits the agent", "the seat decides"])
@pytest.mark.parametrize(("rate", "deals"), [(0.35, 10), (0.99, 25), (0.002, 250)])
def test_few_deals_and_lopsided_matches_are_not_overconfident(kind, rate, deals):
    intervals = [rate_interval(wins, np.full(deals, 4)) for wins in wins_by_deal(kind, rate, deals)]
    assert coverage(intervals, rate) >= 0.93


def test_an_interval_over_games_would_fail_the_same_simulation():
    totals = wins_by_deal("the deal suits the agent", 0.35, 250).sum(axis=1)
    assert coverage([rate_interval(np.arange(1000) < won, np.ones(1000)) for won in totals], 0.35) < 0.85


@pytest.mark.parametrize("won", [0, 50])
def test_all_or_nothing_gets_wilsons_interval_over_deals(won):
    expected = stats.binomtest(won, 50).proportion_ci(method="wilson")
    assert rate_interval(4 * (np.arange(50) < won), np.full(50, 4)) == pytest.approx(expected, abs=1e-6)


def test_the_interval_of_a_mean_covers_95_percent_when_deals_differ_in_size():
    random = np.random.default_rng(0)
    counts = random.choice([3, 6], (TRIALS, 30))
    totals = counts * random.normal(40, 5, counts.shape)
    assert 0.935 <= coverage(map(mean_interval, totals, counts), 40) <= 0.965


def test_rating_intervals_cover_the_true_ratings(monkeypatch):
    monkeypatch.setattr(ratings, "RESAMPLES", 79)
    random, truth = np.random.default_rng(0), np.array([150, 0, -50, -100])
    covered = []
    for _ in range(100):
        # Gumbel noise makes each pair follow Bradley-Terry, while the pairs of one table are dependent.
        form = truth / ratings.ELO + random.gumbel(size=(100, 4))
        _, intervals = ratings.rate(4.0 * (form[:, :, None] > form[:, None, :]))
        covered += [low <= rating <= high for rating, (low, high) in zip(truth, intervals, strict=True)]
    assert 0.91 <= np.mean(covered) <= 0.98


def test_three_wins_to_one_is_191_elo_points():
    (better, worse), _ = ratings.rate(np.tile([[0.0, 3], [1, 0]], (500, 1, 1)))
    assert better == -worse == pytest.approx(191 / 2, abs=0.5)


def test_an_unbeaten_agent_has_a_finite_rating_and_a_wide_interval():
    (rating, _), ((low, high), _) = ratings.rate(np.tile([[0.0, 2], [0, 0]], (50, 1, 1)))
    assert 0 < low < rating < high < 2000
    assert high - low > 300


def test_ties_are_divided_and_head_to_head_follows_the_agents_round_the_table():
    schedule = Schedule(make_setup("sushi_go", 3, {}), ("a", "b", "c"), 0, 1, 1, mixed=False)
    # The seats hold a b c, then c a b, then b c a.
    places = np.array([[1.5, 1.5, 3], [3, 1, 2], [2, 2, 2]], np.float32)
    result = Result(schedule, {0: Played(np.zeros((3, 3), np.int16), places)})
    assert result.win_rate == pytest.approx([(1 / 2 + 1 + 1 / 3) / 3, (1 / 2 + 1 / 3) / 3, 1 / 9])
    assert result.mean_place == pytest.approx([4.5 / 3, 5.5 / 3, 8 / 3])
    expected = np.array([[np.nan, 2, 2.5], [1, np.nan, 2.5], [0.5, 0.5, np.nan]]) / 3
    np.testing.assert_allclose(result.head_to_head, expected)
    assert result.ranking() == [0, 1, 2]


@pytest.mark.parametrize("freedom", [1, 2, 3, 9, 100, 10**6])
def test_students_reach_is_scipys(freedom):
    assert intervals.student(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-7)


@pytest.mark.parametrize("agents", [2, 5, 64])
def test_a_fit_expects_the_wins_that_there_were_even_if_nobody_ever_lost_to_a_weaker_agent(agents):
    wins = np.triu(np.full((agents, agents), 1e6), 1) + ratings.SMALLEST_PRIOR * (1 - np.eye(agents)) / agents
    strengths = ratings._fit(wins, None)
    expected = (wins + wins.T) * special.expit(strengths[:, None] - strengths)
    assert expected.sum(axis=0) == pytest.approx(wins.sum(axis=0), rel=1e-4)
    assert strengths.mean() == pytest.approx(0, abs=1e-3)
