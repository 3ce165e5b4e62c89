"""After `snackzoo compile`, no process waits for the compiler."""

import os
import subprocess
import sys

USE = """
import snackzoo
env = snackzoo.make_parallel("fruit_spy", num_players=3, reward="score")
seen, _ = env.reset(seed=1)
env.step({agent: own["action_mask"].argmax() for agent, own in seen.items()})
batch = snackzoo.make_batch("fruit_spy", 600, threads=2, history=8)
batch.step(batch.reset().action_mask.argmax(axis=1))
batch.table(0).history(0)
agents = ["guided:100", "ismcts:50", "heuristic", "pretrained", lambda seen, mask: mask.argmax()]
snackzoo.evaluate("fruit_spy", agents, games=5)
"""
TRAIN = "-m snackzoo train fruit_spy --steps 40000 --set evaluation_games=8 --out run".split()


def test_nothing_is_left_to_compile(tmp_path):
    def run(*arguments):
        variables = {**os.environ, "SNACKZOO_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, text=True, check=True
        )

    first = run("-m", "snackzoo", "compile", "fruit_spy")
    assert "first use only" in first.stderr and str(tmp_path / "cache") in first.stdout
    compiled = set((tmp_path / "cache").iterdir())
    run("-c", USE), run(*TRAIN)
    later = {file.name.partition("-")[0] for file in set((tmp_path / "cache").iterdir()) - compiled}
    assert later == {"snackzoo.training.rollout.estimate_advantages"}  # one short loop, which needs torch
