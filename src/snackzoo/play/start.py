"""From a person's arguments to a game. All that can be refused is refused before a game is compiled."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from snackzoo.agents.arena.entries import distinct, loading_key
from snackzoo.agents.arena.record_folder import writable_folder
from snackzoo.agents.base import Agent
from snackzoo.agents.registry import make_agent
from snackzoo.envs.records import GameRecord
from snackzoo.envs.registry import get_game, make_setup
from snackzoo.play.saving import SavedGame
from snackzoo.play.sitting import HUMAN, SHIPPED, Sitting, seating
from snackzoo.support.checks import check_seed, shown
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike, check_new


def load_agents(*groups: Any) -> list[list[Agent]]:
    """Each group is one agent, a list or None. What is named twice is loaded once, and names are distinct."""
    loaded: dict[str | int, Agent] = {}

    def load(spec: Any) -> Agent:
        if (key := loading_key(spec)) not in loaded:
            agent = make_agent(spec, seed=0)
            if (name := distinct(agent.name, [other.name for other in loaded.values()])) != agent.name:
                (agent := copy.copy(agent)).name = name
            loaded[key] = agent
        return loaded[key]

    listed = ([] if own is None else own if isinstance(own, list | tuple) else [own] for own in groups)
    return [list(map(load, specs)) for specs in listed]


@dataclass
class Start:
    game: str | None = None
    against: Sequence[Agent] = ()
    offer: Sequence[Agent] = ()
    """Further agents, which a record may name."""
    num_players: int | None = None
    seat: int | None = None
    seed: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    resume: PathLike | None = None
    record: PathLike | None = None
    overwrite: bool = False

    def __post_init__(self) -> None:
        self._path, in_place = Path(self.record).expanduser() if self.record else None, False
        if self.resume:
            in_place = self._from_record(GameRecord.load(self.resume), Path(self.resume).expanduser())
        elif self.game:
            self._from_deal(self.game)
        else:
            raise InputError("name a game, or a record to resume")
        self.seat = seating(self._setup, self.seat, self.against)[0]
        if self._path:
            writable_folder(self._path.parent, "the record")
            if not (self.overwrite or in_place):
                check_new(self._path)
        self._saved = SavedGame(self._path) if self._path else None

    def _from_deal(self, game: str) -> None:
        players = len(self.against) + 1 if self.num_players is None and self.against[1:] else self.num_players
        self._setup, self._actions = make_setup(game, players, self.options), list[int]()
        self.seed, self.seat = check_seed(self.seed), self.seat or 0
        self.against = self.against or [make_agent("heuristic", seed=0)]

    def _from_record(self, record: GameRecord, source: Path) -> bool:
        """Says whether it is saved in place, as a person's own unfinished game is."""
        if self.options or self.seed is not None or self.num_players not in (None, record.num_players):
            raise InputError(f"{source} has its own players, seed and options: leave those out")
        if self.game and get_game(self.game).name != record.game:
            raise InputError(f"{source} is a game of {record.game}, not of {self.game}")
        table, own = record.replay(), record.names.index(HUMAN) if HUMAN in record.names else None
        self._setup, self._actions, self.seed = table.setup, record.actions, record.seed
        self.seat = (own or 0) if self.seat is None else self.seat
        names = [name for seat, name in enumerate(record.names) if seat != self.seat]
        self.against = self.against or list(map(self._rival, names or [HUMAN]))
        if self.seat == own and not table.done and (self._path or source).resolve() == source.resolve():
            self._path = source
            return True
        return False

    def _rival(self, name: str) -> Agent:
        """Anyone may have written a record's names, so they are never simply loaded."""
        if known := {agent.marked(): agent for agent in self.offer}.get(name):
            return known
        if name != HUMAN and not SHIPPED.fullmatch(name):
            raise InputError(f"the opponent {shown(name)} is loaded only if you name it, with --against")
        return make_agent("heuristic" if name == HUMAN else name, seed=0)

    def opening(self) -> tuple[Sitting, SavedGame | None]:
        return Sitting(self._setup, self.seed, self.seat or 0, self.against, self._actions), self._saved
