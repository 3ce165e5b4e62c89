"""The file that follows a game."""

from itertools import count
from pathlib import Path

from snackzoo.envs.records import GameRecord


def unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(other for other in others if not other.exists()) if path.exists() else path


class SavedGame:
    """If another game or program changes the file, that is kept, and this game goes on beside it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held = self._content()

    def keep(self, record: GameRecord) -> str | None:
        """Returns a notice if the game had to move."""
        first = self.path
        if self._content() != self._held:
            self.path = unused(first)
        record.save(self.path, overwrite=True)
        self._held = self._content()
        return (
            None if self.path == first else f"{first} was changed elsewhere, so this game is in {self.path}."
        )

    def _content(self) -> bytes | None:
        return self.path.read_bytes() if self.path.is_file() else None
