"""OpenSpiel's game and state, over the engine's `Node`."""

import functools
import json
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import numpy as np
import pyspiel

from snackzoo.agents.compiled import RandomAgent
from snackzoo.envs.engine.dealer import dealer_of
from snackzoo.envs.engine.events import CHANCE
from snackzoo.envs.engine.node import NOBODY, Node
from snackzoo.envs.engine.outcome import Reward, reward_kind
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import make_setup
from snackzoo.open_spiel.observer import Observer
from snackzoo.support.errors import IllegalActionError, InputError

_PROBES, _MARGIN = 100, 2
_PLAYERS = {CHANCE: pyspiel.PlayerId.CHANCE, NOBODY: pyspiel.PlayerId.TERMINAL}


class _Extent(NamedTuple):
    """What OpenSpiel must be told in advance. No game declares it, so it is taken from random games."""

    moves: int
    words: int
    scores_add_up_to_zero: bool


@functools.lru_cache(maxsize=16)
def _extent(setup: Setup) -> _Extent:
    tables, player = [Table.deal(setup, seed) for seed in range(_PROBES)], RandomAgent(0)
    for table in tables:
        while not table.done:
            table.step(player.act(table))
    moves = max(int(table.past().turns.sum()) for table in tables)
    words = max(len(table.past(seat).events) for table in tables for seat in range(setup.num_players))
    return _Extent(_MARGIN * moves, _MARGIN * words, not any(sum(table.scores()) for table in tables))


def _game_type(title: str, players: range, zero_sum: bool) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name="snackzoo",
        long_name=title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if zero_sum else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        min_num_players=players[0],
        max_num_players=players[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"game": "", "players": 0, "reward": "", "options": ""},
        default_loadable=False,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Make one with `load_game`."""

    def __init__(self, params: dict[str, Any]) -> None:
        setup = make_setup(params["game"], params["players"], json.loads(unquote(params["options"])))
        self.setup, self.reward, self._root = setup, params["reward"], Node.root(setup)
        rules, share, scored = setup.game, 1 / setup.num_players, self.reward == "score"
        self._extent, points = _extent(setup), np.iinfo(np.int16)
        zero_sum = not scored or self._extent.scores_add_up_to_zero
        low, high = {"win": (-share, 1 - share), "rank": (-1, 1), "score": (points.min, points.max)}[
            self.reward
        ]
        info = pyspiel.GameInfo(
            num_distinct_actions=setup.num_actions,
            max_chance_outcomes=dealer_of(setup).most_outcomes,
            num_players=setup.num_players,
            min_utility=low,
            max_utility=high,
            utility_sum=0 if zero_sum else None,
            max_game_length=self._extent.moves,
        )
        players = range(rules.min_players, rules.max_players + 1)
        super().__init__(_game_type(rules.title, players, zero_sum), info, params)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self._root)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        return Observer(self.setup, iig_obs_type, self._extent.words)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.get_parameters(),)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, node: Node) -> None:
        super().__init__(game)
        self.node, self._reward = node, game.reward

    @property
    def table(self) -> Table:
        """A copy of the position. At a chance node, it is the one before the step."""
        if not self.node.is_dealt:
            raise InputError("the cards are still being dealt")
        return self.node.table()

    def current_player(self) -> int:
        mover = self.node.mover
        return int(_PLAYERS.get(mover, mover))

    def is_terminal(self) -> bool:
        return self.node.mover == NOBODY

    def _legal_actions(self, player: int) -> list[int]:
        return self.table.legal_actions()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(number, chance) for number, (_, chance) in enumerate(self.node.outcomes())]

    def _apply_action(self, action: int) -> None:
        if self.node.mover != CHANCE and action not in self.table.legal_actions():
            raise IllegalActionError(self.table.why_illegal(action, self.node.mover))
        if self.node.mover == CHANCE and not 0 <= action < len(self.node.outcomes()):
            raise IllegalActionError(f"chance has {len(self.node.outcomes())} outcomes here, and no {action}")
        self.node = self.node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"outcome {action}" if player == _PLAYERS[CHANCE] else self.node.setup.game.actions[action]

    def returns(self) -> list[float]:
        return self.table.rewards(self._reward) if self.is_terminal() else [0.0] * self.node.setup.num_players

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> "SpielState":
        if self.node.mover == CHANCE:
            raise InputError("a chance node cannot be resampled: play its outcome first")
        table = self.table.resample(player_id, int(probability_sampler() * 2**53))
        return SpielState(self.get_game(), Node.at(table, player_id))

    def __str__(self) -> str:
        position = self.table.to_text() if self.node.is_dealt else "Dealing"
        return position + (
            f"\nChance is to play. Draws so far: {self.node.step[2]}" if self.node.step else ""
        )


def game_of(setup: Setup, reward: str) -> SpielGame:
    # OpenSpiel writes a game's parameters into a string, where brackets, commas and = have a meaning.
    options = quote(json.dumps(setup.options | {"history": setup.history}))
    kind = Reward(reward_kind(reward)).name.lower()
    return SpielGame(
        {"game": setup.game.id, "players": setup.num_players, "reward": kind, "options": options}
    )


def load_game(game: str, num_players: int | None = None, reward: str = "win", **options: Any) -> SpielGame:
    """The game as a `pyspiel.Game`, turn by turn. The keywords are its rule options."""
    return game_of(make_setup(game, num_players, options), reward)


pyspiel.register_game(_game_type("A game of snackzoo", range(1, 9), zero_sum=False), SpielGame)
