"""The game in words: the position, what each move means, and what just happened."""

from collections.abc import Iterator, Sequence
from typing import Any

from snackzoo.envs.engine.game import Choice, Offer, View
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.fruit_spy.pieces import ACTIONS, BOARDS, DALY_VALUE, FIGURES, WAYS
from snackzoo.envs.fruit_spy.view import view as view_of


def render_text(view: View) -> str:
    seats, boards = range(len(view["hands"])), len(view["tokens"])
    rows = [["board", "tokens", "figures", "home of", *(f"seat {seat}" for seat in seats)]]
    rows += [
        [
            str(board),
            " ".join(map(str, view["tokens"][board])),
            _figures_at(view, board, ""),
            _figures_at(view, board, "_home"),
            *(_cards_on(view, board, seat) for seat in seats),
        ]
        for board in range(boards)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["Fruit Spy: " + ("game over" if view["done"] else f"seat {view['to_move']} to move")]
    lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if not view["done"]:
        lines.append(
            f"[ ] is face down. Moves to home: Daly {boards - view['daly_moves']} (going up), "
            f"Papa {boards - view['papa_moves']} (going down)."
        )
    return "\n".join(lines + [_seat_line(view, seat) for seat in seats])


def _figures_at(view: View, board: int, suffix: str) -> str:
    return " ".join(figure.title() for figure in FIGURES if view[figure + suffix] == board)


def _cards_on(view: View, board: int, seat: int) -> str:
    cards = [entry["card"] for entry in view["face_up"][board] if entry["seat"] == seat]
    down = view["face_down"][board]
    if down and down["seat"] == seat:
        cards.append(f"[{down['card'] or '?'}]")
    return "+".join(cards) or "."


def _seat_line(view: View, seat: int) -> str:
    hand, lost, num_lost = view["hands"][seat], view["lost"][seat], view["lost_counts"][seat]
    if hand is None:
        parts = [
            f"{view['hand_sizes'][seat]} in hand",
            f"not shown: {' '.join(view['may_hold'][seat]) or '-'}",
        ]
    else:
        parts = [f"hand: {' '.join(hand) or 'empty'}"]
    if num_lost:
        parts.append(f"lost to tools: {' '.join(lost or ['?'] * num_lost)}")
    if view["done"]:
        parts.insert(0, f"{view['scores'][seat]} points")
    return f"seat {seat}{' (you)' if seat == view['seat'] else ''}: {'; '.join(parts)}"


def offer(state: Record, seat: int, legal: list[int]) -> Offer:
    """What a move sets off depends on its board alone, so it is said once for each board."""
    view = view_of(state, seat)
    lines = [f"A card on board {board} {_effect(view, seat, board)}." for board in range(state["boards"])]
    lines.append(f"Type card@board, such as {ACTIONS[legal[0]]}.")
    moves = {action: ACTIONS[action].partition("@") for action in legal}
    choices = [
        Choice(at, ACTIONS[at], (f"card_{card}", f"board_{to}")) for at, (card, _, to) in moves.items()
    ]
    return Offer(choices, "\n".join(lines))


def _effect(view: View, seat: int, board: int) -> str:
    down, boards = view["face_down"][board], len(view["tokens"])
    if down is None:
        effects = ["turns nothing up"]
    elif down["seat"] != seat:
        effects = [f"turns up seat {down['seat']}'s card"]
    elif down["card"] == "tool":
        return "is lost to your own tool"
    else:
        effects = [f"turns up your {down['card']}"]
    for figure, name in FIGURES.items():
        if view[figure] == board and (down or view["move_on"] == "play"):
            ending = ", which ends the game" if view[f"{figure}_moves"] == boards - 1 else ""
            effects.append(f"sends {name} to {(board + WAYS[figure]) % boards}{ending}")
    may_be_tool = down and down["seat"] != seat and "tool" in view["may_hold"][down["seat"]]
    return " and ".join(effects) + (", or is lost to a tool" if may_be_tool else "")


def render_events(events: Sequence[dict[str, Any]], viewer: int | None) -> list[str]:
    lines, card = [], "a card"
    for event in events:
        if event["event"] == "dealt":
            lines.append(f"Daly starts on board {event['daly']}, and Farmer Papa on board {event['papa']}.")
        elif event["event"] == "chose":
            card = f"the {event['card']}"
        elif event["event"] == "played":
            lines += _move(event, card)
            card = "a card"
        elif event["event"] == "revealed":
            lines.append(
                f"At the end, seat {event['seat']}'s {event['card']} on board {event['board']} is turned up."
            )
        else:
            lines += [
                "The game ends.",
                *(_shares(event, board) for board in range(event.get("boards", BOARDS))),
            ]
    return lines


def _move(event: dict[str, Any], card: str) -> Iterator[str]:
    yield f"Seat {event['seat']} plays {card} face down on board {event['board']}."
    if event["turned_up"]:
        taking = ", which leaves the game with the new card" if event["turned_up"] == "tool" else ""
        yield f"That turns up seat {event['owner']}'s {event['turned_up']}{taking}."
    for move in event["moved"]:
        yield f"{FIGURES[move['figure']]} moves to board {move['board']}{', and is home' * move['home']}."


def _shares(event: dict[str, Any], board: int) -> str:
    taken: dict[str, list[str]] = {}
    daly = event.get("daly_value", DALY_VALUE) if board == event["daly"] else None
    for award in event["awards"]:
        if award["board"] == board:
            prize = str(award["value"])
            if award["value"] == daly:
                prize, daly = f"Daly's {prize}", None
            taken.setdefault(f"seat {award['seat']} (strength {award['strength']})", []).append(prize)
    shares = "; ".join(f"{who} takes {' + '.join(prizes)}" for who, prizes in taken.items())
    nothing = "Farmer Papa is there, so it pays nothing" if board == event["papa"] else "nobody has strength"
    return f"Board {board}: {shares or nothing}."
