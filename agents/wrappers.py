"""Users' functions, objects and Stable-Baselines3 models, as agents. What they return is checked."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from snackzoo.agents.base import Actions, Agent, AgentError, Decisions
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.support.checks import shown
from snackzoo.envs.support.errors import InputError


def _ask(name: str, index: int, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        raise AgentError(name, index, f"raised {type(error).__name__}: {error}") from error


def _legal_action(name: str, decisions: Decisions, index: int, answer: Any) -> int:
    # NumPy and torch both give `item`, for scalars and for arrays of one element.
    action = answer.item() if hasattr(answer, "item") and np.prod(np.shape(answer)) == 1 else answer
    if not isinstance(action, int) or isinstance(action, bool):
        raise AgentError(name, index, f"returned {shown(answer)}, but an action is a whole number")
    if not (0 <= action < decisions.setup.num_actions and decisions.action_mask[index, action]):
        table = decisions.table(index)
        raise AgentError(name, index, f"played an illegal action: {table.why_illegal(action, table.seat)}")
    return int(action)


class FunctionAgent(Agent):
    """`f(observation, action_mask) -> action`."""

    def __init__(self, function: Callable[..., Any], name: str, seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.function = function

    def act_batch(self, decisions: Decisions) -> Actions:
        actions = np.empty(len(decisions), np.int64)
        # Copies, since a function may well change its arguments in place.
        inputs = zip(decisions.observation.copy(), decisions.action_mask.copy(), strict=True)
        for index, (observation, mask) in enumerate(inputs):
            answer = _ask(self.name, index, self.function, observation, mask)
            actions[index] = _legal_action(self.name, decisions, index, answer)
        return actions


class ObjectAgent(Agent):
    """Anything with `act_batch(decisions)`, or failing that `act(table)`."""

    def __init__(self, player: Any, name: str, seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.player = player

    def act_batch(self, decisions: Decisions) -> Actions:
        count = len(decisions)
        if hasattr(self.player, "act_batch"):
            answers = _ask(self.name, 0, self.player.act_batch, decisions)
            if not np.iterable(answers) or len(answers := list(answers)) != count:
                raise AgentError(self.name, 0, f"returned {shown(answers)}, not {count} actions")
        else:
            answers = (_ask(self.name, i, self.player.act, decisions.table(i)) for i in range(count))
        return np.array([_legal_action(self.name, decisions, *each) for each in enumerate(answers)], np.int64)


class SB3Agent(Agent):
    """The legal action that a model or policy rates highest. Torch is reached only through the model."""

    def __init__(self, model: Any, name: str, seed: int | None = None) -> None:
        super().__init__(name, seed)
        # The policy alone, which pickles where a model with its environment and logger may not.
        self.policy = getattr(model, "policy", model)

    def check(self, setup: Setup) -> None:
        observations, actions = self.policy.observation_space, self.policy.action_space
        if observations.shape != (setup.observation_size,) or getattr(actions, "n", 0) != setup.num_actions:
            raise InputError(
                f"agent {self.name!r} observes shape {observations.shape} and acts in {actions}, "
                f"but {setup.game.name} for {setup.num_players} has shape ({setup.observation_size},) "
                f"and {setup.num_actions} actions"
            )

    def act_batch(self, decisions: Decisions) -> Actions:
        actions: Actions = _ask(self.name, 0, self._best, decisions.observation, decisions.action_mask != 0)
        return actions

    def _best(self, observation: Any, legal: Any) -> Actions:
        policy = self.policy
        if "action_masks" in inspect.signature(policy.predict).parameters:
            return np.asarray(
                policy.predict(observation, action_masks=legal, deterministic=True)[0], np.int64
            )
        # PPO, A2C and DQN know nothing of masks, so their ratings are masked here.
        policy.set_training_mode(False)
        tensor = policy.obs_to_tensor(observation)[0]
        ratings = (
            policy.q_net(tensor)
            if hasattr(policy, "q_net")
            else policy.get_distribution(tensor).distribution.logits
        )
        return np.asarray(np.where(legal, ratings.detach().cpu().numpy(), -np.inf).argmax(axis=1), np.int64)
