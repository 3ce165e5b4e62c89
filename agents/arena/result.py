"""What a match or a tournament returns."""

from snackzoo.agents.arena.figures import Figures
from snackzoo.agents.arena.spreadsheet import standings_csv
from snackzoo.agents.arena.terminal import as_text
from snackzoo.support.files import PathLike, write_atomically


class Result(Figures):
    """The figures of some games, which can print and save themselves."""

    def save_csv(self, path: PathLike, overwrite: bool = False) -> None:
        """One row for each agent: its figures, then its line of the head-to-head table."""
        write_atomically(path, standings_csv(self), overwrite)

    def save_plot(self, path: PathLike, overwrite: bool = False) -> None:
        """Win rates, ratings, head to head and the seats, as PNG, SVG or PDF by the path's ending."""
        from snackzoo.agents.arena.plot import draw, image_format  # Matplotlib is slow to load

        write_atomically(path, draw(self, image_format(path)), overwrite)

    def __str__(self) -> str:
        return as_text(self)
