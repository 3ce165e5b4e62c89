"""`snackzoo rebuild`."""

from typing import Annotated

import typer

from snackzoo.cli import training_options as shared
from snackzoo.cli.common import GameArgument, PlayersOption


def command(
    context: typer.Context,
    game: GameArgument,
    out: shared.OutOption,
    num_players: PlayersOption = None,
    share: Annotated[float, typer.Option(help="Train for this share of the steps, such as 0.1.")] = 1,
    resume: shared.ResumeOption = False,
    device: shared.DeviceOption = "auto",
    threads: shared.ThreadsOption = 1,
) -> None:
    """Train a shipped network again from nothing, with the settings that made it."""
    from snackzoo.agents.registry import as_spec
    from snackzoo.training import rebuild

    with shared.resumable(out):
        folder = rebuild(**context.params, progress=True)
    print(f"The agent is {as_spec(folder)}")
