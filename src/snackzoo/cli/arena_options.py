"""What `eval` and `tournament` share: their options, and how they report a result."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from snackzoo.cli.common import count_option
from snackzoo.envs.registry import get_game
from snackzoo.envs.support.checks import by_name
from snackzoo.envs.support.errors import InputError

if TYPE_CHECKING:
    from snackzoo.agents.arena import Result

AgentsArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="AGENT...",
        help="random, heuristic, ismcts, ismcts:N, pretrained, a run's folder, or module:name.",
    ),
]
GamesOption = Annotated[
    int, count_option("--games", "Games in all, rounded up so that every seat is shared fairly.")
]
WorkersOption = Annotated[int, typer.Option(help="Local processes. The result is the same for any number.")]
RayOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Ray cluster.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
CsvOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Save the standings as CSV.")]
PlotOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Save a plot: .png, .svg or .pdf.")]
RecordsOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Save a record of each game, for `snackzoo replay`.")
]


def rule_options(game: str, options: dict[str, Any]) -> dict[str, Any]:
    """Refuse unknown keys here, or `-o seed=1` would be taken for an argument of the arena."""
    return by_name(options, get_game(game).defaults, f"option of {game}")


def play_and_report(play: Callable[[], "Result"], as_json: bool, csv: Path | None, plot: Path | None) -> None:
    """If an agent fails, the games that were finished are still reported."""
    from snackzoo.agents.arena import AgentFailedError

    _check_files(csv, plot)
    try:
        result = play()
    except AgentFailedError as error:
        if error.finished:
            _report(error.finished, as_json, csv, plot)
        raise
    _report(result, as_json, csv, plot)


def _check_files(csv: Path | None, plot: Path | None) -> None:
    from snackzoo.agents.arena.record_folder import writable_folder

    if plot:
        from snackzoo.agents.arena.plot import image_format

        image_format(plot)
    for option, path in (("--csv", csv), ("--plot", plot)):
        if path:
            writable_folder(path.parent, option)
            if path.is_dir():
                raise InputError(f"{option} needs a file's name, and {path} is a folder")


def _report(result: "Result", as_json: bool, csv: Path | None, plot: Path | None) -> None:
    typer.echo(json.dumps(result.to_dict(), indent=2) if as_json else str(result))
    if csv:
        result.save_csv(csv)
    if plot:
        result.save_plot(plot)
