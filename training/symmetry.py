"""Weights tied by a game's symmetry, so that what is learned in one position holds in all its images."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from snackzoo.envs.engine.setup import Setup

Permutation = NDArray[np.int64]


def _first_of_each_orbit(order: int, *axes: Permutation) -> Tensor:
    """An orbit is a set of a tensor's entries that a permutation of each axis carries into one another."""
    first = entries = np.arange(np.prod([len(axis) for axis in axes])).reshape([len(axis) for axis in axes])
    for _ in range(order - 1):
        entries = entries[np.ix_(*axes)]
        first = np.minimum(first, entries)
    return torch.from_numpy(first.ravel())


def _hidden_permutation(width: int, order: int) -> Permutation:
    """Units turn in rings of `order`. Any left over stay put."""
    units, in_rings = np.arange(width), width - width % order
    return np.concatenate([np.roll(units[:in_rings].reshape(-1, order), 1, axis=1).ravel(), units[in_rings:]])


class Ties:
    """Makes the built-in network symmetric. With no setup or no symmetry, it does nothing."""

    def __init__(self, network: nn.Module, setup: Setup | None) -> None:
        self._orbits: dict[str, tuple[Tensor, Tensor]] = {}
        # Events name boards by number, which no permutation of the inputs can turn.
        self._symmetry = setup.game.symmetry(setup.places) if setup and not setup.history else None
        if self._symmetry is None:
            return
        order, observation, actions = self._symmetry
        for name, parameter in network.named_parameters():
            axes = [_hidden_permutation(size, order) for size in parameter.shape]
            axes[0] = actions if name.startswith("action") else axes[0]
            axes[-1] = observation if name == "hidden.0.weight" else axes[-1]
            first = _first_of_each_orbit(order, *axes)
            self._orbits[name] = first, torch.bincount(first)[first].float()
            # A copy keeps the spread of random weights, where an average would shrink it.
            parameter.data = parameter.data.flatten()[first].view_as(parameter)

    def with_images(self, observations: NDArray[np.float32]) -> NDArray[np.float32]:
        images = [observations]
        while self._symmetry and len(images) < self._symmetry.order:
            images.append(images[-1][:, self._symmetry.observation])
        return np.concatenate(images)

    @torch.no_grad()
    def average(self, tensors: dict[str, Tensor]) -> None:
        """Set each entry of the named weights, or of their gradients, to the mean of its orbit."""
        for name, orbits in self._orbits.items():
            flat = tensors[name].view(-1)
            first, sizes = (part.to(flat.device) for part in orbits)
            torch.div(
                torch.zeros_like(flat).index_add_(0, first, flat).index_select(0, first), sizes, out=flat
            )
