"""What led to a table's position. It never changes, so clones share it; and it is told only when asked."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine import telling
from snackzoo.envs.engine.events import STORY_WORDS, Events
from snackzoo.envs.engine.layout import HISTORY_WIDTH
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import MAX_PLAYERS, States

MOVE = np.dtype(np.uint16)
"""`action * MAX_PLAYERS + seat`"""


class Past(NamedTuple):
    events: Events
    turns: NDArray[np.int64]
    """How many decisions each seat has made."""

    def known_to(self, seat: int) -> "Past":
        events = self.events.copy()
        kept = telling.keep_known(events, seat)
        return Past(events[:kept].copy(), self.turns * (np.arange(MAX_PLAYERS) == seat))

    def latest(self, players: int, seat: int, length: int) -> NDArray[np.int16]:
        """A seat's last events, unscaled."""
        windows = np.zeros((1, players, length * HISTORY_WIDTH), np.int16)
        heads = np.zeros((1, players), np.int16)
        telling.remember(self.events, windows[0], heads[0])
        head = heads[0, seat]
        return np.concatenate([windows[0, seat, head:], windows[0, seat, :head]])


NO_PAST = Past(np.zeros(0, np.int16), np.zeros(MAX_PLAYERS, np.int64))


def new_game_id() -> int:
    """Not from the seed, since a deal that is played twice is two games. It leaves room to count on."""
    return int.from_bytes(os.urandom(8)) >> 2


class Log(NamedTuple):
    """A game up to some point. The table keeps the moves since."""

    game_id: int
    start: int | bytes
    """The seed of the deal, or the position at that point."""
    past: Past | Callable[[], Past] = NO_PAST

    def settled(self) -> "Log":
        return self if isinstance(self.past, Past) else Log(self.game_id, self.start, self.past())

    def told(self, setup: Setup, moves: bytes, position: bytes) -> Past:
        """The past of the position that the moves lead to. One that was changed by hand has none."""
        past = self.past if isinstance(self.past, Past) else self.past()
        played = np.frombuffer(moves, MOVE).copy()
        turns = past.turns + np.bincount(played % MAX_PLAYERS, minlength=MAX_PLAYERS)
        if setup.game.rules.narrate is None or (not moves and self.start == position):
            return Past(past.events, turns)
        dealt, words, events = isinstance(self.start, int), STORY_WORDS, NO_PAST.events
        while words > len(events):
            events = np.empty(4 * words, np.int16)
            state = setup.new_states([self.start]) if isinstance(self.start, int) else as_state(self.start)
            words = telling.replay(setup.narrated_rules, state, dealt, played, events)
        if words == telling.ILLEGAL or state.tobytes() != position:
            return NO_PAST
        return Past(np.concatenate([past.events, events[:words]]), turns)

    def __reduce__(self) -> tuple[Any, ...]:
        return Log, tuple(self.settled())


def as_state(position: bytes) -> States:
    return np.frombuffer(position, np.uint8).reshape(1, -1).copy()


def known_to(seat: int, log: Log, setup: Setup, moves: bytes, position: bytes) -> Past:
    return log.told(setup, moves, position).known_to(seat)
