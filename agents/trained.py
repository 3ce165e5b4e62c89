"""Agents that play a network."""

from abc import abstractmethod
from typing import Any, cast

import numpy as np

from snackzoo.agents.base import Actions, Agent, Decisions
from snackzoo.agents.evaluator import Evaluator, Floats, Masks, sample_actions, softmax
from snackzoo.agents.memory import Memories
from snackzoo.agents.policy import MAX_INPUTS, Policy
from snackzoo.agents.wrappers import ask
from snackzoo.envs.engine.setup import MAX_HISTORY, Setup
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import whole_number
from snackzoo.support.errors import InputError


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
        return self._consult(decisions)[:2]

    def _consult(self, decisions: Decisions) -> tuple[Floats, Floats, Floats]:
        """The network's logits and values, and the memory that it is left with."""
        network = self.evaluator(decisions.setup)
        as_given = network.history == decisions.setup.history
        seen = decisions.observation if as_given else decisions.observed(network.history)
        if not network.memory_size:
            return *network.evaluate(seen, decisions.action_mask), np.zeros((len(seen), 0), np.float32)
        with self._memories.of(decisions, network.memory_size) as memory:
            return *network.evaluate(seen, decisions.action_mask, memory), memory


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


class EvaluatorAgent(NetworkAgent):
    """A user's own object with `evaluate`."""

    def __init__(self, own: Any, name: str, seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.player = own
        self.history = whole_number(getattr(own, "history", 0), f"history of {name}", 0, MAX_HISTORY)
        self.memory_size = whole_number(
            getattr(own, "memory_size", 0), f"memory_size of {name}", 0, MAX_INPUTS
        )

    def evaluator(self, setup: Setup) -> Evaluator:
        setup.with_history(self.history)
        return self

    def evaluate(
        self, observations: Floats, masks: Masks, memory: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """Checked, since compiled code reads the answers."""
        if memory is None:
            memory = np.zeros((len(observations), self.memory_size), np.float32)
        given = (observations.copy(), masks.copy(), memory)[: 3 if self.memory_size else 2]

        def answers() -> tuple[Floats, Floats]:
            logits, values = (np.array(part, np.float32) for part in self.player.evaluate(*given))
            if logits.shape != masks.shape or values.shape != (len(masks),):
                wanted, found = f"{masks.shape} and ({len(masks)},)", f"{logits.shape} and {values.shape}"
                raise ValueError(f"evaluate must give logits and values of shapes {wanted}, not {found}")
            logits = np.where(masks, logits, np.float32(-np.inf))
            if not (np.isfinite(logits.max(axis=1)).all() and np.isfinite(values).all()):
                raise ValueError("evaluate gave a NaN or an infinity")
            return logits, values

        return cast(tuple[Floats, Floats], ask(self.name, 0, answers))

    def _own_temperature(self, setup: Setup) -> float:
        return 1.0
