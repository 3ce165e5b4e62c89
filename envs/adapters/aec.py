"""PettingZoo's AEC interface: one agent decides at a time."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy import empty  # `np.empty` is looked up the slow way, since NumPy has a module `__getattr__`
from pettingzoo import AECEnv

from snackzoo.envs.adapters.common import GAME_OVER, NOT_STARTED
from snackzoo.envs.adapters.seated import Observation, SeatedEnv
from snackzoo.envs.engine.loops import REFUSED
from snackzoo.envs.engine.outcome import Reward
from snackzoo.envs.engine.state import MAX_PLAYERS
from snackzoo.envs.engine.table import LOGGED
from snackzoo.envs.registry import make_setup
from snackzoo.support.checks import shown
from snackzoo.support.errors import IllegalActionError, InputError

_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)
_USUAL_INTEGERS = frozenset({int, np.int64, np.int32})
# By the bits of the acting seats: the agent to move.
_FIRST_AGENT = [f"player_{(bits & -bits).bit_length() - 1}" for bits in range(1 << MAX_PLAYERS)]


class TableAECEnv(SeatedEnv, AECEnv):  # type: ignore[misc]
    """Make one with `snackzoo.make`.

    A decision costs a few microseconds, so `agent_iter`, `observe` and the usual case of `step` call the
    compiled loops directly, and touch none of the dictionaries that cannot have changed.
    """

    # A slot is found sooner than an attribute in a dictionary.
    __slots__ = (
        *("agents", "agent_selection", "terminations", "truncations", "infos"),
        *("_cumulative_rewards", "_table", "_setup", "_seats", "_quiet"),
    )

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        self._deal(seed, options)

    def _seat_agents(self) -> None:
        self._steps_left = self._max_cycles * self._setup.num_players
        self._pays_as_it_goes = self._reward == Reward.SCORE
        self._quiet = self._steps_left == math.inf and not (
            self._pays_as_it_goes or self._replaces_illegal or self.render_mode == "human"
        )
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.truncations = dict.fromkeys(agents, False)
        seat = self.table.seat
        self.terminations = dict.fromkeys(agents, True) if seat < 0 else self.truncations.copy()
        self.infos = {agent: {"illegal_action": False} for agent in agents}
        self.agent_selection = agents[max(seat, 0)]

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        _ = self.table  # refuses before the first reset
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def observe(self, agent: str) -> Observation:
        table, setup = self._table or self.table, self._setup
        seat = self._seats[agent] if agent is self.agent_selection else self._seat_of(agent)
        if setup.history:
            observation, mask = table.observe_with_mask(seat)
        else:
            observation, mask = empty(setup.observation_size, _FLOAT32), empty(setup.num_actions, _INT8)
            setup.observe_one(table.memory, seat, observation, mask)
        return {"observation": observation, "action_mask": mask}

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        if not self.agents:
            raise InputError(GAME_OVER if self._table else NOT_STARTED)
        agent = self.agent_selection
        seen = self.observe(agent) if observe else None
        reward = self._cumulative_rewards[agent]
        return seen, reward, self.terminations[agent], self.truncations[agent], self.infos[agent]

    def step(self, action: Any) -> None:
        table, setup = self._table or self.table, self._setup
        if (
            self._quiet
            and type(action) in _USUAL_INTEGERS
            and 0 <= (number := int(action)) < setup.num_actions
        ):
            seat = self._seats[self.agent_selection]
            acting = setup.step_one(table.memory, seat, number)
            if acting != REFUSED:
                table.moves += LOGGED[number * MAX_PLAYERS + seat]
                if acting:
                    self.agent_selection = _FIRST_AGENT[acting]
                else:
                    self._move_on()
                return
        self._step_in_full(action)

    def _step_in_full(self, action: Any) -> None:
        if not self.agents:
            raise InputError(GAME_OVER)
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalActionError(f"the game is over: {agent} must step None, not {shown(action)}")
            self._leave(agent)
            return
        self.infos[agent] = {
            "illegal_action": bool(self._play(self.table, action, self._seats[agent]) != action)
        }
        self._steps_left -= 1
        self._move_on()

    def _leave(self, agent: str) -> None:
        """PettingZoo's `_was_dead_step`, for games that end for everyone at once."""
        del self.terminations[agent], self.truncations[agent]
        del self._cumulative_rewards[agent], self.infos[agent]
        self.agents.remove(agent)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]

    def _move_on(self) -> None:
        """Pay the rewards of the step just played, and select the next agent."""
        seat = self.table.seat
        if seat < 0 or self._pays_as_it_goes:
            self._cumulative_rewards[self.agent_selection] = 0.0
            self.rewards = self._collect_rewards()
            self._accumulate_rewards()
        if seat < 0:
            self.terminations = dict.fromkeys(self.agents, True)
        elif not self._steps_left:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.possible_agents[max(seat, 0)]
        self._show()


def make(
    game: str,
    num_players: int | None = None,
    reward: str = "win",
    illegal_action: str = "raise",
    render_mode: str | None = None,
    max_cycles: int | None = None,
    **options: Any,
) -> TableAECEnv:
    """A PettingZoo AEC environment. Further keywords are the game's rule options."""
    return TableAECEnv(
        make_setup(game, num_players, options), reward, illegal_action, render_mode, max_cycles
    )
