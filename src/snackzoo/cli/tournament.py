"""`snackzoo tournament`."""

from functools import partial

import typer

from snackzoo.cli import arena_options as shared
from snackzoo.cli.common import GameArgument, OverwriteOption, PlayersOption, RuleOptions, SeedOption


def command(
    game: GameArgument,
    agents: shared.AgentsArgument,
    players: PlayersOption = None,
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
    """Rate any number of agents, at tables that mix them."""
    from snackzoo.agents.arena import tournament

    play = partial(
        tournament,
        game,
        agents,
        games,
        seed,
        num_players=players,
        out=out,
        resume=resume,
        workers=workers,
        ray=ray,
        progress=True,
        records=records,
        **shared.rule_options(game, option),
    )
    shared.play_and_report(play, as_json, csv, plot, overwrite)
    if out:
        typer.echo(f"Results are in {out}", err=True)
