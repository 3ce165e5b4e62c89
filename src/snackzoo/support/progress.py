"""The progress bar of long work. It goes to standard error, so that results can be piped."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

SECONDS_BETWEEN_LINES = 20


class Update(Protocol):
    def __call__(self, done: float, note: str = "") -> None: ...


@contextmanager
def progress_bar(label: str, total: float, show: bool = True) -> Iterator[Update]:
    if not show:
        yield lambda done, note="": None
        return

    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        progress.TextColumn("{task.fields[note]}", markup=False),
        console=console,
        refresh_per_second=2,
        redirect_stdout=False,
    )
    task = bar.add_task(label, total=total, note="")
    last_line = time.monotonic()

    def update(done: float, note: str = "") -> None:
        nonlocal last_line
        bar.update(task, completed=done, note=note)
        # A log file cannot redraw a bar, so it gets a line now and then.
        if not (console.is_terminal or console.is_jupyter) and (
            time.monotonic() - last_line > SECONDS_BETWEEN_LINES
        ):
            last_line = time.monotonic()
            console.print(f"{label}: {min(done / total, 1):.0%} {note}", markup=False, soft_wrap=True)

    with bar:
        yield update
