"""Train a recurrent network on Fruit Spy. Stop it however you like: the same command carries on."""

import argparse
from pathlib import Path

from torch import nn

from snackzoo.training import train


class GRU(nn.Module):
    memory_size = 64

    def __init__(self, observation_size, num_actions):
        super().__init__()
        self.encoder = nn.Sequential(nn.Linear(observation_size, 128), nn.ReLU())
        self.cell = nn.GRUCell(128, self.memory_size)
        self.action = nn.Linear(self.memory_size, num_actions)
        self.value = nn.Linear(self.memory_size, 1)

    def forward(self, observation, memory):
        memory = self.cell(self.encoder(observation), memory)
        return self.action(memory), self.value(memory), memory


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default="runs/gru")
    parser.add_argument("--steps", type=int, default=5_000_000)
    parser.add_argument("--config", help="a YAML file of settings, over the preset")
    given = parser.parse_args()

    resume = (given.out / "checkpoint.safetensors").exists()
    run = train("fruit_spy", network=GRU, history=16, resume=resume, progress=True, **vars(given))
    print(f"Trained for {run.steps:,} steps. To see it play, with or without torch:")
    print(f"snackzoo tournament fruit_spy {given.out} heuristic random --workers 2")
