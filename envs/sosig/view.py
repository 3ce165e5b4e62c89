"""A position as plain values. Only the order of the stacks is hidden, so all seats have the same view."""

from typing import Any

from snackzoo.envs.engine.game import View
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.sosig import pieces
from snackzoo.envs.sosig.sosigs import Count, spell_path
from snackzoo.envs.sosig.state import NO_ORDER, SCORE_LINES, Phase

_SHAPES_AND_FLAVOURS = [(face.shape.name.lower(), face.flavour.name.lower()) for face in pieces.FACES]
_LETTERS = [pieces.side_letters(bits) for bits in range(16)]
_OPEN, _SPINNER = pieces.OPEN.tolist(), pieces.SPINNER.tolist()


def describe_card(face: int, rotation: int = 0, chomped: int = 0) -> dict[str, Any]:
    shape, flavour = _SHAPES_AND_FLAVOURS[face]
    open_sides, spinner = _OPEN[face][rotation] & ~chomped, _SPINNER[face][rotation]
    return {"shape": shape, "flavour": flavour, "open": _LETTERS[open_sides], "spinner": _LETTERS[spinner]}


def describe_order(state: Record, kind: int) -> dict[str, Any] | None:
    if kind == NO_ORDER:
        return None
    path, _, length, points, mystery = state["order_kinds"][kind].item()
    return {
        "length": length,
        "shape": spell_path(path) or None,
        "points": points,
        "mystery_meat": bool(mystery),
    }


def _face_down(stack: Record) -> list[int]:
    return list(stack["cards"][: stack["size"]].tolist())


def _sosig(state: Record, number: int) -> dict[str, Any]:
    tally, _, _, _, order = state["sosigs"][number].item()
    counts = tally.to_bytes(len(Count), "little")
    return {
        "number": number,
        "length": counts[Count.LENGTH],
        "heads": counts[Count.HEADS],
        "spoilt": counts[Count.SPOILT] > 0,
        "order": describe_order(state, order),
    }


def _play_areas(state: Record) -> View:
    areas: list[list[dict[str, Any]]] = [[] for _ in range(state["num_players"])]
    sosigs: list[list[dict[str, Any]]] = [[] for _ in areas]
    for number, placed in enumerate(state["cards"][: state["num_cards"]].tolist()):
        x, y, owner, face, rotation, chomped, burnt, sosig = placed
        marks = {"burnt": bool(burnt), "chomped": _LETTERS[chomped], "number": number, "sosig": sosig}
        areas[owner].append({"x": x, "y": y, **describe_card(face, rotation, chomped), **marks})
        if sosig == number:
            sosigs[owner].append(_sosig(state, number))
    return {"areas": areas, "sosigs": sosigs}


def view(state: Record, seat: int | None) -> View:
    areas, phase = state["areas"][: state["num_players"]], Phase(state["phase"])
    lines = [dict(zip(SCORE_LINES, points, strict=True)) for points in areas["points"].tolist()]
    award, minimum, prize, penalty = state["award"].item()
    unseen: dict[str, list[Any]] = {
        "heads": [describe_card(face) for face in _face_down(state["heads"])],
        "bodies": [describe_card(face) for face in _face_down(state["bodies"])],
        "orders": [describe_order(state, kind) for kind in _face_down(state["order_stack"])],
        "mystery_meat": [
            pieces.SABOTAGE_NAMES.get(card, f"bonus_{card}") for card in _face_down(state["mystery_meat"])
        ],
    }
    return {
        "phase": phase.name.lower(),
        "turn": None if phase == Phase.OVER else int(state["seat"]),
        "round": int(state["round"]),
        "market": [describe_card(face) for face in state["market"]],
        "held": None if state["held"] == pieces.NO_CARD else describe_card(state["held"]),
        "orders": [describe_order(state, kind) for kind in state["orders"]],
        "award": pieces.names(pieces.Award)[award],
        "award_terms": {"minimum": minimum, "prize": prize, "penalty": penalty},
        "award_progress": areas["award"].tolist(),
        "meaty_cards": areas["meaty"].tolist(),
        "sabotage": pieces.SABOTAGE_NAMES.get(int(state["sabotage"])),
        "victim": int(state["victim"]) if phase == Phase.TARGET else None,
        "draws_owed": int(state["draws_owed"]),
        "extra_turn": bool(state["extra_turn"]),
        **_play_areas(state),
        "extra_points": [line["orders"] + line["bonus"] for line in lines],
        "score_lines": lines,
        "stacks": {name: len(cards) for name, cards in unseen.items()},
        "unseen": unseen,
    }
