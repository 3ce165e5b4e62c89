"""The built-in network that reads an outlook: one small network for every item, and one for the table."""

from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from snackzoo.agents.policy import Policy
from snackzoo.envs.engine.layout import Indices
from snackzoo.envs.engine.outlook import Outlook
from snackzoo.envs.engine.setup import Setup
from snackzoo.training.network import check_size, linear, reseated
from snackzoo.training.settings import Settings

_GATE_GAIN = 3  # an outlook's figures are small beside the logits that they should lead to


def _split(blocks: dict[str, Indices], axis: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The positions in an observation of each item's values, a row for each, and of all other values."""
    own = [np.moveaxis(at.positions, at.axes.index(axis), 0) for at in blocks.values() if axis in at.axes]
    rest = [at.positions.ravel() for at in blocks.values() if axis not in at.axes]
    return np.hstack([rows.reshape(len(rows), -1) for rows in own]), np.concatenate(rest)


class OutlookNetwork(nn.Module):
    """Each layer tells the items about the table, and then the table about the items' mean."""

    own: Tensor
    rest: Tensor
    gates: Tensor
    sums: Tensor

    def __init__(self, setup: Setup, settings: Settings, outlook: Outlook) -> None:
        super().__init__()
        own, rest = _split(setup.game.layout.indices(setup.places, setup.history), outlook.axis)
        item, widths = outlook.dtype["items"].base, settings.layers
        (figures, actions), size = item["moves"].shape, item.itemsize // np.float32().itemsize
        self._axis, self._items, self._others = outlook.axis, len(own), setup.num_actions - len(own) * actions
        self._start, self._end = setup.observation_size, setup.observation_size + len(own) * size
        rest = np.append(rest, np.arange(self._end, self._start + outlook.size))
        gates = _GATE_GAIN * torch.eye(actions + figures)[:, actions:].repeat_interleave(actions, 1)
        fixed = {
            "own": own.ravel(),
            "rest": rest,
            "gates": gates,
            "sums": torch.eye(actions).repeat(figures, 1),
        }
        for name, constant in fixed.items():
            self.register_buffer(name, torch.as_tensor(constant), persistent=False)

        across, downs = (
            [*pairwise((own.shape[1] + size, *widths))],
            [*pairwise((widths[0], *widths))],
        )
        ups = [(before + width, width) for before, width in downs]
        check_size([*across, *downs, *ups])
        # Events name items by number, so with a history the items must be told apart.
        alike = settings.symmetric and not setup.history
        self.marks = nn.Parameter(torch.zeros(len(own), 1, widths[0]), requires_grad=not alike)
        self.table = linear(len(rest), widths[0], 2**0.5)
        self.hidden: Any = nn.ModuleList(linear(*sizes, 1, bias=False) for sizes in across)
        self.down: Any = nn.ModuleList(linear(*sizes, 0.7) for sizes in downs)
        self.up: Any = nn.ModuleList(linear(*sizes, 2**0.5) for sizes in ups)
        self.action, self.value = linear(widths[-1], actions + figures, 0.01), linear(widths[-1], 1, 0.1)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """Items come before rows, and sums over short axes are matrix products: both are much quicker."""
        rows, count = inputs.shape[0], self._items
        outlook = inputs[:, self._start : self._end].reshape(rows, count, -1).transpose(0, 1)
        own, rest = (inputs.gather(1, at.expand(rows, -1)) for at in (self.own, self.rest))
        items = torch.cat([own.view(rows, count, -1).transpose(0, 1), outlook], 2)
        table = self.table(rest).relu_()
        for depth, (hidden, down, up) in enumerate(zip(self.hidden, self.down, self.up, strict=True)):
            items = hidden(items).add_(down(table))
            items = (items + self.marks if depth == 0 and self.marks.requires_grad else items).relu_()
            table = up(torch.cat([table, items.sum(0) / count], 1)).relu_()
        # Beside its own logits, an item says how much each of the outlook's figures counts.
        said = self.action(items)
        weighed = (said @ self.gates) * outlook[:, :, : len(self.sums)]
        logits = (said[:, :, : self.sums.shape[1]] + weighed @ self.sums).transpose(0, 1).flatten(1)
        return nn.functional.pad(logits, (0, self._others)), self.value(table)

    def weights_from(self, policy: Policy, setup: Setup) -> dict[str, NDArray[Any]]:
        """Those of a policy of this kind, whose players and history may be others."""
        was, weights, layout = policy.description, dict(policy.network.weights), setup.game.layout
        old_own, old_rest = _split(layout.indices(was.num_players, was.history), self._axis)
        own, rest = _split(layout.indices(setup.places, setup.history), self._axis)
        for name, old, new in (("hidden.0.weight", old_own[0], own[0]), ("table.weight", old_rest, rest)):
            spread = np.zeros((len(weights[name]), layout.size(was.num_players, was.history)), np.float32)
            spread[:, old] = weights[name][:, : len(old)]
            moved = reseated(spread, was.history, setup)[:, new]
            weights[name] = np.hstack([moved, weights[name][:, len(old) :]])
        return weights
