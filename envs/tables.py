"""Tables, positions and batches of a game that is given by name."""

from collections.abc import Mapping
from typing import Any

from snackzoo.envs.engine.batch import Batch
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import make_setup


def new_table(game: str, num_players: int | None = None, seed: int | None = None, **options: Any) -> Table:
    """Deal a game. The keywords are the game's rule options."""
    return Table.deal(make_setup(game, num_players, options), seed)


def rules_text(game: str, num_players: int | None = None, **options: Any) -> str:
    """The rules in words, as they are for these players and options."""
    return make_setup(game, num_players, options).rules_text()


def position(
    game: str,
    num_players: int | None = None,
    seed: int | None = 0,
    options: Mapping[str, Any] | None = None,
    **cards: Any,
) -> Table:
    """Set up a position from card names, with the keywords on the game's page. The seed deals the rest."""
    dealt = Table.deal(make_setup(game, num_players, options or {}), seed)
    dealt.setup.game.set_up(dealt.state, cards)
    return Table(dealt.setup, dealt.memory)


def make_batch(
    game: str,
    num_tables: int = 1024,
    num_players: int | None = None,
    seed: int | None = None,
    threads: int = 1,
    reward: str = "win",
    auto_reset: bool = True,
    **options: Any,
) -> Batch:
    """Many tables of one game, stepped together. Call `reset()` first."""
    return Batch(make_setup(game, num_players, options), num_tables, seed, threads, reward, auto_reset)
