"""The games by name."""

import importlib
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from snackzoo.envs.support.checks import one_of
from snackzoo.envs.support.errors import InputError

if TYPE_CHECKING:
    from snackzoo.envs.engine.game import Game
    from snackzoo.envs.engine.setup import Setup

# A module's name until the game is first used, so that listing the games does not load Numba.
_GAMES: dict[str, "str | Game"] = {
    "sushi_go": "snackzoo.envs.sushi_go.game",
    "sushi_go_party": "snackzoo.envs.sushi_go_party.game",
    "fruit_spy": "snackzoo.envs.fruit_spy.game",
    "sosig": "snackzoo.envs.sosig.game",
}
LISTENERS: set[Callable[[str, int], None]] = set()
"""Each is told the name and version of a game that is added."""


def games() -> list[str]:
    return list(_GAMES)


def register_game(game: "Game", replace: bool = False) -> None:
    """Add a game of your own, for this process."""
    if not replace and game.name in _GAMES and type(get_game(game.name)) is not type(game):
        raise InputError(f"another game is already called {game.name!r}")
    game.action_indices()  # refuses blocks that do not fit the actions
    _GAMES[game.name] = game
    for listener in LISTENERS:
        listener(game.name, game.version)


def get_game(name: object) -> "Game":
    game = _GAMES[one_of(name, _GAMES, "game")]
    loaded: Game = importlib.import_module(game).GAME if isinstance(game, str) else game
    return loaded


def make_setup(game: object, num_players: object, options: Mapping[str, Any]) -> "Setup":
    from snackzoo.envs.engine.setup import Setup

    return Setup.of(get_game(game), num_players, options)
