"""What both Sushi games tell of a draft."""

from collections.abc import Iterable, Mapping
from typing import Any

from snackzoo.envs.engine.events import add_item
from snackzoo.envs.engine.kernel import Array, Record, inlined
from snackzoo.envs.engine.sheets import in_brackets, total
from snackzoo.envs.sushi.names import tally

WORDS = {"received": "receives {cards}", "declared": "will use {card}", "picked": "picks {card}"}


@inlined
def hands_are_new(state: Record) -> bool:
    """Once a hand has been round the table, what is left in it follows from the cards that were played."""
    return bool(state.turn < state.num_players)


@inlined
def add_copies(story: Array, card: int, copies: int) -> None:
    for _ in range(copies):
        add_item(story, card)


def deed(event: Mapping[str, Any], words: Mapping[str, str]) -> str:
    """An event in the words that a game has for its kind."""
    cards = tally(sorted(event.get("cards", ())))
    return f"player_{event['seat']} " + words[event["event"]].format_map({**event, "cards": cards})


def round_scores(event: Mapping[str, Any], remark: str = "") -> Iterable[str]:
    """A `scored` event, under a heading if it is the round's first."""
    if event["seat"] == 0:
        yield f"Round {event['round']} is scored{remark}:"
    lines = [entry for entry in event["sheet"] if entry["line"] != "earlier"]
    yield f"  player_{event['seat']}: {total(lines)}{in_brackets(lines)}, total {total(event['sheet'])}"
