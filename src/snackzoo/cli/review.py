"""`snackzoo review` and `snackzoo advise`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from snackzoo.cli.arena_options import JsonOption
from snackzoo.play.defaults import REVIEW_WORLDS
from snackzoo.support.checks import whole_number

JudgeOption = Annotated[
    str | None,
    typer.Option("--network", metavar="RUN", help="The network that judges.", show_default="pretrained"),
]


def command(
    record: Annotated[Path, typer.Argument(help="A game record from play, eval or tournament.")],
    seat: Annotated[int | None, typer.Option(help="Judge this seat alone.", show_default="all")] = None,
    network: JudgeOption = None,
    worlds: Annotated[int, typer.Option(help="Redraws of the hidden cards for each move.")] = REVIEW_WORLDS,
    as_json: JsonOption = False,
) -> None:
    """Show a game's chance of winning move by move, and each seat's worst mistakes."""
    from snackzoo.play.review import review

    found = review(record, seat, network=network, worlds=worlds, progress=True)
    print(json.dumps(found.to_dict(), indent=2) if as_json else found)


def advise_command(
    file: Annotated[Path, typer.Argument(help="A position, in YAML.")],
    network: JudgeOption = None,
    simulations: Annotated[int, typer.Option(help="How many trials to share among the moves.")] = 10_000,
    as_json: JsonOption = False,
) -> None:
    """Give each move's chance of winning in a position from a real table."""
    from snackzoo.play.advice import advice_text, advise

    advice = advise(file, whole_number(simulations, "--simulations", 1, 1_000_000), network)
    print(json.dumps(advice, indent=2) if as_json else advice_text(advice))
