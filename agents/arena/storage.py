"""A tournament's folder: what was asked for, a journal of the finished games, and the reports."""

import hashlib
import json
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from snackzoo.agents.arena import journal
from snackzoo.agents.arena.play import Played
from snackzoo.agents.arena.record_folder import writable_folder
from snackzoo.agents.arena.result import FORMAT_VERSION, Result
from snackzoo.agents.arena.schedule import Schedule
from snackzoo.agents.arena.spreadsheet import games_csv
from snackzoo.agents.base import Agent
from snackzoo.envs.support.checks import whole_number
from snackzoo.envs.support.documents import read_json
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike, write_atomically

PLAN, JOURNAL, LOCK = "tournament.json", "journal.jsonl", ".lock"
SECONDS_BETWEEN_STANDINGS = 60
MAX_DEALS_PER_CHUNK = 4096


class Storage:
    """A context manager that holds the folder's lock. The system frees that if the process is killed."""

    def __init__(self, path: PathLike, schedule: Schedule, agents: Sequence[Agent], resume: bool) -> None:
        self.path, self.schedule, self._resume = writable_folder(path, "out"), schedule, resume
        self.played: dict[int, Played] = {}
        self._standings_due = time.monotonic() + SECONDS_BETWEEN_STANDINGS
        setup = schedule.setup
        self._plan = {
            "format_version": FORMAT_VERSION,
            "game": setup.game.name,
            "game_version": setup.game.version,
            "num_players": setup.num_players,
            "options": setup.options,
            "agents": list(schedule.names),
            "weights": [_weights_digest(agent) for agent in agents],
            "seed": schedule.seed,
            "games": schedule.games,
        }

    def __enter__(self) -> Self:
        from filelock import FileLock, Timeout

        self._started()
        self._lock = FileLock(self.path / LOCK, timeout=0)
        try:
            self._lock.acquire()
        except Timeout:
            raise InputError(f"another process is playing the tournament in {self.path}") from None
        except OSError as error:
            raise InputError(f"{self.path}: cannot be written: {error.strerror}") from None
        try:
            if self._started():  # Asked again, now that no other process can change the answer.
                self._load()
            else:
                plan = {**self._plan, "deals_per_chunk": self.schedule.deals_per_chunk}
                write_atomically(self.path / PLAN, json.dumps(plan, indent=2) + "\n")
        except BaseException:
            self._lock.release()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def add(self, chunk: int, played: Played) -> None:
        journal.append(self.path / JOURNAL, chunk, played)
        self.played[chunk] = played
        if time.monotonic() > self._standings_due:
            self.write_standings(Result(self.schedule, self.played))
            self._standings_due = time.monotonic() + SECONDS_BETWEEN_STANDINGS

    def write_standings(self, result: Result) -> None:
        write_atomically(self.path / "results.json", json.dumps(result.to_dict(), indent=2) + "\n")
        result.save_csv(self.path / "standings.csv")

    def write_reports(self, result: Result) -> None:
        self.write_standings(result)
        write_atomically(self.path / "games.csv", games_csv(result))
        result.save_plot(self.path / "results.png")

    def _started(self) -> bool:
        """Whether the folder holds a tournament. Refuses one whose files would be overwritten."""
        if (self.path / PLAN).exists():
            if not self._resume:
                raise InputError(
                    f"{self.path} already holds a tournament: resume it, or choose another folder"
                )
            return True
        if any(not file.name.startswith(".") and not file.is_dir() for file in self.path.glob("*")):
            raise InputError(f"{self.path} holds other files and no tournament; choose a new or empty folder")
        return False

    def _load(self) -> None:
        stored = read_json(self.path / PLAN)
        if not isinstance(stored, dict):
            raise InputError(f"{self.path / PLAN}: not the plan of a tournament")
        for key, wanted in self._plan.items():
            if stored.get(key) == wanted:
                continue
            if key == "weights":
                raise InputError(f"cannot resume {self.path}: a saved agent's weights have changed since")
            raise InputError(
                f"cannot resume {self.path}: it was started with {key} {stored.get(key)!r:.500}, "
                f"not {wanted!r:.500}"
            )
        size = whole_number(
            stored.get("deals_per_chunk"), f"{self.path / PLAN}: deals_per_chunk", 1, MAX_DEALS_PER_CHUNK
        )
        self.schedule = replace(self.schedule, deals_per_chunk=size)
        self.played = journal.recover(self.path / JOURNAL, self.schedule)


def _weights_digest(agent: Agent) -> str | None:
    """A run that goes on training keeps its name, but is no longer the agent that began the tournament."""
    from snackzoo.agents.trained import PolicyAgent

    if not isinstance(agent, PolicyAgent):
        return None
    weights = b"".join(tensor.tobytes() for tensor in agent.policy.tensors().values())
    return hashlib.sha256(weights).hexdigest()[:16]
