"""What a seat knows, as plain values."""

from typing import Any

import numpy as np

from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.fruit_spy.pieces import BOARDS, CARD_NAMES, NOBODY, TOOL, card_names
from snackzoo.envs.fruit_spy.scoring import PRIZES, list_awards


def view(state: Record, seat: int | None) -> dict[str, Any]:
    """The position as the seat knows it, or all of it for the referee (seat None). None marks a secret."""
    seats = range(int(state["num_players"]))
    known = [seat in (None, other) for other in seats]
    done, boards = not state["acting"], int(state["boards"])
    face_down = zip(state["down_owner"][:boards].tolist(), state["down_card"].tolist(), strict=False)
    return {
        "move_on": "play" if state["move_on_play"] else "reveal",
        "to_move": None if done else int(state["turn"]),
        "hand": [] if seat is None else card_names(state["hand"][seat]),
        "hands": [card_names(state["hand"][other]) if known[other] else None for other in seats],
        "hand_sizes": [int(state["hand"][other]).bit_count() for other in seats],
        "lost": [card_names(state["lost"][other]) if known[other] else None for other in seats],
        "lost_counts": [int(state["lost"][other]).bit_count() for other in seats],
        "may_hold": [card_names(state["unshown"][other]) for other in seats],
        "spent_tools": [other for other in seats if _tool_is_spent(state, other)],
        "tokens": [[value for value in tokens if value] for tokens in state["tokens"][:boards].tolist()],
        **{
            name: int(state[name])
            for name in ("daly", "papa", "daly_home", "papa_home", "daly_moves", "papa_moves", "daly_value")
        },
        "face_up": [_face_up(state, board) for board in range(boards)],
        "strengths": state["strength"][: len(seats), :boards].T.tolist(),
        "face_down": [
            None if owner == NOBODY else {"seat": owner, "card": CARD_NAMES[card] if known[owner] else None}
            for owner, card in face_down
        ],
        "last_move": _last_move(state),
        "awards": _awards(state)[:boards] if done else None,
    }


def _tool_is_spent(state: Record, seat: int) -> bool:
    in_play = state["unshown"][seat] | np.bitwise_or.reduce(state["face_up"][seat])
    return bool((state["cards"] ^ in_play) >> TOOL & 1)


def _face_up(state: Record, board: int) -> list[dict[str, Any]]:
    """Each seat's cards on the board, in the order that the seats first had a number there."""
    cards, arrival = state["face_up"][:, board].tolist(), state["arrival"][:, board].tolist()
    present = [seat for seat, own in enumerate(cards) if own]
    present.sort(key=lambda seat: arrival[seat] or len(cards))
    return [{"seat": seat, "card": name} for seat in present for name in card_names(cards[seat])]


def _last_move(state: Record) -> dict[str, Any] | None:
    if state["last_board"] == NOBODY:
        return None
    owner, card = int(state["last_turned_owner"]), state["last_turned_card"]
    return {
        "seat": (int(state["turn"]) - 1) % int(state["num_players"]),
        "board": int(state["last_board"]),
        "turned_up": None if owner == NOBODY else {"seat": owner, "card": CARD_NAMES[card]},
    }


def _awards(state: Record) -> list[list[dict[str, int]]]:
    takers, values = np.zeros((2, BOARDS, PRIZES), dtype=np.int8)
    list_awards(state, takers, values)
    return [
        [{"seat": seat, "value": value} for seat, value in zip(seats, prizes, strict=True) if value]
        for seats, prizes in zip(takers.tolist(), values.tolist(), strict=True)
    ]
