"""Bradley-Terry ratings on the Elo scale, with intervals from a bootstrap over deals."""

import math

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.arena.intervals import Interval

ELO = 400 / math.log(10)
RESAMPLES = 400
MOST_STEPS = 1000
PRIOR = 0.5
SMALLEST_PRIOR = 1e-3


def rate(wins: NDArray[np.float64]) -> tuple[list[float], list[Interval]]:
    """Ratings that average 0, and their 95% intervals.

    `wins[group, a, b]` counts how often a finished ahead of b in one independent group of deals. Half an
    imaginary win each way, spread over an agent's rivals, keeps an unbeaten agent's rating finite. The
    bootstrap is Rubin's: it reweighs the groups and the imaginary wins, so such an agent's interval is wide.
    """
    groups, agents, _ = wins.shape
    rivals = (1 - np.eye(agents)) / (agents - 1)
    best = _fit(wins.sum(axis=0) + PRIOR * rivals, None)
    if groups < 2:
        return _tidy(best), [(-math.inf, math.inf)] * agents
    random = np.random.default_rng(0)
    fits = []
    for _ in range(RESAMPLES):
        prior = np.maximum(random.gamma(PRIOR, size=rivals.shape), SMALLEST_PRIOR) * rivals
        weights = random.exponential(size=groups)
        fits.append(_fit(np.einsum("g,gab->ab", weights, wins) + prior, best))
    low, high = np.percentile(fits, [2.5, 97.5], axis=0, method="weibull")
    ends = zip(_tidy(np.minimum(low, best)), _tidy(np.maximum(high, best)), strict=True)
    return _tidy(best), list(ends)


def _fit(wins: NDArray[np.float64], start: NDArray[np.float64] | None) -> NDArray[np.float64]:
    """The likeliest strengths, by Newton's method in steps of at most 1. Their mean stays 0."""
    strengths, meetings = np.zeros(len(wins)) if start is None else start, wins + wins.T
    for _ in range(MOST_STEPS):
        chances = (1 + np.tanh((strengths[:, None] - strengths) / 2)) / 2
        weights = meetings * chances * chances.T
        curvature = np.diag(weights.sum(axis=1)) - weights + 1
        step = np.linalg.solve(curvature, (wins - meetings * chances).sum(axis=1))
        longest = np.abs(step).max()
        strengths = strengths + step / max(longest, 1)
        if longest < 1e-6:
            break
    return strengths


def _tidy(strengths: NDArray[np.float64]) -> list[float]:
    """Elo points, without the last digits, which depend on the machine's linear algebra."""
    return [round(ELO * float(strength), 1) + 0.0 for strength in strengths]
