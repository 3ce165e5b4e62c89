"""What is imported is declared, and nothing that ships starts a Ray head of its own."""

import ast
import re
import runpy
import subprocess
import sys
import tomllib
from contextlib import nullcontext
from importlib.metadata import packages_distributions
from pathlib import Path
from unittest import mock

import numba
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SOURCE = [
    file
    for part in (
        "envs",
        "agents",
        "training",
        *(f"src/snackzoo/{own}" for own in ("cli", "open_spiel", "play", "support", "testing")),
    )
    for file in (ROOT / part).rglob("*.py")
]
CORE = {canonicalize_name(each.name): each for each in map(Requirement, PROJECT["dependencies"])}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = (
                [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            )
            yield from (name.partition(".")[0] for name in names)


def test_every_package_that_the_source_imports_is_declared():
    extras = [
        line
        for extra in ("train", "ray", "open_spiel", "llm", "data", "widget")
        for line in PROJECT["optional-dependencies"][extra]
    ]
    declared = {*CORE, *(canonicalize_name(Requirement(line).name) for line in extras)}
    imported = {name for file in SOURCE for name in imported_by(file)} - {
        "snackzoo",
        *sys.stdlib_module_names,
    }
    owners = packages_distributions()
    assert "numba" in imported
    assert {name for name in imported if not declared & set(map(canonicalize_name, owners[name]))} == set()


def test_the_ranges_leave_out_versions_that_are_known_or_likely_to_break():
    major, minor, *_ = numba.version_info
    assert numba.__version__ in CORE["numba"].specifier
    assert f"{major}.{minor + 10}" not in CORE["numba"].specifier
    assert "0.17.5" not in CORE["typer"].specifier


def test_no_page_or_message_starts_a_default_ray_head():
    files = [*SOURCE, ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.py")]
    starts = re.compile(r"ray start|ray\.init\((?!address=)")
    assert [file.name for file in files if starts.search(file.read_text(encoding="utf-8"))] == []


def test_the_rllib_example_runs_on_the_loopback_cluster_unless_it_is_given_another(monkeypatch):
    script = ROOT / "examples" / "rllib_self_play.py"
    ray = mock.MagicMock(TorchRLModule=type("Module", (), {}), ValueFunctionAPI=type("Value", (), {}))
    ray.init.side_effect = SystemExit
    for name in re.findall(r"^(?:from|import) (ray[\w.]*)", script.read_text(), re.MULTILINE):
        monkeypatch.setitem(sys.modules, name, ray)
    main = runpy.run_path(str(script))["main"]
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    monkeypatch.setattr(sys, "argv", [str(script)])
    monkeypatch.setattr(subprocess, "call", call := mock.Mock(return_value=0))
    cluster = {ROOT / "tests" / "ray_cluster.py": {"ray_cluster": lambda: nullcontext("127.0.0.1:1")}}
    monkeypatch.setattr(runpy, "run_path", cluster.get)
    with pytest.raises(SystemExit):
        main()
    ray.init.assert_not_called()
    monkeypatch.setattr(sys, "argv", call.call_args.args[0][1:])
    with pytest.raises(SystemExit):
        main()
    ray.init.assert_called_once_with(address="127.0.0.1:1")


def test_playing_the_environments_loads_no_library_for_pictures_statistics_or_networks():
    script = """
import sys, snackzoo
for game in snackzoo.games():
    env = snackzoo.make(game)
    env.reset(seed=0)
    env.step(env.last()[0]["action_mask"].argmax())
    snackzoo.make_batch(game, 2).reset()
print(*{name.partition(".")[0] for name in sys.modules})
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    owners = packages_distributions()
    used = {canonicalize_name(owner) for name in loaded.stdout.split() for owner in owners.get(name, [])}
    needed = {"numpy", "numba", "llvmlite", "gymnasium", "pettingzoo", "platformdirs", "ruamel-yaml"}
    assert used & CORE.keys() == needed
