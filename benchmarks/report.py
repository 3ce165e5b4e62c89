"""A run's figures, as Markdown and as a chart."""

import importlib.metadata
import io
import os
import platform
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from snackzoo.envs.registry import get_game
from snackzoo.support.files import write_atomically

LIBRARIES = ("numba", "numpy", "pettingzoo", "open-spiel", "pgx", "jax")
_MEASURED = re.compile(r"(?<=<!-- measured -->\n).*(?=<!-- /measured -->)", re.DOTALL)


class Speed(NamedTuple):
    name: str
    interface: str
    ours: bool
    observed: int
    rate: float
    multiple: float
    share_of_floor: float | None


@dataclass
class Report:
    command: str
    games: list[str]
    speeds: list[Speed] = field(default_factory=list)
    figures: dict[str, dict[str, str]] = field(default_factory=dict)

    def add(self, game: str, label: str, figure: str) -> None:
        self.figures.setdefault(label, {})[game] = figure

    def to_markdown(self, chart: str = "") -> str:
        parts = [f"From one run of `{self.command}` on {_machine()}."]
        if self.speeds:
            parts += [chart, self._speed_table(), "## Where a peer wins", self._peer_wins()]
        if self.figures:
            rows = [
                [label, *(row.get(game, "") for game in self.games)] for label, row in self.figures.items()
            ]
            header = ["", *(get_game(game).title for game in self.games)]
            parts += ["## Search, training and scale", _table(header, rows)]
        return "\n\n".join(filter(None, parts)) + "\n"

    def publish(self, docs: Path) -> None:
        page = docs / "speed.md"
        text = self.to_markdown(chart="![Decisions a second, beside the peers](images/speed.svg)")
        write_atomically(docs / "images" / "speed.svg", self._chart())
        write_atomically(page, _MEASURED.sub(lambda _: text, page.read_text(encoding="utf-8")))

    def _ranked(self) -> list[Speed]:
        return sorted(self.speeds, key=lambda speed: (speed.interface, -speed.rate))

    def _speed_table(self) -> str:
        header = ["game", "interface", "values observed", "decisions a second", "×", "share of the floor"]
        rows = [
            [
                f"**{speed.name}**" if speed.ours else speed.name,
                speed.interface,
                f"{speed.observed:,}",
                f"{float(f'{speed.rate:.3g}'):,.0f}",
                f"{speed.multiple:,.0f}",
                "" if speed.share_of_floor is None else f"{speed.share_of_floor:.0%}",
            ]
            for speed in self._ranked()
        ]
        return _table(header, rows)

    def _peer_wins(self) -> str:
        lines = []
        for peer in (speed for speed in self._ranked() if not speed.ours):
            beaten = [
                f"{speed.name} ({speed.observed:,} values) by a factor of {peer.rate / speed.rate:.2f}"
                for speed in self._ranked()
                if speed.ours and speed.interface == peer.interface and speed.rate < peer.rate
            ]
            if beaten:
                lines.append(
                    f"- {peer.name} ({peer.interface}, {peer.observed:,} values) beats {'; '.join(beaten)}."
                )
        return "\n".join(lines) or "In this run no peer was faster than any of the games, like for like."

    def _chart(self) -> str:
        import matplotlib
        from matplotlib.figure import Figure

        interfaces = sorted({speed.interface for speed in self.speeds})
        figure = Figure(figsize=(11, 3.4), layout="constrained", facecolor="white")
        for axes, interface in zip(
            figure.subplots(1, len(interfaces), squeeze=False)[0], interfaces, strict=True
        ):
            speeds = [speed for speed in reversed(self._ranked()) if speed.interface == interface]
            bars = axes.barh(
                [f"{speed.name} ({speed.observed:,})" for speed in speeds],
                [speed.multiple for speed in speeds],
                color=["#d9480f" if speed.ours else "#adb5bd" for speed in speeds],
            )
            axes.bar_label(bars, fmt="{:,.0f}×", padding=3)
            axes.set(title=interface.capitalize(), xlabel="× PettingZoo's connect four", xmargin=0.15)
            axes.spines[["top", "right"]].set_visible(False)
        figure.supylabel("game (values observed)", fontsize="medium")
        svg = io.StringIO()
        with matplotlib.rc_context({"svg.hashsalt": "snackzoo"}):
            figure.savefig(svg, format="svg", metadata={"Date": None})
        return svg.getvalue()


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _machine() -> str:
    processor, versions = platform.processor() or platform.machine(), [f"Python {platform.python_version()}"]
    with suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    for library in LIBRARIES:
        with suppress(importlib.metadata.PackageNotFoundError):
            versions.append(f"{library} {importlib.metadata.version(library)}")
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}; {', '.join(versions)}"
