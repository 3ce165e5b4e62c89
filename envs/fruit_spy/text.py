"""The game in words: the position, what each move means, and what just happened."""

from snackzoo.envs.engine.game import Choice, Offer, View
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.fruit_spy.pieces import ACTIONS, BOARDS, DALY_VALUE, FIGURES, WAYS
from snackzoo.envs.fruit_spy.view import view as view_of


def render_text(view: View) -> str:
    seats = range(len(view["hands"]))
    rows = [["board", "tokens", "figures", "home of", *(f"seat {seat}" for seat in seats)]]
    rows += [
        [
            str(board),
            " ".join(map(str, view["tokens"][board])),
            _figures_at(view, board, ""),
            _figures_at(view, board, "_home"),
            *(_cards_on(view, board, seat) for seat in seats),
        ]
        for board in range(BOARDS)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["Fruit Spy: " + ("game over" if view["done"] else f"seat {view['to_move']} to move")]
    lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if not view["done"]:
        lines.append(
            f"[ ] is face down. Moves to home: Daly {BOARDS - view['daly_moves']} (going up), "
            f"Papa {BOARDS - view['papa_moves']} (going down)."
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
    lines = [f"A card on board {board} {_effect(view, seat, board)}." for board in range(BOARDS)]
    lines.append(f"Type card@board, such as {ACTIONS[legal[0]]}.")
    return Offer([Choice(action, ACTIONS[action]) for action in legal], "\n".join(lines))


def _effect(view: View, seat: int, board: int) -> str:
    down = view["face_down"][board]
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
            ending = ", which ends the game" if view[f"{figure}_moves"] == BOARDS - 1 else ""
            effects.append(f"sends {name} to {(board + WAYS[figure]) % BOARDS}{ending}")
    may_be_tool = down and down["seat"] != seat and "tool" in view["may_hold"][down["seat"]]
    return " and ".join(effects) + (", or is lost to a tool" if may_be_tool else "")


def report(before: View, after: View) -> list[str]:
    move = after["last_move"]
    if move is None or before["hand_sizes"] == after["hand_sizes"]:
        return []
    mover, turned_up = move["seat"], move["turned_up"]
    known = set(before["hands"][mover] or []) - set(after["hands"][mover] or [])
    card = f"the {known.pop()}" if known else "a card"
    lines = [f"Seat {mover} plays {card} face down on board {move['board']}."]
    if turned_up:
        taking = ", which leaves the game with the new card" if turned_up["card"] == "tool" else ""
        lines.append(f"That turns up seat {turned_up['seat']}'s {turned_up['card']}{taking}.")
    for figure, name in FIGURES.items():
        if before[figure] != after[figure]:
            home = ", and is home" if after[f"{figure}_moves"] == BOARDS else ""
            lines.append(f"{name} moves to board {after[figure]}{home}.")
    return lines + (_scoring(after) if after["done"] else [])


def _scoring(view: View) -> list[str]:
    lines = ["The game ends, and all cards on the boards are turned up."]
    for board, awards in enumerate(view["awards"]):
        taken: dict[int, list[str]] = {}
        for award in awards:
            prize = f"Daly's {DALY_VALUE}" if award["value"] == DALY_VALUE else str(award["value"])
            taken.setdefault(award["seat"], []).append(prize)
        shares = [
            f"seat {seat} (strength {view['strengths'][board][seat]}) takes {' + '.join(prizes)}"
            for seat, prizes in taken.items()
        ]
        nothing = (
            "Farmer Papa is there, so it pays nothing" if board == view["papa"] else "nobody has strength"
        )
        lines.append(f"Board {board}: {'; '.join(shares) or nothing}.")
    return lines
