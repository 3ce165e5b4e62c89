"""The games by name and version: those that ship, those of installed packages, and a script's own."""

import functools
import re
from collections.abc import Callable, Iterator, Mapping
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING, Any

from snackzoo.support.checks import normalise, one_of, shown
from snackzoo.support.errors import InputError

if TYPE_CHECKING:
    from snackzoo.envs.engine.game import Game
    from snackzoo.envs.engine.setup import Setup

GROUP = "snackzoo.games"
BUILT_IN = ("sushi_go", "sushi_go_party", "fruit_spy", "sosig")
LISTENERS: set[Callable[[str, int], None]] = set()
"""Each is told the name and version of a game that is added."""

_REQUIRED = ("name", "min_players", "max_players", "state_dtype", "actions", "layout", "rules")
_GAMES: dict[str, "Game"] = {}  # those of `register_game`, by id


def _split(game_id: str) -> tuple[str, int | None]:
    parts = re.fullmatch(r"(.+)_v(\d{1,9})", normalise(game_id))
    return (parts[1], int(parts[2])) if parts else (normalise(game_id), None)


@functools.cache
def _entries() -> list[tuple[str, int | None, EntryPoint]]:
    """None is loaded until its game is used, so that listing the games runs no plug-in, and no Numba."""
    own = [EntryPoint(f"{name}_v0", f"snackzoo.envs.{name}.game:GAME", GROUP) for name in BUILT_IN]
    return [(*_split(entry.name), entry) for entry in (*own, *entry_points(group=GROUP))]


def games() -> list[str]:
    return list(dict.fromkeys([*(name for name, *_ in _entries()), *(game.name for game in _GAMES.values())]))


def announced() -> Iterator[tuple[str, int]]:
    """The names and versions of the entry points. One without a version counts as 0 until it is loaded."""
    return ((name, version or 0) for name, version, _ in _entries())


def _admit(game: "Game") -> None:
    from snackzoo.envs.engine.game import Game

    if not isinstance(game, Game):
        raise InputError(f"expected an instance of a Game class, not {shown(game)}")
    if missing := [name for name in _REQUIRED if not hasattr(game, name)]:
        raise InputError(f"{type(game).__name__} needs {', '.join(missing)}")
    if not re.fullmatch(r"[\w.-]+", str(game.name)):
        raise InputError(f"a game's name is one word, such as big_two, not {shown(game.name)}")
    game.action_indices()  # refuses blocks that do not fit the actions
    for listener in LISTENERS:
        listener(game.name, game.version)


@functools.cache
def _installed(wanted: str) -> dict[int, "Game"]:
    found: dict[int, tuple[Game, str]] = {}
    for name, version, entry in _entries():
        if name != wanted:
            continue
        source = f"the entry point {entry.name} = {entry.value}"
        try:
            _admit(game := entry.load())
        except Exception as error:
            raise InputError(f"cannot load {source}: {type(error).__name__}: {error}") from error
        if normalise(game.name) != name or version not in (None, game.version):
            raise InputError(f"{source} must have the name of its game: {game.name} or {game.id}")
        other, first = found.setdefault(game.version, (game, source))
        if other is not game:
            raise InputError(f"both {first} and {source} are {game.id}: uninstall one")
    return {version: game for version, (game, _) in found.items()}


def versions_of(name: str) -> dict[int, "Game"]:
    return _installed(name) | {game.version: game for game in _GAMES.values() if game.name == name}


def register_game(game: "Game", replace: bool = False) -> None:
    """Add a game of your own, for this process and its workers."""
    _admit(game)
    # By its name, since a notebook's cell makes a new class each time that it runs.
    if not replace and repr(type(versions_of(game.name).get(game.version, game))) != repr(type(game)):
        raise InputError(f"another game is already called {game.name!r}: give a new version, or replace=True")
    _GAMES[game.id] = game


def get_game(name: object) -> "Game":
    """By an id such as "sushi_go_v0". A bare name means the newest version."""
    names, version = games(), None
    if not (isinstance(name, str) and name in names):
        if isinstance(name, str) and _split(name)[0] in map(normalise, names):
            name, version = _split(name)
        name = one_of(name, names, "game")
    known = versions_of(name)
    if version is not None and version not in known:
        ids = ", ".join(known[number].id for number in sorted(known))
        raise InputError(f"{name} has no version {version} here. Allowed: {ids}")
    return known[max(known) if version is None else version]


def pinned(asked: str, name: object, version: object) -> str:
    """The game to go on with, for a file that stores this name and version: a bare name keeps to that."""
    same = isinstance(asked, str) and normalise(asked) == normalise(str(name))
    return f"{name}_v{version}" if same and type(version) is int else asked


def make_setup(game: object, num_players: object, options: Mapping[str, Any]) -> "Setup":
    from snackzoo.envs.engine.setup import Setup

    return Setup.of(get_game(game), num_players, options)
