"""`snackzoo dataset`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from snackzoo.cli import arena_options as shared
from snackzoo.cli.common import GameArgument, RuleOptions, SeedOption, count_option


def command(
    game: GameArgument,
    agents: shared.AgentsArgument,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the dataset.")],
    games: Annotated[int, count_option("--games", "Each has a deal of its own.")] = 1000,
    seed: SeedOption = 0,
    players: Annotated[
        int | None, typer.Option(help="The number of players.", show_default="one for each agent")
    ] = None,
    reward: Annotated[str, typer.Option(help="win, rank or score.")] = "win",
    option: RuleOptions = None,
    workers: shared.WorkersOption = 1,
    ray: shared.RayOption = None,
) -> None:
    """Write what agents play as a Minari dataset: name one for each seat, or one for all."""
    from snackzoo.agents.datasets import dataset

    rules = {"num_players": players, "reward": reward, **shared.rule_options(game, option)}
    where: dict[str, Any] = {"out": out, "workers": workers, "ray": ray}
    written = dataset(game, agents, games, seed, progress=True, **where, **rules)
    print(f"{written.total_episodes:,} episodes and {written.total_steps:,} steps are in {out}")
