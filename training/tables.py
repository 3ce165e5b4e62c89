"""The trainer's tables. The learner plays every seat that no other agent has, and learns from them all."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Actions, Agent
from snackzoo.envs.engine.seating import CALLER, SeatedBatch
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import headers


class TrainingTables:
    """One seat of each deal is the learner's. Each other goes to `rivals[i]` with chance `shares[i]`."""

    def __init__(
        self, setup: Setup, count: int, rivals: Sequence[Agent], shares: Sequence[float], seed: int
    ) -> None:
        def seating(games: int, rng: np.random.Generator) -> NDArray[np.int64]:
            drawn = np.searchsorted(np.cumsum(shares), rng.random((games, setup.num_players)), side="right")
            drawn[np.arange(games), rng.integers(setup.num_players, size=games)] = CALLER
            return np.where(drawn < len(shares), drawn, CALLER)

        self.batch = SeatedBatch(setup, count, rivals, seating, seed)
        self.win_reward, self.lead_reward, self.decisions = 1.0, 0.0, self.batch.decisions
        self.batch.reset()

    def step(self, actions: Actions) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play on to the learner's next decisions. Returns each seat's reward, and where a game ended."""
        players = self.batch.num_players
        before = headers(self.batch.states)["scores"][:, :players].copy()
        step = self.batch.step(actions)
        points = (step.scores - before).astype(np.float32)
        leads = (points * players - points.sum(1, keepdims=True)) / (players - 1)
        return self.lead_reward * leads + self.win_reward * step.rewards, step.done
