"""The `deck` option, and the writing of a deck into a blank state."""

import functools
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from snackzoo.configs import FOLDER
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.sosig.pieces import FACES, SABOTAGE_NAMES, Award, Face, Flavour, Shape, side_bits
from snackzoo.envs.sosig.sosigs import BACKWARDS, LEFT_FIRST, parse_path
from snackzoo.support.checks import normalise, shown
from snackzoo.support.documents import read_yaml
from snackzoo.support.errors import InputError

Deck: TypeAlias = dict[str, Any]

HOUSE = "house"
HOUSE_FILE = FOLDER / "sosig_deck.yaml"


@functools.cache
def _house_deck() -> Deck:
    # The tests check this file, which spares every first game the loading of Pydantic.
    return dict(read_yaml(HOUSE_FILE))


def check_deck(deck: object) -> Deck | str:
    """A deck's name, file or data, as "house" or as plain data."""
    if isinstance(deck, str) and normalise(deck) == HOUSE:
        return HOUSE
    from snackzoo.envs.sosig.deck_file import DeckFile
    from snackzoo.support.models import load_yaml, validate

    if isinstance(deck, str | os.PathLike):
        checked = load_yaml(DeckFile, deck)
    elif isinstance(deck, Mapping):
        checked = validate(DeckFile, dict(deck), "deck")
    else:
        raise InputError(f'deck must be "house", the path of a YAML file or a mapping, not {shown(deck)}')
    plain = {"version": checked.version, **checked.model_dump(exclude_defaults=True)}
    return HOUSE if plain == _house_deck() else plain


def _copies(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [entry for entry in entries for _ in range(entry.get("count", 1))]


def _face(entry: dict[str, Any]) -> Face:
    shape, flavour = Shape[entry.get("shape", "head").upper()], Flavour[entry["flavour"].upper()]
    return Face(shape, flavour, side_bits(entry.get("spinner", "")))


def order_kind(entry: dict[str, Any]) -> tuple[Any, ...]:
    shape = entry.get("shape", "")
    path, length = parse_path(shape), entry.get("length", len(shape) + 2)
    from_heads = int(LEFT_FIRST[path]), int(LEFT_FIRST[BACKWARDS[path]])
    return path, from_heads, length, entry["points"], entry.get("mystery_meat", False)


def _fill(stack: Record, cards: list[int]) -> None:
    stack["size"] = len(cards)
    stack["cards"][: len(cards)] = sorted(cards)


def deck_data(checked: Deck | str) -> Deck:
    return _house_deck() if isinstance(checked, str) else checked


def write_deck(state: Record, checked: Deck | str) -> None:
    deck = deck_data(checked)
    for stack in ("heads", "bodies"):
        faces = [_face(entry) for entry in _copies(deck[stack])]
        _fill(state[stack], [FACES.index(face) for face in faces])
        for face in faces:
            state["unseen"][face.shape, face.flavour] += 1

    orders = [order_kind(entry) for entry in _copies(deck["orders"])]
    kinds = sorted(set(orders))
    state["order_kinds"][1 : 1 + len(kinds)] = kinds
    _fill(state["order_stack"], [1 + kinds.index(order) for order in orders])

    codes = {name: code for code, name in SABOTAGE_NAMES.items()}
    meats = _copies(deck["mystery_meat"])
    _fill(state["mystery_meat"], [entry.get("points") or codes[entry["card"]] for entry in meats])

    state["num_awards"] = len(deck["awards"])
    for index, award in enumerate(deck["awards"]):
        kind = Award[award["name"].upper()]
        state["awards"][index] = kind, award["minimum"], award["prize"], award["penalty"]
