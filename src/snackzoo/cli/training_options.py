"""The arguments that `train`, `exploit` and `sweep` share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from snackzoo.cli.common import count_option, parse_options

OutOption = Annotated[Path, typer.Option("--out", help="The folder to make. It is never overwritten.")]
StepsOption = Annotated[int | None, count_option("--steps", "Learner decisions to train for, in all.")]
MinutesOption = Annotated[float | None, typer.Option("--minutes", help="Minutes to train for, in all.")]
RunSeedOption = Annotated[
    int | None, typer.Option("--seed", help="Seeds the weights and the deals.", show_default="0")
]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", help="A YAML file of settings, over the preset.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="One setting, such as epochs=2. Repeatable."),
]
StartOption = Annotated[
    str | None,
    typer.Option("--start-from", help="Begin with the weights of a run, a policy file or 'pretrained'."),
]
NetworkOption = Annotated[
    str | None,
    typer.Option(
        "--network", metavar="MODULE:NAME", help="Your own torch module, in place of the built-in one."
    ),
]
HistoryOption = Annotated[
    int | None,
    typer.Option("--history", metavar="K", help="Observe the last K events too.", show_default="0"),
]
ResumeOption = Annotated[bool, typer.Option("--resume", help="Carry on from the last checkpoint in --out.")]
DeviceOption = Annotated[
    str, typer.Option("--device", help="auto (a CUDA GPU if there is one), cpu, cuda:1, mps.")
]
ThreadsOption = Annotated[int, typer.Option("--threads", help="CPU threads for the network.")]

INTERRUPTED = 130


def keywords(context: typer.Context, **changes: Any) -> dict[str, Any]:
    """A command's arguments, which have the names of its function's."""
    pairs = {name: parse_options(context.params[name]) for name in ("settings", "options")}
    return {**context.params, **pairs, **changes, "progress": True}


@contextmanager
def resumable(out: Path | None) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        advice = (
            f" To carry on from the last checkpoint in {out}, add --resume." if out and out.exists() else ""
        )
        print(f"Stopped.{advice}", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
