"""`snackzoo eval` and `snackzoo tournament`, each run as a process of its own."""

import json
import signal
import subprocess
import sys

import pytest
from arena.players import first

from snackzoo import evaluate, tournament

MY_AGENT = """
import os, pathlib, signal

decisions = 0

def play(observation, mask):
    global decisions
    decisions += 1
    if decisions == 2500:
        mishap = pathlib.Path("mishap").read_text()
        if mishap == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if mishap == "raise":
            raise KeyError("[/wasabi]")
    return mask.argmax()
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "mine.py").write_text(MY_AGENT)

    def run(command, mishap=""):
        (tmp_path / "mishap").write_text(mishap)
        start = [sys.executable, "-c", "from snackzoo.cli.main import main; main()"]
        return subprocess.run([*start, *command.split()], cwd=tmp_path, capture_output=True, text=True)

    return run


def test_eval_prints_what_evaluate_returns(run, tmp_path):
    done = run("eval sushi_go heuristic random --games 20 --seed 4 -o pass_both_ways=true --json --csv a.csv")
    assert done.returncode == 0, done.stderr
    expected = evaluate("sushi_go", ["heuristic", "random"], 20, seed=4, pass_both_ways=True)
    assert json.loads(done.stdout) == expected.to_dict()
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 3


def test_eval_reports_the_finished_games_and_the_failure(run):
    done = run("eval sushi_go mine:play random --games 200 --seed 4", mishap="raise")
    assert done.returncode != 0 and "Traceback" not in done.stderr
    assert "82 of 200 games" in done.stdout
    assert "agent 'mine:play' raised KeyError: '[/wasabi]'" in " ".join(done.stderr.split())


def test_a_killed_tournament_resumes_with_no_game_lost_or_counted_twice(run, tmp_path):
    command = (
        "tournament sushi_go mine:play random --players 2 --games 130 --seed 4 --out cup --records cup/games"
    )
    journal = tmp_path / "cup" / "journal.jsonl"
    assert run(command, mishap="kill").returncode == -signal.SIGKILL
    assert len(journal.read_text().splitlines()) == 41
    # The agent would be killed again if it had to play those deals again.
    done = run(f"{command} --resume", mishap="kill")
    assert done.returncode == 0, done.stderr
    unbroken = tournament("sushi_go", {"mine:play": first, "random": "random"}, 130, seed=4, num_players=2)
    assert json.loads((tmp_path / "cup" / "results.json").read_text()) == unbroken.to_dict()
    assert [json.loads(line)["chunk"] for line in journal.read_text().splitlines()] == list(range(65))
    assert len(list((tmp_path / "cup" / "games").glob("game-*.json"))) == 130
    assert (tmp_path / "cup" / "results.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("extra", "message"), [("-o seed=1", "unknown option"), ("--plot plot.doc", "must end in")]
)
def test_bad_options_are_refused_before_any_game(run, tmp_path, extra, message):
    done = run(f"tournament sushi_go random heuristic --seed 0 --out cup {extra}")
    assert done.returncode != 0 and "Traceback" not in done.stderr
    assert message in " ".join(done.stderr.split())
    assert not (tmp_path / "cup").exists()
