"""95% intervals in which the deal, not the game, is the independent sample.

Each function takes, for every deal, the `totals` of some quantity and the `counts` of games behind them.
"""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]
Values = NDArray[Any]

Z = 1.959964
CAUTIOUS_DEALS = 1.0


def mean(totals: Values, counts: Values) -> float:
    """The mean for one game; NaN if there were none."""
    return float(totals.sum() / counts.sum()) if counts.any() else math.nan


def rate_interval(totals: Values, counts: Values) -> Interval:
    """Wilson's interval for a rate, at the number of independent games that the deals are worth.

    Rotating the seats cancels luck, so a deal is usually worth several independent games. How many is
    estimated from the spread between deals, mixed with one imaginary deal that is worth a single game. So a
    sample with no spread, such as all wins, still gets an interval of honest width.
    """
    deals = int(np.count_nonzero(counts))
    if deals == 0:
        return 0.0, 1.0
    rate = min(mean(totals, counts), 1.0)
    all_or_nothing = rate * (1 - rate) / deals  # the variance if every deal were won or lost whole
    spread = 1.0
    if deals > 1 and all_or_nothing > 0:
        spread = _variance_of_mean(totals, counts) / all_or_nothing
    spread = (deals * spread + CAUTIOUS_DEALS) / (deals + CAUTIOUS_DEALS)
    return wilson(rate, deals, spread)


def wilson(rate: float, trials: float, spread: float = 1) -> Interval:
    pull = Z**2 * spread / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(rate, centre - reach)), min(1.0, max(rate, centre + reach))


@functools.cache
def student(freedom: int) -> float:
    """What Z becomes with so many degrees of freedom: Newton's method on the integral of t's density."""
    nodes, weights = np.polynomial.legendre.leggauss(64)
    peak = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)
    reach = Z
    for _ in range(12):
        points = reach * np.append((nodes + 1) / 2, 1)
        *inside, at_end = peak * (1 + points**2 / freedom) ** (-(freedom + 1) / 2)
        reach += (0.475 - reach / 2 * weights @ inside) / at_end
    return float(reach)


def mean_interval(totals: Values, counts: Values) -> Interval:
    """Student's interval for a mean score or place. One deal bounds nothing."""
    deals = int(np.count_nonzero(counts))
    if deals < 2:
        return -math.inf, math.inf
    reach = student(deals - 1) * math.sqrt(_variance_of_mean(totals, counts))
    return mean(totals, counts) - reach, mean(totals, counts) + reach


def _variance_of_mean(totals: Values, counts: Values) -> float:
    deals = int(np.count_nonzero(counts))
    residuals = totals - mean(totals, counts) * counts
    return float(np.square(residuals).sum() / float(counts.sum()) ** 2 * deals / (deals - 1))
