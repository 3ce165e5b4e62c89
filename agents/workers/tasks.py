"""Sending work to another process, and what can go wrong with it."""

import functools
import uuid
from collections.abc import Callable
from typing import Any, TypeVar

import cloudpickle

from snackzoo.agents.heuristics import REGISTERED, outside_heuristic
from snackzoo.envs.engine.game import Game
from snackzoo.envs.registry import register_game
from snackzoo.support.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

RETRIES = 3


class WorkerError(InputError):
    """The work could not be sent to the workers, or they kept dying."""


def gave_up(deaths: int) -> WorkerError:
    return WorkerError(
        f"workers died {deaths} times on the same task. It may crash its process or run out of memory."
    )


def pack(function: Callable[[Task], Result], game: Game | None) -> bytes:
    """The game and its heuristic go along, since a script may have registered them."""
    try:
        work = cloudpickle.dumps(function)  # apart, since loading it may look the game up
        # The token keeps a Ray worker from reusing the agents of an earlier job.
        return bytes(cloudpickle.dumps((work, game, game and outside_heuristic(game), uuid.uuid4())))
    except Exception as error:
        raise WorkerError(
            f"the work cannot be sent to other processes ({error}). Make it picklable, or use one worker."
        ) from error


@functools.lru_cache(maxsize=1)
def unpack(packed: bytes) -> Any:
    try:
        work, game, heuristic, _ = cloudpickle.loads(packed)
        if game:
            register_game(game, replace=True)
            REGISTERED.pop(game.id, None)
        if heuristic:
            REGISTERED[game.id] = heuristic
        return cloudpickle.loads(work)
    except Exception as error:
        raise WorkerError(
            f"a worker could not load the work ({error}). Every module that it uses must be importable there."
        ) from error
