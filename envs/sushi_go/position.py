"""Setting up a position from card names."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record
from snackzoo.envs.sushi.dealing import draw_cards
from snackzoo.envs.sushi.draft import LEFT, RIGHT
from snackzoo.envs.sushi.names import as_list, held_by, named_in, read_card_lists, read_cards
from snackzoo.envs.sushi_go.cards import KINDS, NAMES, PUDDING
from snackzoo.envs.sushi_go.score_sheet import lay_cards
from snackzoo.support.checks import by_name, whole_number
from snackzoo.support.errors import InputError

KEYWORDS = ("hands", "tables", "round", "puddings", "scores", "discards")
MOST_POINTS_A_CARD = 6


def _counts(*lists: list[int]) -> Array:
    return np.bincount(np.array([card for cards in lists for card in cards], np.int64), minlength=KINDS)


def set_up(state: Record, position: Mapping[str, Any]) -> None:
    given = by_name(position, KEYWORDS, "position keyword")
    players, places = int(state["num_players"]), int(state["places"])
    size = int(state["hand_size"])
    played_rounds = whole_number(given.get("round", 1), "round", 1, int(state["rounds"])) - 1
    tables = _read_tables(given.get("tables", [[]] * places), places, size)
    turn = len(tables[0])
    controller = (played_rounds * size + turn) % 2 if state["dummy"] else -1
    hand_sizes = [size - turn + (seat == controller) for seat in range(players)]
    hands = _read_hands(given.get("hands", [None] * players), hand_sizes)
    most_puddings = min(int(state["copies"][PUDDING]), played_rounds * size)
    puddings = _read_numbers(given.get("puddings"), "puddings", places, most_puddings)
    highest = played_rounds * max(size, 10) * MOST_POINTS_A_CARD
    scores = _read_numbers(given.get("scores"), "scores", players, highest)
    discards = read_cards(given.get("discards", []), NAMES, "discards")

    pool = _cards_left(state, _counts(*tables, *hands, discards, [PUDDING] * sum(puddings)))
    pool -= _counts(_other_discards(state, pool, discards, played_rounds * size * places - sum(puddings)))
    for seat in range(players):
        extra = draw_cards(state, pool, hand_sizes[seat] - len(hands[seat]))
        hands[seat][:0] = extra  # The last card that is named may be the dummy's.
        pool -= _counts(extra)

    state["round"], state["turn"], state["turns_left"] = played_rounds, turn, size - turn
    state["direction"] = RIGHT if state["pass_both_ways"] and played_rounds % 2 else LEFT
    state["shift"] = turn * int(state["direction"]) % players
    state["scores"][:players] = scores
    state["unplayed"] = pool + _counts(*hands)
    state["controller"], state["drawn"] = controller, hands[controller][-1] if controller >= 0 else 0
    for seat, hand in enumerate(hands):
        state["hands"][held_by(state, seat)] = _counts(hand)
    for place, cards in enumerate(tables):
        state["players"][place]["puddings"] = puddings[place]
        lay_cards(state, place, np.array(cards, np.int64))


def _read_tables(value: Any, places: int, hand_size: int) -> list[list[int]]:
    tables = read_card_lists(value, NAMES, "tables", places, places)
    sizes = [len(table) for table in tables]
    if len(set(sizes)) > 1:
        raise InputError(f"every table gains one card a turn, so all hold equally many, not {sizes}")
    if sizes[0] >= hand_size:
        raise InputError(f"a round has {hand_size} turns, so tables hold at most {hand_size - 1} cards")
    return tables


def _read_hands(value: Any, sizes: list[int]) -> list[list[int]]:
    """The cards of each hand; without those that are left to chance."""
    hands = []
    for seat, cards in enumerate(as_list(value, "hands", "hands (one a seat)", len(sizes), len(sizes))):
        hands.append(read_cards(named_in(cards), NAMES, f"hands[{seat}]"))
        if cards is not None and len(cards) != sizes[seat]:
            raise InputError(
                f"with those tables, hands[{seat}] must hold {sizes[seat]} cards, not {len(cards)}. "
                "Each card on a table is one fewer in hand; None deals a hand at random"
            )
    return hands


def _read_numbers(value: Any, what: str, length: int, highest: int) -> list[int]:
    if value is None:
        return [0] * length
    numbers = as_list(value, what, "numbers", length, length)
    return [
        whole_number(n, f"{what}[{at}] (from earlier rounds)", 0, highest) for at, n in enumerate(numbers)
    ]


def _cards_left(state: Record, used: Array) -> Array:
    copies = state["copies"].astype(np.int64)
    for name, needed, available in zip(NAMES, used, copies, strict=True):
        if needed > available:
            raise InputError(f"the position needs {needed} {name} cards, but this game has {available}")
    return copies - used


def _other_discards(state: Record, pool: Array, named: list[int], total: int) -> list[int]:
    """Random cards that make up the discards of the earlier rounds."""
    if PUDDING in named:
        raise InputError("puddings are never discarded: count them in `puddings`")
    if len(named) > total:
        raise InputError(f"the earlier rounds leave {total} discards, not {len(named)}")
    candidates = np.where(np.arange(KINDS) == PUDDING, 0, pool)
    if candidates.sum() < total - len(named):
        raise InputError(
            "too few other cards are left for the earlier rounds: give the players more puddings"
        )
    return draw_cards(state, candidates, total - len(named))
