"""The layout of both Sushi games' pictures: a row for each diner, from table to hand."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from snackzoo.envs.drawing import furniture
from snackzoo.envs.drawing.furniture import MARGIN, TOP, WIDTH, caption, panel, seat_name, tag
from snackzoo.envs.drawing.palette import MUTED, SEATS
from snackzoo.envs.drawing.svg import Canvas, label, outlined, rect, spot
from snackzoo.envs.engine.game import View
from snackzoo.envs.sushi import faces

ROW_PITCH = 134
MENU_PITCH = 96
FOOTER = 24
CARDS_LEFT = MARGIN + 150
CARDS_RIGHT = WIDTH - MARGIN - 10
CARD_PITCH = faces.WIDTH + 5
GROUP_GAP = 26


class Card(NamedTuple):
    name: str
    note: str = ""
    actions: Sequence[str] = ()
    """The names of those that a click on it may stand for."""


class Group(NamedTuple):
    title: str
    cards: Sequence[Card]


class Diner(NamedTuple):
    laid: Sequence[Group]
    """Drawn from the left."""
    held: Sequence[Group]
    """Drawn up to the right, on a tray."""
    desserts: Sequence[str]


def pickable(cards: Sequence[Card]) -> list[Card]:
    return [card._replace(actions=[card.name]) for card in cards]


def hand_group(view: View, seat: int, known: Sequence[Card], hidden: int, in_use: bool = True) -> Group:
    remembered = known and view["seat"] not in (None, seat)
    known = pickable(known) if view["seat"] == seat and in_use else known
    return Group("Known hand" if remembered else "Hand", [*known, *[Card(faces.BACK)] * hidden])


def score_group(title: str, points: Mapping[str, int]) -> Group:
    """What each kind scored, on a card of that kind."""
    cards = [Card(kind, f"{won:+}".replace("-", "−")) for kind, won in points.items() if won]
    return Group(title, cards)


def draw_spread(
    title: str,
    status: str,
    view: View,
    diners: Sequence[Diner],
    discards: Mapping[str, int],
    menu: Sequence[str] = (),
) -> str:
    """A diner past the last seat is the dummy."""
    top = TOP + (MENU_PITCH if menu else 0)
    canvas = furniture.new_page(title, status, view, top + len(diners) * ROW_PITCH + FOOTER)
    if menu:
        draw_menu(canvas, menu)
    for place, diner in enumerate(diners):
        y = top + place * ROW_PITCH
        edge = SEATS[place] if place == view["seat"] else None
        canvas.add(panel(MARGIN, y, WIDTH - 2 * MARGIN, ROW_PITCH - 8, edge))
        draw_name(canvas, view, place, y)
        draw_desserts(canvas, diner.desserts, y)
        draw_groups(canvas, diner, y)
    if discards:
        listed = ", ".join(f"{name.replace('_', ' ')} ×{count}" for name, count in discards.items())
        canvas.add(caption(MARGIN + 2, canvas.height - 12, f"Discarded: {listed}", room=WIDTH))
    return canvas.to_svg()


def draw_menu(canvas: Canvas, kinds: Sequence[str]) -> None:
    canvas.add(label(MARGIN + 12, TOP + 46, "On the menu", 14, MUTED, bold=True))
    for place, kind in enumerate(kinds):
        x = CARDS_LEFT + place * (CARDS_RIGHT - CARDS_LEFT) / len(kinds)
        width = (CARDS_RIGHT - CARDS_LEFT) / len(kinds) - 6
        canvas.add(rect(x, TOP, width, MENU_PITCH - 12, faces.FACES[kind].colour, rx=10))
        draw_dish(canvas, kind, x + width / 2, TOP + 33, 1)
        words = faces.FACES[kind].title
        canvas.add(label(x + width / 2, TOP + 75, words, 12, anchor="middle", bold=True, room=width))
        canvas.add(spot(x, TOP, width, MENU_PITCH - 12, f"call_{kind}"))


def draw_dish(canvas: Canvas, name: str, x: float, y: float, scale: float) -> None:
    canvas.stamp(f"dish-{name}", outlined(faces.FACES[name].art), x, y, scale)


def draw_name(canvas: Canvas, view: View, place: int, y: float) -> None:
    if place == view["num_players"]:
        canvas.add(label(MARGIN + 12, y + 26, "Dummy", 16, MUTED, bold=True))
        return
    canvas.add(seat_name(MARGIN + 12, y + 26, place))
    canvas.add(label(MARGIN + 12, y + 47, furniture.points(view["scores"][place]), 14))


def draw_desserts(canvas: Canvas, desserts: Sequence[str], y: float) -> None:
    """One dessert is drawn large. Fruit comes in six cards, which take three rows."""
    counts = Counter(desserts)
    scale = 0.8 if len(counts) == 1 else 0.46
    for place, (name, count) in enumerate(counts.items()):
        row, column = divmod(place, 2)
        x, middle = MARGIN + 10 + column * 62 + 28 * scale, y + 48 + 42 * scale + row * 22
        draw_dish(canvas, name, x, middle, scale)
        canvas.add(label(x + 29 * scale, middle + 8, f"×{count}", 6 + 10 * scale, bold=True))


def draw_groups(canvas: Canvas, diner: Diner, y: float) -> None:
    laid, held = ([group for group in groups if group.cards] for groups in (diner.laid, diner.held))
    scale = min(1, (CARDS_RIGHT - CARDS_LEFT) / max(span([*laid, *held]), 1))
    held_left = CARDS_RIGHT - span(held) * scale
    if held:
        canvas.add(rect(held_left - 7, y + 4, span(held) * scale + 11, ROW_PITCH - 16, "#e9e0cc", rx=8))
    for groups, x in ((laid, float(CARDS_LEFT)), (held, held_left)):
        for group in groups:
            draw_group(canvas, group, x, y, scale)
            x += (span([group]) + GROUP_GAP) * scale


def span(groups: Sequence[Group]) -> int:
    return sum(len(group.cards) * CARD_PITCH + GROUP_GAP for group in groups) - GROUP_GAP * bool(groups)


def draw_group(canvas: Canvas, group: Group, x: float, y: float, scale: float) -> None:
    canvas.add(caption(x + 1, y + 18, group.title, room=(span([group]) + 12) * scale))
    for place, card in enumerate(group.cards):
        left = x + place * CARD_PITCH * scale
        faces.draw_card(canvas, card.name, left, y + 26, scale)
        if card.note:
            canvas.add(tag(left + faces.WIDTH * scale / 2, y + 31, card.note, size=9.5 * scale))
        if card.actions:
            canvas.add(spot(left, y + 26, faces.WIDTH * scale, faces.HEIGHT * scale, *card.actions))
