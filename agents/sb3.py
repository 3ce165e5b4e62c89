"""Stable-Baselines3 models as agents. Whoever has one has torch."""

from typing import Any

import numpy as np
import torch

from snackzoo.agents.base import Actions, Decisions
from snackzoo.agents.trained import NetworkAgent, sample_actions
from snackzoo.agents.wrappers import ask
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.support.errors import InputError


class SB3Agent(NetworkAgent):
    """It plays the model's weights and `VecNormalize` statistics as they are at each move."""

    def __init__(self, model: Any, name: str, seed: int | None = None) -> None:
        super().__init__(name, seed)
        # These parts alone, which pickle where a model with its environment and logger may not.
        self.policy = getattr(model, "policy", model)
        if hasattr(self.policy, "lstm_actor"):
            raise InputError(f"agent {name!r} is recurrent, and agents have no memory of a game")
        wrapper: Any = getattr(model, "get_vec_normalize_env", lambda: None)()
        normalised = wrapper is not None and wrapper.norm_obs
        self.scaling = (wrapper.obs_rms, wrapper.epsilon, wrapper.clip_obs) if normalised else None
        self._last_seen = None if wrapper is not None else getattr(model, "_last_obs", None)
        # Loading with a new environment drops the last observation, but not this trace of `VecNormalize`.
        had_wrapper = hasattr(model, "rollout_buffer") and model._last_original_obs is not None
        self._lost_wrapper = had_wrapper and wrapper is None and self._last_seen is None

    def check(self, setup: Setup) -> None:
        observations, actions = self.policy.observation_space, self.policy.action_space
        if observations.shape != (setup.observation_size,) or getattr(actions, "n", 0) != setup.num_actions:
            raise InputError(
                f"agent {self.name!r} observes shape {observations.shape} and acts in {actions}, "
                f"but {setup.game.name} for {setup.num_players} has shape ({setup.observation_size},) "
                f"and {setup.num_actions} actions"
            )
        # The game's own observations are whole numbers, scaled.
        counts = (
            0 if self._last_seen is None else self._last_seen / setup.game.layout.multipliers(setup.places)
        )
        if self._lost_wrapper or not np.allclose(counts, np.rint(counts), atol=0.01):
            raise InputError(
                f"agent {self.name!r} learned under VecNormalize, and has lost its statistics. "
                "Load the model with them: load(path, env=VecNormalize.load(statistics, env))"
            )

    def identity(self) -> Any:
        return dict(self.policy.state_dict()), self.scaling, self.temperature

    def act_batch(self, decisions: Decisions) -> Actions:
        ratings = ask(self.name, 0, self._ratings, decisions.observation)
        # A Q-value is no logit: such a model's own policy is its best move.
        usual = 1 if hasattr(self.policy, "get_distribution") else 0
        temperature = usual if self.temperature is None else self.temperature
        return sample_actions(ratings, decisions.action_mask, decisions.seeds, temperature)[0]

    @torch.no_grad()
    def _ratings(self, observation: Any) -> Any:
        policy = self.policy
        if self.scaling:
            moments, epsilon, limit = self.scaling
            scaled = (observation - moments.mean) / np.sqrt(moments.var + epsilon)
            observation = scaled.clip(-limit, limit).astype(np.float32)
        policy.set_training_mode(False)
        tensor = policy.obs_to_tensor(observation)[0]
        if hasattr(policy, "get_distribution"):
            return policy.get_distribution(tensor).distribution.logits.cpu().numpy()
        if hasattr(policy, "quantile_net"):
            return policy.quantile_net(tensor).mean(1).cpu().numpy()
        return (policy.q_net if hasattr(policy, "q_net") else policy.action_net)(tensor).cpu().numpy()

    def __getstate__(self) -> dict[str, Any]:
        if hasattr(self.policy, "action_dist"):  # an update leaves its graph here, which cannot be copied
            self.policy.action_dist.distribution = None
        return vars(self)
