"""What an agent is, and what it is asked."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine import loops
from snackzoo.envs.engine import rows as on_rows
from snackzoo.envs.engine.rng import derive_seed, veiled
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import States
from snackzoo.envs.engine.table import Table
from snackzoo.envs.support.checks import check_seed, shown
from snackzoo.envs.support.errors import InputError

Actions = NDArray[np.int64]


class Decisions:
    """A decision for the seat to move at each listed row. Good only until those tables change."""

    def __init__(self, setup: Setup, states: States, rows: ArrayLike, seeds: ArrayLike) -> None:
        self.setup, self.states = setup, states
        self.rows = np.ascontiguousarray(rows, np.int64)
        self.seeds = np.ascontiguousarray(seeds, np.uint64)
        """One for each decision: all the randomness that `act_batch` may use."""
        self._redrawn = False
        if self.rows.ndim != 1 or self.seeds.shape != self.rows.shape:
            raise InputError(f"each row needs one seed: got shapes {self.rows.shape} and {self.seeds.shape}")

    @classmethod
    def at(cls, table: Table, seed: int) -> "Decisions":
        """The one decision that a table is waiting for."""
        return cls(check_playable(table).setup, table.memory, [0], [seed])

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def observation(self) -> NDArray[np.float32]:
        return on_rows.observe(self.setup, self.states, self.rows)

    @cached_property
    def action_mask(self) -> NDArray[np.int8]:
        return on_rows.masks(self.setup, self.states, self.rows)

    @cached_property
    def seat(self) -> NDArray[np.int64]:
        return on_rows.seats(self.states)[self.rows]

    def table(self, index: int) -> Table:
        """A copy of one decision's table."""
        viewer = int(self.seat[index]) if self._redrawn else None
        return Table(self.setup, self.states[[self.rows[index]]], viewer=viewer)

    def handed_over(self, oracle: bool) -> "Decisions":
        """A copy for a user's code. Unless that is an oracle, all that a seat cannot know is redrawn."""
        own = Decisions(self.setup, self.states[self.rows], np.arange(len(self)), veiled(self.seeds))
        if not oracle:
            loops.resample_all(self.setup.rules, own.states, np.maximum(self.seat, 0), veiled(own.seeds))
            own._redrawn = True
        return own


def check_playable(table: object) -> Table:
    if not isinstance(table, Table):
        raise InputError(f"an agent needs a table, such as env.unwrapped.table, not {shown(table)}")
    if table.done:
        raise InputError("the game is over: there is nothing to decide")
    return table


class Agent(ABC):
    """A player of any seat. A subclass defines `act_batch`, and whoever runs a game calls `decide`."""

    oracle = False
    """Whether it is shown the true cards. Results then say so."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        self.name = name
        self.seed = check_seed(seed)
        self._moves_made = 0

    def check(self, setup: Setup) -> None:  # noqa: B027 (most agents play anything)
        """Raise InputError if this agent cannot play that game, player count or options."""

    def act(self, table: Table) -> int:
        """An action for `table.seat`, from what that seat may know. The table is not changed."""
        decisions = Decisions.at(table, derive_seed(self.seed, self._moves_made))
        self.check(table.setup)
        action = int(self.decide(decisions)[0])
        self._moves_made += 1
        return action

    def decide(self, decisions: Decisions) -> Actions:
        trusted = self._is_trusted(decisions.setup)
        return self.act_batch(decisions if trusted else decisions.handed_over(self.oracle))

    def _is_trusted(self, setup: Setup) -> bool:
        """The package's own agents are tested to ignore what their seat cannot know, and save the redraw."""
        return type(self).__module__.startswith("snackzoo.")

    def identity(self) -> Any:
        """What decides its moves, beside its code. A job is resumed only while this stays the same."""
        return {key: own for key, own in vars(self).items() if key not in ("name", "seed", "_moves_made")}

    def marked(self, name: str | None = None) -> str:
        """A name of this agent, as results show it."""
        return f"{name or self.name}{' (oracle)' if self.oracle else ''}"

    @abstractmethod
    def act_batch(self, decisions: Decisions) -> Actions:
        """An action for each decision."""

    def __repr__(self) -> str:
        return f"<agent {self.name}>"


class AgentError(InputError):
    """A user's agent raised, or gave something that is not a legal action, at decision `index`."""

    def __init__(self, name: str, index: int, problem: str) -> None:
        super().__init__(name, index, problem)
        self.name, self.index, self.problem = name, index, problem

    def __str__(self) -> str:
        return f"agent {self.name!r} {self.problem}"
