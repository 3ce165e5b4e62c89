"""The trainer's tables. The learner plays every seat that no other agent has, and learns from them all."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Actions, Agent, Decisions
from snackzoo.agents.opponents import make_opponents
from snackzoo.envs.adapters.learners import LEARNER, LearnerTables
from snackzoo.envs.engine import rows as on_rows
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import headers


class TrainingTables(LearnerTables):
    """One seat of each deal is the learner's. Each other goes to `rivals[i]` with chance `shares[i]`."""

    def __init__(
        self, setup: Setup, count: int, rivals: Sequence[Agent], shares: Sequence[float], seed: int
    ) -> None:
        super().__init__(setup, count, make_opponents(setup, rivals or "random"), "win", "raise")
        self.win_reward, self.lead_reward = 1.0, 0.0
        self._thresholds, self._random = np.cumsum(shares), np.random.default_rng(seed)
        self.deal(self.all_rows, self._random)
        self._leads = self._leads_at(self.all_rows)

    def decisions(self) -> Decisions:
        """What the learner must now decide, at every table."""
        seeds = self._random.bit_generator.random_raw(len(self.states))
        return Decisions(self.setup, self.states, self.all_rows, seeds)

    def step(self, actions: Actions) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play on to the learner's next decisions. Returns each seat's reward, and where a game ended."""
        self.play(self.all_rows, actions, self._random)
        before, self._leads = self._leads, self._leads_at(self.all_rows)
        rewards, ended = self.lead_reward * (self._leads - before), on_rows.seats(self.states) < 0
        if len(over := np.flatnonzero(ended)):
            shares, _ = on_rows.outcomes(self.setup, self.states, over)
            rewards[over] += self.win_reward * (shares - 1 / self.setup.num_players)
            self.deal(over, self._random)
            self._leads[over] = self._leads_at(over)
        return rewards, ended

    def _draw_seating(self, rows: Rows, rng: np.random.Generator) -> None:
        players = self.setup.num_players
        drawn = np.searchsorted(self._thresholds, rng.random((len(rows), players)), side="right")
        self._players[rows] = np.where(drawn < len(self._thresholds), drawn, LEARNER)
        self._players[rows, rng.integers(players, size=len(rows))] = LEARNER

    def _leads_at(self, rows: Rows) -> NDArray[np.float32]:
        players = self.setup.num_players
        scores = headers(self.states)["scores"][rows, :players].astype(np.float32)
        return np.asarray((scores * players - scores.sum(1, keepdims=True)) / (players - 1))
