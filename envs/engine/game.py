"""What a game must provide."""

import functools
import importlib
import importlib.util
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.events import Event
from snackzoo.envs.engine.kernel import Array, Record
from snackzoo.envs.engine.layout import Block, Indices, Layout, check_axes, indices_of
from snackzoo.envs.engine.outlook import Outlook
from snackzoo.support.errors import InputError
from snackzoo.support.markup import draw_text

Options: TypeAlias = dict[str, Any]
View: TypeAlias = dict[str, Any]

USUAL_PLAYERS = 4


class Rules(NamedTuple):
    """A game's kernels. Generic code calls them by address, so it is compiled once for all games."""

    deal: Callable[[Record], None]
    """`deal(state)`: start a game. The state is zero but for `num_players`, `rng` and the options."""
    legal: Callable[[Record, int, Array], None]
    """`legal(state, seat, mask)`: set an acting seat's actions in a zeroed mask."""
    step: Callable[[Record, int, int], None]
    """`step(state, seat, action)`: play a legal action, and keep the header up to date."""
    observe: Callable[[Record, int, Record], None]
    """`observe(state, seat, out)`: write what a seat knows into a zeroed record of the layout."""
    redraw: Callable[[Record, int], None]
    """`redraw(state, seat)`: replace all that a seat cannot know, and take back others' secret choices."""
    narrate: Callable[[Record, int, int, Record, Array], None] | None = None
    """`narrate(before, seat, action, after, story)`: `tell` a step's events, or for CHANCE the deal's."""


class Symmetry(NamedTuple):
    """A change of names that leaves the game as it is, and comes full circle after `order` uses."""

    order: int
    observation: NDArray[np.int64]
    """The renamed position is observed as `observation[symmetry.observation]`."""
    actions: NDArray[np.int64]
    """Likewise for anything that is listed by action, such as the mask."""


class Retraced(NamedTuple):
    """The moves that led to each of several worlds, which the seat to move cannot tell apart."""

    seats: Sequence[int]
    actions: NDArray[np.int64]
    """By move, then world."""


class Choice(NamedTuple):
    action: int
    text: str
    spots: Sequence[str] = ()
    """The spots of the picture that are clicked in turn to play it. By default, the one with its name."""
    preview: str = ""
    """SVG shapes in a unit square, shown on its last spot until the move is confirmed."""


class Offer(NamedTuple):
    """A decision as a person is asked it."""

    choices: list[Choice]
    picture: str = ""


class Game(ABC):
    """In these methods `state` is a NumPy record: `state["scores"]`."""

    name: str
    version: int = 0
    min_players: int
    max_players: int
    state_dtype: np.dtype[np.void]
    actions: Sequence[str]
    """The name of each action. The last is "pass"."""
    action_blocks: Sequence[Block] = ()
    """The actions in order as named blocks, "pass" included. With none, they are one unnamed block."""
    layout: Layout
    rules: Rules
    defaults: Mapping[str, Any] = MappingProxyType({})
    retrace: Callable[[Record, NDArray[np.void], Sequence[dict[str, Any]]], Retraced | None] | None = None
    """`retrace(deal, worlds, history)`: turn a fresh deal into the one that the history's first event tells
    of, and find the moves since. Guided search then favours the worlds in which those made sense."""
    outlook: Outlook | None = None
    heuristic: Any = None
    """A `Heuristic`, or its "module:name", which is imported when an agent needs it."""
    search_settings: Mapping[str, Any] = MappingProxyType({})
    guided_settings: Mapping[str, Any] = MappingProxyType({})
    preset: Mapping[str, Any] | Path = MappingProxyType({})
    """Its training settings, or a YAML file of them."""

    @functools.cached_property
    def title(self) -> str:
        """As people write it. A class usually sets it beside its name."""
        return self.name

    @property
    def id(self) -> str:
        return f"{self.name}_v{self.version}"

    @property
    def option_choices(self) -> Mapping[str, Sequence[str]]:
        """For each option that is a word, those that a page may choose."""
        return {}

    @property
    def default_players(self) -> int:
        return max(self.min_players, min(USUAL_PLAYERS, self.max_players))

    def action_indices(self) -> dict[str, Indices]:
        """The action ids of each block. An axis that the observation has too runs over the same things."""
        blocks = self.action_blocks or [Block("actions", (len(self.actions),), "Every action")]
        check_axes([*self.layout.blocks, *self.layout.seat_blocks, *blocks])
        found = indices_of(blocks)
        if (size := sum(at.positions.size for at in found.values())) != len(self.actions):
            raise InputError(f"{self.name} has {len(self.actions)} actions, but {size} in its action blocks")
        return found

    def check_options(self, num_players: int, options: Options) -> Options:
        """Refuse impossible options, and return the rest as plain JSON values that name no file."""
        return options

    def configure(self, state: Record, options: Options) -> None:
        """Write the options into a blank state."""
        return

    def places(self, num_players: int, options: Options) -> int:
        """How many places an observation describes."""
        return num_players

    def busy_bytes(self, num_players: int) -> int:
        """How much of the start of a state most steps read. A batch fetches that ahead of time."""
        return self.state_dtype.itemsize

    def covers(self, trained_options: Options, wanted_options: Options) -> bool:
        """Whether a policy that learned under one set of options may play under another."""
        return trained_options == wanted_options

    def secret_steps(self, state: Record) -> int | None:
        """Where seats choose at once: the most steps that a choice could take, for all that anyone knows.

        With None, `make_parallel` tries out every choice instead.
        """
        return None

    def tidy(self, state: Record) -> None:
        """Sort what lies in no order, such as a deck that is drawn from at random: equal deals then merge."""
        return

    def symmetry(self, places: int) -> Symmetry | None:
        """If there is one, the trainer ties its network's weights by it, and learns sooner."""
        return None

    def events(self, options: Options) -> Sequence[Event]:
        """The kinds of event that `narrate` tells, by number."""
        return ()

    @abstractmethod
    def view(self, state: Record, seat: int | None) -> View:
        """What a seat knows, or with None what the referee sees."""

    def rulebook(self, num_players: int, options: Options, view: View | None) -> list[str]:
        """The rules in lines of words. With a seat's view, those that its deal has brought into play."""
        return [*(f"{name}: {value}" for name, value in options.items()), "The highest score wins."]

    def render_text(self, view: View) -> str:
        return "\n".join(f"{key}: {value}" for key, value in view.items())

    def draw(self, view: View) -> str:
        """An SVG picture: by `picture.py` in the game's folder, or else of the text."""
        package = type(self).__module__.rpartition(".")[0]
        if package and importlib.util.find_spec(f"{package}.picture"):
            return str(importlib.import_module(f"{package}.picture").draw(view))
        return draw_text(self.render_text(view))

    def offer(self, state: Record, seat: int, legal: list[int]) -> Offer:
        return Offer([Choice(action, self.actions[action]) for action in legal])

    def render_events(self, events: Sequence[dict[str, Any]], viewer: int | None) -> list[str]:
        """The events of one or more whole steps of a viewer's history, in lines of words."""
        lines = []
        for event in events:
            who = "" if event["seat"] is None else f"Seat {event['seat']} "
            details = ", ".join(f"{key} {event[key]}" for key in event if key not in ("event", "seat"))
            lines.append(who + event["event"] + (f": {details}" if details else ""))
        return lines

    def set_up(self, state: Record, position: Mapping[str, Any]) -> None:
        """Turn a freshly dealt state into the position that the keywords describe."""
        raise InputError(f"{self.name} has no positions from card names; play a table forward instead")
