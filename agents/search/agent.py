"""The search agent, and the advice that it gives."""

import hashlib
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Actions, Agent, Decisions
from snackzoo.agents.heuristics import find_heuristic
from snackzoo.agents.search.plan import make_plan
from snackzoo.agents.search.root import ARM, search
from snackzoo.agents.search.settings import SearchSettings, described, settings_for
from snackzoo.agents.search.tree import new_tree
from snackzoo.envs.engine.decisions import check_playable
from snackzoo.envs.engine.rng import derive_seed
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import whole_number

DEFAULT_SIMULATIONS = 1_000
MAX_SIMULATIONS = 1_000_000


@dataclass(frozen=True)
class Advice:
    """What a search found. Each dict has every legal action as a key, from best to worst."""

    action: int
    names: dict[int, str]
    visits: dict[int, int]
    values: dict[int, float]
    """From 0 for a heavy loss to 1 for a clear win; NaN for an action that was never tried."""
    errors: dict[int, float] | None = None
    """From `guided`, whose values are chances of winning: the standard error of each over its worlds."""

    def __str__(self) -> str:
        width = max(len("action"), *map(len, self.names.values()))
        lines = [f"{'action':{width}} {'visits':>9} {'value':>6}" + "  error" * bool(self.errors)]
        for action, name in self.names.items():
            error = f" {self.errors[action]:6.3f}" if self.errors else ""
            lines.append(f"{name:{width}} {self.visits[action]:9,} {self.values[action]:6.3f}{error}")
        return "\n".join(lines)


def seed_at(table: Table, seed: int) -> int:
    """A seed of its own for each thing that the seat to move may observe."""
    observation = table.observe(table.seat)[: table.setup.game.layout.size(table.setup.places)]
    return derive_seed(seed, int.from_bytes(hashlib.blake2b(observation.tobytes(), digest_size=8).digest()))


class SearchAgent(Agent):
    """ISMCTS. Keywords replace the game's tuned settings: `SearchAgent(5000, noise=1)`."""

    def __init__(
        self, simulations: int = DEFAULT_SIMULATIONS, seed: int | None = None, **settings: Any
    ) -> None:
        self.simulations = whole_number(simulations, "the number of simulations", 1, MAX_SIMULATIONS)
        self._changes = settings_for({}, settings, SearchSettings).model_dump(include=set(settings))
        super().__init__(f"ismcts:{self.simulations}{described(settings)}", seed)

    def advise(self, table: Table) -> Advice:
        """Search for `table.seat`. The answer depends only on the seed and on what that seat knows."""
        setup = check_playable(table).setup
        arms = self._search(setup, self._plan(setup), table.memory[0], seed_at(table, self.seed))
        results = [(int(arm["action"]), int(arm["visits"]), float(arm["total"])) for arm in arms]
        return Advice(
            action=results[0][0],
            names={action: table.action_name(action) for action, _, _ in results},
            visits={action: visits for action, visits, _ in results},
            values={action: total / visits if visits else math.nan for action, visits, total in results},
        )

    def act(self, table: Table) -> int:
        legal = check_playable(table).legal_actions()
        return legal[0] if len(legal) == 1 else self.advise(table).action

    def act_batch(self, decisions: Decisions) -> Actions:
        setup, masks = decisions.setup, decisions.action_mask
        plan = self._plan(setup)
        actions: Actions = masks.argmax(axis=1).astype(np.int64)
        # One call a decision costs little beside a search, and lets Ctrl-C through.
        for index in np.flatnonzero(masks.sum(axis=1) > 1):
            state = decisions.states[decisions.rows[index]]
            actions[index] = self._search(setup, plan, state, decisions.seeds[index])[0]["action"]
        return actions

    def _plan(self, setup: Setup) -> NDArray[np.void]:
        game = setup.game
        return make_plan(game, find_heuristic(game), self.simulations, *self._changes.items())

    def _search(
        self, setup: Setup, plan: NDArray[np.void], state: NDArray[np.uint8], seed: Any
    ) -> NDArray[np.void]:
        """The root's arms, from best to worst."""
        arms, order = np.zeros(setup.num_actions, ARM), np.zeros(setup.num_actions, np.int64)
        nodes, edges = new_tree(self.simulations, setup.num_actions)
        tables = np.repeat(state[None], 3, axis=0)
        count = search(setup.rules, plan, tables, np.uint64(seed), nodes, edges, arms, order)
        return arms[order[:count]]
