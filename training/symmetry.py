"""Weights tied by a game's symmetry, so that what is learned in one position holds in all its images."""

from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from snackzoo.envs.engine.game import Symmetry

Permutation = NDArray[np.int64]


class Orbits:
    """The sets of a tensor's entries that a permutation of each axis carries into one another."""

    def __init__(self, order: int, *axes: Permutation, device: torch.device) -> None:
        entries = np.arange(np.prod([len(axis) for axis in axes])).reshape([len(axis) for axis in axes])
        first = entries
        for _ in range(order - 1):
            entries = entries[np.ix_(*axes)]
            first = np.minimum(first, entries)
        self._first = torch.from_numpy(first.ravel()).to(device)
        self._sizes = torch.bincount(self._first)[self._first]

    def copied(self, tensor: Tensor) -> Tensor:
        """Every entry set to the first of its orbit, which keeps the spread of random weights."""
        return tensor.flatten()[self._first].view_as(tensor)

    def averaged(self, tensor: Tensor) -> Tensor:
        sums = tensor.new_zeros(tensor.numel()).index_add_(0, self._first, tensor.flatten())
        return (sums[self._first] / self._sizes).view_as(tensor)


def _hidden_permutation(width: int, order: int) -> Permutation:
    """Units turn in rings of `order`. Any left over stay put."""
    units, in_rings = np.arange(width), width - width % order
    return np.concatenate([np.roll(units[:in_rings].reshape(-1, order), 1, axis=1).ravel(), units[in_rings:]])


def tie_weights(symmetry: Symmetry, hidden: list[nn.Linear], action: nn.Linear, value: nn.Linear) -> None:
    """Make a network symmetric, and keep it so by averaging each gradient over its orbits."""
    order = symmetry.order
    units = [symmetry.observation, *(_hidden_permutation(layer.out_features, order) for layer in hidden)]
    sides = [*pairwise(units), (units[-1], symmetry.actions), (units[-1], np.zeros(1, np.int64))]
    for layer, (inputs, outputs) in zip([*hidden, action, value], sides, strict=True):
        for parameter, axes in ((layer.weight, (outputs, inputs)), (layer.bias, (outputs,))):
            orbits = Orbits(order, *axes, device=parameter.device)
            parameter.data = orbits.copied(parameter.data)
            parameter.register_hook(orbits.averaged)  # type: ignore[no-untyped-call]
