"""Time to strength: the CPU time that training takes, from nothing, to win often against the heuristic."""

import tempfile
import time
from typing import Any, NamedTuple

import torch
from sb3_contrib import MaskablePPO

import snackzoo
from snackzoo.support.progress import progress_bar
from snackzoo.training import SelfPlayVecEnv, train
from snackzoo.training.settings import load_settings

TARGET, GAMES, SEED = 0.35, 4000, 2026
AIM = 10
"""MaskablePPO is stopped once it has had this many times our time."""
FIRST_STEPS, MOST_STEPS, GROWTH = 500_000, 100_000_000, 1.5
STOCK_CHECKS = 10
OPTIONS: dict[str, dict[str, Any]] = {"sushi_go_party": {"menu": "random"}}


class Timing(NamedTuple):
    seconds: float
    steps: int
    wins: float
    interval: tuple[float, float]

    @property
    def reached(self) -> bool:
        return self.wins >= TARGET

    def __str__(self) -> str:
        found = f"{self.wins:.1%}, {100 * self.interval[0]:.1f} to {100 * self.interval[1]:.1f}"
        return (
            f"{'' if self.reached else 'over '}{self.seconds:,.0f} ({self.steps / 1e6:.1f} M steps: {found})"
        )


def _tried(game: str, agent: Any, seconds: float, steps: int) -> Timing:
    result = snackzoo.evaluate(game, [agent, *["heuristic"] * 3], GAMES, SEED, **OPTIONS.get(game, {}))
    low, high = result.win_interval[0]
    return Timing(seconds, steps, result.win_rate[0], (low, high))


def own_time(game: str) -> Timing:
    """The shortest whole run that gets there. A preset anneals over its run, so each length starts afresh."""
    steps, settings = FIRST_STEPS, {"evaluations": 1, "evaluation_games": 4}
    while True:
        with tempfile.TemporaryDirectory() as out:
            run = train(
                game,
                out,
                steps=steps,
                settings=settings,
                options=OPTIONS.get(game),
                device="cpu",
                progress=True,
            )
            timing = _tried(game, out, run.cpu_seconds, run.steps)
        if timing.reached or (steps := round(steps * GROWTH)) > MOST_STEPS:
            return timing


def stock_time(game: str, limit: float) -> Timing:
    """It trains against the very heuristics that it is judged by, which suits it better than self-play."""
    torch.set_num_threads(1)
    env = SelfPlayVecEnv(game, num_envs=64, opponents="heuristic", seed=0, **OPTIONS.get(game, {}))
    model = MaskablePPO("MlpPolicy", env, n_steps=32, batch_size=1024, gamma=1, seed=0, device="cpu")
    seconds, temperature = 0.0, load_settings(game).temperature
    with progress_bar(f"MaskablePPO, {game}", STOCK_CHECKS, True) as update:
        for check in range(1, STOCK_CHECKS + 1):
            while seconds < limit * check / STOCK_CHECKS:
                start = time.process_time()
                model.learn(10_000, reset_num_timesteps=False)
                seconds += time.process_time() - start
            timing = _tried(game, snackzoo.make_agent(model, 0, temperature), seconds, model.num_timesteps)
            update(check)
            if timing.reached:
                break
    return timing
