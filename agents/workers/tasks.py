"""Sending work to another process, and what can go wrong with it."""

from collections.abc import Callable
from typing import Any, TypeVar

from snackzoo.envs.support.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

RETRIES = 3


class WorkerError(InputError):
    """The work could not be sent to the workers, or they kept dying."""


def gave_up(deaths: int) -> WorkerError:
    return WorkerError(
        f"workers died {deaths} times on the same task. It may crash its process or run out of memory."
    )


def pack(function: Callable[[Task], Result]) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        raise WorkerError(
            f"the work cannot be sent to other processes ({error}). Make it picklable, or use one worker."
        ) from error


def unpack(packed: bytes) -> Any:
    import cloudpickle

    try:
        return cloudpickle.loads(packed)
    except Exception as error:
        raise WorkerError(
            f"a worker could not load the work ({error}). Every module that it uses must be importable there."
        ) from error
