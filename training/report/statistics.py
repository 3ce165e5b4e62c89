"""Figures over seeds. A config's `scores` are a vector for each task, with a value for each of its runs."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from snackzoo.agents.arena.intervals import Interval, Values, Z, student, wilson

RESAMPLES = 2000

Scores = Sequence[Values]


def mean(scores: Scores) -> Values:
    """Each task weighs the same, however many runs it has."""
    return np.asarray(np.mean([task.mean(axis=-1) for task in scores], axis=0))


def interquartile_mean(scores: Scores) -> Values:
    """Of all the runs but the best quarter and the worst, rounded down."""
    ordered = np.sort(np.concatenate(scores, axis=-1))
    cut = ordered.shape[-1] // 4
    return np.asarray(ordered[..., cut : ordered.shape[-1] - cut].mean(axis=-1))


def shared_luck(by_deal: Sequence[Values]) -> float:
    """The standard error that the deals give all of a config's runs alike, and that their spread cannot show.

    Each task has a row for each run, with its wins on each deal.
    """
    variance = 0.0
    for wins in by_deal:
        if min(wins.shape) > 1:
            variance += max(0.0, np.cov(wins)[np.triu_indices(len(wins), 1)].mean()) / wins.shape[1]
    return math.sqrt(variance) / len(by_deal)


def bootstrap(figure: Callable[[Scores], Values], scores: Scores, luck: float = 0) -> Interval:
    """Runs are resampled within each task. `luck` is a further standard error.

    Percentiles of so few runs are far too narrow, so the bootstrap gives the error and Student's t the reach.
    """
    if (fewest := min(map(len, scores))) < 2:
        return math.nan, math.nan
    random = np.random.default_rng(0)
    resampled = figure([random.choice(np.sort(task), (RESAMPLES, len(task))) for task in scores])
    error = float(resampled.std()) * math.sqrt(fewest / (fewest - 1))
    centre, reach = float(figure(scores)), math.hypot(student(fewest - 1) * error, Z * luck)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def improvement(scores: Scores, others: Scores) -> tuple[float, Interval]:
    """The chance that a run of one config scores above a run of the other, a tie counting half.

    Its variance is at most that of as many trials as the smaller side has runs, which gives the interval.
    """
    pairs = list(zip(scores, others, strict=True))
    chance = float(np.mean([(1 + np.sign(own[:, None] - other).mean()) / 2 for own, other in pairs]))
    return chance, wilson(chance, len(pairs) ** 2 / sum(1 / min(map(len, pair)) for pair in pairs))
