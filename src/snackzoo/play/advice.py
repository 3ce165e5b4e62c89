"""Advice for a position that is written in a file."""

from typing import Any

from snackzoo.agents.arena.terminal import printed, ruled_table
from snackzoo.agents.judge import MOST_WORLDS, Judge
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import get_game
from snackzoo.envs.tables import position
from snackzoo.play.review import label, with_error
from snackzoo.support.checks import normalise, shown, whole_number
from snackzoo.support.documents import read_yaml
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike

FORMAT_VERSION = 1


def read_position(path: PathLike, draws: int) -> tuple[list[Table], int]:
    """The position, with what it leaves open drawn in so many ways, and the seat that is to decide."""
    content = read_yaml(path)
    try:
        if not isinstance(content, dict) or "game" not in (given := _by_name(content)):
            raise InputError(f"expected `game: NAME` and the keywords of a position, not {shown(content)}")
        whole_number(given.pop("format_version", 1), "format_version", FORMAT_VERSION, FORMAT_VERSION)
        seat, seed = given.pop("seat", None), whole_number(given.pop("seed", 0), "seed", 0, 2**32)
        if not isinstance(given.get("options") or {}, dict):
            raise InputError(f"options must be like {{ties: full}}, not {shown(given['options'])}")
        if misplaced := sorted(given.keys() & get_game(given["game"]).defaults.keys()):
            raise InputError(f"{misplaced[0]} is a rule option, so it belongs under `options:`")
        cards = {key: _with_unknowns(value) for key, value in given.items() if value is not None}
        tables = [position(seed=seed * draws + draw, **cards) for draw in range(draws)]
        seat = tables[0].seat if seat is None else whole_number(seat, "seat", 0, tables[0].num_players - 1)
        if seat not in tables[0].acting_seats:
            raise InputError(f"it is seat {tables[0].seat}'s turn here, and not seat {seat}'s")
        offers = (table.setup.game.offer(table.state, seat, table.legal_actions(seat)) for table in tables)
        if len({tuple(choice[:2] for choice in offer.choices) for offer in offers}) > 1:
            raise InputError(
                f"seat {seat} is to decide, so name all that it chooses among, such as its hand or the "
                "market. `seat:` says which seat is yours"
            )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return tables, seat


def _with_unknowns(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_unknowns(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_with_unknowns, value))
    return None if value in ("None", "?") else value


def _by_name(content: dict[Any, Any]) -> dict[str, Any]:
    given = {normalise(str(key)).replace("num_players", "players"): value for key, value in content.items()}
    if len(given) < len(content):
        raise InputError(f"a key is given twice among {', '.join(map(str, content))}")
    return {"num_players" if key == "players" else key: value for key, value in given.items()}


def advise(path: PathLike, simulations: int, network: Any = None) -> dict[str, Any]:
    tables, seat = read_position(path, MOST_WORLDS // 2)
    first, judge = tables[0], Judge(tables[0].setup, network)
    moves = [
        {"move": label(first, action, seat), "action": action, "chance": chance, "error": error}
        for action, chance, error in judge.chances(tables, seat, simulations)
    ]
    return {"seat": seat, "judge": judge.player.name, "position": first.to_text(seat), "moves": moves}


def advice_text(advice: dict[str, Any]) -> str:
    table = ruled_table("move", "chance of winning", of_agents=False)
    for move in advice["moves"]:
        table.add_row(move["move"], with_error(move["chance"], move["error"]))
    ending = (
        f"For seat {advice['seat']}, by {advice['judge']}. After +/- stands one standard error.\n"
        "What the file leaves open is shown as it was drawn once, and judged over many draws."
    )
    return printed(advice["position"], table, ending)
