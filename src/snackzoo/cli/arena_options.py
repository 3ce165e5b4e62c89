"""What `eval` and `tournament` share: their options, and how they report a result."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from snackzoo.cli.common import count_option, parse_options
from snackzoo.envs.registry import get_game
from snackzoo.support.checks import by_name
from snackzoo.support.errors import InputError
from snackzoo.support.files import check_new

if TYPE_CHECKING:
    from snackzoo.agents.arena import Result

AgentsArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="AGENT...",
        help="random, heuristic, ismcts[:N], pretrained, guided[:N], a run's folder, module:name, "
        "llm:MODEL or text:module:name.",
    ),
]
GamesOption = Annotated[
    int, count_option("--games", "Games in all, rounded up so that every seat is shared fairly.")
]
WorkersOption = Annotated[int, typer.Option(help="Local processes. The result is the same for any number.")]
RayOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Ray cluster.")]
OutOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Save results here as they come: JSON, CSV and a plot.")
]
ResumeOption = Annotated[bool, typer.Option("--resume", help="Go on with the games in --out.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
CsvOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Save the standings as CSV.")]
PlotOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Save a plot: .png, .svg or .pdf.")]
RecordsOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Save a record of each game, for `snackzoo replay`.")
]


def rule_options(game: str, pairs: list[str] | None) -> dict[str, Any]:
    """Refuse unknown keys here, or `-o seed=1` would be taken for an argument of the arena."""
    return by_name(parse_options(pairs), [*get_game(game).defaults, "history"], f"option of {game}")


def play_and_report(
    play: Callable[[], "Result"], as_json: bool, csv: Path | None, plot: Path | None, overwrite: bool
) -> None:
    from snackzoo.agents.arena import AgentFailedError
    from snackzoo.agents.arena.record_folder import writable_folder

    if plot:
        from snackzoo.agents.arena.plot import image_format

        image_format(plot)
    for path in filter(None, (csv, plot)):
        writable_folder(path.parent, str(path))
        if path.is_dir():
            raise InputError(f"--csv and --plot need a file's name, and {path} is a folder")
        if not overwrite:
            check_new(path)
    try:
        result = play()
    except AgentFailedError as error:
        if error.finished:  # printed only: the files are left for the run that goes on
            _print(error.finished, as_json)
        raise
    try:  # Saved first, since printing fails once a reader such as `head` has gone.
        if csv:
            result.save_csv(csv, overwrite)
        if plot:
            result.save_plot(plot, overwrite)
    finally:
        _print(result, as_json)


def _print(result: "Result", as_json: bool) -> None:
    typer.echo(json.dumps(result.to_dict(), indent=2) if as_json else str(result))
