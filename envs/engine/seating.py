"""A batch with agents in its seats: what the arena, the trainer and the single-learner adapters run on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine import calls
from snackzoo.envs.engine import rows as on_rows
from snackzoo.envs.engine.batch import Batch, Player, as_actions, chosen_rows
from snackzoo.envs.engine.batch_log import Entries, deal_logged, step_logged
from snackzoo.envs.engine.batch_loops import LEAVE_ALONE, Step, pay
from snackzoo.envs.engine.calls import state_at
from snackzoo.envs.engine.decisions import BatchDecisions, Decisions
from snackzoo.envs.engine.kernel import Array, as_first_called, entry
from snackzoo.envs.engine.rng import mix
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.seats import seat_to_move
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import headers
from snackzoo.support.errors import IllegalActionError, InputError

Seating: TypeAlias = Callable[[int, np.random.Generator], NDArray[Any]]
"""For each of so many new games, the index of the agent at each seat, or CALLER."""

CALLER = -1
MAX_REDEALS = 1000
_LUCK = int.from_bytes(b"moves")


class IllegalMoveError(IllegalActionError):
    """An action at one table, which is named by `row`."""

    row: int
    action: int
    by_agent: bool


@entry
def _deal(rules: Array, states: Array, log: Entries, windows: Any, rows: Array, seeds: Array) -> None:
    for index in range(len(rows)):
        deal_logged(rules, state_at(states, rows[index]), log, windows, rows[index], seeds[index])


@entry
def _move(rules: Array, states: Array, log: Entries, windows: Any, rows: Array, actions: Array) -> int:
    """Play all the actions and return -1, or play none and return the index of the first illegal one."""
    for index in range(len(rows)):
        state = calls.listed_state(rules, states, rows, index)
        if not calls.allows(rules, state, seat_to_move(state), actions[index]):
            return index
    for index in range(len(rows)):
        step_logged(rules, state_at(states, rows[index]), log, windows, rows[index], actions[index])
    return -1


_MOVE = as_first_called(_move), as_first_called(_move)  # with windows, and without


@entry
def _draw_luck(states: Array, seeds: Array, lengths: Array, rows: Array, luck: Array) -> None:
    """Luck belongs to the seat: identical agents play a deal alike in every rotation."""
    for index in range(len(rows)):
        row = rows[index]
        luck[index] = mix(mix(mix(seeds[row], _LUCK), lengths[row]), seat_to_move(state_at(states, row)))


@entry
def _longest_queue(states: Array, seated: Array, rows: Array, queues: Array, turn: Array) -> tuple[int, int]:
    """The agent for whom most tables wait, and how many: they come first in `turn`. `queues` starts at 0.

    Serving it first brings the tables into step, so that each agent is asked seldom and about many.
    """
    agent = count = 0
    for index in range(len(rows)):
        seat = seat_to_move(state_at(states, rows[index]))
        turn[index] = mover = CALLER if seat < 0 else seated[rows[index], seat]
        if mover != CALLER:
            queues[mover] += 1
            agent = mover if queues[mover] > queues[agent] else agent
    for index in range(len(rows)):
        if turn[index] == agent:
            turn[count] = rows[index]
            count += 1
    return agent, count


@entry
def _settle(states: Array, kind: int, paid: Array, rewards: Array, done: Array) -> None:
    for row in range(len(done)):
        state = state_at(states, row)
        pay(state, kind, paid[row], rewards[row])
        done[row] = state.acting == 0


def _one_caller(players: int, agents: int, count: int, rng: np.random.Generator) -> Rows:
    """A short list of agents is repeated to fill the other seats; a long one is drawn from."""
    pool = np.arange(max(agents, players - 1)) % agents
    drawn = rng.permuted(np.tile(pool, (count, 1)), axis=1)[:, : players - 1]
    return rng.permuted(np.column_stack([np.full(count, CALLER), drawn]), axis=1)


class SeatedBatch(Batch):
    """Agents play their seats in batches, up to the next decision of a seat that is the caller's.

    By default the caller has one seat at each table, drawn anew for each game.
    """

    def __init__(
        self,
        setup: Setup,
        num_tables: int,
        agents: Sequence[Player],
        seating: Seating | None = None,
        seed: int | None = None,
        reward: str = "win",
    ) -> None:
        super().__init__(setup, num_tables, seed, reward=reward, auto_reset=False)
        self.agents, self._seating = list(agents), seating
        self._dealt_in = len(agents)  # Any after these only finish their games.
        self.rng = np.random.default_rng(self._tables.seed)
        """Draws the deals and the seating, from which the agents' luck follows."""
        self.seated = np.zeros((self.num_tables, self.num_players), np.int64)
        self.seats = np.zeros(self.num_tables, np.int64)
        """The caller's first seat at each table."""

    def set_agents(self, agents: Sequence[Player], at_once: bool) -> None:
        """One that stays keeps its seats. The others' are taken over at once, or else at the next deal."""
        old, before = self.agents, self.seated.copy()
        self.agents, self._dealt_in = list(agents), len(agents)
        for index in np.unique(before[before != CALLER]):
            if not at_once and all(agent is not old[index] for agent in self.agents):
                self.agents.append(old[index])
            places = (place for place, agent in enumerate(self.agents) if agent is old[index])
            self.seated[before == index] = next(places, index % len(agents))

    def reset(self, where: ArrayLike | None = None) -> Step:
        self.deal(self.all_rows if where is None else chosen_rows(where, self.num_tables))
        return self._described()

    def step(self, actions: ArrayLike) -> Step:
        """Play the caller's action at every table and the replies, and deal finished tables again."""
        self.play(self.all_rows, as_actions(actions, self.num_tables))
        rewards, done = self.settle()
        scores = headers(self.states)["scores"][:, : self.num_players].astype(np.int32)
        self.deal(np.flatnonzero(done))
        return self._described()._replace(done=done, rewards=rewards.astype(np.float32), scores=scores)

    def deal(self, rows: Rows, seeds: ArrayLike | None = None) -> None:
        """Start new games with new seating, and play up to the caller's first decisions, or the end."""
        seating = self._seating or partial(_one_caller, self.num_players, self._dealt_in)
        for _ in range(MAX_REDEALS):
            if not len(rows):
                return
            seeds = self.rng.bit_generator.random_raw(len(rows)) if seeds is None else seeds
            self.seated[rows] = seated = seating(len(rows), self.rng)
            if seated.max() >= len(self.agents) or seated.min() < CALLER:
                raise ValueError(f"a seat was given to an agent beyond the {len(self.agents)} at this batch")
            self.seats[rows], self._tables.paid[rows] = seated.argmin(axis=1), 0
            log = self.log
            _deal(log.rules, self.states, log.entries, log.windows, rows, np.array(seeds, np.uint64, ndmin=1))
            self._started = True
            self.report_ends()
            self._play_agents(rows)
            # A game that ends before the caller has moved is no episode.
            rows, seeds = rows[(on_rows.seats(self.states)[rows] < 0) & (seated == CALLER).any(axis=1)], None
        raise InputError(f"in {MAX_REDEALS:,} games of {self.setup.game.name}, the learner never had a move")

    def play(self, rows: Rows, actions: NDArray[np.int64]) -> None:
        """Play the caller's actions and the replies. If any of them fails, no table changes."""
        self._require_start()
        rows, actions = (np.ascontiguousarray(each, np.int64) for each in (rows, actions))
        states, lengths = self.states.take(rows, axis=0), self.log.entries.lengths[rows]
        self._move(rows, actions, by_agent=False)
        try:
            self._play_agents(rows)
        except BaseException:
            self.states[rows], self.log.entries.lengths[rows] = states, lengths
            self.log.retell(self.states, rows)
            raise

    def settle(self) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """What each seat has earned since the last call, whoever moved, and which games are over."""
        rewards, done = np.empty(self.seated.shape), np.empty(self.num_tables, np.bool_)
        _settle(self.states, self._tables.reward, self._tables.paid, rewards, done)
        self.report_ends()
        return rewards, done

    def decisions(self) -> Decisions:
        """What the caller must now decide, at every table."""
        self._require_start()
        return BatchDecisions(self.log, self.states, self.all_rows, self._luck(self.all_rows))

    def learners_rewards(self) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """`settle`, for the caller's first seat at each table."""
        rewards, done = self.settle()
        return rewards[self.all_rows, self.seats], done

    def observe(self) -> NDArray[np.float32]:
        """What the caller's first seat observes at each table, even where the game is over."""
        return BatchDecisions(self.log, self.states, self.all_rows, self.all_rows).observed(
            self.setup.history, self.seats
        )

    def masks(self) -> NDArray[np.int8]:
        return on_rows.masks(self.setup, self.states, self.all_rows)

    def _described(self) -> Step:
        return self._advance(np.full(self.num_tables, LEAVE_ALONE))

    def _luck(self, rows: Rows) -> NDArray[np.uint64]:
        log, luck = self.log.entries, np.empty(len(rows), np.uint64)
        _draw_luck(self.states, log.seeds, log.lengths, rows, luck)
        return luck

    def _play_agents(self, rows: Rows) -> None:
        while self.agents:
            queues, turn = np.zeros(len(self.agents), np.int64), np.empty(len(rows), np.int64)
            agent, count = _longest_queue(self.states, self.seated, rows, queues, turn)
            if not count:
                return
            turn = turn[:count]
            self._move(turn, self.ask(self.agents[agent], turn, self._luck(turn)), by_agent=True)

    def _move(self, rows: Rows, actions: NDArray[np.int64], by_agent: bool) -> None:
        log = self.log
        refused = _MOVE[log.windows is None](
            log.rules, self.states, log.with_room(), log.windows, rows, actions
        )
        if refused >= 0:
            row, action = int(rows[refused]), int(actions[refused])
            preface = "an opponent broke the rules: " * by_agent + f"table {row}: " * (self.num_tables > 1)
            table = self.table(row)
            error = IllegalMoveError(preface + table.why_illegal(action, table.seat))
            error.row, error.action, error.by_agent = row, action, by_agent
            raise error

    def __getstate__(self) -> dict[str, Any]:
        """Its agents are copied with it, memories and all, so its games keep their ids."""
        known = [pair for pair in self._known if any(pair[0] is agent for agent in self.agents)]
        return {**vars(self), "_known": known}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__({**state, "_known": [(agent, games.copy()) for agent, games in state["_known"]]})
