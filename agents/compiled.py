"""Agents whose choice is a kernel, so that a whole batch takes one call."""

from abc import abstractmethod
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Actions, Agent, Decisions, as_chances
from snackzoo.agents.heuristics import Chooser, find_heuristic, outside_heuristic
from snackzoo.agents.heuristics import Heuristic as Heuristic
from snackzoo.envs.engine import calls
from snackzoo.envs.engine.calls import DICE_TYPE, DOUBLES, INT, MASK, MAX_ACTIONS, Slot, address_of
from snackzoo.envs.engine.chance import Scripted
from snackzoo.envs.engine.decisions import check_playable
from snackzoo.envs.engine.kernel import Array, Record, entry, kernel, scratch
from snackzoo.envs.engine.rng import DICE, mix
from snackzoo.envs.engine.seats import seat_to_move
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import HEADER
from snackzoo.envs.engine.table import Table
from snackzoo.support.errors import InputError

DRAWS = 4096


@cache
def chooser_address(chooser: Chooser, state: np.dtype[np.void]) -> int:
    return address_of(chooser, state, INT, MASK, DICE_TYPE, returns=INT)


@kernel
def _choose_at_random(state: Record, seat: int, mask: Array, dice: Record) -> int:
    return calls.random_action(mask, dice)


def random_address() -> int:
    return chooser_address(_choose_at_random, HEADER)


@entry
def _choose_rows(
    rules: Array, chooser: int, states: Array, rows: Array, seeds: Array, actions: Array
) -> None:
    mask = scratch(MAX_ACTIONS, np.int8)[: rules[Slot.NUM_ACTIONS.value]]
    dice = calls.as_dice(scratch(1, np.uint64))
    for index in range(len(rows)):
        state = calls.listed_state(rules, states, rows, index)
        seat = seat_to_move(state)
        if seat < 0:
            actions[index] = len(mask) - 1
        else:
            calls.legal(rules, state, seat, mask)
            dice.rng = mix(seeds[index], 0)
            actions[index] = calls.invoke(chooser, state, seat, mask, dice)


@entry
def _ask(kernel: int, states: Array, seat: int, mask: Array, dice: Array) -> int:
    return calls.invoke(kernel, calls.state_at(states, 0), seat, mask, calls.state_at(dice, 0))  # type: ignore[no-any-return]


@entry
def _weigh(kernel: int, states: Array, seat: int, mask: Array, weights: Array) -> None:
    calls.invoke(kernel, calls.state_at(states, 0), seat, mask, weights)


class CompiledAgent(Agent):
    @abstractmethod
    def _address(self, setup: Setup) -> int:
        """Where this process keeps the agent's kernel for a game."""

    def act_batch(self, decisions: Decisions) -> Actions:
        setup, actions = decisions.setup, np.empty(len(decisions), np.int64)
        _choose_rows(
            setup.rules, self._address(setup), decisions.states, decisions.rows, decisions.seeds, actions
        )
        return actions


class RandomAgent(CompiledAgent):
    """Plays each legal action equally often."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("random", seed)

    def probabilities(self, table: Table) -> NDArray[np.float64]:
        mask = check_playable(table).action_mask()
        return mask / float(mask.sum())

    def _address(self, setup: Setup) -> int:
        return random_address()


class HeuristicAgent(CompiledAgent):
    """Plays the heuristic of whichever game it is shown."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("heuristic", seed)

    def check(self, setup: Setup) -> None:
        self._heuristic(setup)

    def probabilities(self, table: Table) -> NDArray[np.float64]:
        """Exact, unless its dice can fall in too many ways and it has no `weigh`: then counted over draws."""
        setup, mask = check_playable(table).setup, table.action_mask()
        heuristic, state, weights = self._heuristic(setup), setup.game.state_dtype, np.zeros(len(mask))
        asked, dice = (table.memory, table.seat, mask), Scripted(DICE)
        if heuristic.weigh:
            _weigh(address_of(heuristic.weigh, state, INT, MASK, DOUBLES), *asked, weights)
            weights /= weights.sum() or 1
        else:
            chooser = address_of(heuristic.choose, state, INT, MASK, dice.dtype, returns=INT)
            if chances := dice.outcomes(partial(_ask, chooser, *asked, dice.memory), DRAWS):
                weights += [chances.get(action, 0) for action in range(len(mask))]
            else:
                actions = self.act_batch(Decisions(setup, table.memory, np.zeros(DRAWS), np.arange(DRAWS)))
                weights += np.bincount(actions, minlength=len(mask)) / DRAWS
        return as_chances(self.name, 0, weights, mask)

    def _is_trusted(self, setup: Setup) -> bool:
        return super()._is_trusted(setup) and not outside_heuristic(setup.game)

    def _heuristic(self, setup: Setup) -> Heuristic:
        heuristic = find_heuristic(setup.game)
        if heuristic is None:
            raise InputError(
                f"{setup.game.name} has no heuristic. Use random or ismcts, "
                "or give it one: `heuristic` in its class, or snackzoo.agents.heuristics.register_heuristic"
            )
        return heuristic

    def _address(self, setup: Setup) -> int:
        return chooser_address(self._heuristic(setup).choose, setup.game.state_dtype)
