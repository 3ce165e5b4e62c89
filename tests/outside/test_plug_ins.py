"""An installed game works everywhere, with no edit to snackzoo."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "goofspiel"
BRIEF = "--set tables=16 --set evaluations=1 --set evaluation_games=8 --steps 2000 -o cards=4"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plug_in")
    source = shutil.copytree(EXAMPLE, folder / "source")
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    ]
    subprocess.run([*pip, "--target", folder / "site", source], check=True)
    return folder / "site"


def run(paths, folder, *words, typed=""):
    path = os.pathsep.join([*map(str, paths), os.environ.get("PYTHONPATH", "")])
    environment = {**os.environ, "PYTHONPATH": path}
    return subprocess.run(
        [sys.executable, *words], cwd=folder, env=environment, input=typed, capture_output=True, text=True
    )


def test_the_example_checks_sweeps_is_rated_and_plays(site, tmp_path):
    def command(line, typed=""):
        done = run([site], tmp_path, "-m", "snackzoo", *line.split(), typed=typed)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "passes" in command("check goofspiel --players 3 -o cards=4")
    command(f"sweep goofspiel --seed 0 --seed 1 --workers 2 --out runs {BRIEF}")
    stored = json.loads((tmp_path / "runs" / "preset-seed1" / "run.json").read_text())
    assert (stored["num_players"], stored["settings"]["heuristic_share"]) == (4, 0.2)
    match = (
        "eval goofspiel runs/preset-seed0 heuristic ismcts:20 random --games 8 -o cards=4 --workers 2 --json"
    )
    assert json.loads(command(match))["games"] == 8
    played = command("play goofspiel --players 2 -o cards=2 --record game.json", "bid_1\nbid_2\n")
    assert "showed" in played and json.loads((tmp_path / "game.json").read_text())["game"] == "goofspiel"


def test_other_libraries_find_it_and_listing_it_runs_none_of_its_code(site, tmp_path):
    script = (
        "import sys, gymnasium, snackzoo\n"
        "assert snackzoo.games()[-1] == 'goofspiel'\n"
        "assert not {'numba', 'snackzoo_goofspiel'} & set(sys.modules)\n"
        "print(gymnasium.make('snackzoo/goofspiel-v0').reset(seed=0)[0].shape)"
    )
    assert run([site], tmp_path, "-c", script).stdout == "(83,)\n"


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("broken = no_such_module:GAME", "cannot load the entry point broken = no_such_module:GAME"),
        ("broken = snackzoo_goofspiel:Goofspiel", "expected an instance of a Game class"),
        ("broken = snackzoo_goofspiel:GAME", "must have the name of its game: goofspiel or goofspiel_v0"),
        ("goofspiel_v0 = twin:GAME", "are goofspiel_v0: uninstall one"),
    ],
)
def test_a_bad_plug_in_is_named_and_spoils_no_other_game(site, tmp_path, entry, message):
    (info := tmp_path / "bad-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bad\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[snackzoo.games]\n{entry}\n")
    (tmp_path / "twin.py").write_text("from snackzoo_goofspiel import Goofspiel\nGAME = Goofspiel()")
    name = entry.split()[0]
    script = f"from snackzoo.envs.registry import *\nprint(get_game('fruit_spy').id)\nget_game({name!r})"
    done = run([site, tmp_path], tmp_path, "-c", script)
    assert done.stdout == "fruit_spy_v0\n" and message in done.stderr.splitlines()[-1]
