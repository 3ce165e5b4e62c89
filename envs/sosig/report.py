"""What happened in one step, told from the views before and after it."""

from collections import Counter
from collections.abc import Iterator

from snackzoo.envs.engine.game import View
from snackzoo.envs.sosig.words import (
    award_name,
    card_name,
    cell_name,
    counted,
    order_name,
    score_in_lines,
    seat_name,
)


def _placing(before: View, after: View) -> Iterator[str]:
    seat = before["turn"]
    card = after["areas"][seat][-1]
    yield f"places it at {cell_name(card)}, open to {card['open']}"
    claimed = {sosig["number"] for sosig in before["sosigs"][seat] if sosig["order"]}
    for sosig in after["sosigs"][seat]:
        if sosig["number"] == card["sosig"] and sosig["heads"] == 2:
            yield f"completes a Sosig of {sosig['length']}"
    for sosig in after["sosigs"][seat]:
        if sosig["order"] and sosig["number"] not in claimed:
            yield f"claims an order: {order_name(sosig['order'])}"


def _striking(before: View, after: View) -> Iterator[str]:
    victim = before["victim"]
    for old, new in zip(before["areas"][victim], after["areas"][victim], strict=True):
        if old != new:
            yield f"{before['sabotage']}s seat {victim}'s {old['flavour']} {old['shape']} at {cell_name(old)}"


def _drawing(before: View, after: View) -> Iterator[str]:
    drawn = Counter(before["unseen"]["mystery_meat"]) - Counter(after["unseen"]["mystery_meat"])
    for card in (drawn - Counter([after["sabotage"]])).elements():
        kind, _, points = card.partition("_")
        effect = f"a bonus of {counted(int(points), 'point')}" if points else f"a {kind}, with no target"
        yield f"draws Mystery Meat: {effect}"
    if after["sabotage"]:
        yield f"draws Mystery Meat: a {after['sabotage']}"


def _deeds(before: View, after: View) -> Iterator[str]:
    if before["phase"] == "take":
        yield f"takes a {card_name(after['held'])}"
    elif before["phase"] == "victim":
        yield f"picks seat {after['victim']} to {after['sabotage']}"
    else:
        yield from (_placing if before["phase"] == "place" else _striking)(before, after)
        yield from _drawing(before, after)
        if after["phase"] == "take" and after["turn"] == before["turn"]:
            yield "joined two saucy cards, and goes again"


def report(before: View, after: View) -> list[str]:
    if before == after:
        return []
    lines = [f"{seat_name(before, before['turn'])} {deed}." for deed in _deeds(before, after)]
    if after["done"]:
        lines.append(f"A stack has run out, so the game is over. The award was for the {award_name(after)}.")
        lines += [
            f"{seat_name(after, seat)}: {score_in_lines(after, seat)}" for seat in range(after["num_players"])
        ]
    return lines
