"""Each game's heuristic: `HEURISTIC` in the module here that has the game's name."""

import importlib
import importlib.util
from typing import TYPE_CHECKING

from snackzoo.envs.support.checks import shown
from snackzoo.envs.support.errors import InputError

if TYPE_CHECKING:
    from snackzoo.agents.compiled import Heuristic

_HEURISTICS: dict[str, "Heuristic"] = {}


def find_heuristic(game: str) -> "Heuristic | None":
    if game not in _HEURISTICS and game.isidentifier() and importlib.util.find_spec(f"{__name__}.{game}"):
        _HEURISTICS[game] = importlib.import_module(f"{__name__}.{game}").HEURISTIC
    return _HEURISTICS.get(game)


def register_heuristic(game: str, heuristic: "Heuristic") -> None:
    """Give a game of your own a heuristic, for this process. Search then uses it in playouts too."""
    from snackzoo.agents.compiled import Heuristic

    if not isinstance(game, str) or not isinstance(heuristic, Heuristic):
        raise InputError(f"expected a game's name and a Heuristic, not {shown(game)} and {shown(heuristic)}")
    if find_heuristic(game) not in (None, heuristic):
        raise InputError(f"{game} already has a heuristic")
    _HEURISTICS[game] = heuristic
