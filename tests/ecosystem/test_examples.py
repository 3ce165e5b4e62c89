import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(script, *arguments, cwd):
    done = subprocess.run(
        [sys.executable, EXAMPLES / script, *arguments], cwd=cwd, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_maskable_ppo_trains_on_environments_in_subprocesses(start_method, tmp_path):
    # An unmasked action would raise in a worker.
    output = run("sb3_subprocesses.py", "--steps", "256", "--start-method", start_method, cwd=tmp_path)
    assert "200 games" in output


def test_torchrl_plays_whole_games_and_sees_every_point(tmp_path):
    games = re.findall(r"rewards (\[.*\]), scores (\[.*\])", run("torchrl_rollout.py", cwd=tmp_path))
    assert len(games) == 2 and all(rewards == scores != "[0, 0, 0, 0]" for rewards, scores in games)


def test_a_clone_learns_the_heuristics_moves_from_a_dataset(tmp_path):
    output = run("clone_the_heuristic.py", "--games", "100", "--epochs", "3", cwd=tmp_path)
    first, *_, last = map(float, re.findall(r"move ([\d.]+)%", output))
    assert last > first + 5 and last > 70 and "2,000 games" in output
