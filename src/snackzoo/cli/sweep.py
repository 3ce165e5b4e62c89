"""`snackzoo sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from snackzoo.cli import training_options as shared
from snackzoo.cli.arena_options import RayOption, WorkersOption
from snackzoo.cli.common import GameArgument, PlayersOption, RuleOptions


def command(
    context: typer.Context,
    game: GameArgument,
    out: shared.OutOption,
    seeds: Annotated[
        list[int] | None, typer.Option("--seed", help="A seed to train with. Repeatable.")
    ] = None,
    configs: Annotated[
        list[Path] | None, typer.Option("--config", help="A file of settings to try. Repeatable.")
    ] = None,
    num_players: PlayersOption = None,
    steps: shared.StepsOption = None,
    minutes: shared.MinutesOption = None,
    settings: shared.SetOption = None,
    options: RuleOptions = None,
    network: shared.NetworkOption = None,
    history: shared.HistoryOption = None,
    resume: shared.ResumeOption = False,
    device: shared.DeviceOption = "auto",
    workers: WorkersOption = 1,
    ray: RayOption = None,
) -> None:
    """Train every config with every seed, and report how the configs compare."""
    from snackzoo.training import report, sweep

    with shared.resumable(out):
        runs = sweep(**shared.keywords(context, seeds=seeds or [0], configs=configs or []))
    width = max(map(len, runs))
    print(f"{'run':<{width}}  {'steps':>13}  wins in the last evaluation (95% interval)")
    for name, run in runs.items():
        last = run.evaluations[-1]
        wins = f"{last.win_rate:.1%} ({last.low:.1%} to {last.high:.1%}) on {run.evaluation_deals:,} deals"
        print(f"{name:<{width}}  {run.steps:>13,}  {wins}")
    games = max(run.settings.evaluation_games for run in runs.values())
    compared = report([out / name for name in runs], games=games, workers=workers, ray=ray, progress=True)
    compared.save(out / "report", overwrite=True)
    print(f"\n{compared}\n\nThe tables and the learning curves are in {out / 'report'}")
