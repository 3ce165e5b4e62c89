"""The root: sequential halving, in which all the actions still in the race are tried in the same worlds.

Only the final choice counts at the root, so halving suits it better than a bandit's running regret. Shared
worlds cancel most of the luck of the deal from each comparison.
"""

import math
from typing import Any

import numpy as np

from snackzoo.agents.search.simulation import simulate
from snackzoo.envs.engine import calls
from snackzoo.envs.engine.calls import MAX_ACTIONS, MAX_OBSERVATION, Slot, state_at
from snackzoo.envs.engine.kernel import Array, Record, entry, inlined, scratch
from snackzoo.envs.engine.rng import below, mix
from snackzoo.envs.engine.seats import seat_to_move

ARM = np.dtype(
    [("action", np.int64), ("visits", np.int64), ("total", np.float64), ("head_start", np.float64)],
    align=True,
)


@inlined
def _line_up(plan: Record, mask: Array, favourite: int, dice: Record, arms: Array, order: Array) -> int:
    """Enter the legal actions: the favourite, then the others at random. Returns how many there are."""
    arms[0].action, arms[0].head_start = favourite, plan.prior
    count = 1
    for action in range(len(mask)):
        if mask[action] and action != favourite:
            place = 1 + below(dice, count)
            arms[count].action = arms[place].action
            arms[place].action = action
            order[count] = count
            count += 1
    return count


@inlined
def _rating(arm: Record) -> float:
    return float(arm.total / arm.visits + arm.head_start / math.sqrt(arm.visits))


@inlined
def _sort_best_first(arms: Array, order: Array) -> None:
    for end in range(1, len(order)):
        moving, place = order[end], end
        while place and _rating(arms[order[place - 1]]) < _rating(arms[moving]):
            order[place] = order[place - 1]
            place -= 1
        order[place] = moving


@inlined
def _halvings(racing: int) -> int:
    halvings = 1
    while 1 << halvings < racing:
        halvings += 1
    return halvings


@entry
def search(
    rules: Array,
    plans: Array,
    tables: Array,
    seed: Any,
    nodes: Array,
    edges: Array,
    arms: Array,
    order: Array,
) -> int:
    """Search the position in the first of three rows, and return the number of legal actions.

    All other arrays come zeroed. Each action gets an arm, and `order` lists the arms from best to worst.
    """
    plan, root, world, state = plans[0], state_at(tables, 0), state_at(tables, 1), state_at(tables, 2)
    mask = scratch(MAX_ACTIONS, np.int8)[: rules[Slot.NUM_ACTIONS.value]]
    memory = (nodes, edges, mask, scratch(MAX_OBSERVATION, np.int16))
    seat = seat_to_move(root)
    # The true cards are gone before anything reads the position.
    calls.redraw(rules, root, seat, seed)

    dice = calls.as_dice(scratch(1, np.uint64))
    dice.rng = mix(seed, 0)
    calls.legal(rules, root, seat, mask)
    count = _line_up(plan, mask, calls.invoke(plan.choose, root, seat, mask, dice), dice, arms, order)

    left, worlds_drawn = plan.simulations, 0
    racing = max(1, min(count, left // 2))
    while left:
        for _ in range(max(1, left // (racing * _halvings(racing)))):
            worlds_drawn += 1
            luck = mix(seed, 1 + worlds_drawn)
            calls.copy_state(rules, world, root)
            calls.redraw(rules, world, seat, luck)
            for place in range(racing):
                arm = arms[order[place]]
                calls.copy_state(rules, state, world)
                arm.total += simulate(rules, plan, memory, state, seat, arm.action, luck)
                arm.visits += 1
            left -= racing
        _sort_best_first(arms, order[:racing])
        racing = min((racing + 1) // 2, left)
    return count
