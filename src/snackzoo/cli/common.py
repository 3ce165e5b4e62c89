"""The arguments that several commands share."""

from contextlib import suppress
from typing import Annotated, Any

import typer

from snackzoo.envs.registry import games
from snackzoo.support.checks import normalise, shown
from snackzoo.support.errors import InputError

GameArgument = Annotated[str, typer.Argument(help=f"One of: {', '.join(games())}.", show_default=False)]
PlayersOption = Annotated[
    int | None,
    typer.Option("--players", help="The number of players.", show_default="4, or the nearest allowed"),
]
SeedOption = Annotated[int, typer.Option("--seed", help="The same seed gives the same games.")]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace a file that already exists.")]
RuleOptions = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="A rule option, such as ties=full. Repeatable."),
]


def count_option(name: str, help: str) -> Any:
    """An option for a number that may be large, and so be written 1e6."""
    return typer.Option(name, help=help, parser=_parse_count, metavar="N")


def _parse_count(text: str | int) -> int:
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        if "e" in str(text).lower() and float(text).is_integer():
            return int(float(text))
    raise typer.BadParameter(f"expected a whole number, such as 20000, 20_000 or 2e4, not {shown(text)}")


def parse_options(pairs: list[str] | None) -> dict[str, Any]:
    """Turn `key=value` words into keywords. A value is read as it would be in a YAML file."""
    from snackzoo.support.documents import parse_value

    options: dict[str, Any] = {}
    for pair in pairs or []:
        key, equals, value = pair.partition("=")
        if not (key.strip() and equals):
            raise InputError(f"expected KEY=VALUE, not {shown(pair)}")
        if normalise(key) in options:
            raise InputError(f"{shown(key)} is given twice")
        options[normalise(key)] = parse_value(value)
    return options
