"""The part that PettingZoo's AEC and Parallel environments have in common."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from snackzoo.envs.adapters import common
from snackzoo.envs.adapters.rendering import Frame, Renderer
from snackzoo.envs.engine import loops
from snackzoo.envs.engine.outcome import reward_kind
from snackzoo.envs.engine.rng import derive_seed
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import check_seed, shown
from snackzoo.support.errors import IllegalActionError, InputError

Observation = dict[str, NDArray[Any]]


class SeatedEnv(ABC):
    """A table with an agent named for each seat."""

    metadata = common.metadata()

    def __init__(
        self, setup: Setup, reward: str, illegal_action: str, render_mode: str | None, max_cycles: int | None
    ) -> None:
        self._setup, self._max_cycles = setup, common.step_limit(max_cycles, "max_cycles")
        self._reward = reward_kind(reward)
        self._replaces_illegal = common.replaces_illegal(illegal_action)
        self._renderer = Renderer(render_mode)
        self.render_mode = self._renderer.mode
        # `aec_to_parallel` breaks where a seat decides twice in a row.
        self.metadata = {**common.metadata(setup), "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(setup.num_players)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(setup.num_actions) for agent in self.possible_agents}
        self.state_space = common.vector_space(setup, setup.num_players)
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._table: Table | None = None
        self._paid = [0.0] * setup.num_players
        self._later_deals = random.Random()
        self._seed = self._replacements = 0

    def _new_observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (self._setup.num_actions,), np.int8)
        return spaces.Dict({"observation": common.vector_space(self._setup), "action_mask": mask})

    @property
    def table(self) -> Table:
        """The game in progress. Assign a table of the same kind to go on from that position."""
        if self._table is None:
            raise InputError(common.NOT_STARTED)
        return self._table

    @table.setter
    def table(self, table: Table) -> None:
        if not isinstance(table, Table) or table.setup != self._setup:
            raise InputError(f"this environment needs a table of {self._setup}, not {shown(table)}")
        self._table, table.setup = table, self._setup  # the same rules, with this environment's history
        self._collect_rewards()  # what was scored before this position is not paid
        self._seat_agents()

    @abstractmethod
    def _seat_agents(self) -> None:
        """Start the interface's own bookkeeping from the table as it lies."""

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[self.possible_agents[self._seat_of(agent)]]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[self.possible_agents[self._seat_of(agent)]]

    @abstractmethod
    def observe(self, agent: str) -> Observation: ...

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation, joined in seat order: for a centralised critic."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self.possible_agents])

    def render(self) -> Frame:
        """What the seat to move knows; once the game is over, what seat 0 knows."""
        return self._renderer.render(self.table, max(self.table.seat, 0))

    def close(self) -> None:
        self._renderer.close()

    def _seat_of(self, agent: object) -> int:
        if isinstance(agent, str) and agent in self._seats:
            return self._seats[agent]
        raise InputError(f"unknown agent {shown(agent)}. Allowed: {', '.join(self.possible_agents)}")

    def _deal(self, seed: int | None, options: Mapping[str, Any] | None) -> None:
        common.check_reset_options(self._setup, options)
        if seed is None:
            seed = self._later_deals.getrandbits(63)
        else:
            seed = check_seed(seed)
            self._later_deals.seed(seed)
        self._seed, self._replacements = seed, 0
        self._table = Table.deal(self._setup, seed)
        self._paid = [0.0] * self._setup.num_players
        self._seat_agents()
        self._show()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _play(self, table: Table, action: Any, seat: int) -> int:
        """Play a seat's action, or a legal one in its place. Returns the one that was played."""
        try:
            table.step(action, seat)
        except IllegalActionError as error:
            if table.done or not common.is_action(action, self._setup):
                raise
            if not self._replaces_illegal:
                raise IllegalActionError(f"{error}. {common.MASK_ADVICE}") from None
            legal = table.legal_actions(seat)
            self._replacements += 1
            action = legal[derive_seed(self._seed, self._replacements) % len(legal)]
            table.step(action, seat)
        return int(action)

    def _collect_rewards(self) -> dict[str, float]:
        """What each agent has earned since the last call."""
        returns = np.empty(self._setup.num_players)
        loops.returns_one(self.table.memory, self._reward, returns)
        before, self._paid = self._paid, returns.tolist()
        return {agent: self._paid[seat] - before[seat] for agent, seat in self._seats.items()}
