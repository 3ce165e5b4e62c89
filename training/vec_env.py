"""A Stable-Baselines3 `VecEnv` with one learner seat at each table."""

import time
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from snackzoo.agents.opponents import make_opponents
from snackzoo.envs.adapters.common import (
    NOT_STARTED,
    check_reset_options,
    play_learners,
    replaces_illegal,
    vector_space,
)
from snackzoo.envs.engine.batch import MAX_TABLES, as_actions
from snackzoo.envs.engine.buffers import OwnsArrays
from snackzoo.envs.engine.seating import SeatedBatch
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import make_setup
from snackzoo.support.checks import check_seed, whole_number
from snackzoo.support.errors import InputError


class SelfPlayVecEnv(OwnsArrays, VecEnv):
    """The other seats are played inside `step`, and what the learner earns on their moves is paid with it."""

    def __init__(
        self,
        game: str,
        num_envs: int = 512,
        num_players: int | None = None,
        opponents: Any = "heuristic",
        seed: int | None = None,
        reward: str = "win",
        illegal_action: str = "raise",
        **options: Any,
    ) -> None:
        setup = make_setup(game, num_players, options)
        num_envs = whole_number(num_envs, "num_envs", 1, MAX_TABLES)
        self._tables = SeatedBatch(
            setup, num_envs, make_opponents(setup, opponents), seed=seed, reward=reward
        )
        self._replaces_illegal = replaces_illegal(illegal_action)
        self._started = False
        self._actions = np.zeros(num_envs, np.int64)
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, np.int64)
        self._attributes: dict[str, dict[int, Any]] = {}  # those set for some tables only
        self._began, self.render_mode = time.time(), None
        super().__init__(num_envs, vector_space(setup), gymnasium.spaces.Discrete(setup.num_actions))

    def set_opponents(self, agents: Any) -> None:
        """One agent, or a list that each deal draws from. They join at once, unless one has a memory."""
        setup = self._tables.setup
        made = make_opponents(setup, agents)
        self._tables.set_agents(made, at_once=not any(agent.remembers(setup) for agent in made))

    def table(self, index: int) -> Table:
        """A copy of one table."""
        return self._in_play().table(index)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._in_play().masks().view(np.bool_)

    def reset(self) -> NDArray[np.float32]:
        options, seed = self._options, self._seeds[0]  # left by `set_options` and `seed`
        self._reset_options()
        for own in options:
            check_reset_options(self._tables.setup, own)
        self._reset_seeds()
        return self._deal(self._tables.all_rows, seed)

    def _deal(
        self, rows: NDArray[np.int64], seed: int | None = None, options: Any = None
    ) -> NDArray[np.float32]:
        check_reset_options(self._tables.setup, options)
        if seed is not None:
            self._tables.rng = np.random.default_rng(check_seed(seed))
        self._tables.deal(rows if self._started else self._tables.all_rows)
        self._returns[rows] = self._lengths[rows] = 0
        self._started = True
        return self._tables.observe()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = as_actions(actions, self.num_envs)

    def step_wait(self) -> VecEnvStepReturn:
        tables = self._in_play()
        replaced = play_learners(tables, tables.all_rows, self._actions, self._replaces_illegal)
        rewards, done = tables.learners_rewards()
        self._returns += rewards
        self._lengths += 1
        observations = tables.observe()
        infos: list[dict[str, Any]] = [{"illegal_action": flag} for flag in replaced.tolist()]
        if len(finished := np.flatnonzero(done)):
            for row in finished:
                episode = {
                    "r": float(self._returns[row]),
                    "l": int(self._lengths[row]),
                    "t": time.time() - self._began,
                }
                infos[row] |= {"terminal_observation": observations[row].copy(), "episode": episode}
            observations = self._deal(finished)
        return observations, rewards.astype(np.float32), done, infos

    def _in_play(self) -> SeatedBatch:
        if not self._started:
            raise InputError(NOT_STARTED)
        return self._tables

    def _rows(self, indices: VecEnvIndices) -> NDArray[np.int64]:
        return self._tables.all_rows[slice(None) if indices is None else np.array(indices, int, ndmin=1)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        own = self._attributes.get(attr_name, {})
        return [own[row] if row in own else getattr(self, attr_name) for row in self._rows(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        earlier = self._attributes.pop(attr_name, {})
        if indices is None:
            setattr(self, attr_name, value)
        else:
            self._attributes[attr_name] = earlier | dict.fromkeys(self._rows(indices).tolist(), value)

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any
    ) -> list[Any]:
        """`action_masks` and `reset` are for the given tables. Any other method runs once, for them all."""
        rows = self._rows(indices)
        if method_name == "action_masks":
            return list(self.action_masks()[rows])
        if method_name == "reset":
            return [(seen, {}) for seen in self._deal(np.unique(rows), *method_args, **method_kwargs)[rows]]
        if method_name == "set_opponents" and len(np.unique(rows)) < self.num_envs:
            raise InputError(f"{method_name} acts on every table at once, so leave out indices")
        return [getattr(self, method_name)(*method_args, **method_kwargs)] * len(rows)

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        """It reports episodes as a `Monitor` does."""
        return [wrapper_class is Monitor] * len(self._rows(indices))

    def get_images(self) -> Sequence[None]:
        return [None] * self.num_envs

    def close(self) -> None:
        self._tables.report_ends(abandon=True)
