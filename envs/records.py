"""A game as a small JSON file that replays exactly."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Self

from pydantic import Field, StrictInt, model_validator

from snackzoo.envs.engine.events import read_events
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import get_game, make_setup
from snackzoo.support.checks import MAX_SEED, whole_number
from snackzoo.support.documents import read_json
from snackzoo.support.errors import IllegalActionError, InputError
from snackzoo.support.files import PathLike, write_atomically
from snackzoo.support.models import Format1, Model, validate

MAX_MOVES = 10_000
MAX_NAME_LENGTH = 500

# Who steps before a loop reads `acting_seats` again: the first, each in turn, and both from the other end.
_LOOPS = (slice(1), slice(None), slice(None, None, -1), slice(-1, None))


class _File(Model):
    format: Format1
    game: str
    version: StrictInt
    num_players: StrictInt
    options: dict[str, Any]
    seed: StrictInt = Field(ge=0, le=MAX_SEED)
    actions: list[Any] = Field(max_length=MAX_MOVES)  # the replay checks them, and names the move
    names: list[Annotated[str, Field(max_length=MAX_NAME_LENGTH)]] = Field(default_factory=list)

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if len(self.names) not in (0, self.num_players):
            raise ValueError(f"there are {len(self.names)} names, but num_players is {self.num_players}")
        return self


@dataclass(frozen=True)
class GameRecord:
    """A deal and its moves. Each action is by `table.seat`, and the game need not be over."""

    game: str
    version: int
    num_players: int
    options: dict[str, Any]
    seed: int
    actions: list[int]
    names: list[str] = field(default_factory=list)
    """Who sat at each seat, or nothing."""

    @classmethod
    def of(
        cls,
        setup: Setup,
        seed: int | None,
        actions: Iterable[int],
        names: Iterable[str] = (),
        seats: Iterable[int] | None = None,
    ) -> GameRecord:
        """The record of `actions`, played on the table that `seed` deals. `seats` says who played each."""
        if seed is None:
            raise InputError("a table without a seed, such as a set-up position, cannot be recorded")
        dealt = Table.deal(setup, seed)
        played = [whole_number(action, "an action", 0, setup.num_actions - 1) for action in actions]
        return cls(
            setup.game.name,
            setup.game.version,
            setup.num_players,
            setup.options,
            int(seed),
            _in_seat_order(dealt, played, _movers(dealt, played) if seats is None else list(seats)),
            # A name may come from a path that is not valid Unicode.
            [str(name)[:MAX_NAME_LENGTH].encode(errors="replace").decode() for name in names],
        )

    @classmethod
    def load(cls, path: PathLike) -> GameRecord:
        """Read a record, and refuse it unless it replays."""
        return cls._checked(read_json(path), path)

    @classmethod
    def _checked(cls, entries: Any, path: PathLike) -> GameRecord:
        record = cls(**validate(_File, entries, str(path)).model_dump(exclude={"format"}))
        try:
            record.replay()
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        return record

    def save(self, path: PathLike, overwrite: bool = False) -> None:
        entries = {"format": 1, **asdict(self)}
        self._checked(entries, path)
        lines = [f'  "{key}": {json.dumps(value)}' for key, value in entries.items()]
        write_atomically(path, "{\n" + ",\n".join(lines) + "\n}\n", overwrite)

    def replay(self) -> Table:
        """The table after the last move."""
        *_, last = self.tables()
        return last

    def tables(self) -> Iterator[Table]:
        """The table as dealt, and a new one after each move."""
        table = Table.deal(self._setup(), self.seed)
        yield table.clone()
        for move, action in enumerate(self.actions, start=1):
            try:
                table.step(action)
            except InputError as error:
                raise InputError(f"move {move} of {len(self.actions)} cannot be played: {error}") from None
            yield table.clone()

    def events(self, seat: int | None) -> list[list[dict[str, Any]]]:
        """A seat's history, or the referee's, in parts: the events of the deal, then those of each move."""
        seat = None if seat is None else whole_number(seat, "seat", 0, self.num_players - 1)
        kinds, pasts = self._setup().events, [table.past().events for table in self.tables()]
        starts = [0, *map(len, pasts)]
        return [read_events(past[start:], kinds, seat) for past, start in zip(pasts, starts, strict=False)]

    def _setup(self) -> Setup:
        return make_setup(f"{get_game(self.game).name}_v{self.version}", self.num_players, self.options)


def _movers(dealt: Table, actions: Sequence[int]) -> list[int]:
    """Who played each action, by the first of the usual loops in which all are legal."""
    faults = []
    for loop in _LOOPS:
        table, seats, waiting = dealt.clone(), list[int](), list[int]()
        try:
            for action in actions:
                if action == table.setup.num_actions - 1:  # a pass, by whichever seat was waiting
                    seats.append(0)
                    continue
                seat, *waiting = waiting or table.acting_seats[loop] or [0]
                table.step(action, seat)
                seats.append(seat)
        except IllegalActionError as error:
            faults.append((len(seats) + 1, str(error)))
        else:
            return seats
    move, cause = max(faults)
    raise InputError(f"move {move} cannot be played: {cause}. If seats chose in another order, give `seats`")


def _in_seat_order(dealt: Table, actions: Sequence[int], seats: Sequence[int]) -> list[int]:
    """The same game, with the lowest seat first wherever several choose at once."""
    if len(seats) != len(actions):
        raise InputError(f"there are {len(actions)} actions, but {len(seats)} seats")
    table, ordered = dealt.clone(), []
    own = [deque[int]() for _ in range(table.num_players)]
    for action, seat in zip(actions, seats, strict=True):
        if action != table.setup.num_actions - 1:
            own[whole_number(seat, "a seat", 0, table.num_players - 1)].append(action)
    while not table.done and own[table.seat]:
        ordered.append(own[table.seat].popleft())
        table.step(ordered[-1])
    if any(own):
        cause = "the game is over" if table.done else f"seat {table.seat} has yet to choose"
        raise InputError(f"the moves after the first {len(ordered)} cannot be recorded: {cause}")
    return ordered
