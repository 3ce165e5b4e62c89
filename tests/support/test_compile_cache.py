"""The compile cache, as separate processes meet it."""

import os
import subprocess
import sys

import pytest

INNER = """
from snackzoo.envs.engine.kernel import kernel

@kernel
def bonus():
    return {}
"""
OUTER = """
from inner import bonus
from snackzoo.envs.engine.kernel import entry

@entry
def score(points):
    return points + bonus()
"""
PROGRAM = "import outer; print(outer.score(40))"
COMPILING, CANNOT_KEEP = "compiling outer", "cannot keep compiled code"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "inner.py").write_text(INNER.format(2))
    (tmp_path / "outer.py").write_text(OUTER)
    return tmp_path


def start(project, before="", cache="caché dir"):
    return subprocess.Popen(
        [sys.executable, "-c", before + PROGRAM],
        cwd=project,
        env={**os.environ, "SNACKZOO_CACHE": str(project / cache)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process, result="42"):
    """What the process said beside its result."""
    output, said = process.communicate()
    assert (process.returncode, output.strip()) == (0, result), said
    return said


def stored(project):
    return sorted((project / "caché dir").iterdir())


def test_two_processes_compile_at_once_and_a_third_compiles_nothing(project):
    said = [finish(process) for process in [start(project), start(project)]]
    assert COMPILING in "".join(said) and CANNOT_KEEP not in "".join(said)
    assert [file.suffix for file in stored(project)] == [".bin"]
    assert finish(start(project)) == ""


def test_an_edit_to_a_file_that_is_only_called_is_noticed(project):
    finish(start(project))
    (project / "inner.py").write_text(INNER.format(100))
    assert COMPILING in finish(start(project), "140")


def test_a_damaged_file_is_compiled_again_and_replaced(project):
    finish(start(project))
    (file,) = stored(project)
    file.write_bytes(file.read_bytes()[:-100])
    assert COMPILING in finish(start(project))
    assert finish(start(project)) == ""


def test_a_cache_that_cannot_be_made_costs_only_time(project):
    said = finish(start(project, cache="outer.py/cache"))
    assert CANNOT_KEEP in said and "SNACKZOO_CACHE" in said


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_write_that_runs_out_of_room_leaves_nothing_behind(project):
    no_room = "import outer, resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); "
    assert CANNOT_KEEP in finish(start(project, no_room))
    assert stored(project) == []
