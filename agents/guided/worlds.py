"""The worlds that a seat cannot tell from the true one, each as likely as the moves that it has seen."""

from collections.abc import Callable

import numpy as np

from snackzoo.agents.guided.forest import Asking, Growth
from snackzoo.agents.guided.walks import Wave, meet_all, step_all, weigh_all
from snackzoo.envs.engine.events import ITEM_COUNT, ITEMS, Events, read_events
from snackzoo.envs.engine.loops import redraw_all
from snackzoo.envs.engine.state import States

_MOST_WEIGHED, _FEWEST_WEIGHED = 512, 8
_SHARE_OF_EVALUATIONS = 0.25


def believe(
    growth: Growth, root: States, seat: int, events: Events, rng: np.random.Generator
) -> Asking[Callable[[int], States]]:
    """A way to draw so many worlds. They are weighed if the game can retrace how each came about."""
    setup, kept = growth.setup, int(growth.room * (1 - _SHARE_OF_EVALUATIONS))

    def redrawn(count: int) -> States:
        states = root.repeat(count, axis=0)
        redraw_all(growth.rules, states, seat, rng.bit_generator.random_raw(count))
        return states

    count = min(_MOST_WEIGHED, growth.room - kept)
    if setup.game.retrace is None or growth.settings.doubt == 1 or not len(events) or count < _FEWEST_WEIGHED:
        return redrawn
    pool, deal, records = redrawn(count), setup.new_states([0]), setup.game.state_dtype
    history = read_events(events, setup.events, seat)
    past = setup.game.retrace(deal.view(records)[0, 0], pool.view(records)[:, 0], history)
    to_ask = sum(mover != seat for mover in past.seats) if past else 0
    if not past or not 0 < to_ask <= (growth.room - kept) / 2:
        return redrawn

    dealt = events[: ITEMS + events[ITEM_COUNT]]
    wave = growth.wave(deal.repeat(count, axis=0), dealt)
    wave.walks["result"] = 1
    for mover, actions in zip(past.seats, past.actions, strict=True):
        if mover != seat:
            # Worlds mostly share their decisions. Those that there is no room for are left out.
            count = meet_all(growth.rules, growth.tree, wave, mover, (growth.room - kept) // to_ask)
            wave, to_ask = Wave(*(part[:count] for part in wave)), to_ask - 1
            yield from growth.ask()
            if count < _FEWEST_WEIGHED:
                return redrawn
            weigh_all(growth.tree, wave, actions)
        step_all(growth.rules, wave, mover, actions)
    weights = wave.walks["result"]
    marks = weights[:-1].cumsum() / weights.sum()
    # Evenly spaced draws add less noise than independent ones.
    return lambda count: pool[marks.searchsorted((rng.random() + np.arange(count)) / count)]
