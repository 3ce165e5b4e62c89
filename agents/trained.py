"""Agents that play a trained policy, in NumPy."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Actions, Agent, Decisions
from snackzoo.agents.policy import Policy
from snackzoo.envs.engine.calls import as_dice
from snackzoo.envs.engine.kernel import Array, entry, scratch
from snackzoo.envs.engine.rng import mix, uniform
from snackzoo.envs.engine.setup import Setup

_COLDEST = 1e-6


@entry
def _sample(
    logits: Array, masks: Array, seeds: Array, temperature: float, actions: Array, logs: Array
) -> None:
    dice = as_dice(scratch(1, np.uint64))
    for row in range(len(actions)):
        dice.rng = mix(seeds[row], 0)
        best = -1
        for action in range(masks.shape[1]):
            if masks[row, action] and (best < 0 or logits[row, action] > logits[row, best]):
                best = action
        chosen, total = best, 0.0
        for action in range(masks.shape[1]):
            if masks[row, action]:
                weight = math.exp((logits[row, action] - logits[row, best]) / temperature)
                total += weight
                if uniform(dice) * total < weight:
                    chosen = action
        actions[row] = chosen
        logs[row] = (logits[row, chosen] - logits[row, best]) / temperature - math.log(total)


def sample_actions(
    logits: NDArray[np.float32], masks: NDArray[np.int8], seeds: NDArray[np.uint64], temperature: float = 1.0
) -> tuple[Actions, NDArray[np.float32]]:
    """A legal action for each row, drawn from the softmax, and the log of its probability."""
    actions, log_probabilities = np.empty(len(seeds), np.int64), np.empty(len(seeds), np.float32)
    _sample(logits, masks, seeds, max(float(temperature), _COLDEST), actions, log_probabilities)
    return actions, log_probabilities


def play_policy(policy: Policy, decisions: Decisions, temperature: float | None) -> Actions:
    temperature = policy.description.temperature if temperature is None else temperature
    logits = policy.logits(decisions.observation)
    return sample_actions(logits, decisions.action_mask, decisions.seeds, temperature)[0]


class NetworkAgent(Agent):
    temperature: float | None = None
    """What the logits are divided by: 0 plays the best move, and None plays as the network was saved."""


class PolicyAgent(NetworkAgent):
    def __init__(self, policy: Policy, name: str = "policy", seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.policy = policy

    def check(self, setup: Setup) -> None:
        self.policy.check(setup, self.name)

    def identity(self) -> Any:
        return self.policy.checksum(), self.temperature

    def act_batch(self, decisions: Decisions) -> Actions:
        self.check(decisions.setup)
        return play_policy(self.policy, decisions, self.temperature)
