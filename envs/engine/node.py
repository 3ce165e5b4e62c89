"""A game as a tree: seats move one at a time, and chance moves too."""

import json
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from snackzoo.envs.engine import telling
from snackzoo.envs.engine.dealer import Outcomes, dealer_of
from snackzoo.envs.engine.events import CHANCE, read_events
from snackzoo.envs.engine.log import NO_PAST, Log, Past, as_state
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import ACTING_OFFSET
from snackzoo.envs.engine.table import Table

NOBODY = -2
"""Who moves once the game is over."""


@dataclass(slots=True, eq=False)
class Node:
    """It never changes. Begin with `Node.root`."""

    setup: Setup
    position: bytes
    story: bytes = b""
    """The referee's events."""
    step: tuple[int, int, tuple[int, ...]] | None = None
    """At a chance node: the seat and action that are being played from `position`, and the draws so far."""
    decisions: tuple[tuple[int, bytes, int], ...] = ()
    """Each so far: its seat, its position, and how long the story was."""
    origin: tuple[int, Table] | None = None
    """The table that the tree grew from, if any, and the one seat whose history that holds."""

    @classmethod
    def root(cls, setup: Setup) -> "Node":
        setup.require_events()
        return cls(setup, dealer_of(setup).blank, step=(CHANCE, 0, ()))._settled()

    @classmethod
    def at(cls, table: Table, seat: int) -> Self:
        """The table must be one that was redrawn for the seat."""
        table.setup.require_events()
        return cls(table.setup, table.memory.tobytes(), table.past().events.tobytes(), origin=(seat, table))

    @property
    def mover(self) -> int:
        """A seat, CHANCE or NOBODY."""
        acting = self.position[ACTING_OFFSET]
        return CHANCE if self.step else (acting & -acting).bit_length() - 1 if acting else NOBODY

    @property
    def is_dealt(self) -> bool:
        return not (self.step and self.step[0] == CHANCE)

    def outcomes(self) -> Outcomes:
        return dealer_of(self.setup).outcomes(self.position, *self.step) if self.step else ()

    def child(self, choice: int) -> "Node":
        """After a legal action, or the outcome of that number."""
        setup, position, story, decisions = self.setup, self.position, self.story, self.decisions
        if not self.step:
            decisions = (*decisions, (self.mover, position, len(story)))
            return Node(setup, position, story, (self.mover, choice, ()), decisions, self.origin)._settled()
        (seat, action, _), (result, _) = self.step, self.outcomes()[choice]
        if not isinstance(result, bytes):
            return replace(self, step=(seat, action, result))._settled()
        events = telling.events_of(setup.narrated_rules, position, seat, action, result)
        return Node(setup, result, story + events.tobytes(), None, decisions, self.origin)

    def _settled(self) -> "Node":
        return self.child(0) if len(self.outcomes()) == 1 else self

    def past(self) -> Past:
        turns = (self.origin[1].past() if self.origin else NO_PAST).turns.copy()
        for seat, _, _ in self.decisions:
            turns[seat] += 1
        return Past(np.frombuffer(self.story, np.int16).copy(), turns)

    def table(self, game_id: int = 0) -> Table:
        return Table(self.setup, as_state(self.position), log=Log(game_id, self.position, self.past))

    def earlier(self, seat: int) -> list["Node"]:
        """The nodes at which a seat has decided."""
        return [
            Node(self.setup, position, self.story[:told], None, self.decisions[:number], self.origin)
            for number, (mover, position, told) in enumerate(self.decisions)
            if mover == seat
        ]

    def told(self, seat: int) -> bytes:
        """The events that a seat knows of."""
        events = np.frombuffer(self.story, np.int16).copy()
        return events[: telling.keep_known(events, seat)].tobytes()

    def information(self, seat: int) -> str:
        """Equal just where the seat cannot tell two nodes apart."""
        history: list[Any] = read_events(np.frombuffer(self.story, np.int16), self.setup.events, seat)
        if self.origin and self.origin[0] != seat:  # its past is gone, but not what it holds
            history.insert(0, self.origin[1].view(seat))
        return f"seat {seat}: {json.dumps(history, separators=(',', ':'))}"

    def __deepcopy__(self, memo: Any) -> Self:
        return self
