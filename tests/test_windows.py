"""What Windows does differently, imitated here."""

import os
import subprocess
import sys
import time

import psutil
import pytest
from kuhn_runs import ROLLOUT, train_kuhn

import snackzoo

EVAL = [
    sys.executable,
    "-m",
    "snackzoo",
    "eval",
    "sushi_go",
    "mine:寿司",
    "random",
    "--games=4",
    "--csv=a.csv",
]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text("def 寿司(observation, mask): return mask.argmax()", encoding="utf-8")
    return tmp_path


def test_output_in_a_code_page_holds_the_tables(folder):
    done = subprocess.run(
        EVAL, cwd=folder, env={**os.environ, "PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert done.returncode == 0 and b"4 games on 2 deals" in done.stdout, done.stderr
    assert "mine:寿司" in (folder / "a.csv").read_text(encoding="utf-8")
    assert str(snackzoo.evaluate("sushi_go", ["random"] * 2, 4)).isascii()


def test_files_are_saved_though_nobody_reads_the_output(folder):
    process = subprocess.Popen(EVAL, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert b"Traceback" not in process.stderr.read()
    process.wait()
    assert len((folder / "a.csv").read_bytes().splitlines()) == 3


@pytest.fixture
def held_open(monkeypatch):
    """By a file's name: how many more times it cannot be replaced."""
    refusals, replace = {}, os.replace

    def refusing(source, target):
        if refusals.get(os.path.basename(target)):
            refusals[os.path.basename(target)] -= 1
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    return refusals


def test_a_report_that_is_open_elsewhere_does_not_end_the_training(held_open, tmp_path, capsys):
    held_open |= {"curve.png": 10**6, "run.json": 10**6, "policy.safetensors": 1}
    assert train_kuhn(tmp_path).steps == 4 * ROLLOUT
    assert "curve.png is not up to date" in capsys.readouterr().err


def test_a_report_that_is_open_elsewhere_does_not_end_a_tournament(held_open, tmp_path):
    held_open |= {"standings.csv": 10**6}
    assert snackzoo.tournament("sushi_go", ["random"] * 2, 4, out=tmp_path).complete
    assert (tmp_path / "games.csv").exists()


def test_training_needs_no_tick_of_the_slow_clock(monkeypatch, tmp_path):
    now = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    assert train_kuhn(tmp_path).seconds > 0


WAITING_WORKERS = """
import os, time
from snackzoo.agents.workers import run_tasks

def wait(task, parent=os.getpid()):
    os.getppid = lambda: parent
    print(os.getpid(), flush=True)
    time.sleep(600)

list(run_tasks(wait, [0], workers=2))
"""


def test_a_worker_ends_with_its_killed_parent_though_getppid_never_changes():
    parent = subprocess.Popen([sys.executable, "-c", WAITING_WORKERS], stdout=subprocess.PIPE)
    worker = psutil.Process(int(parent.stdout.readline()))
    parent.kill()
    parent.wait()
    try:
        for _ in range(600):
            if worker.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.1)
    except psutil.NoSuchProcess:
        return
    worker.kill()
    pytest.fail("the worker lived on")
