"""What a seat is shown, what it is told and what `redraw` keeps must agree on which games are alike.

So a fault in any one of them shows, even a `redraw` that hides nothing.
"""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from snackzoo.envs.engine import telling
from snackzoo.envs.engine.dealer import dealer_of
from snackzoo.envs.engine.events import CHANCE, read_events
from snackzoo.envs.engine.log import as_state
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.testing.sample import Sample, difference, require, shown_to

_DRAWS_CHANGED = 3


class Step(NamedTuple):
    before: bytes
    mover: int
    action: int
    after: bytes


def _twins(setup: Setup, step: Step, draws: list[int], seat: int, dice: random.Random) -> Iterator[Step]:
    """The step with other draws, with another action, and from a position that the seat finds the same."""
    dealer, (before, mover, action, _), seed = dealer_of(setup), step, dice.randrange(1, 2**32)
    variants = [
        (before, action, [*draws[:at], draws[at] + dice.choice((1, 2)), *draws[at + 1 :]])
        for at in dice.sample(range(len(draws)), min(len(draws), _DRAWS_CHANGED))
    ]
    variants += [(before, action, [])] if draws else []
    if mover == CHANCE:
        dealt = Table(setup, as_state(step.after))
        if (redrawn := dealt.resample(seat, seed)).acting_seats == dealt.acting_seats:
            yield step._replace(after=redrawn.memory.tobytes())
    else:
        table = Table(setup, as_state(before))
        variants.append((before, dice.choice(table.legal_actions(mover)), draws))
        redrawn = table.resample(seat, seed)
        if redrawn.acting_seats == table.acting_seats and action in redrawn.legal_actions(mover):
            variants.append((redrawn.memory.tobytes(), action, draws))
    for start, played, drawn in variants:
        yield Step(start, mover, played, dealer.play(start, mover, played, drawn, seed)[0])


def _told(setup: Setup, step: Step, seat: int) -> list[dict[str, Any]] | None:
    if not setup.game.rules.narrate:
        return None
    return read_events(telling.events_of(setup.narrated_rules, *step), setup.events, seat)


def _compare(setup: Setup, one: Step, other: Step, seat: int) -> None:
    table, twin = (Table(setup, as_state(step.after)) for step in (one, other))
    told, told_twin = _told(setup, one, seat), _told(setup, other, seat)
    if seat == one.mover and one.action != other.action:
        require(told is None or told != told_twin, f"the history of seat {seat} forgets its own move", table)
    elif part := difference(shown_to(table, seat), shown_to(twin, seat)):
        fault = f"the history of seat {seat} forgets something, or {part} leaks it"
        require(told is None or told != told_twin, fault, table)
    elif table.resample(seat, 0) == twin.resample(seat, 0):
        fault = f"`narrate` leaks to seat {seat} what its view hides: it is told {told}, or else {told_twin}"
        require(told == told_twin or table == twin, fault, table)
    else:
        fault = f"`redraw` keeps something that seat {seat} is never shown. Redraw it, or put it in `view`"
        require(told != told_twin, fault, table)


def check_twins(sample: Sample) -> None:
    setup, dealer, dice = sample.setup, dealer_of(sample.setup), random.Random(0)
    moves = [(table.memory.tobytes(), seat, action) for table, seat, action in sample.moves(20)]
    last_moves = [
        (t.memory.tobytes(), seat, action) for t, seat, action in (g.moves[-1] for g in sample.games)
    ]
    for number, move in enumerate([*[(dealer.blank, CHANCE, 0)] * sample.size, *last_moves, *moves], 1):
        after, draws = dealer.play(*move, (), seed=number)
        for seat in {number % setup.num_players, dice.randrange(setup.num_players)}:
            for twin in _twins(setup, step := Step(*move, after), draws, seat, dice):
                _compare(setup, step, twin, seat)
