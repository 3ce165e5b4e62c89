"""What the seats are told as a game goes on. Everyone is told everything."""

import functools

from snackzoo.envs.engine.events import CHANCE, EVERYONE, Event, Meaning, add_item, tell
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, lowest_bit
from snackzoo.envs.engine.sheets import add_points, sheet
from snackzoo.envs.sosig.actions import DRAW_HEAD
from snackzoo.envs.sosig.pieces import CHOMP, SABOTAGE_NAMES, SIDES, Award, names
from snackzoo.envs.sosig.sosigs import Count, count, is_complete
from snackzoo.envs.sosig.state import SCORE_LINES, Phase
from snackzoo.envs.sosig.view import describe_card, describe_order

DEALT, AWARD, TOOK, PLACED, COMPLETED, CLAIMED, ORDERS, DREW, AIMED, CHOMPED, BURNT, AGAIN, SCORED = range(13)


def events(blank: Record) -> tuple[Event, ...]:
    """The kinds of event, for a state that holds the deck."""
    order = functools.partial(describe_order, blank)
    cell: dict[str, Meaning] = {"card": describe_card, "x": int, "y": int}
    meat = {code - CHOMP: name for code, name in SABOTAGE_NAMES.items()}
    return (
        Event("dealt", {"head": describe_card, "body_0": describe_card, "body_1": describe_card}),
        Event("award", {"award": names(Award), "minimum": int, "prize": int, "penalty": int}),
        Event(
            "took",
            {
                "card": describe_card,
                "source": ("head", "body_0", "body_1", "head_stack", "body_stack"),
                "turned_up": lambda face: describe_card(face - 1) if face else None,
            },
        ),
        Event("placed", {**cell, "rotation": int}),
        Event("completed", {"length": int}),
        Event("claimed", {"order": order, "sosig": int}),
        Event("orders", {"first": order, "second": order}),
        Event("drew", {"card": lambda code: meat.get(code, "bonus"), "points": int, "has_target": bool}),
        Event("aimed", {"card": meat.get, "victim": int}),
        Event("chomped", {**cell, "victim": int}, ("sides", SIDES)),
        Event("burnt", {**cell, "victim": int}),
        Event("again"),
        Event("scored", items=sheet(SCORE_LINES)),
    )


@kernel
def narrate(before: Record, seat: int, action: int, after: Record, story: Array) -> None:
    if seat == CHANCE:
        tell(story, EVERYONE, DEALT, CHANCE, after.market[0], after.market[1], after.market[2])
        tell(story, EVERYONE, ORDERS, CHANCE, after.orders[0], after.orders[1])
        tell_award(after.award, story)
    elif before.phase == Phase.TAKE:
        turned_up = after.market[action] + 1 if action < DRAW_HEAD else 0
        tell(story, EVERYONE, TOOK, seat, after.held, action, turned_up)
    elif before.phase == Phase.VICTIM:
        tell(story, EVERYONE, AIMED, seat, after.sabotage - CHOMP, after.victim)
    else:
        if before.phase == Phase.PLACE:
            tell_placing(before, seat, after, story)
        else:
            tell_strike(before, seat, after, story)
        if after.mystery_meat.size != before.mystery_meat.size:
            tell_draws(before.mystery_meat, seat, after, story)
        if after.phase == Phase.TAKE and after.seat == seat:
            tell(story, EVERYONE, AGAIN, seat)
        if after.phase == Phase.OVER:
            tell_scores(after, story)


@inlined
def tell_award(award: Record, story: Array) -> None:
    tell(story, EVERYONE, AWARD, CHANCE, award.kind, award.minimum, award.prize, award.penalty)


@inlined
def tell_placing(before: Record, seat: int, after: Record, story: Array) -> None:
    card = after.cards[before.num_cards]
    tell(story, EVERYONE, PLACED, seat, card.face, card.x, card.y, card.rotation)
    tally = after.sosigs[card.sosig].tally
    if is_complete(tally):
        tell(story, EVERYONE, COMPLETED, seat, count(tally, Count.LENGTH))
    first, second = after.orders[0], after.orders[1]
    if (
        after.order_stack.size != before.order_stack.size
        or first != before.orders[0]
        or second != before.orders[1]
    ):
        for number in range(after.num_cards):
            if after.sosigs[number].order != before.sosigs[number].order:
                tell(story, EVERYONE, CLAIMED, seat, after.sosigs[number].order, number)
        tell(story, EVERYONE, ORDERS, CHANCE, first, second)


@inlined
def tell_strike(before: Record, seat: int, after: Record, story: Array) -> None:
    for number in range(after.num_cards):
        card, old = after.cards[number], before.cards[number]
        sides = card.chomped ^ old.chomped
        if sides or card.burnt != old.burnt:
            tell(story, EVERYONE, CHOMPED if sides else BURNT, seat, card.face, card.x, card.y, card.owner)
            if sides:
                add_item(story, lowest_bit(sides))


@inlined
def tell_draws(stack: Record, seat: int, after: Record, story: Array) -> None:
    """What has left the sorted stack. A chomp or burn with a target ends the drawing, so it comes last."""
    left, kept, aimed = after.mystery_meat, 0, int(after.sabotage)
    for place in range(stack.size):
        card = stack.cards[place]
        if kept < left.size and left.cards[kept] == card:
            kept += 1
        elif card == aimed:
            aimed = 0
        else:
            tell(story, EVERYONE, DREW, seat, min(card, 0) - CHOMP, max(card, 0))
    if after.sabotage:
        tell(story, EVERYONE, DREW, seat, after.sabotage - CHOMP, 0, 1)


@inlined
def tell_scores(state: Record, story: Array) -> None:
    tell_award(state.award, story)
    for seat in range(state.num_players):
        at = state.areas[seat].points
        tell(story, EVERYONE, SCORED, seat)
        for line, points in enumerate(
            (at.cards, at.spicy, at.meaty, at.unfinished, at.orders, at.bonus, at.award)
        ):
            add_points(story, line, points)
