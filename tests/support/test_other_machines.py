"""The code that is emitted by hand names nothing that only this machine has."""

import os
import subprocess
import sys

import pytest

COLLECT = """
import sys, pathlib, snackzoo
from snackzoo.envs.engine import pipeline

optimise = pipeline._WholeLibrary._optimize_final_module
def keep(library):
    pathlib.Path(sys.argv[1], f"{library.name}.ll").write_text(str(library._final_module))
    optimise(library)
pipeline._WholeLibrary._optimize_final_module = keep

batch = snackzoo.make_batch("fruit_spy", 16)
batch.reset()
batch.step(snackzoo.make_agent("random").act_on(batch))
"""
EMIT = """
import sys, pathlib
from llvmlite import binding

binding.initialize_all_targets()
binding.initialize_all_asmprinters()
machine = binding.Target.from_triple(sys.argv[2]).create_target_machine(opt=1)
for file in pathlib.Path(sys.argv[1]).glob("*.ll"):
    module = binding.parse_assembly(file.read_text())
    module.triple, module.data_layout = sys.argv[2], str(machine.target_data)
    print(machine.emit_object(module)[:4].hex())
"""
OBJECT_STARTS = {
    "aarch64-unknown-linux-gnu": "7f454c46",
    "arm64-apple-darwin": "cffaedfe",
    "x86_64-pc-windows-msvc": "6486",
}


def run(script, *arguments, **variables):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env={**os.environ, **variables})


@pytest.fixture(scope="module")
def modules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llvm")
    done = run(COLLECT, folder, SNACKZOO_CACHE=str(folder / "cache"), NUMBA_BOUNDSCHECK="0")
    assert done.returncode == 0, done.stderr
    code = "".join(file.read_text() for file in folder.glob("*.ll"))
    by_hand = (
        "nontemporal",
        "atomicrmw",
        "llvm.prefetch",
        "llvm.ctpop",
        "icmp sgt <16 x i8>",
    )
    assert [sign for sign in by_hand if sign not in code] == []
    return folder


@pytest.mark.parametrize("triple", OBJECT_STARTS)
def test_a_batch_compiles_for(modules, triple):
    done = run(EMIT, modules, triple)
    assert done.returncode == 0, done.stderr
    assert {start[: len(OBJECT_STARTS[triple])] for start in done.stdout.split()} == {OBJECT_STARTS[triple]}


def test_an_instruction_of_one_processor_would_be_noticed(tmp_path):
    fence = "void @llvm.x86.sse.sfence()"
    (tmp_path / "fence.ll").write_text(f"declare {fence}\ndefine void @f() {{\ncall {fence}\nret void\n}}")
    assert run(EMIT, tmp_path, "x86_64-pc-windows-msvc").returncode == 0
    assert run(EMIT, tmp_path, "aarch64-unknown-linux-gnu").returncode != 0
