"""Gymnasium's vector interface, with all the tables in one array."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.adapters import common
from snackzoo.envs.adapters.rendering import Renderer
from snackzoo.envs.engine.batch import MAX_TABLES, Player, as_actions
from snackzoo.envs.engine.buffers import OwnsArrays
from snackzoo.envs.engine.seating import SeatedBatch
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import check_seed, shown, whole_number
from snackzoo.support.errors import InputError

Flags = NDArray[np.bool_]
Infos = dict[str, NDArray[Any]]


class TableVectorEnv(OwnsArrays, VectorEnv[Any, Any, Any]):
    """Make one with `gymnasium.make_vec`. A finished table is dealt again in the next step."""

    def __init__(
        self,
        setup: Setup,
        num_envs: int,
        opponents: Sequence[Player],
        reward: str,
        illegal_action: str,
        render_mode: str | None,
        max_episode_steps: int | None,
    ) -> None:
        self._limit = common.step_limit(max_episode_steps, "max_episode_steps")
        self._renderer = Renderer(render_mode)
        self._tables = SeatedBatch(
            setup, whole_number(num_envs, "num_envs", 1, MAX_TABLES), opponents, reward=reward
        )
        self._replaces_illegal = common.replaces_illegal(illegal_action)
        self.num_envs = len(self._tables.seats)
        self.render_mode = self._renderer.mode
        self.metadata = {**common.metadata(setup), "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.single_observation_space = common.vector_space(setup)
        self.single_action_space = Discrete(setup.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._finished = np.zeros(self.num_envs, np.bool_)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._started = False

    def table(self, index: int) -> Table:
        """A copy of one table."""
        return self._in_play().table(index)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], Infos]:
        """`options={"reset_mask": flags}` deals at the flagged tables only. A list seeds each table."""
        common.check_reset_options(self._tables.setup, options)
        rows = self._tables.all_rows
        if options and "reset_mask" in options:
            chosen = np.asarray(options["reset_mask"])
            if chosen.shape != rows.shape or not np.isin(chosen, (0, 1)).all():
                raise InputError(f"reset_mask must be {self.num_envs:,} booleans, not {shown(chosen)}")
            rows = self._in_play().all_rows[chosen == 1]
        listed = np.iterable(seed)
        seeds = [None if own is None else check_seed(own) for own in (seed if np.iterable(seed) else [seed])]
        if listed and len(seeds) != self.num_envs:
            raise InputError(f"give one seed, or one for each of {self.num_envs:,} tables, not {shown(seed)}")
        super().reset(seed=next((own for own in seeds if own is not None), None))
        self._started = False  # until the opponents' opening moves have gone well
        self._tables.rng = self.np_random
        self._tables.deal(rows)
        for row in rows if listed else ():
            if seeds[row] is not None:  # as a single environment would deal it
                self._tables.rng = np_random(seeds[row])[0]
                self._tables.deal(np.array([row]), seeds[row])
        self._tables.rng = self.np_random
        self._finished[rows] = self._steps[rows] = 0
        self._started = True
        return self._describe(np.zeros(self.num_envs, np.bool_))

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.float64], Flags, Flags, Infos]:
        tables, replaced = self._in_play(), np.zeros(self.num_envs, np.bool_)
        playing, restarting = np.flatnonzero(~self._finished), np.flatnonzero(self._finished)
        chosen = as_actions(actions, self.num_envs)[playing]
        replaced[playing] = common.play_learners(tables, playing, chosen, self._replaces_illegal)
        rewards, terminated = tables.learners_rewards()
        terminated[restarting], self._steps = False, np.where(self._finished, 0, self._steps + 1)
        truncated = (self._steps >= self._limit) & ~terminated
        self._finished = terminated | truncated
        # Dealt after settling, so that points scored before a learner's first move come with that move.
        tables.deal(restarting)
        observations, infos = self._describe(replaced)
        return observations, rewards, terminated, truncated, infos

    def _describe(self, replaced: Flags) -> tuple[NDArray[np.float32], Infos]:
        if self.render_mode == "human":
            self._draw(0)
        infos: Infos = {
            "action_mask": self.action_masks(),
            "seat": self._tables.seats.copy(),
            "illegal_action": replaced,
        }
        present = {f"_{key}": np.ones(self.num_envs, np.bool_) for key in infos}
        return self._tables.observe(), {**infos, **present}

    def action_masks(self) -> NDArray[np.int8]:
        return self._in_play().masks()

    def render(self) -> Any:
        """What each learner knows. The window of "human" shows the first."""
        if self.render_mode in (None, "human"):
            return self._draw(0)
        return tuple(self._draw(row) for row in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._renderer.close()
        self._tables.report_ends(abandon=True)

    def _draw(self, row: int) -> Any:
        return self._renderer.render(self.table(row), int(self._tables.seats[row]))

    def _in_play(self) -> SeatedBatch:
        if not self._started:
            raise InputError(common.NOT_STARTED)
        return self._tables
