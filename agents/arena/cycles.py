"""What one rating hides: rings of agents that beat each other, and a ranking that allows for them."""

import numpy as np
from numpy.typing import NDArray

_SLACK = 1e-9  # The constraints leave a single point, which rounding could lose.


def maximal_lottery(margins: NDArray[np.float64]) -> NDArray[np.float64]:
    """An equilibrium of the game in which two sides each pick an agent, and `margins[a, b]` is a's lead.

    Of several it is the shortest vector, so that copies of an agent share its weight evenly.
    """
    from scipy.optimize import nnls

    count = len(margins)
    if np.isnan(margins).any():
        return np.full(count, np.nan)
    # Lawson and Hanson's least distance: the shortest x with x >= 0, margins @ x <= 0 and sum(x) >= 1.
    bounds = np.concatenate([np.zeros(count), np.full(count, -_SLACK), [1]])
    system = np.vstack([np.hstack([np.eye(count), -margins.T, np.ones((count, 1))]), bounds])
    dual = nnls(system, np.eye(count + 1)[-1], maxiter=100 * count)[0]
    weights = np.maximum(system[:-1] @ dual, 0)
    return np.asarray(weights / weights.sum())


def shortest_cycles(beats: NDArray[np.bool_]) -> list[list[int]]:
    """A shortest cycle through each edge that lies on one. There may be far too many others to list."""
    from scipy.sparse.csgraph import shortest_path

    distance, before = shortest_path(beats.astype(float), unweighted=True, return_predecessors=True)
    cycles = set()
    for winner, loser in np.argwhere(beats & np.isfinite(distance.T)).tolist():
        ring = [winner]
        while ring[0] != loser:
            ring.insert(0, int(before[loser, ring[0]]))
        first = ring.index(min(ring))
        cycles.add(tuple(ring[first:] + ring[:first]))
    return [list(ring) for ring in sorted(cycles, key=lambda ring: (len(ring), ring))]
