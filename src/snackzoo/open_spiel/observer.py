"""A seat's observation and information state, as OpenSpiel reads them."""

from typing import Any

import numpy as np
import pyspiel

from snackzoo.envs.engine.setup import Setup
from snackzoo.support.errors import InputError

_WORD_SCALE = 16


class Observer:
    """With perfect recall, the observation is followed by the history as the engine stores it, and zeros."""

    def __init__(self, setup: Setup, kind: Any, words: int) -> None:
        if kind and not (kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER):
            raise InputError("a game of snackzoo is observed by one seat, with all that is public")
        self._recalls, size = bool(kind and kind.perfect_recall), setup.observation_size
        self.tensor = np.zeros(size + self._recalls * words, np.float32)
        self.dict = {"observation": self.tensor[:size]}
        if self._recalls:
            self.dict["history"] = self.tensor[size:]

    def set_from(self, state: Any, player: int) -> None:
        self.tensor[:] = 0
        if state.node.is_dealt:
            self.dict["observation"][:] = state.table.observe(player)
        if self._recalls:
            words, room = np.frombuffer(state.node.told(player), np.int16), self.dict["history"]
            if len(words) > len(room):
                raise InputError(
                    "this history is too long for the tensor: twice as long as any of random play"
                )
            room[: len(words)] = words / _WORD_SCALE

    def string_from(self, state: Any, player: int) -> str:
        if self._recalls:
            return str(state.node.information(player))
        return str(state.table.to_text(player)) if state.node.is_dealt else ""
