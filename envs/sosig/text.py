"""Cards, play areas and the whole table, drawn in characters."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from snackzoo.envs.engine.game import View
from snackzoo.envs.sosig.words import Card, award_name, card_name, order_name, score_in_lines, seat_name

Cell: TypeAlias = tuple[int, int]
Lines: TypeAlias = list[str]

WIDTH = 78
LEGEND = "HEAD, body, ### burnt; ║ ═ open side, @ half a spinner, X chomped"


def draw_card(card: Card, label: str = "") -> Lines:
    def side(letter: str, closed: str, opened: str) -> str:
        marks = ((card["open"], opened), (card["spinner"], "@"), (card.get("chomped", ""), "X"))
        return next((mark for sides, mark in marks if letter in sides), closed)

    name = card["flavour"][:3].upper() if card["shape"] == "head" else card["flavour"][:3]
    middle = label.center(3) if label else "###" if card.get("burnt") else name
    return [
        f"┌─{side('N', '─', '║')}─┐",
        f"{side('W', '│', '═')}{middle}{side('E', '│', '═')}",
        f"└─{side('S', '─', '║')}─┘",
    ]


def _draw_empty(label: str) -> Lines:
    first, _, last = label.partition("-")
    return [line.center(5) for line in (("", label, "") if len(label) < 5 else (f"{first}-", last, ""))]


def draw_area(cards: Sequence[Card], labels: Mapping[Cell, str]) -> Lines:
    """North is up. A label takes the place of a card's flavour, or marks an empty cell."""
    cells = {cell: _draw_empty(label) for cell, label in labels.items()}
    for card in cards:
        cells[card["x"], card["y"]] = draw_card(card, labels.get((card["x"], card["y"]), ""))
    if not cells:
        return ["(no cards yet)"]
    columns, rows = (range(min(values), max(values) + 1) for values in zip(*cells, strict=True))
    blank = _draw_empty("")
    lines = [
        f"{y if line == 1 else '':>3} " + "".join(cells.get((x, y), blank)[line] for x in columns)
        for y in reversed(rows)
        for line in range(3)
    ]
    return [line.rstrip() for line in [*lines, "    " + "".join(f"{x:>3}  " for x in columns)]]


def side_by_side(pictures: Sequence[Lines], gap: int = 2) -> Lines:
    """As many to a row as fit the width."""
    lines: Lines = []
    row: Lines = []
    for picture in pictures:
        used = max(map(len, row), default=-gap) + gap
        if row and used + max(map(len, picture)) > WIDTH:
            lines, row, used = lines + row, [], 0
        row += [""] * (len(picture) - len(row))
        for index, line in enumerate(picture):
            row[index] = row[index].ljust(used) + line
    return [line.rstrip() for line in lines + row]


def _status(view: View) -> str:
    if view["done"]:
        return "The game is over."
    task = {
        "take": "take a card",
        "place": f"place the {view['held'] and card_name(view['held'])}",
        "victim": f"choose whom to {view['sabotage']}",
        "target": f"{view['sabotage']} a card of seat {view['victim']}",
    }[view["phase"]]
    last = not (view["stacks"]["heads"] and view["stacks"]["bodies"])
    return f"{seat_name(view['seat'], view['turn'])} is to {task}." + " This is the last turn." * last


def _seat(view: View, seat: int) -> Lines:
    title = f"{seat_name(view['seat'], seat)}: {score_in_lines(view, seat)}"
    races = f"meaty cards {view['meaty_cards'][seat]}, towards the award {view['award_progress'][seat]}"
    return ["", title, races, *draw_area(view["areas"][seat], {})]


def render_text(view: View) -> str:
    stacks = ", ".join(f"{name.replace('_', ' ')} {size}" for name, size in view["stacks"].items())
    shown = dict(zip(("head", "body 0", "body 1", "in hand"), [*view["market"], view["held"]], strict=True))
    lines = [
        f"Sosig. {_status(view)}",
        f"Face down: {stacks}",
        f"Orders: {'; '.join(order_name(order) for order in view['orders'] if order) or 'none left'}",
        f"Award, for complete Sosigs: {award_name(view['award'], view['award_terms'])}",
        *side_by_side([[title, *draw_card(card)] for title, card in shown.items() if card]),
        LEGEND,
        *side_by_side([_seat(view, seat) for seat in range(view["num_players"])]),
    ]
    return "\n".join(lines)
