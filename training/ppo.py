"""MaskablePPO, fed by every seat that the learner holds."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO

from snackzoo.agents.base import Agent
from snackzoo.agents.evaluator import sample_actions
from snackzoo.envs.adapters.common import vector_space
from snackzoo.envs.engine.setup import Setup
from snackzoo.training.muon import Muon
from snackzoo.training.network import Network
from snackzoo.training.rollout import Rollout
from snackzoo.training.settings import Settings, along
from snackzoo.training.tables import TrainingTables

_OPTIMISERS = {"muon": Muon, "adam": torch.optim.Adam}
_IMITATION_BATCH_DIVISOR = 4  # labels are far less noisy than rewards, so smaller steps pay


class SelfPlayPPO(MaskablePPO):
    """The update is SB3's own `train`. Collection differs, since a `VecEnv` has one learner seat a table."""

    policy: Network

    def __init__(self, setup: Setup, settings: Settings, seed: int, device: torch.device) -> None:
        no_env: Any = None
        super().__init__(
            Network,
            no_env,
            batch_size=settings.batch_size,
            n_epochs=settings.epochs,
            clip_range=settings.clip_range,
            vf_coef=settings.value_weight,
            policy_kwargs={
                "layers": settings.layers,
                "bfloat16": settings.bfloat16,
                "optimizer_class": _OPTIMISERS[settings.optimiser],
            },
            n_steps=1,
            device=device,
            _init_setup_model=False,
        )
        self.settings = settings
        self.observation_space, self.action_space = vector_space(setup), spaces.Discrete(setup.num_actions)
        self.n_envs = 1
        with torch.random.fork_rng(devices=[]):  # the caller's own random numbers stay as they were
            torch.default_generator.manual_seed(seed)  # `torch.manual_seed` reseeds GPUs too
            self._setup_model()
        if settings.symmetric and (symmetry := setup.game.symmetry(setup.places)):
            self.policy.tie(symmetry)
        self.rollout = Rollout(setup, settings.rollout_steps, settings.tables, self.device, seed)
        stand_in: Any = self.rollout
        self.rollout_buffer = stand_in

    def improve(self, tables: TrainingTables, progress: float, teacher: Agent | None) -> None:
        """Collect one rollout and learn from it: by PPO, or by copying a teacher's moves."""
        tables.win_reward = float(self.settings.objective == "win")
        tables.lead_reward = along(self.settings.lead_reward, progress)
        self.ent_coef = along(self.settings.entropy, progress)
        self.lr_schedule = lambda _: along(self.settings.learning_rate, progress)
        self._collect(tables, teacher)
        self.logger.record("train/lead_reward", tables.lead_reward)
        self.logger.record("train/entropy_weight", self.ent_coef)
        if len(self.rollout) > 1:
            self._imitate() if teacher else self.train()

    @torch.no_grad()
    def _collect(self, tables: TrainingTables, teacher: Agent | None) -> None:
        rollout = self.rollout
        for step in range(self.settings.rollout_steps):
            decisions = tables.decisions()
            outputs = self.policy.logits_and_values(torch.from_numpy(decisions.observation).to(self.device))
            logits, rollout.estimates[step] = (output.cpu().numpy() for output in outputs)
            actions, rollout.log_probabilities[step] = sample_actions(
                logits, decisions.action_mask, decisions.seeds
            )
            rollout.observations[step], rollout.seats[step] = decisions.observation, decisions.seat
            rollout.masks[step] = decisions.action_mask.view(np.bool_)
            # The learner plays on either way, so that it is taught in the positions that it gets into.
            rollout.actions[step] = teacher.decide(decisions) if teacher else actions
            rollout.rewards[step], rollout.ended[step] = tables.step(actions)
        rollout.finish(self.settings.gae_lambda)
        self.num_timesteps += rollout.actions.size

    def _imitate(self) -> None:
        optimiser = self.policy.optimizer
        self._update_learning_rate(optimiser)
        for batch in self.rollout.get(max(2, self.settings.batch_size // _IMITATION_BATCH_DIVISOR)):
            values, logs, entropy = self.policy.evaluate_actions(
                batch.observations, batch.actions, batch.action_masks
            )
            loss = (
                self.vf_coef * (values - batch.returns).square().mean()
                - (logs + self.ent_coef * entropy).mean()
            )
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm)
            optimiser.step()
            self.logger.record_mean("train/imitation_loss", -logs.mean().item())
