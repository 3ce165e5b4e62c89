"""The one way in which anything asks a network, and how its logits become moves."""

import math
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.calls import as_dice
from snackzoo.envs.engine.kernel import Array, entry, scratch
from snackzoo.envs.engine.rng import mix, uniform

Floats = NDArray[np.float32]
Masks = NDArray[np.int8]

_COLDEST = 1e-6


class Evaluator(Protocol):
    @property
    def history(self) -> int:
        """How many events its observations end with."""

    @property
    def memory_size(self) -> int:
        """The length of a seat's memory, or 0."""

    def evaluate(
        self, observations: Floats, masks: Masks, memory: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """For each row the logits, -inf where illegal, and the seat's share of the win, unclipped.

        `memory` has a row for each too, and is overwritten. None is the start of a game.
        """


def softmax(logits: Floats, temperature: float) -> Floats:
    """The chances that `sample_actions` gives the actions."""
    weights = np.exp((logits - logits.max(-1, keepdims=True)).astype(np.float64) / max(temperature, _COLDEST))
    return np.asarray(weights / weights.sum(-1, keepdims=True), np.float32)


@entry
def _sample(
    logits: Array, masks: Array, seeds: Array, temperature: float, actions: Array, logs: Array
) -> None:
    dice = as_dice(scratch(1, np.uint64))
    for row in range(len(actions)):
        dice.rng = mix(seeds[row], 0)
        best = -1
        for action in range(masks.shape[1]):
            if masks[row, action] and (best < 0 or logits[row, action] > logits[row, best]):
                best = action
        chosen, total = best, 0.0
        for action in range(masks.shape[1]):
            if masks[row, action]:
                weight = math.exp((logits[row, action] - logits[row, best]) / temperature)
                total += weight
                if uniform(dice) * total < weight:
                    chosen = action
        actions[row] = chosen
        logs[row] = (logits[row, chosen] - logits[row, best]) / temperature - math.log(total)


def sample_actions(
    logits: Floats, masks: Masks, seeds: NDArray[np.uint64], temperature: float = 1.0
) -> tuple[NDArray[np.int64], Floats]:
    """A legal action for each row, drawn from the softmax, and the log of its probability."""
    actions, log_probabilities = np.empty(len(seeds), np.int64), np.empty(len(seeds), np.float32)
    _sample(logits, masks, seeds, max(float(temperature), _COLDEST), actions, log_probabilities)
    return actions, log_probabilities
