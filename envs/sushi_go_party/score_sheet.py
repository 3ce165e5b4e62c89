"""Scoring for tables written as card names, by the game's own code."""

from collections.abc import Sequence

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, entry
from snackzoo.envs.sushi.names import read_card_lists
from snackzoo.envs.sushi_go_party.actions import COPYABLE, NEVER_ON_SHOW
from snackzoo.envs.sushi_go_party.cards import (
    FORM_NAMES,
    KIND,
    MAX_PLAYERS,
    ON_WASABI,
    UNDER_NIGIRI,
    Card,
    Kind,
)
from snackzoo.envs.sushi_go_party.scoring import score_dessert, score_kind
from snackzoo.envs.sushi_go_party.state import STATE
from snackzoo.envs.sushi_go_party.tableau import URAMAKI_PRIZES, count_form, form_on_arrival
from snackzoo.support.checks import is_whole, shown
from snackzoo.support.errors import InputError

DESSERTS = (Kind.PUDDING, Kind.GREEN_TEA_ICE_CREAM, Kind.FRUIT)
# A printed nigiri must go on a free wasabi. A copy says in its name whether it does.
_WORDS = (*FORM_NAMES[:ON_WASABI], *(f"copy_{FORM_NAMES[form]}" for form in COPYABLE))
_FORMS = np.array([*range(ON_WASABI), *COPYABLE])


def score_round(tableaus: Sequence[Sequence[str]], uramaki_prize: int = 8) -> list[int]:
    """Each player's points for a round, from one list of card names a player in the order played.

    A list is the table as it lies at the end: a copy as in "copy_tofu", a flipped card as "flipped".
    `uramaki_prize` is the next one open. A kind that nobody holds is off the menu.
    """
    tables = _read(tableaus)
    for card in NEVER_ON_SHOW:
        if any(card in _FORMS[table] for table in tables):
            raise InputError(
                f"no {FORM_NAMES[card]} lies on a table at the end of a round: leave out menus and takeout "
                "boxes, and give a special order its model's name, as in copy_tofu"
            )
    kinds = {KIND[_FORMS[word]] for table in tables for word in table} - set(DESSERTS)
    return _points(tables, kinds, places_gone(uramaki_prize))


def score_desserts(tableaus: Sequence[Sequence[str]]) -> list[int]:
    """Each player's points for desserts at the end of the game. Other cards in the lists are ignored."""
    tables = _read(tableaus)
    points = np.zeros(len(tables), np.int64)
    for kind in DESSERTS:
        held = [[word for word in table if KIND[_FORMS[word]] == kind] for table in tables]
        if any(held):
            points += _points(held, {kind}, 0)
    return list(points.tolist())


def places_gone(uramaki_prize: object) -> int:
    prizes = URAMAKI_PRIZES.tolist()
    if not is_whole(uramaki_prize) or uramaki_prize not in prizes:
        raise InputError(f"uramaki_prize must be 8, 5, 2, or 0 if none is left; not {shown(uramaki_prize)}")
    return int(prizes.index(uramaki_prize))


def _read(tableaus: Sequence[Sequence[str]]) -> list[list[int]]:
    return read_card_lists(tableaus, _WORDS, "tableaus", 1, MAX_PLAYERS)


def _points(tables: list[list[int]], kinds: set[int], uramaki_places: int) -> list[int]:
    state: Record = np.zeros(1, STATE)[0]
    state["num_players"], state["uramaki_places"] = len(tables), uramaki_places
    for seat, table in enumerate(tables):
        if not _count_cards(state, seat, np.array(table, np.int64)):
            raise InputError(f"tableaus[{seat}]: a copy on wasabi needs a free wasabi before it")
    points = np.zeros(len(tables), np.int16)
    _score(state, np.array(sorted(kinds), np.int64), points)
    return list(points.tolist())


@entry
def _count_cards(state: Record, seat: int, words: Array) -> bool:
    player = state.players[seat]
    for word in words:
        form = form_on_arrival(player, word) if word < ON_WASABI else _FORMS[word]
        count_form(state, seat, form, 1)
        if form >= ON_WASABI:
            if not player.forms[Card.WASABI.value]:
                return False
            count_form(state, seat, Card.WASABI.value, -1)
            count_form(state, seat, form - ON_WASABI + UNDER_NIGIRI, 1)
    return True


@entry
def _score(state: Record, kinds: Array, points: Array) -> None:
    for kind in kinds:
        if Kind.PUDDING <= kind <= Kind.FRUIT:
            score_dessert(state, kind, points)
        else:
            score_kind(state, kind, points)
