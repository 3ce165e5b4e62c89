"""Every decision that the network has been asked about, and what its actions have led to.

A node's key is made of what its seat observes and remembers, and nothing else. So a seat plays alike in all
the worlds that it cannot tell apart, and the network is asked once for all of them.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from snackzoo.agents.search.tree import information_key
from snackzoo.envs.engine.calls import MAX_OBSERVATION, Slot
from snackzoo.envs.engine.kernel import Array, Record, entry, inlined, kernel, raw_scratch
from snackzoo.envs.engine.memory import copy
from snackzoo.envs.engine.rng import mix, uniform
from snackzoo.envs.engine.telling import recall

NODE = np.dtype(
    [
        ("key", np.uint64),
        ("value", np.float32),
        ("before", np.int32),  # the node whose memory it is asked with
        ("visits", np.int32),
        ("first_edge", np.int32),
        ("edges", np.int16),  # none until the network has answered
        ("born", np.int16),  # in this wave
        ("stale", np.bool_),  # results have come in since its chances were set
    ],
    align=True,
)
EDGE = np.dtype([*((name, np.float32) for name in ("prior", "chance", "total", "visits")), ("action", "i4")])
COUNTS = np.dtype([(name, np.int64) for name in ("nodes", "answered", "edges", "wave", "remembers")])
NOWHERE, ROOT = 0, 1  # a seat's memory is blank at the one, and the searcher's own at the other

_NEWTON_STEPS = 6


class Tree(NamedTuple):
    plan: Array
    counts: Array
    slots: Array
    """A hash table of node numbers, never more than half full."""
    nodes: Array
    edges: Array
    multipliers: Array
    observations: Array
    """A row for each node that waits for the network, in order."""
    masks: Array


@kernel
def meet(rules: Array, tree: Any, state: Record, seat: int, mask: Array, window: Any, before: int) -> int:
    """The node of a seat's decision. A new one waits for the network. NOWHERE if there is no room for it."""
    counts, seen, size = tree.counts[0], raw_scratch(MAX_OBSERVATION, np.int16), len(tree.multipliers)
    key, usual = information_key(rules, state, seat, mask, seen), rules[Slot.OBSERVATION_SIZE.value]
    if size > usual:
        recall(window[0], window[1], seen[usual:size])
        for index in range(usual, size):
            key = mix(key, seen[index])
    if counts.remembers:
        key = mix(key, before)
    last = len(tree.slots) - 1
    slot = np.int64(key >> np.uint64(32)) & last
    while tree.slots[slot] != NOWHERE and tree.nodes[tree.slots[slot]].key != key:
        slot = (slot + 1) & last
    if tree.slots[slot] == NOWHERE and counts.nodes < len(tree.nodes):
        node, row = tree.nodes[counts.nodes], counts.nodes - counts.answered
        node.key, node.before, node.born = key, before, counts.wave
        observation, multipliers = tree.observations[row], tree.multipliers
        for index in range(size):
            observation[index] = np.float32(seen[index]) * multipliers[index]
        copy(tree.masks[row], mask)
        tree.slots[slot] = counts.nodes
        counts.nodes += 1
    return int(tree.slots[slot])


@entry
def answer(tree: Any, logits: Array, values: Array) -> None:
    """Give the waiting nodes the network's answers."""
    counts, sharpness = tree.counts[0], np.float32(1 / tree.plan[0].looseness)
    for row in range(len(values)):
        node, mask = tree.nodes[counts.answered + row], tree.masks[row]
        node.value, node.first_edge = min(max(values[row], 0), 1), counts.edges
        best, total = np.float32(-np.inf), np.float32(0)
        for action in range(len(mask)):
            if mask[action]:
                edge = tree.edges[counts.edges]
                edge.action, edge.prior, edge.total, edge.visits = action, logits[row, action], 0, 0
                best = max(best, edge.prior)
                counts.edges += 1
        node.edges = counts.edges - node.first_edge
        edges = tree.edges[node.first_edge :][: node.edges]
        for index in range(len(edges)):
            edges[index].prior = math.exp((edges[index].prior - best) * sharpness)
            total += edges[index].prior
        for index in range(len(edges)):
            edges[index].prior = edges[index].chance = edges[index].prior / total
    counts.answered = counts.nodes


@kernel
def _improve(plan: Record, edges: Array) -> None:
    """Set the chances to the mixed policy that PUCT's visits tend to (arXiv 2007.12509).

    Unlike PUCT's one choice, it serves a whole wave of walks, and suits seats that choose at once.
    """
    visits = total = 0.0
    for index in range(len(edges)):
        visits, total = visits + edges[index].visits, total + edges[index].total
    pull, mean, level = plan.exploration / math.sqrt(visits), total / visits, -np.inf
    for index in range(len(edges)):
        edge = edges[index]
        edge.chance = pull * ((1 - plan.noise) * edge.prior + plan.noise / len(edges)) + 1e-9
        level = max(level, (edge.total + mean) / (edge.visits + 1) + edge.chance)
    for step in range(_NEWTON_STEPS + 1):  # towards the level at which the chances add up to 1
        mass = slope = 0.0
        for index in range(len(edges)):
            edge = edges[index]
            gap = level - (edge.total + mean) / (edge.visits + 1)
            mass, slope = mass + edge.chance / gap, slope + edge.chance / gap**2
            if step == _NEWTON_STEPS:
                edge.chance /= gap
        level += (mass - 1) * mass / slope


@inlined
def choose(tree: Any, node: Record, luck: Any, dice: Record) -> int:
    """One of a node's edges. Each action has its own luck, so nodes that are alike tend to choose alike."""
    edges, chosen, total = tree.edges[node.first_edge :][: node.edges], 0, 0.0
    if node.stale:
        _improve(tree.plan[0], edges)
        node.stale = False
    for index in range(len(edges)):
        dice.rng = luck + np.uint64(edges[index].action)
        total += edges[index].chance
        if uniform(dice) * total < edges[index].chance:
            chosen = index
    return int(node.first_edge + chosen)
