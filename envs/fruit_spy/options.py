"""The rule options. A number that is as printed is left out, so that one set of rules has one spelling."""

from types import MappingProxyType
from typing import Any

import numpy as np

from snackzoo.envs.engine.game import Options
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.fruit_spy import pieces
from snackzoo.envs.fruit_spy.pieces import BOARDS, CARD_NAMES
from snackzoo.support.checks import is_whole, one_of, shown, whole_number
from snackzoo.support.errors import InputError

PRINTED = MappingProxyType(
    {
        "boards": BOARDS,
        "cards": list(CARD_NAMES),
        "token_supply": pieces.TOKEN_SUPPLY.tolist(),
        "daly_value": pieces.DALY_VALUE,
    }
)
MOVE_ON = ("reveal", "play")
DEFAULTS = MappingProxyType({"move_on": "reveal", **PRINTED})


def read_card(name: object) -> int:
    return CARD_NAMES.index(one_of(shown(name) if is_whole(name) else name, CARD_NAMES, "card"))


def _listed(value: Any, what: str, example: str, most: int) -> list[Any]:
    if not (isinstance(value, list | tuple | range) or np.ndim(value) == 1) or len(value) > most:
        raise InputError(f"{what} must be a list of at most {most}, like {example}, not {shown(value)}")
    return list(value)


def _read_cards(value: object) -> list[str]:
    cards = sorted(map(read_card, _listed(value, "cards", '["1", "2", "tool"]', pieces.CARDS)))
    if len(set(cards)) < len(cards):
        raise InputError(f"a player has one of each card, so cards must all differ, not {shown(value)}")
    if set(cards) <= {pieces.TOOL}:
        raise InputError("cards must hold a number, or nobody could take a token")
    return [CARD_NAMES[card] for card in cards]


def check_options(num_players: int, options: Options) -> Options:
    boards = whole_number(options["boards"], "boards", len(pieces.FIGURES), BOARDS)
    tokens = _listed(options["token_supply"], "token_supply", "[1, 2, 2, 5]", pieces.LARGEST_SUPPLY)
    numbers = {
        "boards": boards,
        "cards": _read_cards(options["cards"]),
        "token_supply": sorted(
            whole_number(token, "a token's value", 1, pieces.BEST_TOKEN) for token in tokens
        ),
        "daly_value": whole_number(options["daly_value"], "daly_value", 0, pieces.BEST_DALY),
    }
    richer = int(pieces.RICHER_BOARDS[num_players])
    if boards < richer + len(pieces.FIGURES):
        raise InputError(
            f"with {num_players} players, {richer} boards that are not homes get an extra token, "
            f"so there must be at least {richer + len(pieces.FIGURES)} boards, not {boards}"
        )
    if len(tokens) < (needed := boards * int(pieces.TOKENS_PER_BOARD[num_players]) + richer):
        raise InputError(
            f"{num_players} players on {boards} boards need {needed} tokens, "
            f"but token_supply has {len(tokens)}"
        )
    changed = {name: number for name, number in numbers.items() if number != PRINTED[name]}
    return {"move_on": one_of(options["move_on"], MOVE_ON, "move_on"), **changed}


def configure(state: Record, options: Options) -> None:
    options = {**PRINTED, **options}
    state["move_on_play"] = options["move_on"] == "play"
    state["boards"], state["daly_value"] = options["boards"], options["daly_value"]
    state["cards"] = sum(1 << CARD_NAMES.index(name) for name in options["cards"])
    state["supply_size"] = len(options["token_supply"])
    state["supply"][: state["supply_size"]] = options["token_supply"]
