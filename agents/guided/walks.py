"""Walks through redrawn worlds. A wave of them moves together, so that the network is asked about many."""

import math
from typing import Any, NamedTuple

import numpy as np

from snackzoo.agents.guided.tree import NOWHERE, choose, meet
from snackzoo.envs.engine import calls
from snackzoo.envs.engine.calls import MAX_ACTIONS, Slot, state_at
from snackzoo.envs.engine.kernel import Array, Record, entry, inlined, kernel, raw_scratch, scratch
from snackzoo.envs.engine.outcome import win_share
from snackzoo.envs.engine.rng import mix
from snackzoo.envs.engine.seats import seat_to_move
from snackzoo.envs.engine.state import MAX_PLAYERS
from snackzoo.envs.engine.telling import step_in_view

LONGEST_WALK = 64
WALK = np.dtype(
    [
        ("luck", np.uint64),
        ("result", np.float64),  # NaN if the evaluations ran out
        ("over", np.bool_),
        ("settled", np.uint8),  # a bit for each seat that has nothing more to learn from this walk
        ("length", np.int16),
        ("new", np.int16),  # the searcher's decisions that were new to the tree
        ("seat", np.int16),
        ("node", np.int32),  # where that seat waits for the network
        ("latest", np.int32, (MAX_PLAYERS,)),
        ("turns", np.int16, (MAX_PLAYERS,)),
        ("seats", np.int8, (LONGEST_WALK,)),
        ("nodes", np.int32, (LONGEST_WALK,)),
        ("edges", np.int32, (LONGEST_WALK,)),
    ],
    align=True,
)


class Wave(NamedTuple):
    """By walk. The rings and heads are the seats' windows of events, if the network reads any."""

    walks: Array
    states: Array
    rings: Array
    heads: Array


@kernel
def _step(rules: Array, wave: Any, row: int, seat: int, action: int) -> None:
    if wave.rings.shape[2]:
        step_in_view(rules, state_at(wave.states, row), seat, action, wave.rings[row], wave.heads[row])
    else:
        calls.step(rules, state_at(wave.states, row), seat, action)


@inlined
def _meet(rules: Array, tree: Any, wave: Any, row: int, seat: int, mask: Array) -> None:
    walk, window = wave.walks[row], (wave.rings[row, seat], wave.heads[row, seat])
    node = meet(rules, tree, state_at(wave.states, row), seat, mask, window, walk.latest[seat])
    walk.seat, walk.node, walk.latest[seat] = seat, node, node


@entry
def step_all(rules: Array, wave: Any, seat: int, actions: Array) -> None:
    for row in range(len(wave.walks)):
        _step(rules, wave, row, seat, actions[row])


@entry
def meet_all(rules: Array, tree: Any, wave: Any, seat: int, allowance: int) -> int:
    """Find each walk's node, until so many are new. Returns how many walks have one."""
    mask, counts = raw_scratch(MAX_ACTIONS, np.int8)[: rules[Slot.NUM_ACTIONS.value]], tree.counts[0]
    for row in range(len(wave.walks)):
        if counts.nodes - counts.answered >= allowance:
            return row
        calls.legal(rules, state_at(wave.states, row), seat, mask)
        _meet(rules, tree, wave, row, seat, mask)
    return len(wave.walks)


@entry
def weigh_all(tree: Any, wave: Any, actions: Array) -> None:
    """Multiply each result by the chance of an action at the node that was met last."""
    doubt = tree.plan[0].doubt
    for row in range(len(wave.walks)):
        node = tree.nodes[wave.walks[row].node]
        for edge in tree.edges[node.first_edge :][: node.edges]:
            if edge.action == actions[row]:
                wave.walks[row].result *= (1 - doubt) * edge.prior + doubt / node.edges


@entry
def advance(rules: Array, tree: Any, wave: Any, searcher: int, last_round: float) -> None:
    """Take each walk on until it ends, or waits for the network."""
    mask = raw_scratch(MAX_ACTIONS, np.int8)[: rules[Slot.NUM_ACTIONS.value]]
    dice, counts, plan = calls.as_dice(scratch(1, np.uint64)), tree.counts[0], tree.plan[0]
    for row in range(len(wave.walks)):
        walk, state = wave.walks[row], state_at(wave.states, row)
        while not walk.over and state.acting and walk.node < counts.answered:
            if walk.node == NOWHERE:
                # Where seats choose at once the order is free, and the searcher may end the walk soonest.
                seat = searcher if state.acting >> searcher & 1 else seat_to_move(state)
                calls.legal(rules, state, seat, mask)
                if calls.count_legal(mask) == 1 and not counts.remembers:
                    _step(rules, wave, row, seat, calls.random_action(mask, dice))
                else:
                    _meet(rules, tree, wave, row, seat, mask)
                    if walk.node == NOWHERE:
                        walk.over, walk.result = True, np.nan
                continue
            seat, node, at = walk.seat, tree.nodes[walk.node], walk.length
            walk.turns[seat] += node.edges > 1
            edge = choose(tree, node, mix(walk.luck, walk.turns[seat] * MAX_PLAYERS + seat), dice)
            if node.edges > 1:  # a network learns no value for a forced move
                walk.seats[at], walk.nodes[at], walk.edges[at], walk.length = seat, walk.node, edge, at + 1
                new = node.born == counts.wave
                walk.new += new and seat == searcher
                settled = state.round >= last_round or (walk.new >= plan.depth if seat == searcher else new)
                walk.settled = walk.settled & ~(1 << seat) | settled << seat
                walk.over = walk.settled == (1 << state.num_players) - 1 or walk.length == LONGEST_WALK
            walk.node = NOWHERE
            if not walk.over:
                _step(rules, wave, row, seat, tree.edges[edge].action)


@inlined
def _carry_back(tree: Any, walk: Record, state: Record, shares: Array) -> None:
    """Each seat learns from the end of the game, or else from the network's values at its own decisions."""
    foresight = tree.plan[0].foresight
    for seat in range(state.num_players):
        shares[seat] = np.nan if state.acting else win_share(state, seat)
    for at in range(walk.length - 1, -1, -1):
        seat, node, edge = walk.seats[at], tree.nodes[walk.nodes[at]], tree.edges[walk.edges[at]]
        if np.isnan(shares[seat]):
            shares[seat] = node.value
        else:
            edge.total, edge.visits, node.stale = edge.total + shares[seat], edge.visits + 1, True
            node.visits += 1
            shares[seat] += (1 - foresight) / math.sqrt(node.visits) * (node.value - shares[seat])


@entry
def finish(tree: Any, wave: Any, searcher: int) -> None:
    """Only now does the tree learn. Until then a node chose alike in one world, whichever walk met it."""
    shares = scratch(MAX_PLAYERS, np.float64)
    for row in range(len(wave.walks)):
        if not np.isnan(wave.walks[row].result):
            _carry_back(tree, wave.walks[row], state_at(wave.states, row), shares)
            wave.walks[row].result = shares[searcher]
    tree.counts[0].wave += 1
