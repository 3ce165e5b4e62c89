"""`snackzoo replay`."""

from pathlib import Path
from typing import Annotated

import typer

from snackzoo.cli.common import OverwriteOption
from snackzoo.support.errors import InputError


def command(
    record: Annotated[Path, typer.Argument(help="A game record from play, eval or tournament.")],
    out: Annotated[
        Path | None, typer.Option("--out", help="The page to write.", show_default="RECORD as .html")
    ] = None,
    seat: Annotated[
        int | None, typer.Option(help="Whose view the page opens on.", show_default="the referee's")
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Turn a game record into a web page that steps through it."""
    from snackzoo.envs.records import GameRecord
    from snackzoo.play.replay import replay_page
    from snackzoo.support.files import write_atomically

    game = GameRecord.load(record)
    page = out or record.with_suffix(".html")
    if page.expanduser().resolve() == record.expanduser().resolve():
        raise InputError(f"{page}: the page would overwrite the record; choose another --out")
    write_atomically(page, replay_page(game, seat), overwrite)
    typer.echo(f"Wrote {page}: open it in a browser.")
