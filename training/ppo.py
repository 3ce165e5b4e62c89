"""PPO with seats: one network plays every seat that no other agent has, and learns from them all."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from snackzoo.agents.base import Agent
from snackzoo.agents.evaluator import sample_actions
from snackzoo.envs.engine.seating import SeatedBatch
from snackzoo.training.learner import Learner
from snackzoo.training.rollout import Choices, Rollout, Sequences
from snackzoo.training.settings import Settings, along
from snackzoo.training.user_network import Checked, NotFiniteError, blamed

_ILLEGAL_LOGIT = -1e4
_WILD_TEMPERATURE = 4
_IMITATION_BATCH_DIVISOR = 4  # labels are far less noisy than rewards, so smaller steps pay


def loss_of(
    logits: Tensor, values: Tensor, batch: Choices, settings: Settings, entropy_weight: float, imitating: bool
) -> dict[str, Tensor]:
    """The loss, and its parts for the logs."""
    logits = torch.where(batch.masks, logits, _ILLEGAL_LOGIT)
    logs = logits.log_softmax(1)
    chosen = logs.gather(1, batch.actions[:, None])[:, 0]
    entropy = -(logits.softmax(1) * logs).sum(1).mean()
    value_loss = (values - batch.returns).square().mean()
    loss = settings.value_weight * value_loss - entropy_weight * entropy
    parts = {"value_loss": value_loss, "entropy_loss": -entropy}
    if imitating:
        return parts | {"loss": loss - chosen.mean(), "imitation_loss": -chosen.mean()}

    advantages = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)
    log_ratio = chosen - batch.log_probabilities
    ratio = log_ratio.exp()
    clipped = ratio.clamp(1 - settings.clip_range, 1 + settings.clip_range)
    policy_loss = -torch.minimum(advantages * ratio, advantages * clipped).mean()
    return parts | {
        "loss": loss + policy_loss,
        "policy_gradient_loss": policy_loss,
        "approx_kl": (ratio - 1 - log_ratio).mean(),
        "clip_fraction": (ratio != clipped).float().mean(),
    }


def replay(network: Checked, seen: Tensor | Sequences) -> tuple[Tensor, Tensor]:
    """The logits and values of a minibatch's choices. Gradients flow back through each seat's memory."""
    if not isinstance(seen, Sequences):
        logits, values, _ = network(seen, seen[:, :0])
        return logits, values
    memory, outputs = seen.memories[0], []
    for observation, stored, starts in zip(seen.observations, seen.memories, seen.starts, strict=True):
        *output, memory = network(observation, torch.where(starts[:, None], stored, memory))
        outputs.append(output)
    logits, values = (torch.stack(column)[seen.usable] for column in zip(*outputs, strict=True))
    return logits, values


class PPO:
    def __init__(self, learner: Learner, batch: SeatedBatch, settings: Settings, seed: int) -> None:
        self.learner, self.batch, self.settings = learner, batch, settings
        memory_size, self._rng = learner.network.memory_size, np.random.default_rng(seed)
        self.rollout = Rollout(batch.setup, settings, learner.run.input_size, memory_size, learner.device)
        self._memories = np.zeros((batch.num_tables, batch.num_players, memory_size), np.float32)
        self._step = batch.reset()
        self._scores = self._step.scores.copy()
        self._wild_turns = self._draw_wild_turns(batch.num_tables)

    def improve(self, progress: float, teacher: Agent | None) -> dict[str, float]:
        """Play one rollout and learn from it: by PPO, or by copying a teacher's moves. Returns the logs."""
        settings, learner, rollout = self.settings, self.learner, self.rollout
        learning_rate, entropy_weight, lead_reward = (
            along(line, progress) for line in (settings.learning_rate, settings.entropy, settings.lead_reward)
        )
        self._play(teacher)
        rollout.finish(float(settings.objective == "win"), lead_reward, settings.gae_lambda)

        size = max(2, settings.batch_size // _IMITATION_BATCH_DIVISOR) if teacher else settings.batch_size
        logs = defaultdict(list)
        learner.network.train()
        with _no_denormals(), blamed(f"{learner.network.name} cannot be trained"):
            for _ in range(settings.epochs):
                for seen, choices in rollout.minibatches(size, self._rng):
                    with self._precision():
                        logits, values = replay(learner.network, seen)
                    parts = loss_of(logits, values, choices, settings, entropy_weight, teacher is not None)
                    learner.step(parts["loss"], learning_rate)
                    for name, part in parts.items():
                        logs[name].append(part.detach())
        return {name: torch.stack(values).mean().item() for name, values in logs.items()} | {
            "learning_rate": learning_rate,
            "entropy_weight": entropy_weight,
            "lead_reward": lead_reward,
            "explained_variance": rollout.explained_variance(),
        }

    @torch.no_grad()
    def _play(self, teacher: Agent | None) -> None:
        rollout, tables = self.rollout, self.batch.all_rows
        network, device = self.learner.network.eval(), self.learner.device
        for time in range(self.settings.rollout_steps):
            now = self._step
            seen = torch.from_numpy(self.learner.inputs(now.observation)).to(device)
            rollout.observations[time], rollout.masks[time] = seen, now.action_mask.view(np.bool_)
            rollout.seats[time], rollout.memories[time] = now.seat, self._memories[tables, now.seat]
            remembered = torch.tensor(rollout.memories[time], device=device)
            with self._precision():
                logits, values, memory = (output.cpu().numpy() for output in network(seen, remembered))
            rollout.values[time], self._memories[tables, now.seat] = values, memory
            if self.settings.wild_share:
                wild = rollout.wild[time] = self._wild_turns[tables, now.seat] > 0
                logits = np.where(wild[:, None], logits / _WILD_TEMPERATURE, logits)
                self._wild_turns[tables, now.seat] -= wild
            seeds = self._rng.bit_generator.random_raw(len(tables))
            actions, rollout.log_probabilities[time] = sample_actions(logits, now.action_mask, seeds)
            # The learner plays on either way, so that it is taught in the positions that it gets into.
            rollout.actions[time] = teacher.act_on(self.batch) if teacher else actions

            self._step = then = self.batch.step(actions)
            rollout.wins[time], rollout.ended[time] = then.rewards, then.done
            rollout.points[time] = then.scores - self._scores
            self._scores[:] = then.scores
            self._scores[then.done] = self._memories[then.done] = 0
            if self.settings.wild_share:
                self._wild_turns[then.done] = self._draw_wild_turns(int(then.done.sum()))
        if not np.isfinite(rollout.log_probabilities + rollout.values).all():
            raise NotFiniteError(f"{network.name} gave a NaN or an infinity in play")

    def _draw_wild_turns(self, games: int) -> NDArray[np.int64]:
        """By game and seat."""
        settings, players, rng = self.settings, self.batch.num_players, self._rng
        wild = (rng.random((games, 1)) < settings.wild_share) & (
            rng.integers(players, size=(games, 1)) != np.arange(players)
        )
        return np.where(wild, rng.integers(1, settings.wild_turns, (games, players), endpoint=True), 0)

    def _precision(self) -> Any:
        return torch.autocast(self.learner.device.type, torch.bfloat16, enabled=self.settings.bfloat16)


@contextmanager
def _no_denormals() -> Iterator[None]:
    """The moments of an idle unit decay into numbers so small that a CPU takes a hundred times as long."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
