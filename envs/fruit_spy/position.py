"""Setting up a position from card names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.fruit_spy.options import read_card
from snackzoo.envs.fruit_spy.pieces import (
    CARD_NAMES,
    FIGURES,
    MOST_TOKENS,
    NOBODY,
    RICHER_BOARDS,
    STRENGTH,
    TOKENS_PER_BOARD,
    TOOL,
    WAYS,
)
from snackzoo.support.checks import by_name, shown, whole_number
from snackzoo.support.errors import InputError

KEYWORDS = ("tokens", "daly_home", "papa_home", "daly", "papa", "face_up", "face_down", "spent_tools", "lost")
_PLAYED = ("a played card", '(0, "7"), a seat and a card', 2)


def set_up(state: Record, position: Mapping[str, Any]) -> None:
    """Lay the position on a fresh deal. Hands are the cards not named, and the turn follows from them."""
    given = by_name(position, KEYWORDS, "position keyword")
    _place_figures(state, given)
    if "tokens" in given:
        _lay_tokens(state, given["tokens"])
    lay_cards(state, given)
    _set_turn(state)
    _check_history(state, spent_tools=len(given.get("spent_tools", ())))


def _items(value: Any, what: str, example: str, length: int | None = None) -> Sequence[Any]:
    if not isinstance(value, list | tuple) or length not in (None, len(value)):
        raise InputError(f"{what} must be like {example}, not {shown(value)}")
    return value


def _board(state: Record, value: object, what: str) -> int:
    number = (
        int(value) if isinstance(value, str) and value in list("012345") else value
    )  # A file's keys are text.
    return whole_number(number, what, 0, int(state["boards"]) - 1)


def _by_board(state: Record, value: object, what: str) -> list[tuple[int, Any]]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a dict with board numbers as keys, not {shown(value)}")
    listed = [(_board(state, board, f"a board of {what}"), content) for board, content in value.items()]
    if len(dict(listed)) < len(listed):
        raise InputError(f"{what} names a board twice")
    return listed


def _place_figures(state: Record, given: Mapping[str, Any]) -> None:
    """A figure with no home given stands at home, and one with neither stays where it was dealt."""
    dealt = [int(state["daly"]), int(state["papa"])]
    homes, boards = {}, int(state["boards"])
    for figure in FIGURES:
        key = f"{figure}_home" if f"{figure}_home" in given else figure
        if key in given:
            homes[figure] = _board(state, given[key], key)
    if len(set(homes.values())) < len(homes):
        raise InputError("Daly and Farmer Papa need different homes: give daly_home and papa_home")
    for figure, direction in WAYS.items():
        if figure not in homes:
            homes[figure] = next(board for board in dealt if board not in homes.values())
        dealt.reverse()
        board = _board(state, given.get(figure, homes[figure]), figure)
        state[figure], state[f"{figure}_home"] = board, homes[figure]
        state[f"{figure}_moves"] = direction * (board - homes[figure]) % boards

    tokens = state["tokens"]
    for home in homes.values():  # the dealt tokens must still suit the new homes
        if tokens[home, MOST_TOKENS - 1]:
            spare = next(
                b for b in range(boards) if b not in homes.values() and not tokens[b, MOST_TOKENS - 1]
            )
            tokens[[home, spare]] = tokens[[spare, home]]


def _lay_tokens(state: Record, tokens: object) -> None:
    ring, supply = int(state["boards"]), Counter(state["supply"][: state["supply_size"]].tolist())
    boards = [
        [
            whole_number(value, "a token", 1, max(supply))
            for value in _items(values, "a board's tokens", "[7, 4, 2]")
        ]
        for values in _items(
            tokens, "tokens", f"[[7, 4, 2], ...] with a list for each of {ring} boards", ring
        )
    ]
    num_players = int(state["num_players"])
    usual, bigger = int(TOKENS_PER_BOARD[num_players]), int(RICHER_BOARDS[num_players])
    if sorted(map(len, boards)) != [usual] * (ring - bigger) + [MOST_TOKENS] * bigger:
        but = f", but two get {MOST_TOKENS}" if bigger else ""
        raise InputError(f"with {num_players} players each board gets {usual} tokens{but}")
    if any(len(boards[state[home]]) == MOST_TOKENS for home in ("daly_home", "papa_home")):
        raise InputError(f"a board with {MOST_TOKENS} tokens cannot be a figure's home")
    for value in Counter(value for values in boards for value in values) - supply:
        raise InputError(f"the game has only {supply[value]} tokens of value {value}")
    state["tokens"] = 0
    for board, values in enumerate(boards):
        state["tokens"][board, : len(values)] = sorted(values, reverse=True)


def lay_cards(state: Record, given: Mapping[str, Any]) -> None:
    """Move the named cards from their owners' hands to where they lie."""
    for board, entries in _by_board(state, given.get("face_up", {}), "face_up"):
        for entry in _items(entries, "a board's face-up cards", '[(0, "7"), (2, "3")]'):
            seat, card = _take_from_hand(state, entry)
            if card == TOOL:
                raise InputError("a tool that is turned up leaves the game: list its seat in spent_tools")
            if not state["arrival"][seat, board]:
                state["arrival"][seat, board] = np.count_nonzero(state["arrival"][:, board]) + 1
            state["unshown"][seat] ^= 1 << card
            state["face_up"][seat, board] |= 1 << card
            state["strength"][seat, board] += STRENGTH[card]
    for owner in _items(given.get("spent_tools", ()), "spent_tools", "[0, 2], a list of seats"):
        seat, card = _take_from_hand(state, (owner, "tool"))
        state["unshown"][seat] ^= 1 << card
    hidden: list[tuple[int | None, Any]] = [*_by_board(state, given.get("face_down", {}), "face_down")]
    hidden += [(None, entry) for entry in _items(given.get("lost", ()), "lost", '[(1, "5")]')]
    dice = np.random.default_rng(int(state["rng"]))
    # The named cards first, so that no draw takes one of them.
    for place, entry in sorted(hidden, key=lambda each: _items(each[1], *_PLAYED)[1] is None):
        seat, card = _take_from_hand(state, entry, dice)
        if place is None:
            state["lost"][seat] |= 1 << card
        else:
            state["down_owner"][place], state["down_card"][place] = seat, card


def _take_from_hand(state: Record, entry: object, dice: np.random.Generator | None = None) -> tuple[int, int]:
    """With dice, a card that is None is drawn."""
    owner, name = _items(entry, *_PLAYED)
    seat = whole_number(owner, "a card's seat", 0, int(state["num_players"]) - 1)
    if name is None and dice:
        if not (hand := [each for at, each in enumerate(CARD_NAMES) if state["hand"][seat] >> at & 1]):
            raise InputError(f"seat {seat} has played more cards than it had")
        name = hand[dice.integers(len(hand))]
    card = read_card(name)
    if not state["cards"] >> card & 1:
        raise InputError(f"this game's cards have no {CARD_NAMES[card]}")
    if not state["hand"][seat] >> card & 1:
        raise InputError(f"seat {seat} has only one {CARD_NAMES[card]}, and the position uses it twice")
    state["hand"][seat] ^= 1 << card
    return seat, card


def _set_turn(state: Record) -> None:
    cards = int(state["cards"]).bit_count()
    played = [cards - hand.bit_count() for hand in state["hand"][: state["num_players"]].tolist()]
    if played != sorted(played, reverse=True) or played[0] - played[-1] > 1:
        raise InputError(f"seats play in turn from seat 0, so they cannot have played {played} cards")
    if played[-1] == cards:
        raise InputError("all hands are empty, so the game is over: leave at least one card unplayed")
    state["round"], state["turn"] = divmod(sum(played), len(played))
    state["acting"] = 1 << int(state["turn"])


def _check_history(state: Record, spent_tools: int) -> None:
    """Refuse cards and figures that no sequence of moves could have left like this."""
    lost = sum(cards.bit_count() for cards in state["lost"].tolist())
    if lost != spent_tools:
        raise InputError(
            f"each spent tool takes one card, but spent_tools has {spent_tools} and lost has {lost}"
        )
    shown_on, covered = state["face_up"].any(axis=0), state["down_owner"] != NOBODY
    tools_on = shown_on & ~covered
    if tools_on.sum() > spent_tools:
        raise InputError(
            f"only a spent tool leaves face-up cards with none face down, but there are {spent_tools} "
            f"for boards {np.flatnonzero(tools_on).tolist()}"
        )
    for figure, name in FIGURES.items():
        home = int(state[f"{figure}_home"])
        if not state[f"{figure}_moves"] and (shown_on[home] or (state["move_on_play"] and covered[home])):
            raise InputError(f"the cards on board {home} would have moved {name} away from home")
        for moves in range(state[f"{figure}_moves"]):
            board = (home + WAYS[figure] * moves) % int(state["boards"])
            if state["move_on_play"] and not covered[board]:
                tools_on[board] = True  # a tool may have moved the figure, and then left
            if not (shown_on[board] or (state["move_on_play"] and tools_on.sum() <= spent_tools)):
                raise InputError(f"{name} cannot have left board {board}: no card there would have caused it")
