"""Events in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from snackzoo.envs.engine.sheets import in_brackets, total
from snackzoo.envs.sosig.pieces import SIDES
from snackzoo.envs.sosig.words import award_name, card_name, cell_name, counted, order_name, seat_name


def render_events(events: Sequence[dict[str, Any]], viewer: int | None) -> list[str]:
    return [
        line
        for event, following in zip(events, [*events[1:], None], strict=False)
        for line in _lines(event, seat_name(viewer, event["seat"]), following)
    ]


def _lines(event: dict[str, Any], who: str, following: dict[str, Any] | None) -> Iterator[str]:
    match event["event"]:
        case "dealt":
            cards = [card_name(event[slot]) for slot in ("head", "body_0", "body_1")]
            yield f"The market is a {', a '.join(cards)}."
        case "orders":
            orders = [order_name(order) for order in (event["first"], event["second"]) if order]
            yield f"Orders: {'; '.join(orders) or 'none are left'}."
        case "award":
            over = following and following["event"] == "scored"
            start = "A stack has run out, so the game is over. The award was" if over else "The award is"
            yield f"{start} for the {award_name(event['award'], event)}."
        case "took":
            new = f", and a {card_name(event['turned_up'])} is turned up" if event["turned_up"] else ""
            yield f"{who} {'takes' if new else 'draws'} a {card_name(event['card'])}{new}."
        case "placed":
            sides = [
                side
                for at, side in enumerate(SIDES)
                if SIDES[at - event["rotation"]] in event["card"]["open"]
            ]
            yield f"{who} places it at {cell_name(event)}, open to {''.join(sides)}."
        case "completed":
            yield f"{who} completes a Sosig of {event['length']}."
        case "claimed":
            yield f"{who} claims an order: {order_name(event['order'])}."
        case "drew" if event["card"] == "bonus":
            yield f"{who} draws Mystery Meat: a bonus of {counted(event['points'], 'point')}."
        case "drew":
            spent = "" if event["has_target"] else ", with no target"
            yield f"{who} draws Mystery Meat: a {event['card']}{spent}."
        case "aimed":
            yield f"{who} picks seat {event['victim']} to {event['card']}."
        case "chomped" | "burnt":
            verb = "burns" if event["event"] == "burnt" else "chomps"
            card = "{flavour} {shape}".format_map(event["card"])
            yield f"{who} {verb} seat {event['victim']}'s {card} at {cell_name(event)}."
        case "again":
            yield f"{who} joined two saucy cards, and goes again."
        case "scored":
            yield f"{who}: {counted(total(event['sheet']), 'point')}{in_brackets(event['sheet'])}"
