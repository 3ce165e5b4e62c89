"""The trainer's tables. The learner plays every seat that no other agent has, and learns from them all."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Actions, Agent, Decisions
from snackzoo.envs.engine import rows as on_rows
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import headers
from snackzoo.envs.support.errors import IllegalActionError

LEARNER = -1


class TrainingTables:
    """One seat of each deal is the learner's. Each other goes to `rivals[i]` with chance `shares[i]`."""

    def __init__(
        self, setup: Setup, count: int, rivals: Sequence[Agent], shares: Sequence[float], seed: int
    ) -> None:
        self.setup, self.rivals = setup, list(rivals)
        self.win_reward, self.lead_reward = 1.0, 0.0
        self._thresholds = np.cumsum(shares)
        self._random = np.random.default_rng(seed)
        self._all = np.arange(count)
        self._states = setup.new_states(self._seeds(count))
        self._players = np.full((count, setup.num_players), LEARNER)
        self._leads = np.zeros((count, setup.num_players), np.float32)
        self._seat_players(self._all)
        self._play_rivals()

    def decisions(self) -> Decisions:
        """What the learner must now decide, at every table."""
        return self._decisions(self._all)

    def step(self, actions: Actions) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Play on to the learner's next decisions. Returns each seat's reward, and where a game ended."""
        self._play(self._all, actions)
        return self._play_rivals()

    def _seeds(self, count: int) -> NDArray[np.uint64]:
        return self._random.integers(2**64, size=count, dtype=np.uint64)

    def _decisions(self, rows: Rows) -> Decisions:
        return Decisions(self.setup, self._states, rows, self._seeds(len(rows)))

    def _play(self, rows: Rows, actions: Actions) -> None:
        if on_rows.step(self.setup, self._states, rows, actions) >= 0:
            raise IllegalActionError("an opponent broke the rules in training")

    def _seat_players(self, rows: Rows) -> None:
        players = self.setup.num_players
        drawn = np.searchsorted(self._thresholds, self._random.random((len(rows), players)), side="right")
        self._players[rows] = np.where(drawn < len(self.rivals), drawn, LEARNER)
        self._players[rows, self._random.integers(players, size=len(rows))] = LEARNER
        self._leads[rows] = 0

    def _lead_gained(self, rows: Rows) -> NDArray[np.float32]:
        players = self.setup.num_players
        scores = headers(self._states)["scores"][rows, :players].astype(np.float32)
        leads = (scores * players - scores.sum(1, keepdims=True)) / (players - 1)
        gained: NDArray[np.float32] = leads - self._leads[rows]
        self._leads[rows] = leads
        return gained

    def _play_rivals(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        rewards, ended = np.zeros_like(self._leads), np.zeros(len(self._all), np.bool_)
        rows = self._all
        while len(rows):
            over = rows[on_rows.seats(self._states)[rows] < 0]
            if len(over):
                # A second game that ends within one step had no decision of the learner's in it.
                paid = over[~ended[over]]
                shares, _ = on_rows.outcomes(self.setup, self._states, paid)
                rewards[paid] = self.win_reward * (shares - 1 / self.setup.num_players)
                rewards[paid] += self.lead_reward * self._lead_gained(paid)
                ended[over] = True
                on_rows.deal(self.setup, self._states, over, self._seeds(len(over)))
                self._seat_players(over)
            movers = self._players[rows, on_rows.seats(self._states)[rows]]
            for index, rival in enumerate(self.rivals):
                if len(own := rows[movers == index]):
                    self._play(own, rival.decide(self._decisions(own)))
            rows = rows[movers != LEARNER]
        gained = self._lead_gained(self._all)
        rewards[~ended] = self.lead_reward * gained[~ended]
        return rewards, ended
