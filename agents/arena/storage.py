"""A tournament's folder: what was asked for, a journal of the finished games, and the reports."""

import hashlib
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from snackzoo.agents.arena import journal
from snackzoo.agents.arena.figures import FORMAT_VERSION
from snackzoo.agents.arena.play import AgentFailedError
from snackzoo.agents.arena.record_folder import RecordFolder, writable_folder
from snackzoo.agents.arena.result import Result
from snackzoo.agents.arena.schedule import Played, Schedule
from snackzoo.agents.arena.spreadsheet import games_csv, seats_csv, standings_csv
from snackzoo.agents.arena.transcripts import Transcripts
from snackzoo.agents.base import Agent
from snackzoo.agents.identity import check_same, digest_of, digests_kept
from snackzoo.agents.text import ChatModel
from snackzoo.agents.trained import PolicyAgent
from snackzoo.envs.registry import pinned
from snackzoo.support.checks import whole_number
from snackzoo.support.documents import read_json
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike, locked, write_atomically, write_report

PLAN, JOURNAL, TRANSCRIPTS = "tournament.json", "journal.jsonl", "transcripts"
SECONDS_BETWEEN_STANDINGS = 60
MAX_DEALS_PER_CHUNK = 4096


class Storage:
    def __init__(self, path: PathLike, schedule: Schedule, agents: Sequence[Agent]) -> None:
        self.path, self.schedule, self._agents = writable_folder(path, "out"), schedule, agents
        self.played: dict[int, Played] = {}
        self._standings_due = time.monotonic() + SECONDS_BETWEEN_STANDINGS
        self._job = schedule.setup.describe()
        self._job |= {"history": schedule.setup.history or None}  # it changes what functions observe
        self._job |= {"agents": list(schedule.names), "seed": schedule.seed, "games": schedule.games}
        self._job |= {"eval": not schedule.mixed or None}

    @contextmanager
    def opened(self, resume: bool, records: RecordFolder | None) -> Iterator[Self]:
        """Hold the folder. Nothing in it changes unless it is new, or holds this very tournament."""
        if not self._started(resume):
            Transcripts(self.path / TRANSCRIPTS).check_empty()
            if records:
                records.check_own(self.schedule, None)
        self._digests = [digest_of(agent, self.schedule.setup) for agent in self._agents]
        with digests_kept(self._agents, self._digests, self.schedule.setup), locked(self.path):
            if self._started(resume):  # Asked again, now that no other process can change the answer.
                self._load()
                if records:
                    records.check_own(self.schedule, self.played)
            self._write_plan(self._digests)
            yield self

    def add(self, chunk: int, played: Played) -> None:
        journal.add(self.path / JOURNAL, chunk, played)
        self.played[chunk] = played
        if time.monotonic() > self._standings_due:
            self._write_standings(Result(self.schedule, self.played))
            self._standings_due = time.monotonic() + SECONDS_BETWEEN_STANDINGS

    def note_failure(self, error: AgentFailedError) -> None:
        """The agent that failed may come back mended, as long as it is the same function or class."""
        at = self.schedule.names.index(error.agent)
        # A server's failure is no reason to take another model's answers for this one's.
        failed = (
            None if isinstance(getattr(self._agents[at], "player", None), ChatModel) else self._digests[at]
        )
        self._write_plan([own[: own.rindex(":") + 1] if own == failed else own for own in self._digests])
        if error.finished:
            self._write_standings(error.finished)

    def write_reports(self, result: Result) -> None:
        from snackzoo.agents.arena.plot import draw

        self._write_standings(result)
        write_report(self.path / "games.csv", games_csv(result))
        write_report(self.path / "seats.csv", seats_csv(result))
        write_report(self.path / "results.png", draw(result, "png"))

    def _write_standings(self, result: Result) -> None:
        write_report(self.path / "results.json", json.dumps(result.to_dict(), indent=2) + "\n")
        write_report(self.path / "standings.csv", standings_csv(result))

    def _write_plan(self, digests: list[str]) -> None:
        plan = {
            "format_version": FORMAT_VERSION,
            **self._job,
            "deals_per_chunk": self.schedule.deals_per_chunk,
        }
        plan["digests"] = dict(zip(self.schedule.names, digests, strict=True))
        write_atomically(self.path / PLAN, json.dumps(plan, indent=2) + "\n")

    def _started(self, resume: bool) -> bool:
        """Whether the folder holds a tournament. Refuses one whose files would be overwritten."""
        started = (self.path / PLAN).exists()
        if started and not resume:
            raise InputError(f"{self.path} already holds a tournament: resume it, or choose another folder")
        if not started and any(file.is_file() for file in self.path.glob("[!.]*")):
            raise InputError(f"{self.path} holds other files and no tournament; choose a new or empty folder")
        return started

    def _load(self) -> None:
        file = self.path / PLAN
        stored: Any = read_json(file)
        if not isinstance(stored, dict) or not isinstance(digests := stored.get("digests", {}), dict):
            raise InputError(f"{file}: not the plan of a tournament")
        version = whole_number(stored.get("format_version"), f"{file}: format_version", 1, FORMAT_VERSION)
        weights = {"weights": list(map(_weights_in_format_1, self._agents))} if version == 1 else {}
        check_same(f"cannot resume {self.path}: it was started with", stored, self._job | weights)
        for name, digest in zip(self.schedule.names, self._digests, strict=True):
            if not digest.startswith(str(digests.get(name, ""))):
                raise InputError(
                    f"cannot resume {self.path}: {name!r} is another agent now: its code, settings or "
                    f"weights have changed. If it still plays alike, delete its digest in {PLAN}"
                )
        size = whole_number(stored.get("deals_per_chunk"), f"{file}: deals_per_chunk", 1, MAX_DEALS_PER_CHUNK)
        self.schedule = replace(self.schedule, deals_per_chunk=size)
        self.played = journal.recover(self.path / JOURNAL, self.schedule)


def game_begun(out: PathLike, game: str) -> str:
    """The version of a game that the folder's tournament began with, if there is one."""
    file = Path(out).expanduser() / PLAN
    plan = read_json(file) if file.is_file() else None
    return pinned(game, plan.get("game"), plan.get("game_version")) if isinstance(plan, dict) else game


def _weights_in_format_1(agent: Agent) -> str | None:
    if not isinstance(agent, PolicyAgent):
        return None
    weights = b"".join(tensor.tobytes() for tensor in agent.policy.tensors().values())
    return hashlib.sha256(weights).hexdigest()[:16]
