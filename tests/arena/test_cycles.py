import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import nnls

import snackzoo
from snackzoo.agents.arena import Result, cycles
from snackzoo.agents.arena.cycles import maximal_lottery, shortest_cycles
from snackzoo.agents.arena.schedule import Played, Schedule

BIASED = np.array([[0, 0.1, -0.2], [-0.1, 0, 0.3], [0.2, -0.3, 0]])


def duels(margins, deals):
    """A two-player tournament between agents with these true margins."""
    setup = snackzoo.new_table("sushi_go", 2).setup
    schedule = Schedule(setup, tuple("abcdef"[: len(margins)]), 0, deals, deals, mixed=True)
    first, second = schedule.seating(np.arange(deals)).T
    won = np.random.default_rng(0).random(2 * deals) < 0.5 + margins[first, second]
    return Result(schedule, {0: Played(np.int16([won, ~won]).T, np.float32([2 - won, 1 + won]).T)})


def test_the_lottery_of_a_biased_cycle_is_the_known_one():
    assert maximal_lottery(BIASED) == pytest.approx([3 / 6, 2 / 6, 1 / 6], abs=1e-6)


def test_copies_share_their_originals_weight_and_change_nothing_else():
    listed = [0, 1, 2, 1, 1]
    assert maximal_lottery(BIASED[np.ix_(listed, listed)]) == pytest.approx(
        [3 / 6, 1 / 9, 1 / 6, 1 / 9, 1 / 9], abs=1e-6
    )


@given(st.integers(2, 64), st.integers(0, 10**6), st.sampled_from([1, 2, 1000]))
def test_no_agent_beats_the_lottery(count, seed, grades):
    upper = np.triu(np.random.default_rng(seed).integers(-grades, grades + 1, (count, count)), 1) / grades / 2
    lottery = maximal_lottery(upper - upper.T)
    assert lottery.min() >= 0 and lottery.sum() == pytest.approx(1)
    assert ((upper - upper.T) @ lottery).max() < 1e-6


def test_every_edge_on_a_cycle_is_named():
    beats = np.zeros((7, 7), bool)
    beats[[0, 1, 2, 2, 3, 4, 5, 6], [1, 2, 0, 3, 4, 5, 2, 0]] = True
    assert shortest_cycles(beats) == [[0, 1, 2], [2, 3, 4, 5]]
    assert shortest_cycles(np.triu(np.ones((5, 5), bool), 1)) == []


def test_a_cycle_is_named_only_when_all_its_edges_are_significant():
    sure, unsure = duels(BIASED, 3000), duels(BIASED, 24)
    assert sure.to_dict()["cycles"] == [[0, 1, 2]] and "A cycle: a beats b beats c beats a." in str(sure)
    assert sure.nash_average == [0.5] * 3 and sure.lottery == pytest.approx([3 / 6, 2 / 6, 1 / 6], abs=0.06)
    assert unsure.cycles == [] and "No cycle is significant" in str(unsure)


def test_copies_of_a_victim_raise_a_rating_but_not_a_nash_average():
    margins = np.array([[0, 0.05, 0.05], [-0.05, 0, 0.45], [-0.05, -0.45, 0]])
    listed = [0, 1, 2, 2, 2]
    result = duels(margins[np.ix_(listed, listed)], 10_000)
    assert result.ranking()[0] == 1
    assert result.lottery == [1, 0, 0, 0, 0] and result.nash_average[0] > max(result.nash_average[1:])


def test_there_is_no_lottery_until_all_have_met():
    result = duels(np.zeros((6, 6)), 3)
    assert all(map(math.isnan, result.lottery)) and "mix" not in str(result)


@pytest.mark.parametrize("grades", [1, 3, 1000])
def test_the_lottery_is_the_one_that_scipy_finds(monkeypatch, grades):
    random = np.random.default_rng(grades)
    uppers = [np.triu(random.integers(-grades, grades + 1, (n, n)), 1) / grades for n in [*range(2, 30), 64]]
    own = [maximal_lottery(upper - upper.T) for upper in uppers]
    monkeypatch.setattr(cycles, "_nearest_without_negatives", lambda *both: nnls(*both, maxiter=10_000)[0])
    for upper, lottery in zip(uppers, own, strict=True):
        assert lottery == pytest.approx(maximal_lottery(upper - upper.T), abs=1e-5)
