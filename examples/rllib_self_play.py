"""Masked PPO in RLlib: one policy plays every seat of Sushi Go!, and is then measured against random play."""

import argparse
import os
import runpy
import subprocess
import sys
from pathlib import Path

import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune import register_env
from torch import nn

import snackzoo

GAME, WIDTH = "sushi_go", 128


class MaskedPolicy(TorchRLModule, ValueFunctionAPI):
    def setup(self):
        size = self.observation_space["observation"].shape[0]
        self.body = nn.Sequential(nn.Linear(size, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU())
        self.logits = nn.Linear(WIDTH, self.action_space.n)
        self.value = nn.Linear(WIDTH, 1)

    def _forward(self, batch, **kwargs):
        seen = batch[Columns.OBS]
        logits = self.logits(self.body(seen["observation"]))
        return {Columns.ACTION_DIST_INPUTS: logits.masked_fill(seen["action_mask"] == 0, -1e9)}

    def compute_values(self, batch, embeddings=None):
        return self.value(self.body(batch[Columns.OBS]["observation"])).squeeze(-1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--iterations", type=int, default=5)
    parser.add_argument("--ray", metavar="ADDRESS", default=os.environ.get("RAY_ADDRESS"))
    given = parser.parse_args()
    if given.ray in (None, "", "local"):
        # A head that Ray starts by itself calls on cloud metadata addresses. This one stays on loopback,
        # and is joined from a new process, since Ray reads its settings on import.
        loopback = runpy.run_path(Path(__file__).parents[1] / "tests" / "ray_cluster.py")["ray_cluster"]
        with loopback() as address:
            sys.exit(subprocess.call([sys.executable, *sys.argv, "--ray", address]))

    ray.init(address=given.ray)
    register_env(GAME, lambda _: PettingZooEnv(snackzoo.make(GAME, reward="score")))
    algorithm = (
        PPOConfig()
        .environment(GAME, disable_env_checking=True)  # the check ignores masks
        .env_runners(num_env_runners=0)
        .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
        .rl_module(rl_module_spec=RLModuleSpec(module_class=MaskedPolicy))
        .training(train_batch_size_per_learner=2048, minibatch_size=256, num_epochs=4, lr=1e-3, gamma=0.9)
        .debugging(seed=0)
        .build_algo()
    )
    for iteration in range(1, given.iterations + 1):
        episodes = algorithm.train()["env_runners"]
        print(f"iteration {iteration}: {episodes['episode_return_mean'] / 4:.1f} points a seat")
    module = algorithm.get_module("shared")

    def policy(observation, action_mask):
        seen = {"observation": torch.tensor(observation), "action_mask": torch.tensor(action_mask)}
        return int(module.forward_inference({Columns.OBS: seen})[Columns.ACTION_DIST_INPUTS].argmax())

    print(snackzoo.evaluate(GAME, [policy, "random", "random", "random"], games=200, seed=0))
    algorithm.stop()
    ray.shutdown()


if __name__ == "__main__":
    main()
