"""What one rating hides: rings of agents that beat each other, and a ranking that allows for them."""

import numpy as np
from numpy.typing import NDArray

_SLACK = 1e-9  # The constraints leave a single point, which rounding could lose.
_ROUNDING = 1e-13


def _nearest_without_negatives(
    system: NDArray[np.float64], target: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Least squares with no value below 0: free the most promising value, and fix any that reach 0."""
    values = np.zeros(system.shape[1])
    for _ in range(10 * len(values)):
        promise = np.where(values > 0, 0, system.T @ (target - system @ values))
        if promise.max() < _ROUNDING:
            break
        free = (values > 0) | (np.arange(len(values)) == promise.argmax())
        while True:
            best = np.zeros(len(values))
            best[free] = np.linalg.lstsq(system[:, free], target)[0]
            if not len(negative := np.flatnonzero(best < 0)):
                break
            reach = values[negative] / (values - best)[negative]
            values += reach.min() * (best - values)
            free[negative[reach.argmin()]] = False
        values = best
    return values


def maximal_lottery(margins: NDArray[np.float64]) -> NDArray[np.float64]:
    """An equilibrium of the game in which two sides each pick an agent, and `margins[a, b]` is a's lead.

    Of several it is the shortest vector, so that copies of an agent share its weight evenly.
    """
    count = len(margins)
    if np.isnan(margins).any():
        return np.full(count, np.nan)
    # Lawson and Hanson's least distance: the shortest x with x >= 0, margins @ x <= 0 and sum(x) >= 1.
    bounds = np.concatenate([np.zeros(count), np.full(count, -_SLACK), [1]])
    system = np.vstack([np.hstack([np.eye(count), -margins.T, np.ones((count, 1))]), bounds])
    dual = _nearest_without_negatives(system, np.eye(count + 1)[-1])
    weights = np.maximum(system[:-1] @ dual, 0)
    return np.asarray(weights / weights.sum())


def shortest_cycles(beats: NDArray[np.bool_]) -> list[list[int]]:
    """A shortest cycle through each edge that lies on one. There may be far too many others to list."""
    cycles = set()
    for loser in range(len(beats)):
        paths, reached = [[loser]], {loser}
        for path in paths:  # breadth first: the list grows as it is read
            onward = [agent for agent in np.flatnonzero(beats[path[-1]]).tolist() if agent not in reached]
            reached.update(onward)
            paths += [[*path, agent] for agent in onward]
            if beats[path[-1], loser]:
                first = path.index(min(path))
                cycles.add(tuple(path[first:] + path[:first]))
    return [list(ring) for ring in sorted(cycles, key=lambda ring: (len(ring), ring))]
