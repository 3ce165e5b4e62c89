"""Every game, player count and option that the shared suite covers, and games played on them."""

import functools
import importlib
import random
from dataclasses import dataclass

import kuhn_poker
import pytest

import snackzoo
from snackzoo.envs.registry import BUILT_IN

KUHN = kuhn_poker.GAME.name
MAX_MOVES = 5000


@dataclass(frozen=True, eq=False)
class Case:
    game: str
    players: int
    options: dict

    def __str__(self):
        options = [f"{key}={value}"[:40] for key, value in self.options.items()]
        return "-".join([self.game, f"{self.players}p", *options])

    def make(self, maker, **settings):
        return maker(self.game, num_players=self.players, **settings, **self.options)

    def table(self, seed):
        return self.make(snackzoo.new_table, seed=seed)

    def check_invariants(self, table):
        if self.game == KUHN:
            assert len(set(table.view(None)["hand"])) == 2
        else:
            support(self.game).check_invariants(table)


def support(game):
    return importlib.import_module(f"games.{game}.support")


CASES = [Case(game, *variant) for game in BUILT_IN for variant in support(game).VARIANTS]
DEFAULTS = [Case(game, 4, {}) for game in BUILT_IN]
KUHN_CASE = Case(KUHN, 2, {})

every_variant = pytest.mark.parametrize("case", [*CASES, KUHN_CASE], ids=str)
AT_ONCE = [case for case in CASES if case.game.startswith("sushi")]
at_once = pytest.mark.parametrize("case", AT_ONCE, ids=str)
every_game = pytest.mark.parametrize("case", [*DEFAULTS, KUHN_CASE], ids=str)


@functools.cache
def random_game(case, seed, any_order=False):
    """Each position, with the seat and action played there; then the last table. Do not change them."""
    table, dice, moves = case.table(seed), random.Random(seed), []
    while not table.done:
        assert len(moves) < MAX_MOVES, "the game does not end"
        seat = dice.choice(table.acting_seats) if any_order else table.seat
        action = dice.choice(table.legal_actions(seat))
        moves.append((table.clone(), seat, action))
        table.step(action, seat)
    return moves, table


def positions(case, count, seeds=(0, 1)):
    """A sample of positions in play, from games with secret choices made in either kind of order."""
    tables = [table for seed in seeds for table, _, _ in random_game(case, seed, seed % 2 == 1)[0]]
    return random.Random(0).sample(tables, min(count, len(tables)))


def play_out(table, seed):
    dice = random.Random(seed)
    for _ in range(MAX_MOVES):
        if table.done:
            return table
        table.step(dice.choice(table.legal_actions()))
    raise AssertionError("the game does not end")


def payoffs(table, kind):
    """The rewards of a finished game, worked out apart from the engine."""
    players = table.num_players
    standing = list(zip(table.scores(), table.state["tiebreak"].tolist(), strict=False))
    if kind == "score":
        return table.scores()
    if kind == "win":
        return [(own == max(standing)) / standing.count(max(standing)) - 1 / players for own in standing]
    return [sum((own > other) - (own < other) for other in standing) / (players - 1) for own in standing]
