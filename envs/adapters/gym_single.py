"""Gymnasium's interface: one learner, at a random seat each game, against fixed opponents."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.adapters import common
from snackzoo.envs.adapters.rendering import Renderer
from snackzoo.envs.engine.batch import Player
from snackzoo.envs.engine.seating import SeatedBatch
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import check_seed, shown
from snackzoo.support.errors import IllegalActionError, InputError

Vector = NDArray[np.float32]


class TableEnv(gymnasium.Env[NDArray[Any], Any]):
    """Make one with `snackzoo.make_gym`."""

    metadata = common.metadata()

    def __init__(
        self,
        setup: Setup,
        opponents: Sequence[Player],
        reward: str,
        illegal_action: str,
        render_mode: str | None,
    ) -> None:
        self._tables = SeatedBatch(setup, 1, opponents, reward=reward)
        self._replaces_illegal = common.replaces_illegal(illegal_action)
        self._renderer = Renderer(render_mode)
        self.render_mode = self._renderer.mode
        self.metadata = common.metadata(setup)
        self.observation_space = common.vector_space(setup)
        self.action_space = gymnasium.spaces.Discrete(setup.num_actions)
        self.state_space = common.vector_space(setup, setup.num_players)
        self._table: Table | None = None

    @property
    def table(self) -> Table:
        """The game in progress, which each step changes."""
        if self._table is None:
            raise InputError(common.NOT_STARTED)
        return self._table

    @property
    def seat(self) -> int:
        """Where the learner sits in this game."""
        return int(self._tables.seats[0])

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        common.check_reset_options(self._tables.setup, options)
        seed = None if seed is None else check_seed(seed)
        super().reset(seed=seed)
        tables, self._table = self._tables, None  # until the opponents' opening moves have gone well
        tables.rng = self.np_random
        tables.deal(tables.all_rows, seed)
        self._table = tables.table(0)
        return self._describe(replaced=False)

    def step(self, action: Any) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        tables, table = self._tables, self.table
        if table.done:
            raise InputError(common.GAME_OVER)
        if not common.is_action(action, tables.setup):
            last = tables.setup.num_actions - 1
            raise IllegalActionError(f"an action is a whole number from 0 to {last}, not {shown(action)}")
        if tables.states.tobytes() != table.memory.tobytes():  # the caller has changed it
            tables.log.adopt(tables.states, 0, table)
        actions, logged = np.array([action], np.int64), len(tables.log.moves_at(0))
        replaced = common.play_learners(tables, tables.all_rows, actions, self._replaces_illegal)
        rewards, done = tables.learners_rewards()
        table.memory[:] = tables.states
        table.moves += tables.log.moves_at(0)[logged:]
        observation, info = self._describe(bool(replaced[0]))
        return observation, float(rewards[0]), bool(done[0]), False, info

    def _describe(self, replaced: bool) -> tuple[Vector, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = self.table.observe_with_mask(self.seat)
        return observation, {"action_mask": mask, "seat": self.seat, "illegal_action": replaced}

    def action_masks(self) -> NDArray[np.int8]:
        return self.table.action_mask(self.seat)

    def state(self) -> Vector:
        """Every seat's observation, joined in seat order: for a centralised critic."""
        return np.concatenate([self.table.observe(seat) for seat in range(self.table.num_players)])

    def render(self) -> Any:
        """What the learner knows."""
        return self._renderer.render(self.table, self.seat)

    def close(self) -> None:
        self._renderer.close()
        self._tables.report_ends(abandon=True)
