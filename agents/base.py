"""What an agent is."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine.batch import Batch, chosen_rows
from snackzoo.envs.engine.batch_loops import LEAVE_ALONE
from snackzoo.envs.engine.decisions import Decisions as Decisions
from snackzoo.envs.engine.rng import derive_seed, derive_seeds
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import check_seed, shown
from snackzoo.support.errors import InputError

Actions = NDArray[np.int64]

TABLES_REMEMBERED = 4096
_ROUNDING = 1e-3
_NOT_IDENTITY = ("name", "seed", "_moves_made", "_table_games", "_memories")


class Agent(ABC):
    """A player of any seat. A subclass defines `act_batch`, and whoever runs a game calls `decide`.

    One with a memory also defines `forget(game_ids)`, which is called when games that it has played in end.
    """

    oracle = False
    """Whether it is shown the true cards. Results then say so."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        self.name = name
        self.seed = check_seed(seed)
        self._moves_made = 0
        self._table_games: dict[int, None] = {}  # oldest first

    def check(self, setup: Setup) -> None:  # noqa: B027 (most agents play anything)
        """Raise InputError if this agent cannot play that game, player count or options."""

    def remembers(self, setup: Setup) -> bool:
        """Whether it needs to play a seat from its first decision."""
        return hasattr(self, "forget")

    def act(self, table: Table) -> int:
        """An action for `table.seat`, from what that seat may know. The table is not changed."""
        action = int(self.decide(self._decision(table))[0])
        self._moves_made += 1
        return action

    def act_on(self, batch: Batch, where: ArrayLike | None = None) -> Actions:
        """An action for each table's seat to move, for `batch.step`: -1 if it is over or not named."""
        if not isinstance(batch, Batch):
            raise InputError(f"act_on needs a batch from make_batch, not {shown(batch)}")
        self.check(batch.setup)
        rows, actions = batch.rows_in_play(), np.full(batch.num_tables, LEAVE_ALONE)
        if where is not None:
            rows = np.intersect1d(rows, chosen_rows(where, batch.num_tables), assume_unique=True)
        if len(rows):
            actions[rows] = batch.ask(self, rows, derive_seeds(self.seed, self._moves_made, rows))
        self._moves_made += 1
        return actions

    def checked_probabilities(self, table: Table) -> NDArray[np.float64]:
        """Those of an agent that has `probabilities`, which is shown the cards as it would be in play."""
        if not self._is_trusted(table.setup):
            table = self._decision(table).handed_over(self.oracle).table(0)
        return as_chances(self.name, 0, cast(Any, self).probabilities(table), table.action_mask())

    def _decision(self, table: Table) -> Decisions:
        decisions = Decisions.at(table, derive_seed(self.seed, self._moves_made))
        self.check(table.setup)
        if forget := getattr(self, "forget", None):  # A lone table cannot say when its game ends.
            games = self._table_games
            games[table.game_id] = games.pop(table.game_id, None)
            if len(games) > TABLES_REMEMBERED:
                del games[oldest := next(iter(games))]
                forget(np.array([oldest]))
        return decisions

    def decide(self, decisions: Decisions) -> Actions:
        trusted = self._is_trusted(decisions.setup)
        return self.act_batch(decisions if trusted else decisions.handed_over(self.oracle))

    def _is_trusted(self, setup: Setup) -> bool:
        """The package's own agents are tested to ignore what their seat cannot know, and save the redraw."""
        return type(self).__module__.startswith("snackzoo.")

    def identity(self) -> Any:
        """What decides its moves, beside its code. A job is resumed only while this stays the same."""
        return {key: own for key, own in vars(self).items() if key not in _NOT_IDENTITY}

    def marked(self, name: str | None = None) -> str:
        """A name of this agent, as results show it."""
        return f"{name or self.name}{' (oracle)' if self.oracle else ''}"

    @abstractmethod
    def act_batch(self, decisions: Decisions) -> Actions:
        """An action for each decision."""

    def __repr__(self) -> str:
        return f"<agent {self.name}>"


def as_chances(name: str, index: int, answer: Any, mask: NDArray[np.int8]) -> NDArray[np.float64]:
    with suppress(TypeError, ValueError):
        chances = np.array(answer, np.float64)
        if chances.shape == mask.shape and (chances >= 0).all() and not chances[mask == 0].any():
            if abs((total := float(chances.sum())) - 1) < _ROUNDING:
                return chances / total
    wanted = f"{len(mask)} probabilities that are 0 where illegal and add up to 1"
    raise AgentError(name, index, f"gave {shown(answer)}, not {wanted}")


class AgentError(InputError):
    """A user's agent raised, or gave something that is not a legal action, at decision `index`."""

    def __init__(self, name: str, index: int, problem: str) -> None:
        super().__init__(name, index, problem)
        self.name, self.index, self.problem = name, index, problem

    def __str__(self) -> str:
        return f"agent {self.name!r} {self.problem}"
