"""Each game's heuristic: `HEURISTIC` in the module here that has the game's name."""

import functools
import importlib
import importlib.util
from collections.abc import Callable
from dataclasses import dataclass

from snackzoo.envs.engine.kernel import Array, Record
from snackzoo.envs.support.checks import shown
from snackzoo.envs.support.errors import InputError

Chooser = Callable[[Record, int, Array, Record], int]


@dataclass(frozen=True)
class Heuristic:
    """A game's rules of thumb, as kernels."""

    choose: Chooser
    """`(state, seat, mask, dice) -> action`, from what the seat knows alone. It changes only the dice."""
    quick: Chooser | None = None
    """The same, but cheap enough for search to play whole games with. By default search uses `choose`."""
    estimate: Callable[[Record, Array], None] | None = None
    """`(state, points)` writes each seat's expected final score. By default search uses the scores so far."""


REGISTERED: dict[str, Heuristic] = {}
"""Users' heuristics, by game."""


def find_heuristic(game: str) -> Heuristic | None:
    return REGISTERED.get(game) or _built_in(game)


@functools.cache
def _built_in(game: str) -> Heuristic | None:
    exists = game.isidentifier() and importlib.util.find_spec(f"{__name__}.{game}")
    return importlib.import_module(f"{__name__}.{game}").HEURISTIC if exists else None


def register_heuristic(game: str, heuristic: Heuristic) -> None:
    """Give a game of your own a heuristic. Search then uses it in playouts too."""
    if not isinstance(game, str) or not isinstance(heuristic, Heuristic):
        raise InputError(f"expected a game's name and a Heuristic, not {shown(game)} and {shown(heuristic)}")
    if find_heuristic(game) not in (None, heuristic):
        raise InputError(f"{game} already has a heuristic")
    REGISTERED[game] = heuristic
