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


class Summing:
    """Its moves depend on all that it was ever told about a game."""

    def __init__(self):
        self.totals = {}

    def act_batch(self, decisions):
        keys = list(zip(decisions.game_id.tolist(), decisions.seat.tolist(), strict=True))
        for key, first, seen in zip(keys, decisions.first, decisions.observation, strict=True):
            self.totals[key] = (0 if first else self.totals[key]) + int(16 * seen.sum())
        legal = [mask.nonzero()[0] for mask in decisions.action_mask]
        return [own[self.totals[key] % len(own)] for key, own in zip(keys, legal, strict=True)]
