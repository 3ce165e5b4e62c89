"""What an action does on the grid, as plain values."""

from typing import Any

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, entry
from snackzoo.envs.engine.table import Table
from snackzoo.envs.sosig.actions import TARGET, VICTIM, rank_and_way
from snackzoo.envs.sosig.grid import joins_saucy, rotation_for, site_at, spinners_made
from snackzoo.envs.sosig.orders import NO_CLAIM, order_to_claim
from snackzoo.envs.sosig.pieces import CHOMP, MAX_TARGETS, SIDES
from snackzoo.envs.sosig.sabotage import list_targets
from snackzoo.envs.sosig.sosigs import Count, count, joined
from snackzoo.envs.sosig.state import Phase
from snackzoo.envs.sosig.view import describe_card
from snackzoo.support.errors import InputError

Move = dict[str, Any]


@entry
def _preview(state: Record, action: int) -> tuple[int, int, int, int, int, int, int, bool]:
    area = state.areas[state.seat]
    rank, way = rank_and_way(area, action)
    site = site_at(state, area, rank)
    rotation = rotation_for(site, state.held, way)
    tally, path, _, _ = joined(state, site, state.held, rotation)
    length, heads = count(tally, Count.LENGTH), count(tally, Count.HEADS)
    order, spinners = order_to_claim(state, tally, path), spinners_made(site, state.held, rotation)
    return site.x, site.y, rotation, length, heads, order, spinners, joins_saucy(state, site)


@entry
def _write_targets(state: Record, targets: Array) -> int:
    return list_targets(state, state.victim, targets)


def _placement(state: Record, action: int) -> Move:
    x, y, rotation, length, heads, order, spinners, saucy = _preview(state, action)
    card = describe_card(state["held"], rotation)
    return {
        "x": x,
        "y": y,
        **card,
        "length": length,
        "heads": heads,
        "claims": None if order == NO_CLAIM else order,
        "spinners": spinners,
        "extra_turn": saucy and card["flavour"] == "saucy",
    }


def _target(state: Record, target: int) -> Move:
    card, side = state["cards"][target >> 2], SIDES[target & 3] if state["sabotage"] == CHOMP else None
    return {"victim": int(card["owner"]), "x": int(card["x"]), "y": int(card["y"]), "side": side}


def describe_moves(state: Record, legal: list[int]) -> dict[int, Move]:
    if state["phase"] == Phase.PLACE:
        return {action: _placement(state, action) for action in legal}
    if state["phase"] == Phase.VICTIM:
        seat, players = int(state["seat"]), int(state["num_players"])
        return {action: {"victim": (seat + 1 + action - VICTIM) % players} for action in legal}
    if state["phase"] == Phase.TARGET:
        targets = np.zeros(MAX_TARGETS, np.int32)
        _write_targets(state, targets)
        return {action: _target(state, int(targets[action - TARGET])) for action in legal}
    market = [describe_card(face) for face in state["market"]]
    return {action: {"card": market[action] if action < len(market) else None} for action in legal}


def legal_moves(table: Table) -> dict[int, Move]:
    """Each legal action of the seat to move, with the card, cell, victim or target that it stands for."""
    if not isinstance(table, Table) or table.game != "sosig":
        raise InputError(f"legal_moves needs a table of sosig, not {table!r:.80}")
    return describe_moves(table.state, table.legal_actions())
