"""`snackzoo play`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from snackzoo.cli.common import OverwriteOption, PlayersOption, RuleOptions, parse_options
from snackzoo.envs.registry import games
from snackzoo.play.defaults import HINT_SIMULATIONS
from snackzoo.support.checks import whole_number
from snackzoo.support.errors import InputError


def command(
    game: Annotated[
        str | None, typer.Argument(help=f"One of: {', '.join(games())}.", show_default=False)
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="AGENT",
            help="An agent's name or a run's folder: once for all the other seats, or once for each.",
            show_default="heuristic",
        ),
    ] = None,
    players: PlayersOption = None,
    seat: Annotated[int | None, typer.Option(help="Your seat, from 0.", show_default="0")] = None,
    seed: Annotated[int | None, typer.Option(help="Repeats a deal.", show_default="a new deal")] = None,
    option: RuleOptions = None,
    record: Annotated[Path | None, typer.Option(help="Keep the game in this JSON file.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="RECORD", help="Go on with a saved game.")] = None,
    hint_simulations: Annotated[int, typer.Option(help="How many trials a hint takes.")] = HINT_SIMULATIONS,
    overwrite: OverwriteOption = False,
    web: Annotated[bool, typer.Option("--web", help="Play in a browser, on this machine alone.")] = False,
    port: Annotated[int, typer.Option(help="With --web.", show_default="any free one")] = 0,
    offer: Annotated[
        list[str] | None,
        typer.Option(metavar="AGENT", help="With --web: another opponent to choose. Repeatable."),
    ] = None,
    saves: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="With --web: where Save writes.", show_default="saved_games"),
    ] = None,
) -> None:
    """Play a game against agents, in the terminal or a browser."""
    from snackzoo.play.desk import Desk
    from snackzoo.play.lobby import SAVES, Lobby
    from snackzoo.play.server import Server
    from snackzoo.play.start import Start, load_agents
    from snackzoo.play.terminal import TerminalGame

    if not web and (port or offer or saves):
        raise InputError("--port, --offer and --saves go with --web")
    simulations = whole_number(hint_simulations, "--hint-simulations", 1, 1_000_000)
    (rivals, others), options = load_agents(against, offer), parse_options(option)
    start = Start(game, rivals, others, players, seat, seed, options, resume, record, overwrite)
    if not web:
        return TerminalGame(*start.opening(), simulations).play(against or [])
    with Server(port) as server, suppress(KeyboardInterrupt):
        server.desk = Desk(Lobby(start, saves or SAVES), start.opening, simulations)
        print(f"Open {server.address} in a browser. Ctrl-C stops.", flush=True)
        server.serve_forever()
