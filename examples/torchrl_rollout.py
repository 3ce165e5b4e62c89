"""A masked game through TorchRL's PettingZoo wrapper, in both of PettingZoo's interfaces."""

import torch
from torchrl.envs import PettingZooWrapper
from torchrl.envs.utils import MarlGroupMapType

import snackzoo

torch.manual_seed(0)
for make in (snackzoo.make, snackzoo.make_parallel):
    game = make("sushi_go", reward="score")
    env = PettingZooWrapper(
        game, group_map=MarlGroupMapType.ALL_IN_ONE_GROUP, use_mask=True, return_state=True, seed=0
    )
    rollout = env.rollout(1000)  # with no policy, TorchRL draws from the masks
    points = rollout["next", "agents", "reward"].sum(dim=0).flatten().int().tolist()
    print(f"{len(rollout)} steps, rewards {points}, scores {game.table.scores()}")
