"""The root: a race in waves, in which all the actions still running are tried in the same worlds."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.evaluator import Floats
from snackzoo.agents.guided.forest import WIDEST_WAVE, Asking, Growth
from snackzoo.agents.guided.tree import ROOT
from snackzoo.agents.guided.walks import LONGEST_WALK, advance, finish, step_all
from snackzoo.agents.guided.worlds import believe
from snackzoo.envs.engine.events import Events
from snackzoo.envs.engine.loops import redraw_all
from snackzoo.envs.engine.state import States, headers

_WAVES = 12


class Race(NamedTuple):
    """By action."""

    ratings: Floats
    """Logits: -inf for an action that is illegal, or has dropped out."""
    visits: NDArray[np.int64]
    values: NDArray[np.float64]
    errors: NDArray[np.float64]


def race(growth: Growth, state: States, seat: int, events: Events, logits: Floats, seed: int) -> Asking[Race]:
    """`events` are those that the seat was told, and `logits` the network's at the root."""
    rng, settings, root = np.random.default_rng(seed), growth.settings, state[None].copy()
    # The true cards are gone before anything reads the position.
    redraw_all(growth.rules, root, seat, rng.bit_generator.random_raw(1))
    draw = yield from believe(growth, root, seat, events, rng)
    last_round = float(headers(root)["round"][0] + settings.horizon) if settings.horizon else math.inf

    running = np.argsort(-logits, kind="stable")[: np.isfinite(logits).sum()]
    ratings, results = logits.copy(), np.zeros((0, len(logits)))
    # A walk that asks nothing still counts as one evaluation, or a small tree would be walked for ever.
    left, entered = growth.room, len(running)
    cost = float(min(settings.depth * growth.setup.num_players, LONGEST_WALK))
    while left >= 2 * cost:
        waves_left = max(1, _WAVES - int(growth.tree.counts["wave"][0]))
        running = running[: max(2, min(round(entered ** (waves_left / _WAVES)), int(left / cost / 2)))]
        worlds = max(1, int(min(left / waves_left / cost, WIDEST_WAVE) / len(running)))
        room, wave = growth.room, growth.wave(draw(worlds).repeat(len(running), axis=0), events)
        wave.walks["luck"] = rng.bit_generator.random_raw(worlds).repeat(len(running))
        wave.walks["latest"][:, seat] = ROOT
        step_all(growth.rules, wave, seat, np.tile(running, worlds))
        advance(growth.rules, growth.tree, wave, seat, last_round)
        while (yield from growth.ask()):
            advance(growth.rules, growth.tree, wave, seat, last_round)
        finish(growth.tree, wave, seat)
        spent = max(room - growth.room, len(wave.walks))
        left, cost = left - spent, spent / len(wave.walks)

        found = np.full((worlds, len(logits)), np.nan)
        found[:, running] = wave.walks["result"].reshape(worlds, -1)
        results = np.vstack([results, found[~np.isnan(found[:, running]).any(axis=1)]])
        if len(results):
            ratings[:] = -np.inf
            gains = results[:, running].mean(axis=0) * settings.trust * math.sqrt(len(results))
            ratings[running] = logits[running] + gains
            running = running[np.argsort(-ratings[running], kind="stable")]
    return Race(ratings, *_summary(results, running[0]))


def _summary(
    results: NDArray[np.float64], best: int
) -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float64]]:
    """An action that dropped out is measured against the best in the worlds that they shared."""
    visits = np.isfinite(results).sum(axis=0)
    with np.errstate(invalid="ignore", divide="ignore"):
        means = np.nansum(results, axis=0) / visits
        values = means[best] + np.nansum(results - results[:, [best]], axis=0) / visits
        errors = np.sqrt(np.nansum((results - means) ** 2, axis=0) / (visits * (visits - 1)))
    return visits, values.clip(0, 1), errors
