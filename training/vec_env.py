"""A Stable-Baselines3 `VecEnv` with one learner seat at each table."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from snackzoo.agents.opponents import make_opponents
from snackzoo.envs.adapters.common import NOT_STARTED, vector_space
from snackzoo.envs.adapters.learners import LearnerTables
from snackzoo.envs.engine.batch import as_actions
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import make_setup
from snackzoo.envs.support.checks import check_seed, whole_number
from snackzoo.envs.support.errors import InputError


class SelfPlayVecEnv(VecEnv):
    """The other seats are played inside `step`, and what the learner earns on their moves is paid with it."""

    def __init__(
        self,
        game: str,
        num_envs: int = 512,
        num_players: int = 4,
        opponents: Any = "heuristic",
        seed: int | None = None,
        reward: str = "win",
        illegal_action: str = "raise",
        **options: Any,
    ) -> None:
        setup = make_setup(game, num_players, options)
        self._tables = LearnerTables(
            setup, num_envs, make_opponents(setup, opponents), reward, illegal_action
        )
        self._random = np.random.default_rng(check_seed(seed))
        self._started = False
        self._actions = np.zeros(num_envs, np.int64)
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, np.int64)
        self.render_mode = None
        super().__init__(num_envs, vector_space(setup), gymnasium.spaces.Discrete(setup.num_actions))

    def set_opponents(self, agents: Any) -> None:
        """One agent, or a list that each deal draws from. They take over the games in progress too."""
        self._tables.set_opponents(make_opponents(self._tables.setup, agents))

    def table(self, index: int) -> Table:
        """A copy of one table."""
        return self._in_play().table(whole_number(index, "table", 0, self.num_envs - 1)).clone()

    def action_masks(self) -> NDArray[np.bool_]:
        return self._in_play().masks().view(np.bool_)

    def reset(self) -> NDArray[np.float32]:
        if self._seeds[0] is not None:  # left by `seed`
            self._random = np.random.default_rng(check_seed(self._seeds[0]))
        self._reset_seeds()
        self._tables.deal(self._tables.all_rows, self._random)
        self._returns[:] = self._lengths[:] = 0
        self._started = True
        return self._tables.observe()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = as_actions(actions, self.num_envs)

    def step_wait(self) -> VecEnvStepReturn:
        tables = self._in_play()
        replaced = tables.step(tables.all_rows, self._actions, self._random)
        rewards, done = tables.settle()
        self._returns += rewards
        self._lengths += 1
        observations = tables.observe()
        infos: list[dict[str, Any]] = [{"illegal_action": flag} for flag in replaced.tolist()]
        if len(finished := np.flatnonzero(done)):
            for row in finished:
                episode = {"r": float(self._returns[row]), "l": int(self._lengths[row])}
                infos[row] |= {"terminal_observation": observations[row].copy(), "episode": episode}
            self._returns[finished] = self._lengths[finished] = 0
            tables.deal(finished, self._random)
            observations = tables.observe()
        return observations, rewards.astype(np.float32), done, infos

    def _in_play(self) -> LearnerTables:
        if not self._started:
            raise InputError(NOT_STARTED)
        return self._tables

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(list(self._get_indices(indices)))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any
    ) -> list[Any]:
        """There are no separate environments: a method runs once, and `action_masks` gives a row to each."""
        result = getattr(self, method_name)(*method_args, **method_kwargs)
        return [
            result[row] if method_name == "action_masks" else result for row in self._get_indices(indices)
        ]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[None]:
        return [None] * self.num_envs

    def close(self) -> None:
        """There is nothing to release."""
