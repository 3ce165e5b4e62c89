"""Tiny training runs on Kuhn poker, which compiles in seconds."""

import kuhn_poker

from snackzoo.envs.registry import register_game
from snackzoo.training import train

TINY = {
    "layers": [16],
    "tables": 16,
    "rollout_steps": 16,
    "batch_size": 64,
    "evaluations": 2,
    "evaluation_games": 20,
}
ROLLOUT = TINY["tables"] * TINY["rollout_steps"]


def train_kuhn(out, rollouts=4, settings=(), **keywords):
    register_game(kuhn_poker.GAME)
    keywords = {"num_players": 2, "device": "cpu", **keywords}
    return train("kuhn_poker", out, steps=rollouts * ROLLOUT, settings={**TINY, **dict(settings)}, **keywords)


def contents(path, pattern="*"):
    return {file: file.read_bytes() for file in path.rglob(pattern) if file.is_file()}
