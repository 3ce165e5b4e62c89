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
        # No bytecode: Python misses an edit that keeps a file's size and falls in the same second.
        [sys.executable, "-B", "-c", before + PROGRAM],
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


def test_an_edit_behind_a_relative_import_is_noticed(project):
    (project / "outer").mkdir()
    (project / "outer" / "__init__.py").write_text(OUTER.replace("from inner", "from .inner"))
    for bonus in (2, 100):
        (project / "outer" / "inner.py").write_text(INNER.format(bonus))
        finish(start(project), str(40 + bonus))


@pytest.mark.parametrize(
    ("decorator", "call"),
    [("overload(stub.bonus)", "stub.bonus(points)"), ("overload_method(Integer, 'bonus')", "points.bonus()")],
)
def test_an_edit_to_an_overload_in_another_file_is_noticed(project, decorator, call):
    (project / "stub.py").write_text("def bonus(points): ...")
    outer = OUTER.replace("from inner import bonus", "import inner, stub").replace("bonus()", call)
    (project / "outer.py").write_text(outer)
    for bonus in (2, 100):
        (project / "inner.py").write_text(
            "import stub\nfrom numba.types import Integer\nfrom numba.extending import *\n"
            f"@{decorator}\ndef compiled(points): return lambda points: {bonus}"
        )
        finish(start(project), str(40 + bonus))
    assert finish(start(project), "140") == ""


def test_a_new_order_of_a_dict_that_shapes_the_code_is_noticed(project):
    for prizes in ({2: 0, 100: 0}, {100: 0, 2: 0}):
        (project / "inner.py").write_text(
            f"from numba import extending, int64\nPRIZES = {prizes}\n@extending.intrinsic\n"
            "def bonus(_): return int64(), lambda own, *_: own.get_constant(int64, next(iter(PRIZES)))"
        )
        finish(start(project), str(40 + next(iter(prizes))))


def test_an_edit_after_the_import_does_not_file_old_code_as_new(project):
    finish(start(project, f"import outer; open('inner.py', 'w').write({INNER.format(100)!r}); "))
    finish(start(project), "140")


@pytest.mark.parametrize("patch", ["inner.PRIZES = inner.PRIZES + 98", "inner.PRIZES[0] = 100"])
def test_a_patched_constant_holds_for_its_own_process_alone(project, patch):
    (project / "inner.py").write_text("import numpy\nPRIZES = numpy.array([2])" + INNER.format("PRIZES[0]"))
    for _ in range(2):  # with an empty cache, and with a full one
        finish(start(project, f"import inner; {patch}; "), "140")
        finish(start(project))


def test_a_kernel_that_was_compiled_under_a_patch_is_not_kept_for_others(project):
    (project / "inner.py").write_text("PRIZE = 2" + INNER.format("PRIZE"))
    patched_for_a_while = "import inner, outer; inner.PRIZE = 100; outer.score(0.5); inner.PRIZE = 2; "
    finish(start(project, patched_for_a_while), "140")
    finish(start(project))


def test_a_games_patched_constant_reaches_no_later_process(tmp_path):
    def tokens(patch):
        program = (
            f"from snackzoo.envs.fruit_spy import pieces; {patch}; import snackzoo; "
            "print(snackzoo.new_table('fruit_spy', seed=0).state['tokens'].max())"
        )
        environment = {**os.environ, "SNACKZOO_CACHE": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", program], env=environment, text=True).strip()

    assert (tokens("pieces.TOKEN_SUPPLY[:] = 9"), tokens("0")) == ("9", "7")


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
