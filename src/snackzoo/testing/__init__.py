"""The checks that the built-in games pass, for a game of your own."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from snackzoo.envs.engine.game import Game
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import get_game, make_setup, register_game
from snackzoo.support.checks import flag, whole_number
from snackzoo.support.errors import InputError
from snackzoo.support.progress import progress_bar
from snackzoo.testing import interfaces, rules, secrets, twins
from snackzoo.testing.sample import GameError, Sample

__all__ = ["CHECKS", "GameError", "check_game"]

CHECKS: dict[str, Callable[[Sample], None]] = {
    "invariants": rules.check_invariants,
    "views": rules.check_views,
    "seeds": rules.check_seeds,
    "leaks": secrets.check_leaks,
    "redraw": secrets.check_redraw,
    "simultaneous moves": secrets.check_simultaneous_moves,
    "chance": rules.check_chance,
    "secrets and history": twins.check_twins,
    "heuristic": secrets.check_heuristic,
    "search": interfaces.check_search,
    "preset": interfaces.check_preset,
    "batch": interfaces.check_batch,
    "API": interfaces.check_libraries,
}


def check_game(
    game: str | Game,
    num_players: int | None = None,
    *,
    games: int = 10,
    invariants: Callable[[Table], Any] | None = None,
    progress: bool = False,
    **options: Any,
) -> None:
    """Play random games at each player count, or at one, and raise `GameError` at the first fault.

    `invariants(table)` is your own check of every position. It raises, or returns False, at a fault.
    """
    if not isinstance(game, str):
        register_game(game)
    found = game if isinstance(game, Game) else get_game(game)
    games = whole_number(games, "games", 2, 10_000)
    setups = []
    for players in range(found.min_players, found.max_players + 1) if num_players is None else ():
        with suppress(InputError):  # the options may rule this count out
            setups.append(make_setup(found.id, players, options))
    samples = [
        Sample(each, games, invariants) for each in setups or [make_setup(found.id, num_players, options)]
    ]
    jobs = [(sample, name) for sample in samples for name in CHECKS]
    with progress_bar(f"Checking {found.id}", len(jobs), flag(progress, "progress")) as update:
        for done, (sample, name) in enumerate(jobs):
            update(done, f"{sample.setup.num_players} players: {name}")
            try:
                CHECKS[name](sample)
            except Exception as error:
                fault = error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
                where = f"{found.id} with {sample.setup.num_players} players"
                raise GameError(f"{where} fails the check of {name}: {fault}") from error
        update(len(jobs))
