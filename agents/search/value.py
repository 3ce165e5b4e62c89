"""What the end of a simulation is worth to a seat, from 0 to 1."""

import math

from snackzoo.envs.engine import calls
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.envs.engine.memory import clear
from snackzoo.envs.engine.outcome import win_share


@inlined
def write_points(plan: Record, state: Record, points: Array) -> None:
    """Each seat's final score, or the best guess at it."""
    if state.acting and plan.estimate:
        clear(points)
        calls.invoke(plan.estimate, state, points)
    else:
        for seat in range(state.num_players):
            points[seat] = state.scores[seat]


@inlined
def _likely_share(plan: Record, state: Record, points: Array, seat: int) -> float:
    odds = 1.0
    for other in range(state.num_players):
        if other != seat:
            odds += math.exp((points[other] - points[seat]) / plan.spread)
    return 1 / odds


@kernel
def value(plan: Record, state: Record, points: Array, seat: int) -> float:
    """The share of the win, blended with the lead, which tells moves apart in far fewer simulations."""
    lead = 1e9
    for other in range(state.num_players):
        if other != seat:
            lead = min(lead, points[seat] - points[other])
    share = _likely_share(plan, state, points, seat) if state.acting else win_share(state, seat)
    standing = 0.5 + 0.5 * lead / (abs(lead) + 2 * plan.spread)
    return float(share + plan.lead_weight * (standing - share))
