"""Stable-Baselines3 models as agents. Whoever has one has torch."""

import math
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch

from snackzoo.agents.evaluator import Floats, Masks
from snackzoo.agents.frames import Frames, frames_of
from snackzoo.agents.trained import NetworkAgent
from snackzoo.agents.wrappers import ask
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.errors import InputError


class SB3Agent(NetworkAgent):
    """It plays the model's weights and `VecNormalize` statistics as they are at each move."""

    def __init__(self, model: Any, name: str, seed: int | None = None) -> None:
        super().__init__(name, seed)
        # These parts alone, which pickle where a model with its environment and logger may not.
        self.policy = getattr(model, "policy", model)
        wrapper: Any = getattr(model, "get_vec_normalize_env", lambda: None)()
        normalised = wrapper is not None and wrapper.norm_obs
        self.scaling = (wrapper.obs_rms, wrapper.epsilon, wrapper.clip_obs) if normalised else None
        self.returns = wrapper.ret_rms if wrapper is not None and wrapper.norm_reward else None
        self._last_seen = None if wrapper is not None else getattr(model, "_last_obs", None)
        # Loading with a new environment drops the last observation, but not this trace of `VecNormalize`.
        had_wrapper = hasattr(model, "rollout_buffer") and model._last_original_obs is not None
        self._lost_wrapper = had_wrapper and wrapper is None and self._last_seen is None
        env: Any = getattr(model, "env", None)
        answers = env and not getattr(env.unwrapped, "closed", False)
        padded = answers and env.has_attr("padding_type") and env.get_attr("padding_type", 0) != ["reset"]
        self._padding = env.get_attr("padding_value", 0)[0] if padded else None
        self._frames: dict[tuple[Setup, int], Frames] = {}

    def evaluator(self, setup: Setup) -> "_Model":
        key = setup, setup.history
        if key not in self._frames:
            self._frames[key] = self._fitted(setup)
        return _Model(self, self._frames[key], 1 / setup.num_players)

    def _fitted(self, setup: Setup) -> Frames:
        observations, actions = self.policy.observation_space, self.policy.action_space
        frames = frames_of(observations, setup, self._padding)
        if frames is None or getattr(actions, "n", 0) != setup.num_actions:
            raise InputError(
                f"agent {self.name!r} observes shape {observations.shape} and acts in {actions}, "
                f"but {setup.game.name} for {setup.num_players} has shape ({setup.observation_size},) "
                f"and {setup.num_actions} actions"
            )
        # The game's own observations are whole numbers, scaled.
        multipliers = setup.with_history(frames.history).multipliers
        counts = 0 if self._last_seen is None else self._last_seen.reshape(-1, frames.size) / multipliers
        if self._lost_wrapper or not np.allclose(counts, np.rint(counts), atol=0.01):
            raise InputError(
                f"agent {self.name!r} learned under VecNormalize, and has lost its statistics. "
                "Load the model with them: load(path, env=VecNormalize.load(statistics, env))"
            )
        return frames

    def _own_temperature(self, setup: Setup) -> float:
        """A Q-value is no logit: such a model's own policy is its best move."""
        return float(hasattr(self.policy, "get_distribution"))

    def identity(self) -> Any:
        return dict(self.policy.state_dict()), self.scaling, self.temperature

    def __getstate__(self) -> dict[str, Any]:
        if hasattr(self.policy, "action_dist"):  # an update leaves its graph here, which cannot be copied
            self.policy.action_dist.distribution = None
        return vars(self)


@dataclass(frozen=True)
class _Model:
    """A model as an evaluator. A memory holds its frames, and then the four states of its LSTMs."""

    agent: SB3Agent
    frames: Frames
    fair_share: float

    @property
    def history(self) -> int:
        return self.frames.history

    @property
    def memory_size(self) -> int:
        lstm = getattr(self.agent.policy, "lstm_hidden_state_shape", [0])
        return self.frames.memory_size + 4 * math.prod(lstm)

    def evaluate(
        self, observations: Floats, masks: Masks, memory: Floats | None = None
    ) -> tuple[Floats, Floats]:
        if memory is None:
            memory = np.zeros((len(observations), self.memory_size), np.float32)
        stack, states = np.hsplit(memory, [self.frames.memory_size])
        scaling, returns = self.agent.scaling, self.agent.returns
        inside = scaling is not None and scaling[0].mean.shape == observations.shape[1:]
        seen = self.frames.stacked(self._normalised(observations, inside), stack)
        seen = self._normalised(seen, scaling is not None and not inside)
        ratings, values = ask(self.agent.name, 0, self._ratings, seen, states)
        logits = np.where(masks, ratings.cpu().numpy(), -np.inf)
        values = logits.max(axis=1) if values is None else values.cpu().numpy().ravel()
        return logits, values * (math.sqrt(returns.var) if returns else 1) + self.fair_share

    def _normalised(self, observations: Floats, wanted: bool) -> Floats:
        if not (wanted and self.agent.scaling):
            return observations
        moments, epsilon, limit = self.agent.scaling
        scaled = (observations - moments.mean) / np.sqrt(moments.var + epsilon)
        return np.asarray(scaled.clip(-limit, limit), np.float32)

    @torch.no_grad()
    def _ratings(self, observations: Floats, states: Floats) -> tuple[Any, Any]:
        """Logits and values; Q-values and None; or ratings of another kind, and NaN."""
        policy = self.agent.policy
        policy.set_training_mode(False)
        seen = policy.obs_to_tensor(observations)[0]
        if states.size:
            return self._recurrent(seen, states)
        if hasattr(policy, "get_distribution"):
            return policy.get_distribution(seen).distribution.logits, policy.predict_values(seen)
        if hasattr(policy, "quantile_net"):
            return policy.quantile_net(seen).mean(1), None
        if hasattr(policy, "q_net"):
            return policy.q_net(seen), None
        return policy.action_net(seen), torch.full([len(seen)], torch.nan)

    def _recurrent(self, seen: Any, states: Floats) -> tuple[Any, Any]:
        policy, rows = self.agent.policy, len(states)
        layers, _, width = policy.lstm_hidden_state_shape
        old = torch.tensor(states).to(seen).view(rows, 4, layers, width).permute(1, 2, 0, 3).contiguous()
        before = SimpleNamespace(pi=tuple(old[:2]), vf=tuple(old[2:]))
        _, values, _, after = policy(seen, before, seen.new_zeros(rows), deterministic=True)
        states[:] = torch.stack([*after.pi, *after.vf]).permute(2, 0, 1, 3).reshape(rows, -1).cpu().numpy()
        return policy.action_dist.distribution.logits, values
