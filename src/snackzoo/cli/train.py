"""`snackzoo train`."""

from snackzoo.cli import training_options as shared
from snackzoo.cli.common import GameArgument, RuleOptions, parse_options


def command(
    game: GameArgument,
    out: shared.OutOption,
    players: shared.RunPlayersOption = None,
    steps: shared.StepsOption = None,
    minutes: shared.MinutesOption = None,
    seed: shared.RunSeedOption = None,
    config: shared.ConfigOption = None,
    change: shared.SetOption = None,
    option: RuleOptions = None,
    start_from: shared.StartOption = None,
    resume: shared.ResumeOption = False,
    device: shared.DeviceOption = "auto",
    threads: shared.ThreadsOption = 1,
) -> None:
    """Train an agent by self-play. The folder that it makes is an agent."""
    from snackzoo.agents.registry import as_spec
    from snackzoo.training import train

    with shared.resumable(out):
        run = train(
            game,
            out,
            num_players=players,
            steps=steps,
            minutes=minutes,
            seed=seed,
            config=config,
            settings=parse_options(change),
            options=parse_options(option),
            start_from=start_from,
            resume=resume,
            device=device,
            threads=threads,
            progress=True,
        )
    print(f"Trained for {run.steps:,} steps in {run.seconds / 60:.1f} minutes. The agent is {as_spec(out)}")
