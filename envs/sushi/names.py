"""Between counts of cards and lists of their names: for views, text and users' input."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record
from snackzoo.support.checks import one_of
from snackzoo.support.errors import InputError

MAX_CARDS_IN_A_LIST = 120


def names_of(counts: Iterable[int], names: Sequence[str]) -> list[str]:
    """A sorted list with each card's name as often as it is counted."""
    return sorted(name for name, count in zip(names, counts, strict=True) for _ in range(count))


def named_counts(counts: Array, names: Sequence[str]) -> dict[str, int]:
    """The counts that are not zero, under their names."""
    return {name: count for name, count in zip(names, counts.tolist(), strict=True) if count}


def tally(cards: Iterable[str], empty: str = "nothing") -> str:
    """Cards as a short text, such as "tempura x2, wasabi"."""
    parts = [name if count == 1 else f"{name} x{count}" for name, count in Counter(cards).items()]
    return ", ".join(parts) or empty


def as_list(value: Any, what: str, holding: str, fewest: int, most: int) -> list[Any]:
    """A user's list, tuple or array of a permitted length."""
    items = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(items, list | tuple):
        raise InputError(f"{what} must be a list of {holding}, not {type(value).__name__}")
    if not fewest <= len(items) <= most:
        allowed = str(most) if fewest == most else f"{fewest} to {most}"
        raise InputError(f"{what} must hold {allowed} {holding}, not {len(items)}")
    return list(items)


def read_cards(cards: Any, names: Sequence[str], what: str) -> list[int]:
    """A user's list of card names, as indices into `names`."""
    listed = as_list(cards, what, "card names", 0, MAX_CARDS_IN_A_LIST)
    return [names.index(one_of(card, names, f"card in {what}")) for card in listed]


def named_in(hand: Any) -> Any:
    """A user's hand without its unknown cards, which are None, as is a hand that is all unknown."""
    if isinstance(hand, list | tuple):
        return [card for card in hand if card is not None]
    return [] if hand is None else hand


def read_card_lists(lists: Any, names: Sequence[str], what: str, fewest: int, most: int) -> list[list[int]]:
    """A user's list of card names for each of `fewest` to `most` players."""
    listed = as_list(lists, what, "lists of card names (one a player)", fewest, most)
    return [read_cards(cards, names, f"{what}[{player}]") for player, cards in enumerate(listed)]


def held_by(state: Record, seat: int) -> int:
    """`draft.hand_of`, for Python."""
    return (seat - int(state["shift"])) % int(state["num_players"])


def known_cards(state: Record, seat: int | None, holder: int) -> Array:
    """Counts of the cards that `seat` knows to be in the hand that `holder` has. The referee knows all."""
    hand, players = held_by(state, holder), int(state["num_players"])
    seen = seat is None or (seat - hand) * int(state["direction"]) % players <= state["turn"]
    return np.array(state["hands" if seen else "public"][hand], np.int64)
