"""The tree below the root: a hash table of information sets, each with an edge for every legal action.

A node's key is made of what the seat to move observes, and nothing else. So a seat in the tree plays alike in
all the worlds that it cannot tell apart, and cannot answer a pick that it has not been shown.
"""

import math
from typing import Any

import numpy as np

from snackzoo.envs.engine import calls
from snackzoo.envs.engine.calls import MAX_ACTIONS, MAX_OBSERVATION, Slot
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.envs.engine.rng import derive_seeds, mix

NODE = np.dtype(
    [
        ("key", np.uint64),
        ("world", np.uint64),  # the seed of the last world that reached it
        ("worlds", np.int32),
        ("first_edge", np.int32),
        ("habit", np.int16),  # the heuristic's move
        ("action", np.int16),  # its move in that last world, and that move's place among its edges
        ("edge", np.int16),
    ],
    align=True,
)
EDGE = np.dtype([("total", np.float64), ("visits", np.int64)], align=True)
NO_EDGES = 0  # edge 0 belongs to no node: its `visits` counts the edges handed out

_EDGES_A_SIMULATION = 8
_SALTS = derive_seeds(0, np.arange(MAX_OBSERVATION + MAX_ACTIONS)).view(np.int64)


def new_tree(simulations: int, num_actions: int) -> tuple[Array, Array]:
    """Nodes and edges. A simulation adds at most one node, so the table is never more than half full."""
    nodes = np.zeros(1 << (2 * simulations).bit_length(), NODE)
    return nodes, np.zeros(1 + num_actions + _EDGES_A_SIMULATION * simulations, EDGE)


@kernel
def information_key(rules: Array, state: Record, seat: int, mask: Array, counts: Array) -> Any:
    """Never 0, which marks a free node."""
    calls.observe(rules, state, seat, counts)
    total = 0
    for index in range(rules[Slot.OBSERVATION_SIZE.value]):
        total += counts[index] * _SALTS[index]
    for action in range(len(mask)):
        total += mask[action] * _SALTS[MAX_OBSERVATION + action]
    return mix(total, seat) | np.uint64(1)


@inlined
def node_for(nodes: Array, key: Any) -> Record:
    last = len(nodes) - 1
    index = np.int64(key >> np.uint64(32)) & last
    while nodes[index].key != key and nodes[index].key != 0:
        index = (index + 1) & last
    nodes[index].key = key
    return nodes[index]


@inlined
def expand(node: Record, edges: Array, choices: int) -> bool:
    """Give a node its edges, unless they have run out: then it stays a leaf."""
    handed_out = edges[NO_EDGES].visits
    if handed_out + choices < len(edges):
        node.first_edge = handed_out + 1
        edges[NO_EDGES].visits += choices
    return bool(node.first_edge != NO_EDGES)


@kernel
def select(edges: Array, mask: Array, habit: int, exploration: float) -> tuple[int, int]:
    """The action that PUCT picks, and its place among one node's edges.

    Half of the prior lies on `habit`, the heuristic's move, so a young node plays no worse than a leaf.
    """
    visits, total = 0, 0.0
    for edge in range(len(edges)):
        visits += edges[edge].visits
        total += edges[edge].total
    mean = total / max(visits, 1)
    urge = exploration * math.sqrt(visits + 1)
    best, best_edge, best_rating, edge = habit, 0, -1.0, 0
    for action in range(len(mask)):
        if mask[action]:
            prior = 0.5 / len(edges) + 0.5 * (action == habit)
            rating = (edges[edge].total + mean + urge * prior) / (edges[edge].visits + 1)
            if rating > best_rating:
                best, best_edge, best_rating = action, edge, rating
            edge += 1
    return best, best_edge
