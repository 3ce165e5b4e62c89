"""The training loop: improve, and now and then evaluate and save."""

import time
from contextlib import closing
from dataclasses import replace

import numpy as np
import torch
from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat

from snackzoo.agents.arena import evaluate
from snackzoo.agents.base import Agent
from snackzoo.agents.policy import Policy
from snackzoo.agents.registry import make_agent
from snackzoo.agents.trained import PolicyAgent
from snackzoo.envs.engine.rng import derive_seed
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import write_report
from snackzoo.envs.support.progress import Update
from snackzoo.training.curve import draw_curve
from snackzoo.training.folder import POOL_SIZE, RunFolder, export
from snackzoo.training.ppo import SelfPlayPPO
from snackzoo.training.run import Evaluation, Run
from snackzoo.training.tables import TrainingTables

_NETWORK_STREAM, _DEAL_STREAM, _EVALUATION_STREAM = range(3)
_SAMPLE_TABLES, _SAMPLE_STEPS = 64, 256


class Loop:
    """With an opponent, that agent holds all other seats. Without one, this is self-play."""

    def __init__(
        self, run: Run, folder: RunFolder, device: torch.device, opponent: Agent | None, teacher: Agent | None
    ) -> None:
        self.run, self.folder, self.setup = run, folder, run.setup
        self._opponent, self._teacher, settings = opponent, teacher, run.settings
        try:
            self._yardstick = self._checked(opponent or "heuristic")
        except InputError:
            if opponent or settings.heuristic_share:
                raise
            self._yardstick = self._checked("random")  # a user's own game may have no heuristic
        self.model = SelfPlayPPO(self.setup, settings, self._seed(_NETWORK_STREAM), device)
        self.model.num_timesteps = run.steps
        self.pool: list[Policy] = []

    def _checked(self, spec: Agent | str) -> Agent:
        agent = make_agent(spec, seed=0)
        agent.check(self.setup)
        return agent

    def _seed(self, stream: int) -> int:
        return derive_seed(self.run.seed, stream, self.run.starts)

    def begin(self, start: Policy | None) -> None:
        """Prepare a new network, on the scale of observations from random play."""
        tables = TrainingTables(self.setup, _SAMPLE_TABLES, [], [], self._seed(_DEAL_STREAM))
        player, seen = make_agent("random", seed=0), []
        for _ in range(_SAMPLE_STEPS):
            decisions = tables.decisions()
            seen.append(decisions.observation)
            tables.step(player.act_batch(decisions))
        self.model.policy.standardise(np.concatenate(seen))
        if start is not None:
            self.model.policy.take_weights(start, self.setup)

    def go(self, update: Update) -> None:
        """Train until the budget is used. An interruption loses only the time since the last checkpoint."""
        self.run.starts += 1
        self._save()
        with closing(TensorBoardOutputFormat(str(self.folder.logs))) as events:
            self.model.set_logger(Logger(None, [events]))
            self._train(update)

    def _train(self, update: Update) -> None:
        run, settings, logger = self.run, self.run.settings, self.model.logger
        random = np.random.default_rng(self._seed(_DEAL_STREAM))
        past = PolicyAgent(self._snapshot())
        shares = {past: settings.past_share, self._yardstick: settings.heuristic_share}
        shares = {self._opponent: 1.0} if self._opponent else shares
        rivals = {agent: share for agent, share in shares.items() if share}
        seed = int(random.integers(2**63))
        tables = TrainingTables(self.setup, settings.tables, list(rivals), list(rivals.values()), seed)
        saved = clock = time.perf_counter()
        cpu_clock = time.process_time()
        if not run.evaluations:
            self._evaluate()
        while run.progress < 1:
            if self.pool:
                past.policy = self.pool[random.integers(len(self.pool))]
            before, steps_before = run.progress, run.steps
            self.model.improve(tables, before, self._teacher if run.still_imitates() else None)
            run.steps = self.model.num_timesteps
            seconds, cpu_seconds = time.perf_counter() - clock, time.process_time() - cpu_clock
            clock, cpu_clock = clock + seconds, cpu_clock + cpu_seconds
            run.seconds, run.cpu_seconds = run.seconds + seconds, run.cpu_seconds + cpu_seconds
            logger.record("time/decisions_per_second", (run.steps - steps_before) / seconds)
            due = int(run.progress * settings.evaluations) > int(before * settings.evaluations)
            if due:
                self._evaluate()
            logger.dump(run.steps)
            if due or time.perf_counter() - saved >= settings.checkpoint_seconds:
                self._save()
                saved = time.perf_counter()
            wins = f"wins {run.evaluations[-1].win_rate:.0%} against {self._yardstick.marked()}"
            update(min(run.progress, 1), f"{run.steps:,} steps, {wins} on {run.evaluation_deals:,} deals")

    def _save(self) -> None:
        self.folder.save(self.run, self.model.policy, self.pool)

    def _snapshot(self) -> Policy:
        """The current policy as it plays in training."""
        policy = export(self.run, self.model.policy)
        return replace(policy, description=policy.description.model_copy(update={"temperature": 1.0}))

    def _evaluate(self) -> None:
        run = self.run
        policy = export(run, self.model.policy)
        agents = [PolicyAgent(policy), *[self._yardstick] * (run.num_players - 1)]
        seed = derive_seed(run.seed, _EVALUATION_STREAM)
        result = evaluate(run.game, agents, games=run.settings.evaluation_games, seed=seed, **run.options)
        low, high = result.win_interval[0]
        latest = Evaluation(
            steps=run.steps, win_rate=result.win_rate[0], low=low, high=high, mean_score=result.mean_score[0]
        )
        if all(latest.merit(run.settings) >= earlier.merit(run.settings) for earlier in run.evaluations):
            policy.save(self.folder.best_policy, overwrite=True)
        run.evaluations.append(latest)
        if run.settings.past_share:
            self.pool = [*self.pool, self._snapshot()][-POOL_SIZE:]
        self.model.logger.record("eval/win_rate", latest.win_rate)
        self.model.logger.record("eval/mean_score", latest.mean_score)
        write_report(self.folder.curve, draw_curve(run, self._yardstick.marked()))
