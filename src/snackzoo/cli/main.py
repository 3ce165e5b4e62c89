"""Gathers the subcommands, and turns a user's mistake into one message."""

import importlib
import sys

import typer

from snackzoo.envs.support.errors import InputError

COMMANDS = {
    "train": "train",
    "eval": "evaluate",
    "tournament": "tournament",
    "exploit": "exploit",
    "sweep": "sweep",
    "play": "play",
    "replay": "replay",
}

app = typer.Typer(
    help="Train, compare and play agents for drafting, bluffing and tile games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for name, module in COMMANDS.items():
    import importlib.util
    if importlib.util.find_spec(f"snackzoo.cli.{module}"):
      app.command(name)(importlib.import_module(f"snackzoo.cli.{module}").command)


def main(arguments: list[str] | None = None) -> None:
    try:
        app(arguments, prog_name="snackzoo")
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
