"""The random games that the checks look at."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.envs.records import MAX_MOVES
from snackzoo.support.errors import InputError


class GameError(InputError, AssertionError):
    """A game breaks its contract with the engine."""


def require(holds: object, fault: str, table: Table | None = None) -> None:
    if not holds:
        raise GameError(fault + (f"\nThe referee sees: {table.view(None)!s:.2000}" if table else ""))


class Move(NamedTuple):
    table: Table
    seat: int
    action: int


class Played(NamedTuple):
    moves: list[Move]
    end: Table


def play_out(table: Table, seed: int, any_order: bool = False) -> Played:
    table, dice, moves = table.clone(), random.Random(seed), list[Move]()
    while not table.done:
        require(len(moves) < MAX_MOVES, f"the game does not end within {MAX_MOVES:,} moves", table)
        require(table.acting_seats[-1] < table.num_players, "`acting` names a seat that nobody fills", table)
        seat = dice.choice(table.acting_seats) if any_order else table.seat
        legal = table.legal_actions(seat)
        require(legal, f"seat {seat} is acting, but has no legal action", table)
        require(table.setup.num_actions - 1 not in legal, f"`legal` lets seat {seat} pass", table)
        moves.append(Move(table.clone(), seat, dice.choice(legal)))
        table.step(moves[-1].action, seat)
    return Played(moves, table)


@dataclass
class Sample:
    setup: Setup
    size: int
    invariants: Callable[[Table], Any] | None = None

    @cached_property
    def games(self) -> list[Played]:
        """In every other one, seats that choose at once do so in any order. Do not change their tables."""
        return [play_out(Table.deal(self.setup, seed), seed, seed % 2 == 1) for seed in range(self.size)]

    def moves(self, per_game: int) -> list[Move]:
        moves = [move for game in self.games for move in game.moves]
        return random.Random(0).sample(moves, min(per_game * self.size, len(moves)))

    def positions(self, per_game: int) -> list[Table]:
        return [move.table for move in self.moves(per_game)]

    @property
    def ends(self) -> list[Table]:
        return [game.end for game in self.games]

    def check_own(self, table: Table) -> None:
        if self.invariants and (holds := self.invariants(table)) is not None:
            require(holds, "your own invariants do not hold", table)


def shown_to(table: Table, seat: int) -> dict[str, Any]:
    """All that a seat is shown of a position, by the name of what makes it."""
    legal = table.legal_actions(seat)
    offer = table.setup.game.offer(table.state, seat, legal) if seat in table.acting_seats else None
    view = table.view(seat)
    return {
        **{
            f"block `{name}` of `observe`": at.tolist()
            for name, at in table.decode(table.observe(seat)).items()
        },
        **{f"key `{key}` of `view`": value for key, value in view.items()},
        "`legal`": legal,
        "`render_text`": table.setup.game.render_text(view),
        "`offer`": offer,
    }


def difference(one: dict[str, Any], other: dict[str, Any]) -> str:
    """The name of the first part that differs, or nothing."""
    return next((name for name in one | other if one.get(name) != other.get(name)), "")
