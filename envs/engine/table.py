"""One game in progress."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine import loops
from snackzoo.envs.engine.calls import MAX_ACTIONS
from snackzoo.envs.engine.events import read_events
from snackzoo.envs.engine.game import Options, View
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.engine.log import MOVE, Log, Past, as_state, known_to, new_game_id
from snackzoo.envs.engine.outcome import Reward, reward_kind
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import ACTING_OFFSET, MAX_PLAYERS, States
from snackzoo.support.checks import check_seed, is_whole, one_of, shown, whole_number
from snackzoo.support.errors import IllegalActionError, InputError

ACTIONS_LISTED = 30
LOGGED = np.arange(MAX_ACTIONS * MAX_PLAYERS, dtype=MOVE).view("V2").tolist()
"""Each move as it is added to `Table.moves`."""

_SEATS = [tuple(seat for seat in range(MAX_PLAYERS) if bits >> seat & 1) for bits in range(256)]


class Table:
    """Make one with `snackzoo.new_table`."""

    __slots__ = ("_bytes", "log", "memory", "moves", "seed", "setup", "viewer")

    def __init__(
        self,
        setup: Setup,
        memory: States,
        seed: int | None = None,
        viewer: int | None = None,
        log: Log | None = None,
        moves: bytes = b"",
    ) -> None:
        if (
            memory.shape != (1, setup.game.state_dtype.itemsize)
            or memory.dtype != np.uint8
            or not memory.flags.carray
        ):
            raise InputError(f"that is not a state of {setup.game.id}")
        self.setup = setup
        self.memory = memory
        self.seed = seed
        """What `new_table` needs to deal this game again; None for a redrawn or set-up position."""
        self.viewer = viewer
        """The seat that an agent's table was redrawn for, whose view its text and picture show."""
        self.log = log or Log(new_game_id(), memory.tobytes())
        self.moves = moves
        """Those since the log's start."""
        self._bytes = memory[0].data

    @classmethod
    def deal(cls, setup: Setup, seed: int | None) -> "Table":
        seed, memory = check_seed(seed), np.empty((1, setup.game.state_dtype.itemsize), np.uint8)
        setup.deal_one(memory, seed)
        return cls(setup, memory, seed, None, Log(new_game_id(), seed))

    @property
    def game(self) -> str:
        return self.setup.game.name

    @property
    def game_id(self) -> int:
        """What an agent keys its memory by. Clones and resampled tables share it."""
        return self.log.game_id

    @property
    def options(self) -> Options:
        return self.setup.options

    @property
    def num_players(self) -> int:
        return self.setup.num_players

    @property
    def state(self) -> Record:
        """The whole position, hidden cards included, as a NumPy record."""
        return self.memory.view(self.setup.game.state_dtype)[0, 0]

    @property
    def done(self) -> bool:
        return not self._bytes[ACTING_OFFSET]

    @property
    def acting_seats(self) -> list[int]:
        return list(_SEATS[self._bytes[ACTING_OFFSET]])

    @property
    def seat(self) -> int:
        seats = _SEATS[self._bytes[ACTING_OFFSET]]
        return seats[0] if seats else -1

    def _check_seat(self, seat: object) -> int:
        if type(seat) is int and 0 <= seat < self.setup.num_players:
            return seat
        return whole_number(seat, "seat", 0, self.setup.num_players - 1)

    def observe_with_mask(self, seat: int) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        setup = self.setup
        observation, mask = np.empty(setup.observation_size, np.float32), np.empty(setup.num_actions, np.int8)
        seat = self._check_seat(seat)
        setup.observe_one(self.memory, seat, observation, mask)
        if setup.history:
            latest = self.past().latest(setup.num_players, seat, setup.history)
            observation[-len(latest) :] = latest * setup.multipliers[-1]
        return observation, mask

    def observe(self, seat: int) -> NDArray[np.float32]:
        return self.observe_with_mask(seat)[0]

    def action_mask(self, seat: int | None = None) -> NDArray[np.int8]:
        """A seat with nothing to decide has `pass` alone."""
        setup, seat = self.setup, max(self.seat, 0) if seat is None else self._check_seat(seat)
        mask = np.empty(setup.num_actions, np.int8)
        setup.observe_one(self.memory, seat, np.empty(setup.observation_size, np.float32), mask)
        return mask

    def legal_actions(self, seat: int | None = None) -> list[int]:
        """A waiting seat has `pass` alone. Once the game is over there are none."""
        mask = self.action_mask(seat)
        return [] if self.done else mask.nonzero()[0].tolist()

    def step(self, action: int, seat: int | None = None) -> None:
        seat = self.seat if seat is None else self._check_seat(seat)
        if type(action) is not int:
            action = self._as_integer(action)
        setup = self.setup
        if 0 <= action < setup.num_actions:
            if setup.step_one(self.memory, seat, action) != loops.REFUSED:
                self.moves += LOGGED[action * MAX_PLAYERS + seat]
                return
            if action == setup.num_actions - 1 and not self.done and seat not in self.acting_seats:
                return
        raise IllegalActionError(self.why_illegal(action, seat))

    def _as_integer(self, action: object) -> int:
        if is_whole(action):
            return int(action)
        raise IllegalActionError(
            f"an action is a whole number from 0 to {self.setup.num_actions - 1}, not {shown(action)}. "
            "`action_id(name)` gives the number of a name"
        )

    def why_illegal(self, action: int, seat: int) -> str:
        """The message for an action that a seat may not take."""
        if self.done:
            return "the game is over: no action is legal"
        if seat not in self.acting_seats:
            return f"seat {seat} has nothing to decide and may only pass. Acting seats: {self.acting_seats}"
        names, legal = self.setup.game.actions, self.legal_actions(seat)
        listed = ", ".join(f"{number} ({names[number]})" for number in legal[:ACTIONS_LISTED])
        more = f" and {len(legal) - ACTIONS_LISTED} more" if len(legal) > ACTIONS_LISTED else ""
        name = names[action] if 0 <= action < len(names) else "no such action"
        return f"action {shown(action)} ({name}) is not legal for seat {seat}. Legal: {listed}{more}"

    def action_name(self, action: int) -> str:
        return self.setup.game.actions[whole_number(action, "action", 0, self.setup.num_actions - 1)]

    def action_id(self, name: str) -> int:
        names = self.setup.game.actions
        return names.index(name if isinstance(name, str) and name in names else one_of(name, names, "action"))

    def decode(self, observation: ArrayLike) -> dict[str, NDArray[np.int64]]:
        """An observation's named blocks, unscaled."""
        return self.setup.game.layout.decode(observation, self.setup.places, self.setup.history)

    def view(self, seat: int | None) -> View:
        """What a seat knows, as plain JSON values. With None, what the referee sees."""
        seat = None if seat is None else self._check_seat(seat)
        shared = {"game": self.game, "seat": seat, "num_players": self.num_players}
        return {
            **shared,
            "scores": self.scores(),
            "done": self.done,
            **self.setup.game.view(self.state, seat),
        }

    def history(self, seat: int | None) -> list[dict[str, Any]]:
        """All that a seat has seen and done, oldest first, as plain JSON values. With None, the referee's."""
        seat = None if seat is None else self._check_seat(seat)
        return read_events(self.past().events, self.setup.events, seat)

    def past(self, seat: int | None = None) -> Past:
        """The history as it is stored: all of it, or what a seat knows."""
        position = self.memory.tobytes()
        past = self.log.told(self.setup, self.moves, position)
        self.log, self.moves = Log(self.game_id, position, past), b""  # so that no move is told twice
        return past if seat is None else past.known_to(seat)

    def scores(self) -> list[int]:
        return list(self.state["scores"][: self.num_players].tolist())

    def rewards(self, kind: str = "win") -> list[float]:
        """Each seat's rewards so far, added up."""
        return self._returns(reward_kind(kind))

    def _returns(self, kind: int) -> list[float]:
        returns = np.empty(self.num_players)
        loops.returns_one(self.memory, kind, returns)
        return list(returns.tolist())

    def winners(self) -> list[int]:
        ranks = self._returns(Reward.RANK.value)
        return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)] if self.done else []

    def clone(self) -> "Table":
        return Table(self.setup, self.memory.copy(), self.seed, self.viewer, self.log, self.moves)

    def resample(self, seat: int, seed: int | None = None) -> "Table":
        """A new table that the seat cannot tell from this one. The others remember only what is public."""
        self.log = self.log.settled()  # or a resample of a resample would keep the whole chain
        seat = self._check_seat(seat)
        past = partial(known_to, seat, self.log, self.setup, self.moves, self.memory.tobytes())
        memory, seeds = self.memory.copy(), np.array([check_seed(seed)], np.uint64)
        loops.resample_all(self.setup.rules, memory, np.array([seat], np.int64), seeds)
        return Table(self.setup, memory, log=Log(self.game_id, memory.tobytes(), past))

    def to_text(self, seat: int | None = None) -> str:
        return self.setup.game.render_text(self.view(self.viewer if seat is None else seat))

    def to_svg(self, seat: int | None = None) -> str:
        """A picture of what a seat knows, or with no seat of everything."""
        return self.setup.game.draw(self.view(self.viewer if seat is None else seat))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        status = f"over, scores {self.scores()}" if self.done else f"seat {self.seat} to move"
        return f"<Table of {self.game}, {self.num_players} players, {status}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.setup == other.setup and self._bytes == other._bytes

    def __copy__(self) -> "Table":
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.setup, self.memory.tobytes(), self.seed, self.viewer, self.log, self.moves)


def _restore(setup: Setup, memory: bytes, *rest: Any) -> Table:
    return Table(setup, as_state(memory), *rest)
