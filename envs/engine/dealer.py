"""A game's deal and steps with chance laid open."""

import functools
import threading
from collections.abc import Sequence
from functools import partial

import numpy as np

from snackzoo.envs.engine import calls
from snackzoo.envs.engine.calls import INT, address_of, state_at
from snackzoo.envs.engine.chance import Scripted
from snackzoo.envs.engine.events import CHANCE
from snackzoo.envs.engine.kernel import Array, brief_entry
from snackzoo.envs.engine.script import VALUE, random_bytes
from snackzoo.envs.engine.setup import Setup

Outcomes = tuple[tuple[bytes | tuple[int, ...], float], ...]
"""Each is a position, or the draws so far of a step that needs more; and its chance."""

# The ways that a step's draws can fall are listed at once only up to these numbers.
_MANY_WAYS, _FEW_WAYS, _MOST_BYTES = 250_000, 256, 2**26
_WIDEST_DRAW = 4096


@brief_entry
def _call(address: int, memory: Array, seat: int, action: int) -> None:
    if seat == CHANCE:
        calls.invoke(address, state_at(memory, 0))
    else:
        calls.invoke(address, state_at(memory, 0), seat, action)


class Dealer:
    """Positions are a state's bytes, with no random state. The step of CHANCE from `blank` is the deal."""

    def __init__(self, setup: Setup) -> None:
        game, self._lock = setup.game, threading.RLock()
        self._scripted, self._tidy = Scripted(game.state_dtype), game.tidy
        self._deal = address_of(game.rules.deal, self._scripted.dtype)
        self._step = address_of(game.rules.step, self._scripted.dtype, INT, INT)
        self._memory = self._scripted.memory[0]
        self._state, self._random = self._memory.view(game.state_dtype)[0], random_bytes(game.state_dtype)
        self.blank, self._ways = setup.blank.tobytes(), min(_MANY_WAYS, _MOST_BYTES // len(self._memory))
        self.most_outcomes, self._listed = 4 * self._ways, functools.lru_cache(4096)(self._list)
        self._deals = self._list(self.blank, CHANCE, 0, ())
        self.most_outcomes = max(len(self._deals), _WIDEST_DRAW)
        if not all(isinstance(result, bytes) for result, _ in self._deals):  # nobody will walk all of it
            self._ways = _FEW_WAYS

    def outcomes(self, position: bytes, seat: int, action: int, draws: tuple[int, ...] = ()) -> Outcomes:
        """Those of the whole step if they are few enough, and else those of its next draw."""
        return self._deals if seat == CHANCE and not draws else self._listed(position, seat, action, draws)

    def play(
        self, position: bytes, seat: int, action: int, draws: Sequence[int], seed: int
    ) -> tuple[bytes, list[int]]:
        """One outcome, and all its draws: these, and then the seed's."""
        with self._lock:
            after, rows = self._scripted.run(partial(self._play, position, seat, action, seed), draws)
        return after, [row[VALUE] for row in rows]

    def _list(self, position: bytes, seat: int, action: int, draws: tuple[int, ...]) -> Outcomes:
        play = partial(self._play, position, seat, action, 0)
        with self._lock:
            whole = None if draws else self._scripted.outcomes(play, self._ways)
            if whole and len(whole) <= self.most_outcomes:
                return tuple(whole.items())
            return tuple(self._scripted.next_draw(play, draws, _WIDEST_DRAW).items())

    def _play(self, position: bytes, seat: int, action: int, seed: int) -> bytes:
        self._memory.data[:] = position
        if seed:
            self._memory[self._random] = np.random.default_rng(seed).integers(256, size=len(self._random))
        _call(self._deal if seat == CHANCE else self._step, self._scripted.memory, seat, action)
        self._memory[self._random] = 0
        self._tidy(self._state)
        return bytes(self._memory.data)


dealer_of = functools.lru_cache(maxsize=16)(Dealer)
