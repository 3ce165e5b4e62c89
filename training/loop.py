"""The training loop: improve, and now and then evaluate and save."""

import time
from contextlib import closing

import numpy as np
from numpy.typing import NDArray
from torch.utils.tensorboard.writer import SummaryWriter

from snackzoo.agents.arena import evaluate
from snackzoo.agents.base import Agent
from snackzoo.agents.policy import Policy
from snackzoo.agents.trained import PolicyAgent
from snackzoo.envs.engine.seating import CALLER, SeatedBatch
from snackzoo.support.files import write_report
from snackzoo.support.progress import Update
from snackzoo.training.curve import draw_curve
from snackzoo.training.folder import RunFolder
from snackzoo.training.learner import seeded
from snackzoo.training.mimic import mimic_of
from snackzoo.training.plan import Plan
from snackzoo.training.ppo import PPO
from snackzoo.training.run import Evaluation, Run, Stream


def seat_learner(run: Run, rival: Agent, seed: int, mimic: Agent | None = None) -> SeatedBatch:
    """One seat of each game is the learner's. An opponent has all others, and each other rival its share."""
    share = 1.0 if run.opponent else run.settings.heuristic_share

    def seating(count: int, rng: np.random.Generator) -> NDArray[np.int64]:
        seated = np.where(rng.random((count, run.num_players)) < share, 0, CALLER)
        if mimic:
            seated[rng.random(count) < run.settings.mimic_share] = 1
        seated[np.arange(count), rng.integers(run.num_players, size=count)] = CALLER
        return seated

    return SeatedBatch(
        run.setup, run.settings.tables, [rival, mimic] if mimic else [rival], seating, seed=seed
    )


def carry_out(plan: Plan, folder: RunFolder, update: Update) -> None:
    """Train until the budget is used. An interruption loses only the time since the last checkpoint."""
    run, learner, rival, settings = plan.run, plan.learner, plan.rival, plan.run.settings
    run.starts += 1
    seed, policy = run.seed_of(Stream.DEALS, run.starts), learner.policy()
    folder.save(run, learner.tensors(policy), policy)
    with closing(SummaryWriter(str(folder.logs))) as logs, seeded(seed):

        def log(group: str, **figures: float) -> None:
            for name, figure in figures.items():
                logs.add_scalar(f"{group}/{name}", figure, run.steps)

        saved = clock = time.perf_counter()
        cpu_clock = time.process_time()
        mimic = mimic_of(plan, folder, update) if "mimic" in plan.agents else None
        ppo = PPO(learner, seat_learner(run, rival, seed, mimic), settings, seed + 1)
        if not run.evaluations:
            log("eval", **_evaluate(run, policy, rival, folder))
        while run.progress < 1:
            before = run.progress
            figures = ppo.improve(before, plan.agents["teacher"] if run.still_imitates() else None)
            seconds, cpu_seconds = time.perf_counter() - clock, time.process_time() - cpu_clock
            clock, cpu_clock = clock + seconds, cpu_clock + cpu_seconds
            run.seconds, run.cpu_seconds = run.seconds + seconds, run.cpu_seconds + cpu_seconds
            run.steps += ppo.rollout.actions.size
            log("train", **figures)
            log("time", decisions_per_second=ppo.rollout.actions.size / seconds)

            due = int(run.progress * settings.evaluations) > int(before * settings.evaluations)
            if due or time.perf_counter() - saved >= settings.checkpoint_seconds:
                policy = learner.policy()  # which refuses a NaN, before any file is replaced
                if due:
                    log("eval", **_evaluate(run, policy, rival, folder))
                folder.save(run, learner.tensors(policy), policy)
                saved = time.perf_counter()
            last = run.evaluations[-1]
            wins = f"at {last.steps:,} it won {last.win_rate:.0%} against {rival.marked()}"
            update(min(run.progress, 1), f"{run.steps:,} steps; {wins} on {run.evaluation_deals:,} deals")


def _evaluate(run: Run, policy: Policy, rival: Agent, folder: RunFolder) -> dict[str, float]:
    agents, games = [PolicyAgent(policy), *[rival] * (run.num_players - 1)], run.settings.evaluation_games
    result = evaluate(run.versioned_game, agents, games, run.seed_of(Stream.EVALUATION), **run.options)
    figures = {"win_rate": result.win_rate[0], "mean_score": result.mean_score[0]}
    low, high = result.win_interval[0]
    latest = Evaluation(steps=run.steps, low=low, high=high, **figures)
    if all(latest.merit(run.settings) >= earlier.merit(run.settings) for earlier in run.evaluations):
        policy.save(folder.best_policy, overwrite=True)
    run.evaluations.append(latest)
    write_report(folder.curve, draw_curve(run, rival.marked()))
    return figures
