"""A network that copies a slow agent's style, and so can be met in millions of games."""

import copy
import math

import numpy as np

from snackzoo.agents.policy import Policy
from snackzoo.agents.trained import PolicyAgent
from snackzoo.envs.engine.seating import CALLER, SeatedBatch
from snackzoo.support.progress import Update
from snackzoo.training.folder import RunFolder
from snackzoo.training.plan import Plan
from snackzoo.training.ppo import PPO
from snackzoo.training.run import Stream
from snackzoo.training.settings import Settings

# The moves are dear, so they come a few at a time, and each is used twice.
_COPYING = Settings(
    tables=16,
    rollout_steps=128,
    batch_size=1024,
    epochs=2,
    learning_rate=(3e-3, 3e-4),
    entropy=(0, 0),
    value_weight=0,
)
_TEMPERATURE = 0.5  # what a mimic takes for chance was often a reasoned choice, so at 1 it is far too weak


def mimic_of(plan: Plan, folder: RunFolder, update: Update) -> PolicyAgent:
    """It starts as a copy of the learner, and is kept in the folder for a resumed run."""
    if not folder.mimic.exists():
        run, learner, agent = plan.run, copy.deepcopy(plan.learner), plan.agents["mimic"]
        seed = run.seed_of(Stream.MIMIC)
        rollouts = math.ceil(run.settings.mimic_steps / (_COPYING.tables * _COPYING.rollout_steps))
        batch = SeatedBatch(
            run.setup, _COPYING.tables, [], lambda count, _: np.full((count, run.num_players), CALLER), seed
        )
        ppo = PPO(learner, batch, _COPYING, seed + 1)
        for done in range(rollouts):
            update(run.progress, f"learning to mimic {agent.marked()}: {done / rollouts:.0%}")
            ppo.improve(done / rollouts, agent)
        learner.policy().save(folder.mimic)
    mimic = PolicyAgent(Policy.load(folder.mimic), "the mimic", 0)
    mimic.temperature = _TEMPERATURE
    return mimic
