"""Gathers the subcommands, and turns a user's mistake into one message."""

import io
import sys
import threading

import typer

from snackzoo.cli import (
    check,
    compile,
    dataset,
    evaluate,
    exploit,
    exploitability,
    play,
    rebuild,
    replay,
    report,
    review,
    sweep,
    tournament,
    train,
)
from snackzoo.support.errors import InputError

app = typer.Typer(
    help="Train, compare and play agents for drafting, bluffing and tile games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("train")(train.command)
app.command("eval")(evaluate.command)
app.command("tournament")(tournament.command)
app.command("exploit")(exploit.command)
app.command("exploitability")(exploitability.command)
app.command("sweep")(sweep.command)
app.command("report")(report.command)
app.command("dataset")(dataset.command)
app.command("rebuild")(rebuild.command)
app.command("play")(play.command)
app.command("replay")(replay.command)
app.command("review")(review.command)
app.command("advise")(review.advise_command)
app.command("check")(check.command)
app.command("compile")(compile.command)


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it cannot hold every name
        sys.stdout.reconfigure(errors="backslashreplace")
    # TensorBoard's thread hands a full disk on to the trainer, so it need not print a traceback too.
    threading.excepthook = lambda fault: (
        isinstance(fault.exc_value, OSError) or threading.__excepthook__(fault)
    )
    try:
        app(arguments, prog_name="snackzoo")
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
