"""Our agents as OpenSpiel's policies, and its policies and bots as our agents."""

from functools import lru_cache
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray
from open_spiel.python.policy import Policy

from snackzoo.agents.base import Agent
from snackzoo.agents.mixed import check_mixes, probabilities_at
from snackzoo.agents.registry import make_agent
from snackzoo.agents.wrappers import ObjectAgent
from snackzoo.envs.engine.node import Node
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.open_spiel.game import SpielGame, SpielState, game_of
from snackzoo.support.checks import shown
from snackzoo.support.errors import InputError


class AgentPolicy(Policy):  # type: ignore[misc]
    def __init__(self, game: SpielGame, agent: Agent) -> None:
        super().__init__(game, list(range(game.num_players())))
        self.agent = agent

    def action_probabilities(self, state: SpielState, player_id: int | None = None) -> dict[int, float]:
        chances = probabilities_at(self.agent, state.node)
        return {action: float(chances[action]) for action in state.legal_actions()}


def as_policy(game: SpielGame, agent: Any) -> AgentPolicy:
    """An OpenSpiel policy, from what `make_agent` takes. The agent must have `probabilities`."""
    if not isinstance(game, SpielGame):
        raise InputError(f"as_policy needs a game from load_game, not {shown(game)}")
    check_mixes(player := make_agent(agent, seed=0), game.setup)
    return AgentPolicy(game, player)


_shared_game = lru_cache(maxsize=16)(game_of)  # making one costs more than a decision


class _Visitor:
    def __init__(self, own: Any) -> None:
        # Most keep their game, under one of these names. It holds the reward that they play for.
        games = (getattr(own, name, None) for name in ("game", "_game"))
        self.own, self.game = own, next((game for game in games if isinstance(game, SpielGame)), None)

    def _state(self, table: Table) -> SpielState:
        return SpielState(self.game or _shared_game(table.setup, "win"), Node.at(table, table.seat))


class _PolicyPlayer(_Visitor):
    def probabilities(self, table: Table) -> NDArray[np.float64]:
        chances = np.zeros(table.setup.num_actions)
        for action, chance in dict(self.own.action_probabilities(self._state(table))).items():
            chances[action] = chance
        return chances


class _BotPlayer(_Visitor):
    def act(self, table: Table) -> int:
        return int(self.own.step(self._state(table)))


class SpielAgent(ObjectAgent):
    def check(self, setup: Setup) -> None:
        setup.require_events()
        if self.player.game and self.player.game.setup != setup:
            raise InputError(f"{self.name} was made for {self.player.game.setup}, not {setup}")


def as_agent(player: Any, name: str | None = None, seed: int | None = None) -> Agent:
    """An agent, from an OpenSpiel policy or bot for a game of `load_game`."""
    if isinstance(player, pyspiel.ISMCTSBot | pyspiel.MCTSBot):  # they call Python without holding its lock
        raise InputError(
            f"pyspiel.{type(player).__name__} crashes on any game that is written in Python. "
            "Use the one in open_spiel.python.algorithms"
        )
    kind = _PolicyPlayer if hasattr(player, "action_probabilities") else _BotPlayer
    if kind is _BotPlayer and not hasattr(player, "step"):
        raise InputError(f"as_agent needs an OpenSpiel policy or bot, not {shown(player)}")
    return SpielAgent(kind(player), name or type(player).__name__, seed)
