"""Short samples, taken in turn, so that a machine's changing speed falls on every workload alike."""

import operator
import os
import statistics
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from snackzoo.support.progress import progress_bar

Key = TypeVar("Key", bound=Hashable)
Clock = Callable[[], float]

Workload = Callable[[], tuple[int, float]]
"""Does a little work. Returns how many units that was, and the seconds that count."""


@dataclass(frozen=True)
class Effort:
    rounds: int
    seconds: float
    """The length of one sample."""


@contextmanager
def one_core() -> Iterator[None]:
    """JAX starts a thread for each core that it may use, and would be charged for their spinning."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def timed(work: Callable[[], int]) -> Workload:
    """A workload all of whose CPU time counts."""

    def workload() -> tuple[int, float]:
        start = time.process_time()
        return work(), time.process_time() - start

    return workload


def median_rates(label: str, workloads: Mapping[Key, Workload], effort: Effort) -> dict[Key, float]:
    """Units a second for each workload."""
    return {key: statistics.median(rates) for key, rates in _rates(label, workloads, effort).items()}


def median_ratios(label: str, workloads: Mapping[Key, Workload], effort: Effort) -> list[float]:
    """The later workloads' rates divided by the first's, round by round, which shows a change of 1%."""
    first, *later = _rates(label, workloads, effort).values()
    return [statistics.median(map(operator.truediv, rates, first)) for rates in later]


def _rates(label: str, workloads: Mapping[Key, Workload], effort: Effort) -> dict[Key, list[float]]:
    samples: dict[Key, list[float]] = {key: [] for key in workloads}
    with progress_bar(label, effort.rounds, True) as update:
        for workload in workloads.values():
            workload()  # compiles, and touches its memory
        for done in range(1, effort.rounds + 1):
            for key, workload in workloads.items():
                samples[key].append(_sample(workload, effort.seconds))
            update(done)
    return samples


def _sample(workload: Workload, length: float) -> float:
    units, seconds = 0, 0.0
    while seconds < length:
        more_units, more_seconds = workload()
        units, seconds = units + more_units, seconds + more_seconds
    return units / seconds
