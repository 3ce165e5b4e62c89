"""Users' agents for the arena's tests. Worker processes import them from here."""

import os
import signal
from pathlib import Path

import numpy as np


def first(observation, mask):
    return int(np.flatnonzero(mask)[0])


def last(observation, mask):
    return int(np.flatnonzero(mask)[-1])


class Counting:
    """Plays like `first`. At decision number `limit` it does `mishap()` instead."""

    name = "counting"

    def __init__(self, limit=None, mishap=None):
        self.decisions, self.limit, self.mishap = 0, limit, mishap

    def __call__(self, observation, mask):
        self.decisions += 1
        if self.decisions == self.limit:
            self.mishap()
        return first(observation, mask)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def die_once(marker, spare):
    """Kill this worker, unless one was killed before. `spare` is the process of the test itself."""
    assert os.getpid() != spare
    try:
        Path(marker).touch(exist_ok=False)
    except FileExistsError:
        return
    die()


def fail():
    raise KeyError("wasabi")
