"""`snackzoo train`."""

import typer

from snackzoo.cli import training_options as shared
from snackzoo.cli.common import GameArgument, PlayersOption, RuleOptions


def command(
    context: typer.Context,
    game: GameArgument,
    out: shared.OutOption,
    num_players: PlayersOption = None,
    steps: shared.StepsOption = None,
    minutes: shared.MinutesOption = None,
    seed: shared.RunSeedOption = None,
    config: shared.ConfigOption = None,
    settings: shared.SetOption = None,
    options: RuleOptions = None,
    start_from: shared.StartOption = None,
    network: shared.NetworkOption = None,
    history: shared.HistoryOption = None,
    resume: shared.ResumeOption = False,
    device: shared.DeviceOption = "auto",
    threads: shared.ThreadsOption = 1,
) -> None:
    """Train an agent by self-play. The folder that it makes is an agent."""
    from snackzoo.agents.registry import as_spec
    from snackzoo.training import train

    with shared.resumable(out):
        run = train(**shared.keywords(context))
    print(f"Trained for {run.steps:,} steps in {run.seconds / 60:.1f} minutes. The agent is {as_spec(out)}")
