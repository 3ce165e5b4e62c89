"""The built-in network: ReLU layers on standardised inputs."""

from itertools import count, pairwise, takewhile
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from snackzoo.agents.policy import MAX_PARAMETERS, Policy
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.errors import InputError
from snackzoo.training.settings import Settings
from snackzoo.training.symmetry import Ties

# Without a floor, an input that is nearly always zero would be blown up when it is not.
_SMALLEST_SPREAD = 0.2


def linear(inputs: int, outputs: int, gain: float, bias: bool = True) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias)
    nn.init.orthogonal_(layer.weight, gain)
    if bias:
        nn.init.zeros_(layer.bias)
    return layer


def check_size(layers: list[tuple[int, int]]) -> None:
    """Of each layer's inputs and outputs, before any memory is taken."""
    if (weights := sum((inputs + 1) * outputs for inputs, outputs in layers)) > MAX_PARAMETERS:
        raise InputError(f"those layers make {weights:,} weights; the limit is {MAX_PARAMETERS:,}")


class Network(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, setup: Setup, settings: Settings, observations: NDArray[np.float32]) -> None:
        """`observations` are a sample, which sets the scale of each input."""
        super().__init__()
        widths, last = (setup.observation_size, *settings.layers), settings.layers[-1]
        check_size([*pairwise(widths), (last, setup.num_actions)])
        self.hidden: Any = nn.ModuleList(linear(*size, 2**0.5) for size in pairwise(widths))
        self.action, self.value = linear(last, setup.num_actions, 0.01), linear(last, 1, 0.1)
        self.ties = Ties(self, setup if settings.symmetric else None)
        observations = self.ties.with_images(observations)
        spread = np.maximum(observations.std(0, np.float64), _SMALLEST_SPREAD)
        self.register_buffer("mean", torch.tensor(observations.mean(0, np.float64), dtype=torch.float32))
        self.register_buffer("spread", torch.tensor(spread, dtype=torch.float32))

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        first, *rest = self.hidden
        weight = first.weight / self.spread  # cheaper than standardising every observation
        features = nn.functional.linear(observation, weight, first.bias - (weight * self.mean).sum(1)).relu_()
        for layer in rest:
            features = layer(features).relu_()
        return self.action(features), self.value(features)

    def weights_from(self, policy: Policy, setup: Setup) -> dict[str, NDArray[Any]]:
        """A built-in policy's weights on this network's scale. Its players and history may be others."""
        weights, mean, spread = policy.network.weights, self.mean.numpy(), self.spread.numpy()
        old = weights["hidden.0.weight"] / weights.get("spread", 1)
        new = reseated(old, policy.history, setup)
        bias = weights["hidden.0.bias"] - (old * weights.get("mean", 0)).sum(1) + new @ mean
        return weights | {
            "hidden.0.weight": new * spread,
            "hidden.0.bias": bias,
            "mean": mean,
            "spread": spread,
        }


def layers_of(policy: Policy) -> tuple[int, ...]:
    """The setting that makes a built-in policy's network."""
    names = takewhile(policy.network.weights.__contains__, map("hidden.{}.weight".format, count()))
    return tuple(len(policy.network.weights[name]) for name in names)


def reseated(weight: NDArray[Any], history: int, setup: Setup) -> NDArray[np.float32]:
    """Input weights for this table: an old rival's read the nearest new rival, and the newest events stay."""
    layout, plain = setup.game.layout, setup.with_history(0).observation_size
    end = weight.shape[1] - (setup.with_history(history).observation_size - plain)
    new = np.zeros((len(weight), setup.observation_size), np.float32)
    new[:, : layout.shared_size] = weight[:, : layout.shared_size]
    if events := min(weight.shape[1] - end, setup.observation_size - plain):
        new[:, -events:] = weight[:, -events:]
    if layout.seat_size:
        old = weight[:, layout.shared_size : end].reshape(len(weight), -1, layout.seat_size)
        rivals = np.linspace(1, setup.places - 1, old.shape[1] - 1).round().astype(int)
        for old_place, place in enumerate([0, *rivals]):
            new[:, layout.size(place) : layout.size(place + 1)] += old[:, old_place]
    return new
