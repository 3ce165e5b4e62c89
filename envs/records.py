"""A game as a small JSON file that replays exactly."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any

from snackzoo.envs.registry import get_game, make_setup
from snackzoo.envs.support.checks import MAX_SEED, shown, whole_number
from snackzoo.envs.support.documents import read_json
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike, write_atomically

if TYPE_CHECKING:
    from snackzoo.envs.engine.setup import Setup
    from snackzoo.envs.engine.table import Table

FORMAT_VERSION = 1
MAX_MOVES = 10_000
MAX_NAME_LENGTH = 500


@dataclass(frozen=True)
class GameRecord:
    """A deal and its moves. Each action is by `table.seat`, and the game need not be over."""

    game: str
    version: int
    num_players: int
    options: dict[str, Any]
    seed: int
    actions: list[int]
    names: list[str] = field(default_factory=list)
    """Who sat at each seat, or nothing."""

    @classmethod
    def of(
        cls, setup: Setup, seed: int | None, actions: Iterable[int], names: Iterable[str] = ()
    ) -> GameRecord:
        """The record of `actions`, played on the table that `seed` deals."""
        if seed is None:
            raise InputError("a table without a seed, such as a set-up position, cannot be recorded")
        return cls(
            setup.game.name,
            setup.game.version,
            setup.num_players,
            setup.options,
            whole_number(seed, "seed", 0, MAX_SEED),
            [whole_number(action, "an action", 0, setup.num_actions - 1) for action in actions],
            # A name may come from a path that is not valid Unicode.
            [str(name)[:MAX_NAME_LENGTH].encode(errors="replace").decode() for name in names],
        )

    @classmethod
    def load(cls, path: PathLike) -> GameRecord:
        """Read a record, and refuse it unless it replays."""
        data = read_json(path)
        try:
            record = cls(**_entries(data))
            record.replay()
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        return record

    def save(self, path: PathLike) -> None:
        self._check_fields()
        entries = {"format": FORMAT_VERSION, **asdict(self)}
        lines = [f'  "{key}": {json.dumps(value)}' for key, value in entries.items()]
        write_atomically(path, "{\n" + ",\n".join(lines) + "\n}\n")

    def replay(self) -> Table:
        """The table after the last move."""
        *_, last = self.tables()
        return last

    def tables(self) -> Iterator[Table]:
        """The table as dealt, and a new one after each move."""
        from snackzoo.envs.engine.table import Table

        self._check_fields()
        table = Table.deal(self._setup(), self.seed)
        yield table.clone()
        for move, action in enumerate(self.actions, start=1):
            try:
                table.step(action)
            except InputError as error:
                raise InputError(f"move {move} of {len(self.actions)} cannot be played: {error}") from None
            yield table.clone()

    def _setup(self) -> Setup:
        game = get_game(self.game)
        if self.version != game.version:
            raise InputError(
                f"the record is of {game.name} version {self.version}; this is version {game.version}"
            )
        return make_setup(self.game, self.num_players, self.options)

    def _check_fields(self) -> None:
        whole_number(self.version, "version", 0, 1_000_000)
        whole_number(self.seed, "seed", 0, MAX_SEED)
        if not isinstance(self.options, dict):
            raise InputError(f"options must map names to values, not {shown(self.options)}")
        if not isinstance(self.actions, list | tuple):
            raise InputError(f"actions must be a list of action numbers, not {shown(self.actions)}")
        if len(self.actions) > MAX_MOVES:
            raise InputError(f"a record may hold {MAX_MOVES:,} moves, not {len(self.actions):,}")
        if not isinstance(self.names, list | tuple) or not all(map(_is_name, self.names)):
            raise InputError(f"names must be a list of texts of at most {MAX_NAME_LENGTH} characters")
        if self.names and len(self.names) != self.num_players:
            raise InputError(
                f"there are {len(self.names)} names, but num_players is {shown(self.num_players)}"
            )


def _is_name(name: object) -> bool:
    return isinstance(name, str) and len(name) <= MAX_NAME_LENGTH


def _entries(data: object) -> dict[str, Any]:
    """The fields of a record, from the contents of its file."""
    if not isinstance(data, dict) or "format" not in data:
        raise InputError('not a game record: expected a JSON object with a "format" key')
    entries = dict(data)
    whole_number(entries.pop("format"), "the record's format", FORMAT_VERSION, FORMAT_VERSION)
    keys = [entry.name for entry in fields(GameRecord)]
    if unknown := [key for key in entries if key not in keys]:
        raise InputError(f"unknown key {shown(unknown[0])}. Allowed: format, {', '.join(keys)}")
    if missing := [key for key in keys if key not in entries and key != "names"]:
        raise InputError(f"the record has no {', '.join(missing)}")
    return entries
