"""Each game's heuristic: `HEURISTIC` in the module here that has the game's name."""

import functools
import importlib
import importlib.util
from typing import TYPE_CHECKING

from snackzoo.envs.support.checks import shown
from snackzoo.envs.support.errors import InputError

if TYPE_CHECKING:
    from snackzoo.agents.compiled import Heuristic

REGISTERED: dict[str, "Heuristic"] = {}
"""Users' heuristics, by game."""


def find_heuristic(game: str) -> "Heuristic | None":
    return REGISTERED.get(game) or _built_in(game)


@functools.cache
def _built_in(game: str) -> "Heuristic | None":
    exists = game.isidentifier() and importlib.util.find_spec(f"{__name__}.{game}")
    return importlib.import_module(f"{__name__}.{game}").HEURISTIC if exists else None


def register_heuristic(game: str, heuristic: "Heuristic") -> None:
    """Give a game of your own a heuristic. Search then uses it in playouts too."""
    from snackzoo.agents.compiled import Heuristic

    if not isinstance(game, str) or not isinstance(heuristic, Heuristic):
        raise InputError(f"expected a game's name and a Heuristic, not {shown(game)} and {shown(heuristic)}")
    if find_heuristic(game) not in (None, heuristic):
        raise InputError(f"{game} already has a heuristic")
    REGISTERED[game] = heuristic
