"""What a seat knows, as plain values."""

from typing import Any

import numpy as np

from snackzoo.envs.engine.game import View
from snackzoo.envs.engine.kernel import Array, Record
from snackzoo.envs.sushi.draft import RIGHT
from snackzoo.envs.sushi.names import held_by, known_cards, named_counts, names_of
from snackzoo.envs.sushi_go import cards
from snackzoo.envs.sushi_go.cards import KINDS, NAMES
from snackzoo.envs.sushi_go.state import SCORE_SHEET


def view(state: Record, seat: int | None) -> View:
    controller = int(state["controller"])
    sees_the_draw = controller >= 0 and seat in (None, controller)
    known = [_known_hand(state, seat, holder) for holder in range(state["num_players"])]
    players = [
        _table(state, place)
        | (_hand(state, seat, place, known[place]) if place < len(known) else _pile(state))
        for place in range(state["places"])
    ]
    return {
        "round": min(int(state["round"]) + 1, int(state["rounds"])),
        "rounds": int(state["rounds"]),
        "rounds_scored": int(state["round"]),
        "turns_left": int(state["turns_left"]),
        "passing": "right" if state["direction"] == RIGHT else "left",
        "hand": [] if seat is None else list(players[seat]["hand"]),
        "players": players,
        "controller": controller if controller >= 0 else None,
        "drawn": NAMES[state["drawn"]] if sees_the_draw else None,
        "unseen": named_counts(state["unplayed"] - sum(known), NAMES),
        "discards": named_counts(_discards(state), NAMES),
    }


def _discards(state: Record) -> Array:
    discards = state["copies"] - state["unplayed"] - state["players"]["table"].sum(axis=0)
    discards[cards.PUDDING] = 0
    return discards


def _known_hand(state: Record, seat: int | None, holder: int) -> Array:
    known = known_cards(state, seat, holder)
    if holder == state["controller"] and seat not in (None, holder) and state["turn"] > 0:
        known[state["drawn"]] -= 1
    return known


def _table(state: Record, place: int) -> dict[str, Any]:
    player = state["players"][place]
    return {
        "name": f"player_{place}" if place < state["num_players"] else "dummy",
        "table": names_of(player["table"], NAMES),
        "on_wasabi": names_of(player["on_wasabi"], NAMES[cards.EGG : cards.SQUID + 1]),
        "free_wasabi": int(player["free_wasabi"]),
        "maki": int(player["maki"]),
        "puddings": int(player["puddings"]),
        "table_points": int(player["points"]),
        "last_played": [NAMES[card] for card in player["last_played"][: player["num_last_played"]]],
        "last_round": dict(zip(SCORE_SHEET, player["last_round"].tolist(), strict=True)),
        "pudding_points": int(player["pudding_points"]),
    }


def _hand(state: Record, seat: int | None, holder: int, known: Array) -> dict[str, Any]:
    player, hand, is_open = state["players"][holder], held_by(state, holder), seat in (None, holder)
    picks = player["picks"][: player["num_picks"] if is_open else 0]
    own_picks = 1 + player["using_chopsticks"]
    return {
        "hand": names_of(known - np.bincount(picks, minlength=KINDS), NAMES),
        "hidden": int(state["hands"][hand].sum() - known.sum()),
        "returned_chopsticks": int(state["public"][hand, cards.CHOPSTICKS]),
        "using_chopsticks": bool(is_open and player["using_chopsticks"]),
        "picked": [NAMES[card] for card in picks[:own_picks]],
        "picked_for_dummy": [NAMES[card] for card in picks[own_picks:]],
    }


def _pile(state: Record) -> dict[str, Any]:
    return {
        "hand": [],
        "hidden": max(int(state["turns_left"]) - 1, 0),
        "returned_chopsticks": 0,
        "using_chopsticks": False,
        "picked": [],
        "picked_for_dummy": [],
    }
