"""What a game can work out from an observation for the built-in network, which would learn it very slowly."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.layout import Layout


class Outlook(NamedTuple):
    """It concerns the items along one axis, such as boards. The actions begin with each item's, in turn."""

    version: int
    """From 1. Policies depend on every figure, so a change needs a new version of the game."""
    layout: Layout
    axis: str
    dtype: np.dtype[np.void]
    """Floats: `items`, each with its `moves` by figure and action and then any other fields; and `table`."""
    fill: Callable[[NDArray[np.void], int, Mapping[str, Any], NDArray[np.void]], None]
    """`fill(observations, players, options, outlooks)`: from records of the layout into zeroed ones."""

    @property
    def size(self) -> int:
        return self.dtype.itemsize // np.float32().itemsize

    def added_to(
        self, observations: NDArray[np.float32], players: int, options: Mapping[str, Any]
    ) -> NDArray[np.float32]:
        """Each row, followed by its outlook."""
        layout, rows = self.layout, len(observations)
        counts, size = np.zeros((rows, layout.size(layout.max_places)), np.int16), layout.size(players)
        counts[:, :size] = np.rint(observations[:, :size] / layout.multipliers(players))
        outlooks = np.zeros((rows, self.size), np.float32)
        self.fill(counts.view(layout.dtype)[:, 0], players, options, outlooks.view(self.dtype)[:, 0])
        return np.hstack([observations, outlooks])
