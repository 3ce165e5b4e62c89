"""`snackzoo report`."""

from pathlib import Path
from typing import Annotated

import typer

from snackzoo.cli.arena_options import RayOption, WorkersOption
from snackzoo.cli.common import OverwriteOption, RuleOptions, SeedOption, count_option, parse_options


def command(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Folders of runs or sweeps.")],
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="AGENT", help="Fills the other seats. Repeatable.", show_default="heuristic"),
    ] = None,
    games: Annotated[int, count_option("--games", "Games for each run and opponent.")] = 1000,
    seed: SeedOption = 0,
    option: RuleOptions = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save CSV, Markdown, LaTeX and the learning curves.")
    ] = None,
    workers: WorkersOption = 1,
    ray: RayOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Compare the configs of runs or sweeps across their seeds, on common deals."""
    from snackzoo.training import report
    from snackzoo.training.report.study import files_in

    if out:
        files_in(out, overwrite)
    options = parse_options(option)
    compared = report(folders, against, games, seed, options=options, workers=workers, ray=ray, progress=True)
    if out:
        compared.save(out, overwrite)
    print(compared)
