"""Nothing that a seat is shown depends on what `redraw` says that it cannot know."""

import itertools
import random
from collections.abc import Iterable

import numpy as np

from snackzoo.agents.compiled import CompiledAgent, HeuristicAgent, chooser_address
from snackzoo.agents.heuristics import Chooser, find_heuristic
from snackzoo.envs.engine.decisions import Decisions
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.testing.sample import Sample, difference, play_out, require, shown_to

_DRAWS = 1000


def check_leaks(sample: Sample) -> None:
    for number, table in enumerate([*sample.positions(15), *sample.ends]):
        for seat in {max(table.seat, 0), number % table.num_players}:
            redrawn = table.resample(seat, seed=number)
            part = difference(shown_to(table, seat), shown_to(redrawn, seat))
            if not part and number < sample.size and table.to_svg(seat) != redrawn.to_svg(seat):
                part = "`draw`"
            fault = f"{part} leaks to seat {seat} what is hidden, or `redraw` changes what the seat knows"
            require(not part, fault, table)
            sample.check_own(redrawn)


def check_redraw(sample: Sample) -> None:
    for number, table in enumerate(sample.positions(100)):
        seat = table.seat
        lookalike = table.resample(seat, seed=number + 10**6)
        require(lookalike.seat == seat, "`redraw` changes whose turn it is", table)
        same = lookalike.resample(seat, seed=number) == table.resample(seat, seed=number)
        require(same, f"`redraw` starts from true values that seat {seat} cannot know", table)
        if number < sample.size:
            sample.check_own(play_out(lookalike, number).end)


def _after(table: Table, steps: Iterable[tuple[int, int]]) -> Table:
    table = table.clone()
    for action, seat in steps:
        table.step(action, seat)
    return table


def _secret_choice(table: Table, seat: int, dice: random.Random) -> list[tuple[int, int]]:
    """The steps of one seat's whole choice, while the other acting seats keep the phase open."""
    table, steps = table.clone(), []
    while seat in table.acting_seats:
        steps.append((dice.choice(table.legal_actions(seat)), seat))
        table.step(*steps[-1])
    return steps


def check_simultaneous_moves(sample: Sample) -> None:
    dice = random.Random(0)
    for table in (table for table in sample.positions(40) if len(table.acting_seats) > 1):
        *others, last = seats = dice.sample(table.acting_seats, len(table.acting_seats))
        choices = [_secret_choice(table, seat, dice) for seat in seats]
        chosen = _after(table, itertools.chain(*choices[: len(others)]))
        part = difference(shown_to(table, last), shown_to(chosen, last))
        require(not part, f"{part} leaks a choice to seat {last} before all have chosen", chosen)
        taken_back = chosen.resample(last, seed=0) == table.resample(last, seed=0)
        require(taken_back, "`redraw` must take back the other seats' secret choices", chosen)
        interleaved = filter(None, itertools.chain(*itertools.zip_longest(*choices[::-1])))
        same = _after(table, interleaved) == _after(table, itertools.chain(*choices))
        require(same, "the order in which seats make their secret choices changes the game", table)


class _Chooser(CompiledAgent):
    def __init__(self, name: str, chooser: Chooser) -> None:
        super().__init__(name, 0)
        self._chooser = chooser

    def _address(self, setup: Setup) -> int:
        return chooser_address(self._chooser, setup.game.state_dtype)

    def move_at(self, table: Table, seed: int) -> int:
        """`act_batch` shows it the true cards, which `act` would not."""
        before, redrawn = table.clone(), table.resample(table.seat, seed)
        action, fooled = (int(self.act_batch(Decisions.at(each, seed))[0]) for each in (table, redrawn))
        require(table == before, f"{self.name} changes the state", before)
        require(action in table.legal_actions(), f"{self.name} plays the illegal action {action}", table)
        require(action == fooled, f"{self.name} reads what is hidden from seat {table.seat}", table)
        return action


def check_heuristic(sample: Sample) -> None:
    if not (heuristic := find_heuristic(sample.setup.game)):
        return
    careful = _Chooser("the heuristic", heuristic.choose)
    for number, table in enumerate(sample.positions(30)):
        careful.move_at(table, number)
        if heuristic.quick:
            _Chooser("`quick`", heuristic.quick).move_at(table, number)
    for number, table in enumerate(sample.positions(2) if heuristic.weigh else ()):
        agent, copies = HeuristicAgent(0), np.zeros(_DRAWS)
        moves = careful.act_batch(Decisions(table.setup, table.memory, copies, np.arange(_DRAWS)))
        counted = np.bincount(moves, minlength=table.setup.num_actions) / _DRAWS
        for each in (table, table.resample(table.seat, number)):
            alike = np.abs(agent.probabilities(each) - counted).max() < 3 / _DRAWS**0.5
            require(alike, "`weigh` does not say how often `choose` plays each move", each)
    for seed in range(sample.size // 2):  # good play reaches positions that random play does not
        table, seeds = Table.deal(sample.setup, seed), itertools.count()
        while not table.done:
            table.step(careful.move_at(table, next(seeds)))
        sample.check_own(table)
