"""Play one chunk of games side by side: each agent is asked once a move, for all its tables."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, cast

import numpy as np

from snackzoo.agents.arena.result import Result
from snackzoo.agents.arena.schedule import Numbers, Played, Schedule
from snackzoo.agents.arena.transcripts import Listener, Scribe, Transcripts
from snackzoo.agents.base import Agent, AgentError
from snackzoo.agents.text import TextAgent
from snackzoo.envs.engine.decisions import BatchDecisions, Decisions
from snackzoo.envs.engine.log import MOVE
from snackzoo.envs.engine.rng import veiled
from snackzoo.envs.engine.rows import outcomes
from snackzoo.envs.engine.seating import IllegalMoveError, SeatedBatch
from snackzoo.envs.engine.state import MAX_PLAYERS, headers
from snackzoo.envs.records import GameRecord
from snackzoo.support.errors import InputError


class AgentFailedError(InputError):
    """An agent raised an exception or chose an illegal action, and the run stopped."""

    agent: str
    seed: int
    """The seed of the game, for `new_table`."""
    move: int
    """The move that failed, counted from 1."""
    record: GameRecord
    """The game so far: `record.replay()` is the table that the agent faced."""
    finished: Result | None = None
    """The games that had been finished, if there were any."""


def play_chunk(
    schedule: Schedule,
    agents: Sequence[Agent],
    keep_records: bool,
    chunk: int,
    transcripts: Transcripts | None = None,
    on_answer: Listener | None = None,
) -> tuple[Played, list[GameRecord]]:
    setup, deals = schedule.setup, schedule.deals_in(chunk)
    numbers, seeds, seating = schedule.game_numbers(deals), schedule.seeds(deals), schedule.seating(deals)
    # An object that fills several entries is asked once, under the first of them.
    identities = [id(agent) for agent in agents]
    deciders = np.array([identities.index(identity) for identity in identities])[seating]
    scribe = None
    if any(isinstance(agent, TextAgent) for agent in agents):
        scribe = Scribe(numbers, np.array(schedule.names)[seating], transcripts, on_answer)
    players = [_Blamed(agent, scribe) for agent in agents]
    batch = SeatedBatch(setup, len(seeds), players, lambda *_: deciders, seed=0)

    def record(row: int) -> GameRecord:
        actions = np.frombuffer(batch.log.moves_at(row), MOVE) // MAX_PLAYERS
        names = [schedule.names[entry] for entry in seating[row]]
        return GameRecord.of(setup, int(seeds[row]), actions.tolist(), names)

    def failure(row: int, problem: str) -> AgentFailedError:
        seat, seed, so_far = batch.table(row).seat, int(seeds[row]), record(row)
        name, move = schedule.names[seating[row, seat]], len(so_far.actions) + 1
        error = AgentFailedError(
            f"agent {name!r} {problem}\n"
            f"This was move {move}, by seat {seat}, of the {setup.num_players}-player {setup.game.name} "
            f"game with seed {seed} (game {numbers[row]} of the run with seed {schedule.seed})."
        )
        error.agent, error.seed, error.move, error.record = name, seed, move, so_far
        return error

    try:
        with _seeded_globals(int(veiled(seeds[0])[0])):
            batch.deal(batch.all_rows, seeds)
            batch.report_ends()
    except AgentError as error:
        raise failure(error.index, error.problem) from error.__cause__
    except IllegalMoveError as error:
        legal = batch.table(error.row).legal_actions()
        raise failure(error.row, f"played {error.action}, which is not legal; legal: {legal}") from None
    finally:
        with suppress(Exception):  # which would hide the failure that stopped the games
            batch.report_ends(abandon=True)
    scores = headers(batch.states)["scores"][:, : setup.num_players].copy()
    places = outcomes(setup, batch.states, batch.all_rows)[1].astype(np.float32)
    played = Played(scores, places, scribe.usage if scribe else None)
    return played, list(map(record, range(len(seeds)))) if keep_records else []


class _Blamed:
    """An agent whose every failure is an AgentError with the row of the table at fault as its index."""

    def __init__(self, agent: Agent, scribe: Scribe | None) -> None:
        self._agent, self._paid = agent, isinstance(agent, TextAgent)
        self._decide: Callable[[Any], Numbers] = agent.decide
        if scribe and isinstance(agent, TextAgent):
            self._decide = partial(scribe.decide, agent)
        if forget := getattr(agent, "forget", None):
            self.forget = forget

    def decide(self, decisions: Decisions) -> Numbers:
        name, rows = self._agent.name, decisions.rows
        try:
            actions = np.asarray(self._decide(decisions))
        except Exception as error:
            index, problem = 0, f"raised {type(error).__name__}: {error}"
            cause: BaseException | None = error
            if isinstance(error, AgentError):
                index, problem, cause = error.index, error.problem, error.__cause__
            # A failed batch may not know which table was at fault.
            if index == 0 and len(rows) > 1 and not self._paid:
                for one in range(len(rows)):
                    self.decide(cast(BatchDecisions, decisions).only(one))
                problem += (
                    f" (asked about {len(rows)} tables, this one first; it fails on none of them alone)"
                )
            raise AgentError(name, int(rows[index]), problem) from cause
        if actions.shape != rows.shape or actions.dtype.kind not in "iu":
            problem = f"returned {actions.dtype} of shape {actions.shape}, not {len(rows)} whole numbers"
            raise AgentError(name, int(rows[0]), problem)
        return actions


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
