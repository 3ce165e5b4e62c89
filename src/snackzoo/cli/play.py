"""`snackzoo play`."""

from pathlib import Path
from typing import Annotated

import typer

from snackzoo.cli.common import GameArgument, OverwriteOption, PlayersOption, RuleOptions, parse_options
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import check_new


def command(
    game: GameArgument,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="AGENT",
            help="An agent's name or a run's folder: once for all the other seats, or once for each.",
            show_default="heuristic",
        ),
    ] = None,
    players: PlayersOption = None,
    seat: Annotated[int, typer.Option(help="Your seat, from 0.")] = 0,
    seed: Annotated[int | None, typer.Option(help="Repeats a deal.", show_default="a new deal")] = None,
    option: RuleOptions = None,
    record: Annotated[Path | None, typer.Option(help="Keep the game in this JSON file.")] = None,
    hint_simulations: Annotated[int, typer.Option(help="How long the search for a hint is.")] = 5000,
    overwrite: OverwriteOption = False,
) -> None:
    """Play a game in the terminal against agents."""
    from snackzoo.agents.registry import make_agent
    from snackzoo.agents.search import SearchAgent
    from snackzoo.cli.terminal_game import TerminalGame
    from snackzoo.envs.engine.rng import derive_seed
    from snackzoo.envs.engine.table import Table
    from snackzoo.envs.registry import make_setup
    from snackzoo.envs.support.checks import check_seed, whole_number

    if record and not overwrite:
        check_new(record)
    specs = against or ["heuristic"]
    if players is None and len(specs) > 1:
        players = len(specs) + 1
    setup = make_setup(game, players, parse_options(option))
    players = setup.num_players
    seat, seed = whole_number(seat, "--seat", 0, players - 1), check_seed(seed)
    others = [other for other in range(players) if other != seat]
    if len(specs) not in (1, len(others)):
        raise InputError(
            f"give --against once, or once for each of {len(others)} rivals, not {len(specs)} times"
        )
    opponents = {other: make_agent(specs[place % len(specs)], seed=0) for place, other in enumerate(others)}
    for opponent in opponents.values():
        opponent.check(setup)
    adviser = SearchAgent(hint_simulations, derive_seed(seed, seat))
    TerminalGame(Table.deal(setup, seed), seat, opponents, adviser, record).play()
