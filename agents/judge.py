"""Each move's chance of winning, from what a seat knows: for hints, reviews and advice.

Every move is tried in the same worlds, each a redraw of the hidden cards. A network plays on for a while and
then gives its value. Without one, the heuristic plays to the end.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Agent, Decisions
from snackzoo.agents.registry import make_agent
from snackzoo.agents.trained import NetworkAgent
from snackzoo.envs.engine import rows as on_rows
from snackzoo.envs.engine.loops import redraw_all, step_rows
from snackzoo.envs.engine.rng import derive_seeds
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import States
from snackzoo.envs.engine.table import Table
from snackzoo.support.errors import InputError

DEPTH = 4  # the seat's own further decisions before the network's value is taken
FEWEST_WORLDS, MOST_WORLDS = 8, 1024
WAIT = -1


class Chance(NamedTuple):
    action: int
    chance: float
    error: float
    """The standard error over the worlds."""


def first_able(setup: Setup, *specs: Any) -> Agent | None:
    """The first of these agents that can play at such a table."""
    for spec in specs:
        with suppress(InputError):
            (agent := make_agent(spec, seed=0)).check(setup)
            return agent
    return None


def is_bare_network(agent: Agent) -> bool:
    """One that plays with no search."""
    return isinstance(agent, NetworkAgent) and not hasattr(agent, "advise")


def standard_error(samples: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(samples.std(axis=0, ddof=1) / np.sqrt(len(samples)))


class Judge:
    """By `network`, or else the pretrained one. A world has no past, so it must need no history or memory."""

    def __init__(self, setup: Setup, network: Any = None, depth: int = DEPTH) -> None:
        self._depth = depth
        self.setup = setup = setup.with_history(0)
        if network is None:
            self.player: Any = first_able(setup, "pretrained", "heuristic", "random")
        else:
            self.player = make_agent(network, seed=0)
            if not is_bare_network(self.player):
                raise InputError(f"{self.player.name} is not a network, such as a run's folder")
            if (own := self.player.evaluator(setup)).history or own.memory_size:
                raise InputError(f"{self.player.name} has a history or a memory, so it cannot judge moves")
        self._network = None
        if isinstance(self.player, NetworkAgent):
            # As in training, which is the play that its value foretells.
            self._network, self.player = self.player.evaluator(setup), make_agent(self.player, temperature=1)

    def chances(self, tables: Sequence[Table], seat: int, simulations: int) -> list[Chance]:
        """Of every legal move, best first. One table is redrawn for the seat; several are the worlds."""
        legal = tables[0].legal_actions(seat)
        worlds = max(FEWEST_WORLDS, min(simulations // len(legal), MOST_WORLDS))
        shares = self.shares(tables, seat, legal, min(worlds, len(tables)) if tables[1:] else worlds)
        found = map(Chance, legal, shares.mean(axis=0).tolist(), standard_error(shares).tolist())
        return sorted(found, key=lambda each: -each.chance)

    def shares(
        self, tables: Sequence[Table], seat: int, actions: Sequence[int], worlds: int, seed: int = 0
    ) -> NDArray[np.float64]:
        """The seat's share of the win, by world and action. A seat with nothing to decide can only WAIT."""
        setup, luck = self.setup, derive_seeds(seed, np.arange(worlds))
        states = np.concatenate([tables[world % len(tables)].memory for world in range(worlds)])
        if len(tables) == 1:  # The true cards are gone before anything reads them.
            redraw_all(setup.rules, states, seat, luck)
        states, first = states.repeat(len(actions), axis=0), np.tile(np.array(actions, np.int64), worlds)
        rows = np.flatnonzero(first != WAIT)
        step_rows(setup.rules, states, rows, np.full(len(rows), seat), first[rows])
        return self._play_on(states, seat, luck.repeat(len(actions))).reshape(worlds, -1)

    def _play_on(self, states: States, seat: int, luck: NDArray[np.uint64]) -> NDArray[np.float64]:
        setup, everyone = self.setup, np.arange(len(states))
        turns, values = np.zeros((len(states), setup.num_players), np.int64), np.full(len(states), np.nan)
        while len(rows := np.flatnonzero((on_rows.seats(states) >= 0) & np.isnan(values))):
            seats = on_rows.seats(states)[rows]
            turns[rows, seats] += 1
            if self._network and (deep := (seats == seat) & (turns[rows, seat] > self._depth)).any():
                ended = Decisions(setup, states, rows[deep], luck[rows[deep]])
                values[ended.rows] = self._network.evaluate(ended.observation, ended.action_mask)[1]
                if not np.isfinite(values[ended.rows]).all():
                    raise InputError(f"{self.player.name} has no estimate of its share of the win")
                rows, seats = rows[~deep], seats[~deep]
            if len(rows):
                # A seat's nth decision has the same luck in a world, whichever move is being tried.
                decisions = Decisions(
                    setup, states, rows, derive_seeds(luck[rows], seats, turns[rows, seats])
                )
                step_rows(setup.rules, states, rows, seats, self.player.act_batch(decisions))
        final = on_rows.outcomes(setup, states, everyone)[0][:, seat]
        return np.where(np.isnan(values), final, values.clip(0, 1))
