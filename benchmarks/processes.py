"""What is measured in a process of its own: first use, and training."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

FIRST_USE = """
import sys, snackzoo
env = snackzoo.make(sys.argv[1])
env.reset(seed=0)
env.step(env.last()[0]["action_mask"].argmax())
"""
COMMAND_LINE = "from snackzoo.cli.main import main; main()"


def first_use(game: str) -> tuple[float, float]:
    """Wall seconds from starting Python to the end of a first step: with an empty cache, and then again."""
    with tempfile.TemporaryDirectory() as cache:
        cold, warm = (_run(FIRST_USE, [game], SNACKZOO_CACHE=cache)[0] for _ in range(2))
    return cold, warm


def training(game: str, steps: int) -> tuple[float, int]:
    """Learner decisions a CPU second, and the peak resident bytes, of `snackzoo train`."""
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder) / "run"
        _, peak = _run(COMMAND_LINE, ["train", game, "--steps", str(steps), "--seed", "0", "--out", str(run)])
        summary = json.loads((run / "run.json").read_text())
    return summary["steps"] / summary["cpu_seconds"], peak


def _run(code: str, arguments: list[str], **variables: str) -> tuple[float, int]:
    """Wall seconds and peak memory. The system's own peak would count this process's memory too."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as output:
        process = psutil.Popen(
            [sys.executable, "-c", code, *arguments],
            env={**os.environ, **variables},
            stdout=output,
            stderr=subprocess.STDOUT,
        )
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{' '.join(arguments)} failed:\n{output.read()}")
    return time.perf_counter() - start, peak
