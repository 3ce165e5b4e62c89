"""Agents that play a network."""

from abc import abstractmethod
from typing import Any

import numpy as np

from snackzoo.agents.base import Actions, Agent, Decisions
from snackzoo.agents.evaluator import Evaluator, Floats, sample_actions, softmax
from snackzoo.agents.memory import Memories
from snackzoo.agents.policy import Policy
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.envs.support.errors import InputError


class NetworkAgent(Agent):
    temperature: float | None = None
    """What the logits are divided by: 0 plays the best move, and None plays as the network was saved."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        super().__init__(name, seed)
        self._memories = Memories()

    @abstractmethod
    def evaluator(self, setup: Setup) -> Evaluator:
        """The network for such a table. Raises InputError if there is none."""

    @abstractmethod
    def _own_temperature(self, setup: Setup) -> float: ...

    def check(self, setup: Setup) -> None:
        self.evaluator(setup)

    def act_batch(self, decisions: Decisions) -> Actions:
        logits, temperature = self._evaluate(decisions)[0], self._temperature(decisions.setup)
        return sample_actions(logits, decisions.action_mask, decisions.seeds, temperature)[0]

    def probabilities(self, table: Table) -> Floats:
        """The chance that it plays each action for `table.seat`."""
        return softmax(self._evaluate(self._decision(table))[0][0], self._temperature(table.setup))

    def value(self, table: Table) -> float:
        """Its estimate of `table.seat`'s share of the win, from 0 to 1."""
        value = self._evaluate(self._decision(table))[1][0]
        if np.isnan(value):
            raise InputError(f"agent {self.name!r} has no estimate of its share of the win")
        return float(value.clip(0, 1))

    def remembers(self, setup: Setup) -> bool:
        return self.evaluator(setup).memory_size > 0

    def forget(self, game_ids: Any) -> None:
        self._memories.forget(game_ids)

    def _temperature(self, setup: Setup) -> float:
        return self._own_temperature(setup) if self.temperature is None else self.temperature

    def _evaluate(self, decisions: Decisions) -> tuple[Floats, Floats]:
        network = self.evaluator(decisions.setup)
        as_given = network.history == decisions.setup.history
        seen = decisions.observation if as_given else decisions.observed(network.history)
        if not network.memory_size:
            return network.evaluate(seen, decisions.action_mask)
        with self._memories.of(decisions, network.memory_size) as memory:
            return network.evaluate(seen, decisions.action_mask, memory)


class PolicyAgent(NetworkAgent):
    def __init__(self, policy: Policy, name: str = "policy", seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.policy = policy

    def evaluator(self, setup: Setup) -> Policy:
        self.policy.check(setup, self.name)
        return self.policy

    def _own_temperature(self, setup: Setup) -> float:
        return self.policy.description.temperature

    def identity(self) -> Any:
        return self.policy.checksum(), self.temperature
