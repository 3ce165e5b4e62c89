"""What text agents were asked and answered: a file for each game, a line of JSON for each answer.

Lines are added as the answers come, so a resumed run reads them instead of paying for them again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.arena import journal
from snackzoo.agents.arena.schedule import Numbers
from snackzoo.agents.base import Actions
from snackzoo.agents.text.agent import USAGE, Reply, TextAgent
from snackzoo.envs.engine.decisions import BatchDecisions
from snackzoo.support.errors import InputError
from snackzoo.support.files import write_atomically
from snackzoo.support.models import Format1, Model, validate

Listener = Callable[[], None]


class Exchange(Model):
    format: Format1
    move: int
    seat: int
    agent: str
    prompt: str
    answer: str
    prompt_tokens: int
    completion_tokens: int


@dataclass(frozen=True)
class Transcripts:
    folder: Path

    def check_empty(self) -> None:
        if any(self.folder.glob("game-*.jsonl")):
            raise InputError(f"{self.folder} already holds transcripts of another run; choose another folder")

    def read(self, game: int) -> list[Exchange]:
        return journal.read(self.path(game), lambda entry: validate(Exchange, entry, "the exchange"))

    def copy(self, games: list[int], other: "Transcripts") -> None:
        for game in games:
            if self.path(game).exists():
                write_atomically(other.path(game), self.path(game).read_bytes())

    def path(self, game: int) -> Path:
        return self.folder / f"game-{game:05}.jsonl"


class Scribe:
    """Stands between the text agents of a chunk of games and their models."""

    def __init__(
        self, games: Numbers, names: NDArray[np.str_], kept: Transcripts | None, on_answer: Listener | None
    ) -> None:
        """`names` says who sits at each seat of each game."""
        self._games, self._names, self._kept, self._on_answer = games.tolist(), names, kept, on_answer
        self.usage = np.zeros((*names.shape, len(USAGE)), np.int64)
        self._paid = {
            (game, old.move, old.agent, old.prompt): Reply(
                old.answer, old.prompt_tokens, old.completion_tokens
            )
            for game in self._games
            for old in (kept.read(game) if kept else ())
        }

    def decide(self, agent: TextAgent, decisions: BatchDecisions) -> Actions:
        rows, seats, moves = decisions.rows, decisions.seat.tolist(), (decisions.moves_made + 1).tolist()

        def consult(index: int, prompt: str) -> Reply:
            game, move, seat = self._games[rows[index]], moves[index], seats[index]
            name = str(self._names[rows[index], seat])
            if not (reply := self._paid.get((game, move, name, prompt))):
                reply = agent.reply(prompt)
                if self._kept:
                    asked = {"format": 1, "move": move, "seat": seat, "agent": name, "prompt": prompt}
                    journal.append(self._kept.path(game), asked | reply._asdict())
            if self._on_answer:
                self._on_answer()
            return reply

        actions, usage = agent.converse(decisions, consult)
        self.usage[rows, seats] += usage
        return actions
