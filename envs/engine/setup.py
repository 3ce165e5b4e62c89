"""A game with its player count and options settled: all that the tables of one kind share."""

import copy
import functools
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine import loops
from snackzoo.envs.engine.calls import (
    INT,
    MASK,
    MAX_ACTIONS,
    MAX_OBSERVATION,
    MAX_STATE,
    RULES,
    SEED,
    STATES,
    STORY,
    Slot,
    address_of,
)
from snackzoo.envs.engine.events import Event
from snackzoo.envs.engine.game import Game, Options, View
from snackzoo.envs.engine.kernel import unchecked
from snackzoo.envs.engine.lanes import LANES
from snackzoo.envs.engine.memory import FLOATS
from snackzoo.envs.engine.state import States
from snackzoo.support.checks import by_name, whole_number
from snackzoo.support.errors import InputError

MAX_HISTORY = 256


class Setup:
    """Make one with `Setup.of`, which checks its arguments.

    `history`, the number of events in an observation, is no rule: `==` and `describe` leave it out.
    """

    # What every decision reads, since a slot is found sooner.
    __slots__ = ("__dict__", "history", "num_actions", "observation_size", "observe_one", "step_one")

    def __init__(self, game: Game, num_players: int, options: Options, history: int = 0) -> None:
        self.game, self.num_players, self._options, self.history = game, num_players, options, history
        self.places = game.places(num_players, options)
        self.num_actions = len(game.actions)
        self.observation_size = game.layout.size(self.places, history)
        largest = max(self.observation_size, game.layout.size(game.layout.max_places))
        if self.num_actions > MAX_ACTIONS or largest > MAX_OBSERVATION:
            raise InputError(f"a game may have {MAX_ACTIONS} actions and observe {MAX_OBSERVATION} values")
        if history:
            self.require_events()
        self.multipliers = game.layout.multipliers(self.places, history)
        # `rules` holds the addresses of these two arrays, so they must live as long as it does.
        # The multipliers run on past the end of a row, as a batch reads them.
        self._multipliers = np.resize(self.multipliers, self.observation_size + LANES)
        self.blank = np.zeros(1, game.state_dtype)
        self.blank["num_players"] = num_players
        game.configure(self.blank[0], options)
        self.deal_one = self._direct("deal_one", SEED)
        self.step_one = self._direct("step_one", INT, INT)
        self.observe_one = self._direct("observe_one", INT, FLOATS, MASK)

    @staticmethod
    def of(game: Game, num_players: object, options: Mapping[str, Any]) -> "Setup":
        wanted = game.default_players if num_players is None else num_players
        players = whole_number(wanted, f"num_players for {game.name}", game.min_players, game.max_players)
        rules = dict(options)
        history = whole_number(rules.pop("history", 0), "history", 0, MAX_HISTORY)
        given = by_name(rules, game.defaults, f"option of {game.name}")
        checked = game.check_options(players, {**game.defaults, **given})
        return _shared_setup(game, players, json.dumps(checked), history)

    def with_history(self, history: int) -> "Setup":
        if history == self.history:
            return self
        length = whole_number(history, "history", 0, MAX_HISTORY)
        return _shared_setup(self.game, self.num_players, json.dumps(self._options), length)

    def require_events(self) -> None:
        if self.game.rules.narrate is None:
            raise InputError(f"{self.game.name} has no history: its rules need a `narrate` kernel")

    @functools.cached_property
    def events(self) -> Sequence[Event]:
        self.require_events()
        return self.game.events(self.options)

    @property
    def options(self) -> Options:
        return copy.deepcopy(self._options)

    def describe(self) -> dict[str, Any]:
        """As policies, runs and results store it."""
        game = {"game": self.game.name, "game_version": self.game.version}
        return {**game, "num_players": self.num_players, "options": self.options}

    def rules_text(self, view: View | None = None) -> str:
        lines = self.game.rulebook(self.num_players, self.options, view)
        return "\n".join([f"{self.game.title}, for {self.num_players} players.", *lines])

    @functools.cached_property
    def rules(self) -> NDArray[np.int64]:
        """The table of addresses and sizes that generic kernels take. Its first use compiles the game."""
        kernels, state = self.game.rules, self.game.state_dtype
        slots = {
            Slot.DEAL: address_of(kernels.deal, state),
            Slot.LEGAL: address_of(kernels.legal, state, INT, MASK),
            Slot.STEP: address_of(kernels.step, state, INT, INT),
            Slot.OBSERVE: address_of(kernels.observe, state, INT, self.game.layout.dtype),
            Slot.REDRAW: address_of(kernels.redraw, state, INT),
            Slot.BLANK_STATE: self.blank.ctypes.data,
            Slot.MULTIPLIERS: self._multipliers.ctypes.data,
            Slot.STATE_SIZE: state.itemsize,
            Slot.BUSY_BYTES: self.game.busy_bytes(self.num_players),
            Slot.NUM_ACTIONS: self.num_actions,
            Slot.OBSERVATION_SIZE: self.game.layout.size(self.places),
            Slot.NARRATE: 0,
        }
        return np.array([slots[slot] for slot in Slot], np.int64)

    @functools.cached_property
    def narrated_rules(self) -> NDArray[np.int64]:
        """`rules` with `narrate` too, which only those who want a history wait for."""
        rules, state, narrate = self.rules.copy(), self.game.state_dtype, self.game.rules.narrate
        if narrate is None or state.itemsize > MAX_STATE:
            raise InputError(
                f"a history needs a `narrate` kernel, and a state of at most {MAX_STATE:,} bytes"
            )
        rules[Slot.NARRATE] = address_of(narrate, state, INT, INT, state, STORY)
        return rules

    def _direct(self, name: str, *argument_types: Any) -> Callable[..., Any]:
        """One of `loops`, for these rules. A decision is so short that choosing a signature would show."""

        def first_call(*arguments: Any) -> Any:
            code = functools.partial(
                unchecked(getattr(loops, name), RULES, STATES, *argument_types), self.rules
            )
            setattr(self, name, code)
            return code(*arguments)

        return first_call

    def new_states(self, seeds: ArrayLike) -> States:
        """A freshly dealt table for each seed."""
        seeds = np.ascontiguousarray(seeds, np.uint64)
        states = np.empty((len(seeds), self.game.state_dtype.itemsize), np.uint8)
        loops.deal_all(self.rules, states, seeds)
        return states

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Setup) and (
            (type(self.game), self.game.id, self.num_players, self._options)
            == (type(other.game), other.game.id, other.num_players, other._options)
        )

    def __hash__(self) -> int:
        return hash((type(self.game), self.num_players))

    def __reduce__(self) -> tuple[Any, ...]:
        # Addresses mean nothing in another process.
        if vars(self.game):  # its class alone would not make it again
            return Setup, (self.game, self.num_players, self._options, self.history)
        return _restore, (type(self.game), self.num_players, json.dumps(self._options), self.history)

    def __deepcopy__(self, memo: Any) -> "Setup":
        return self

    def __repr__(self) -> str:
        return f"Setup({self.game.name}, {self.num_players} players, {self._options})"


@functools.lru_cache(maxsize=256)
def _shared_setup(game: Game, num_players: int, options: str, history: int) -> Setup:
    return Setup(game, num_players, json.loads(options), history)


@functools.lru_cache(maxsize=256)
def _restore(game_class: type[Game], num_players: int, options: str, history: int = 0) -> Setup:
    return Setup(game_class(), num_players, json.loads(options), history)
