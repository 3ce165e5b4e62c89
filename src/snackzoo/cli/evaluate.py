"""`snackzoo eval`."""

from functools import partial
from typing import Any

from snackzoo.cli import arena_options as shared
from snackzoo.cli.common import GameArgument, OverwriteOption, RuleOptions, SeedOption


def command(
    game: GameArgument,
    agents: shared.AgentsArgument,
    games: shared.GamesOption = 1000,
    seed: SeedOption = 0,
    option: RuleOptions = None,
    out: shared.OutOption = None,
    resume: shared.ResumeOption = False,
    workers: shared.WorkersOption = 1,
    ray: shared.RayOption = None,
    as_json: shared.JsonOption = False,
    csv: shared.CsvOption = None,
    plot: shared.PlotOption = None,
    records: shared.RecordsOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Play agents against each other at one table: name one for each seat."""
    from snackzoo.agents.arena import evaluate

    rules = shared.rule_options(game, option)
    where: dict[str, Any] = {"out": out, "resume": resume, "workers": workers, "ray": ray, "records": records}
    play = partial(evaluate, game, agents, games, seed, progress=True, **where, **rules)
    shared.play_and_report(play, as_json, csv, plot, overwrite)
