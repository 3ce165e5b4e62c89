"""The arguments that several commands share."""

from typing import Annotated, Any

import typer

from snackzoo.envs.registry import games
from snackzoo.envs.support.checks import normalise, shown
from snackzoo.envs.support.errors import InputError

GameArgument = Annotated[str, typer.Argument(help=f"One of: {', '.join(games())}.", show_default=False)]
PlayersOption = Annotated[int, typer.Option("--players", help="The number of players.")]
SeedOption = Annotated[int, typer.Option("--seed", help="The same seed gives the same games.")]
RuleOptions = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="A rule option, such as ties=full. Repeatable."),
]


def parse_options(pairs: list[str] | None) -> dict[str, Any]:
    """Turn `key=value` words into keywords. A value is read as it would be in a YAML file."""
    from snackzoo.envs.support.documents import parse_value

    options: dict[str, Any] = {}
    for pair in pairs or []:
        key, equals, value = pair.partition("=")
        if not (key.strip() and equals):
            raise InputError(f"expected KEY=VALUE, not {shown(pair)}")
        if normalise(key) in options:
            raise InputError(f"{shown(key)} is given twice")
        options[normalise(key)] = parse_value(value)
    return options
