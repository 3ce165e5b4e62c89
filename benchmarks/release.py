"""The same workloads under this code and under other versions of it, each in a process of its own."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import snackzoo
from benchmarks import workloads
from benchmarks.timing import Workload

RELEASE = "9b43357"
ROOT = Path(__file__).parents[1]


@contextmanager
def released_source() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=False)
        if archive.returncode:
            raise SystemExit(f"this section needs a git clone that has commit {RELEASE}")
        subprocess.run(["tar", "-xC", folder], input=archive.stdout, check=True)
        yield Path(folder)


@contextmanager
def plain_source(module: str) -> Iterator[Path]:
    """This code, with plain Numba or Python in place of what one of the engine's modules does by hand."""
    with tempfile.TemporaryDirectory() as folder:
        package = shutil.copytree(ROOT / "src" / "snackzoo", Path(folder, "src", "snackzoo"))
        with (package / "envs" / "engine" / module).open("a") as replaced:
            replaced.write((Path(__file__).with_name("plain") / module).read_text())
        yield Path(folder)


@contextmanager
def served(source: Path, kind: str, game: str) -> Iterator[Workload]:
    """A workload that runs on the package in `source`, whenever it is called."""
    variables = {**os.environ, "PYTHONPATH": str(source / "src")}
    if source != ROOT:
        variables["SNACKZOO_CACHE"] = str(source / "cache")
    command = [sys.executable, "-m", __name__, kind, game]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=variables, text=True, **pipes) as process:

        def workload() -> tuple[int, float]:
            print(file=process.stdin, flush=True)
            units, seconds = process.stdout.readline().split()
            return int(units), float(seconds)

        yield workload


def released_network(game: str) -> Any:
    """Both versions play this one, since today's are larger."""
    with released_source() as source:
        return snackzoo.make_agent(str(source / "agents" / "pretrained" / f"{game}_v0-4p.safetensors"))


KINDS = {
    "batch": lambda game: workloads.batch_steps(workloads.fresh_batch(game), steps=100),
    "history": lambda game: workloads.batch_steps(workloads.fresh_batch(game, history=16), steps=100),
    "100,000 tables": lambda game: workloads.batch_steps(workloads.mixed_batch(game, 100_000)),
    "two threads on 2,048 tables": lambda game: workloads.batch_steps(
        workloads.mixed_batch(game, 2048, threads=2), time.perf_counter, steps=50
    ),
    "one table": lambda game: workloads.aec_loop(snackzoo.make(game)),
    "`ismcts`": workloads.search,
    "arena": lambda game: workloads.arena(game, released_network(game)),
    "arena with a function": lambda game: workloads.arena(game, lambda _, mask: mask.argmax(), games=256),
    "training": workloads.training,
}

if __name__ == "__main__":
    work = KINDS[sys.argv[1]](sys.argv[2])
    for _ in sys.stdin:
        print(*work(), flush=True)
