"""One simulation: a root action, a walk down the tree, a playout, and the result carried back up."""

from typing import Any

import numpy as np

from snackzoo.agents.search.tree import NO_EDGES, expand, information_key, node_for, select
from snackzoo.agents.search.value import value, write_points
from snackzoo.envs.engine import calls
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.rng import mix, uniform
from snackzoo.envs.engine.seats import seat_to_move
from snackzoo.envs.engine.state import MAX_PLAYERS

MAX_DEPTH = 32
_UNDECIDED = -1


@inlined
def _playout_move(plan: Record, state: Record, seat: int, mask: Array, dice: Record) -> int:
    if uniform(dice) < plan.noise:
        return calls.random_action(mask, dice)
    chooser = plan.choose if uniform(dice) < plan.care else plan.quick
    return int(calls.invoke(chooser, state, seat, mask, dice))


@kernel
def _decide(
    plan: Record,
    node: Record,
    edges: Array,
    state: Record,
    seat: int,
    mask: Array,
    choices: int,
    dice: Record,
) -> None:
    """Settle a node's action for one world, whichever of the root's actions leads to it.

    The root tries its actions in turn. A node that chose afresh each time would fall into step with that
    order, and so answer a secret pick without seeing it.
    """
    node.worlds += 1
    if node.first_edge == NO_EDGES:
        if node.worlds <= plan.expand_after or not expand(node, edges, choices):
            return
        node.habit = calls.invoke(plan.choose, state, seat, mask, dice)
    own_edges = edges[node.first_edge : node.first_edge + choices]
    node.action, node.edge = select(own_edges, mask, node.habit, plan.exploration)


@kernel
def simulate(
    rules: Array, plan: Record, memory: Any, state: Record, searcher: int, first_action: int, luck: Any
) -> float:
    """Play a redrawn world on from the searcher's action, and return what that is worth to the searcher.

    A seat's nth decision gets the same dice from the same `luck`, whatever came before it.
    """
    nodes, edges, mask, counts = memory
    path, movers = scratch(MAX_DEPTH, np.int32), scratch(MAX_DEPTH, np.int8)
    decisions_made = scratch(MAX_PLAYERS, np.int64)
    dice = calls.as_dice(scratch(1, np.uint64))
    last_round = state.round + plan.horizon if plan.horizon else np.inf
    depth, in_tree = 0, True

    calls.step(rules, state, searcher, first_action)
    while state.acting and state.round < last_round:
        # Where seats choose at once the order is free. The searcher's nodes recur most, so it goes first.
        seat = searcher if state.acting >> searcher & 1 else seat_to_move(state)
        calls.legal(rules, state, seat, mask)
        decisions_made[seat] += 1
        dice.rng = mix(luck, decisions_made[seat] * MAX_PLAYERS + seat)
        action, choices = _UNDECIDED, calls.count_legal(mask) if in_tree else 0
        if choices > 1:
            node = node_for(nodes, information_key(rules, state, seat, mask, counts))
            if node.world != luck:
                node.world = luck
                _decide(plan, node, edges, state, seat, mask, choices, dice)
            if node.first_edge != NO_EDGES:
                action, path[depth], movers[depth] = node.action, node.first_edge + node.edge, seat
                depth += 1
            in_tree = node.first_edge != NO_EDGES and depth < MAX_DEPTH
        if action == _UNDECIDED:
            action = _playout_move(plan, state, seat, mask, dice)
        calls.step(rules, state, seat, action)

    points = scratch(MAX_PLAYERS, np.float32)
    write_points(plan, state, points)
    for level in range(depth):
        edges[path[level]].visits += 1
        edges[path[level]].total += value(plan, state, points, movers[level])
    return value(plan, state, points, searcher)
