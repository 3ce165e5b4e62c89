"""Play one chunk of games side by side: each agent is asked once a move, for all its tables."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.arena.schedule import Numbers, Schedule, decision_seeds
from snackzoo.agents.base import Agent, AgentError, Decisions
from snackzoo.envs.engine import rows as engine
from snackzoo.envs.engine.rng import veiled
from snackzoo.envs.engine.state import headers
from snackzoo.envs.records import GameRecord
from snackzoo.envs.support.errors import InputError

if TYPE_CHECKING:
    from snackzoo.agents.arena.result import Result

_MOVES_AT_ONCE = 8  # whose seeds are derived together: with few tables, each NumPy call counts


class AgentFailedError(InputError):
    """An agent raised an exception or chose an illegal action, and the run stopped."""

    agent: str
    seed: int
    """The seed of the game, for `new_table`."""
    move: int
    """The move that failed, counted from 1."""
    record: GameRecord
    """The game so far: `record.replay()` is the table that the agent faced."""
    finished: "Result | None" = None
    """The games that had been finished, if there were any."""


@dataclass(frozen=True)
class Played:
    """The games of a chunk: a row for each game, a column for each seat."""

    scores: NDArray[np.int16]
    places: NDArray[np.float32]


def play_chunk(
    schedule: Schedule, agents: Sequence[Agent], keep_records: bool, chunk: int
) -> tuple[Played, list[GameRecord]]:
    tables = _Tables(schedule, agents, schedule.deals_in(chunk))
    with _seeded_globals(int(veiled(tables.seeds[0])[0])):
        while tables.play_a_move():
            pass
    games = np.arange(len(tables.states))
    scores = headers(tables.states)["scores"][:, : schedule.setup.num_players].copy()
    places = engine.outcomes(schedule.setup, tables.states, games)[1].astype(np.float32)
    return Played(scores, places), tables.records(games) if keep_records else []


class _Tables:
    def __init__(self, schedule: Schedule, agents: Sequence[Agent], deals: Numbers) -> None:
        self.schedule, self.setup, self.agents = schedule, schedule.setup, agents
        self.numbers = schedule.game_numbers(deals)
        self.seeds, self.seating = schedule.seeds(deals), schedule.seating(deals)
        self.states = self.setup.new_states(self.seeds)
        self.moves: list[NDArray[np.int16]] = []  # each move's action at every table; -1 after the end
        # An object that fills several entries is asked once, under the first of them.
        identities = [id(agent) for agent in agents]
        self.deciders = np.array([identities.index(identity) for identity in identities])[self.seating]

    def play_a_move(self) -> bool:
        """Move once at every unfinished table. False if there was none."""
        seats, move = engine.seats(self.states), len(self.moves)
        live = (seats >= 0).nonzero()[0]
        if not len(live):
            return False
        if move % _MOVES_AT_ONCE == 0:
            self.luck = decision_seeds(self.seeds, move + np.arange(_MOVES_AT_ONCE), self.setup.num_players)
        seats = seats[live]
        seeds, deciders = self.luck[move % _MOVES_AT_ONCE][live, seats], self.deciders[live, seats]
        actions = np.empty(len(live), np.int64)
        for entry in sorted(set(deciders.tolist())):
            own = (deciders == entry).nonzero()[0]
            actions[own] = self._ask(self.agents[entry], live[own], seeds[own])
        illegal = engine.step(self.setup, self.states, live, actions)
        if illegal >= 0:
            legal = np.flatnonzero(engine.masks(self.setup, self.states, live[illegal : illegal + 1]))
            problem = f"played {actions[illegal]}, which is not legal; legal: {legal.tolist()}"
            raise self._failure(int(live[illegal]), problem)
        self.moves.append(np.full(len(self.states), -1, np.int16))
        self.moves[-1][live] = actions
        return True

    def _ask(self, agent: Agent, rows: Numbers, seeds: NDArray[np.uint64]) -> Numbers:
        try:
            actions = np.asarray(agent.decide(Decisions(self.setup, self.states, rows, seeds)))
        except Exception as error:
            index, problem = 0, f"raised {type(error).__name__}: {error}"
            cause: BaseException | None = error
            if isinstance(error, AgentError):
                index, problem, cause = error.index, error.problem, error.__cause__
            if index == 0 and len(rows) > 1:  # A failed batch may not know which table was at fault.
                for one in range(len(rows)):
                    self._ask(agent, rows[one : one + 1], seeds[one : one + 1])
                problem += (
                    f" (asked about {len(rows)} tables, this one first; it fails on none of them alone)"
                )
            raise self._failure(int(rows[index]), problem) from cause
        if actions.shape != rows.shape or actions.dtype.kind not in "iu":
            problem = f"returned {actions.dtype} of shape {actions.shape}, not {len(rows)} whole numbers"
            raise self._failure(int(rows[0]), problem)
        return actions

    def _failure(self, row: int, problem: str) -> AgentFailedError:
        seat = int(engine.seats(self.states)[row])
        name = self.schedule.names[self.seating[row, seat]]
        seed, move = int(self.seeds[row]), len(self.moves) + 1
        error = AgentFailedError(
            f"agent {name!r} {problem}\n"
            f"This was move {move}, by seat {seat}, of the {self.setup.num_players}-player "
            f"{self.setup.game.name} game with seed {seed} "
            f"(game {self.numbers[row]} of the run with seed {self.schedule.seed})."
        )
        error.agent, error.seed, error.move = name, seed, move
        (error.record,) = self.records(np.array([row]))
        return error

    def records(self, rows: Numbers) -> list[GameRecord]:
        moves = np.array(self.moves, np.int16).reshape(-1, len(self.states)).T
        return [
            GameRecord.of(
                self.setup,
                int(self.seeds[row]),
                moves[row][moves[row] >= 0].tolist(),
                [self.schedule.names[entry] for entry in self.seating[row]],
            )
            for row in rows
        ]


@contextmanager
def _seeded_globals(seed: int) -> Iterator[None]:
    """Make agents that call `random` or `np.random` repeat too, and restore the caller's streams."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(divmod(seed, 2**32))
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
