"""What a heuristic is. The modules here hold those of the built-in games."""

import functools
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass

from snackzoo.envs.engine.game import Game
from snackzoo.envs.engine.kernel import Array, Record
from snackzoo.envs.registry import get_game
from snackzoo.support.checks import shown
from snackzoo.support.errors import InputError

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
    weigh: Callable[[Record, int, Array, Array], None] | None = None
    """`(state, seat, mask, weights)` writes how likely `choose` is to play each action, on any scale."""


REGISTERED: dict[str, Heuristic] = {}
"""Those of `register_heuristic`, by a game's id or bare name."""


def find_heuristic(game: Game) -> Heuristic | None:
    found = REGISTERED.get(game.id) or game.heuristic or REGISTERED.get(game.name)
    found = _imported(found) if isinstance(found, str) else found
    if not isinstance(found, Heuristic | None):
        raise InputError(f"the heuristic of {game.name} must be a Heuristic, not {shown(found)}")
    return found


def outside_heuristic(game: Game) -> Heuristic | None:
    """The game's heuristic, unless it is one of this package's."""
    ships = isinstance(game.heuristic, str) and game.heuristic.startswith(f"{__name__}.")
    return REGISTERED.get(game.id) if ships else find_heuristic(game)


@functools.cache
def _imported(name: str) -> object:
    try:
        return pkgutil.resolve_name(name)
    except Exception as error:
        raise InputError(f"cannot load the heuristic {name}: {type(error).__name__}: {error}") from error


def register_heuristic(game: str, heuristic: Heuristic) -> None:
    """Give a game of your own a heuristic. Search then uses it in playouts too."""
    if not isinstance(game, str) or not isinstance(heuristic, Heuristic):
        raise InputError(f"expected a game's name and a Heuristic, not {shown(game)} and {shown(heuristic)}")
    try:
        present = find_heuristic(get_game(game))
    except InputError:  # the game may come later
        present = REGISTERED.get(game)
    if present not in (None, heuristic):
        raise InputError(f"{game} already has a heuristic")
    REGISTERED[game] = heuristic
