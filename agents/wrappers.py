"""Users' functions and objects, as agents. What they return is checked."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Actions, Agent, AgentError, Decisions, as_chances
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import is_whole, shown
from snackzoo.support.errors import InputError


def ask(name: str, index: int, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        raise AgentError(name, index, f"raised {type(error).__name__}: {error}") from error


def _legal_action(name: str, decisions: Decisions, index: int, answer: Any) -> int:
    # NumPy and torch both give `item`, for scalars and for arrays of one element.
    action = answer.item() if hasattr(answer, "item") and math.prod(np.shape(answer)) == 1 else answer
    if not is_whole(action):
        raise AgentError(name, index, f"returned {shown(answer)}, but an action is a whole number")
    action = int(action)
    if not (0 <= action < decisions.setup.num_actions and decisions.action_mask[index, action]):
        table = decisions.table(index)
        raise AgentError(name, index, f"played an illegal action: {table.why_illegal(action, table.seat)}")
    return action


class FunctionAgent(Agent):
    """`f(observation, action_mask) -> action`."""

    def __init__(self, player: Callable[..., Any], name: str, seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.player = player

    def act_batch(self, decisions: Decisions) -> Actions:
        actions = np.empty(len(decisions), np.int64)
        # Copies, since a function may well change its arguments in place.
        inputs = zip(decisions.observation.copy(), decisions.action_mask.copy(), strict=True)
        for index, (observation, mask) in enumerate(inputs):
            answer = ask(self.name, index, self.player, observation, mask)
            actions[index] = _legal_action(self.name, decisions, index, answer)
        return actions


class ObjectAgent(Agent):
    """Anything with `act_batch(decisions)`, or failing that `act(table)`, or `probabilities(table)`."""

    def __init__(self, player: Any, name: str, seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.player, self.oracle = player, getattr(player, "oracle", False) is True

    @property
    def forget(self) -> Callable[[Actions], None]:
        """Missing if the player's is."""
        if not callable(self.player.forget):
            raise AttributeError("forget")
        return self._forget

    def _forget(self, game_ids: Actions) -> None:
        try:
            self.player.forget(game_ids)
        except Exception as error:  # no AgentError, since no move is to blame
            raise InputError(
                f"agent {self.name!r} raised {type(error).__name__} in forget: {error}"
            ) from error

    @property
    def probabilities(self) -> Callable[[Table], NDArray[np.float64]]:
        """Missing if the player's is."""
        if not callable(self.player.probabilities):
            raise AttributeError("probabilities")
        return lambda table: self._chances(self._decision(table).handed_over(self.oracle), 0)

    def _chances(self, own: Decisions, index: int) -> NDArray[np.float64]:
        answer = ask(self.name, index, self.player.probabilities, own.table(index))
        return as_chances(self.name, index, answer, own.action_mask[index])

    def act_batch(self, decisions: Decisions) -> Actions:
        count, own = len(decisions), decisions.handed_over(self.oracle)
        if hasattr(self.player, "act_batch"):
            answers = ask(self.name, 0, self.player.act_batch, own)
            if not np.iterable(answers) or len(answers := list(answers)) != count:
                raise AgentError(self.name, 0, f"returned {shown(answers)}, not {count} actions")
        elif hasattr(self.player, "act"):
            answers = (ask(self.name, i, self.player.act, own.table(i)) for i in range(count))
        else:
            actions, dice = decisions.setup.num_actions, map(np.random.default_rng, own.seeds)
            answers = (die.choice(actions, p=self._chances(own, i)) for i, die in enumerate(dice))
        return np.array([_legal_action(self.name, decisions, *each) for each in enumerate(answers)], np.int64)
