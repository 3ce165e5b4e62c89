"""`snackzoo sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from snackzoo.cli import training_options as shared
from snackzoo.cli.arena_options import RayOption, WorkersOption
from snackzoo.cli.common import GameArgument, PlayersOption, RuleOptions, parse_options


def command(
    game: GameArgument,
    out: shared.OutOption,
    seed: Annotated[list[int] | None, typer.Option(help="A seed to train with. Repeatable.")] = None,
    config: Annotated[list[Path] | None, typer.Option(help="A file of settings to try. Repeatable.")] = None,
    players: PlayersOption = 4,
    steps: shared.StepsOption = None,
    minutes: shared.MinutesOption = None,
    change: shared.SetOption = None,
    option: RuleOptions = None,
    resume: shared.ResumeOption = False,
    device: shared.DeviceOption = "auto",
    workers: WorkersOption = 1,
    ray: RayOption = None,
) -> None:
    """Train every config with every seed, and list how each run ended."""
    from snackzoo.training import sweep

    with shared.resumable(out):
        runs = sweep(
            game,
            out,
            seed or [0],
            config or [],
            num_players=players,
            steps=steps,
            minutes=minutes,
            settings=parse_options(change),
            options=parse_options(option),
            resume=resume,
            device=device,
            workers=workers,
            ray=ray,
            progress=True,
        )
    width = max(map(len, runs))
    print(f"{'run':<{width}}  {'steps':>13}  wins in the last evaluation (95% interval)")
    for name, run in runs.items():
        last = run.evaluations[-1]
        wins = f"{last.win_rate:.1%} ({last.low:.1%} to {last.high:.1%}) on {run.evaluation_deals:,} deals"
        print(f"{name:<{width}}  {run.steps:>13,}  {wins}")
