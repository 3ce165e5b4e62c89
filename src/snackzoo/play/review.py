"""Looking back at a game: the chance of winning move by move, and the mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from snackzoo.agents.arena.terminal import printed, ruled_table
from snackzoo.agents.judge import Judge, standard_error
from snackzoo.envs.engine.table import Table
from snackzoo.envs.records import GameRecord
from snackzoo.play.defaults import REVIEW_WORLDS
from snackzoo.support.checks import flag, whole_number
from snackzoo.support.files import PathLike
from snackzoo.support.progress import progress_bar

FINALISTS = 4
ERRORS_FOR_A_MISTAKE, SMALLEST_MISTAKE = 3, 0.03
MISTAKES_SHOWN = 3


@dataclass(frozen=True)
class Verdict:
    move: int
    """Counted from 1."""
    seat: int
    played: str
    chance: float
    """Of winning, after the move that was played."""
    error: float
    better: str | None
    """The best other move, if it did better."""
    loss: float
    loss_error: float
    mistake: bool

    def cost(self) -> str:
        return f"{self.played} gave up {with_error(self.loss, self.loss_error)}. Better: {self.better}"


@dataclass(frozen=True)
class Review:
    record: GameRecord
    judge: str
    moves: list[Verdict]

    def mistakes(self, seat: int) -> list[Verdict]:
        """The worst first."""
        own = [verdict for verdict in self.moves if verdict.seat == seat and verdict.mistake]
        return sorted(own, key=lambda verdict: -verdict.loss)

    def to_dict(self) -> dict[str, Any]:
        return {"game": self.record.game, "judge": self.judge, "moves": list(map(asdict, self.moves))}

    def __str__(self) -> str:
        table = ruled_table("move", "seat", "played", "chance of winning", "", of_agents=False)
        for verdict in self.moves:
            figures = with_error(verdict.chance, verdict.error), "mistake" * verdict.mistake
            table.add_row(str(verdict.move), str(verdict.seat), verdict.played, *figures)
        parts = []
        for seat in sorted({verdict.seat for verdict in self.moves}):
            name = "".join(filter(str.isprintable, "".join(self.record.names[seat : seat + 1])))
            mistakes = self.mistakes(seat)
            heading = f"Seat {seat}{f' ({name})' * bool(name)}, clear mistakes: {len(mistakes) or 'none'}"
            lines = [f"  move {each.move}: {each.cost()}" for each in mistakes[:MISTAKES_SHOWN]]
            parts.append("\n".join([heading, *lines]))
        ending = f"Judged by {self.judge}, on what each seat knew. After +/- stands one standard error."
        return printed(table, *parts, ending)


def with_error(chance: float, error: float) -> str:
    return f"{chance:.1%} +/- {100 * error:.1f}"


def review(
    record: GameRecord | PathLike,
    seat: int | None = None,
    *,
    network: Any = None,
    worlds: int = REVIEW_WORLDS,
    progress: bool = False,
) -> Review:
    """Judge the moves of every seat, or of one. More `worlds` take longer, and have smaller errors."""
    record = record if isinstance(record, GameRecord) else GameRecord.load(record)
    seats = (
        range(record.num_players) if seat is None else [whole_number(seat, "seat", 0, record.num_players - 1)]
    )
    judge, moves = Judge(record.replay().setup, network), []
    with progress_bar("Reviewing", len(record.actions) or 1, flag(progress, "progress")) as update:
        for verdict in verdicts(record, judge, seats, whole_number(worlds, "worlds", 32, 10_000)):
            moves.append(verdict)
            update(verdict.move, f"move {verdict.move} of {len(record.actions)}")
    return Review(record, judge.player.name, moves)


def verdicts(record: GameRecord, judge: Judge, seats: Sequence[int], worlds: int) -> Iterator[Verdict]:
    for move, (table, played) in enumerate(zip(record.tables(), record.actions, strict=False), 1):
        if table.seat in seats:
            yield _verdict(judge, table, move, played, worlds)


def _verdict(judge: Judge, table: Table, move: int, played: int, worlds: int) -> Verdict:
    """The best of many moves is partly the luckiest, so it is measured again in fresh worlds."""
    seat, others = table.seat, [action for action in table.legal_actions() if action != played]
    for stage, (kept, share) in enumerate([(FINALISTS, 8), (1, 2)], 1):
        if len(others) > kept:
            means = judge.shares([table], seat, others, worlds // share, stage).mean(axis=0)
            others = [others[at] for at in np.argsort(-means, kind="stable")[:kept]]
    shares = judge.shares([table], seat, [played, *others], worlds)
    losses = shares[:, -1] - shares[:, 0]
    loss, loss_error = max(0.0, float(losses.mean())), float(standard_error(losses))
    return Verdict(
        move,
        seat,
        label(table, played),
        float(shares[:, 0].mean()),
        float(standard_error(shares[:, 0])),
        label(table, others[0]) if loss else None,
        loss,
        loss_error,
        mistake=loss >= max(SMALLEST_MISTAKE, ERRORS_FOR_A_MISTAKE * loss_error),
    )


def label(table: Table, action: int, seat: int | None = None) -> str:
    """A move as it was offered, without what it would do."""
    seat, name = table.seat if seat is None else seat, table.action_name(action)
    text = dict(choice[:2] for choice in table.setup.game.offer(table.state, seat, [action]).choices)[action]
    return name if f"{name}:" in text else text.partition(":")[0]
