"""The parts of a view or an event, in words."""

from typing import Any, TypeAlias

from snackzoo.envs.engine.game import View

Card: TypeAlias = dict[str, Any]

_AWARDS = {"longest": "longest Sosig", "sosigs": "most Sosigs", "flavours": "most flavours in one Sosig"}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def card_name(card: Card) -> str:
    halves = len(card["spinner"])
    spinner = (
        "" if not halves else " with half a spinner" if halves == 1 else f" with {halves} spinner halves"
    )
    return f"{'burnt' if card.get('burnt') else card['flavour']} {card['shape']}{spinner}"


def cell_name(card: Card) -> str:
    return f"({card['x']}, {card['y']})"


def order_name(order: dict[str, Any]) -> str:
    wanted = f"shape {order['shape']}" if order["shape"] else f"length {order['length']}"
    return f"{wanted} for {counted(order['points'], 'point')}{' and a Mystery Meat' * order['mystery_meat']}"


def award_name(award: str, terms: dict[str, Any]) -> str:
    name = _AWARDS.get(award) or (f"most {award}" if award.endswith("s") else f"most {award} cards")
    return f"{name} (+{terms['prize']}; -{terms['penalty']} below {terms['minimum']})"


def seat_name(viewer: int | None, seat: int) -> str:
    return f"Seat {seat} (you)" if seat == viewer else f"Seat {seat}"


def score_in_lines(view: View, seat: int) -> str:
    lines = ", ".join(f"{line} {points}" for line, points in view["score_lines"][seat].items() if points)
    return counted(view["scores"][seat], "point") + (f" ({lines})" if lines else "")
