"""Write the heuristic's games as a Minari dataset, and train a network to copy its moves.

Needs the `data` and `train` extras.
"""

import argparse
import tempfile

import minari
import numpy as np
import torch

import snackzoo

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--games", type=int, default=3000)
parser.add_argument("--epochs", type=int, default=10)
arguments = parser.parse_args()

with tempfile.TemporaryDirectory() as folder:
    snackzoo.dataset("sushi_go", ["heuristic"], arguments.games, out=f"{folder}/drafts", progress=True)
    # An episode ends with one more observation than it has actions.
    steps = [
        (episode.observations[:-1], episode.infos["action_mask"][:-1], episode.actions)
        for episode in minari.MinariDataset(f"{folder}/drafts/data")
    ]
observations, masks, actions = (torch.tensor(np.concatenate(column)) for column in zip(*steps, strict=True))

torch.manual_seed(0)
network = torch.nn.Sequential(
    torch.nn.Linear(observations.shape[1], 256),
    torch.nn.ReLU(),
    torch.nn.Linear(256, 128),
    torch.nn.ReLU(),
    torch.nn.Linear(128, masks.shape[1]),
)


def logits(observation, mask):
    return network(torch.as_tensor(observation)).masked_fill(torch.as_tensor(mask) == 0, -1e9)


optimiser = torch.optim.Adam(network.parameters(), 3e-3)
schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, arguments.epochs)
for epoch in range(1, arguments.epochs + 1):
    agreed = 0
    for rows in torch.randperm(len(actions)).split(256):
        guesses = logits(observations[rows], masks[rows])
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(guesses, actions[rows]).backward()
        optimiser.step()
        agreed += int((guesses.argmax(1) == actions[rows]).sum())
    schedule.step()
    print(f"epoch {epoch}: it picks the heuristic's move {agreed / len(actions):.1%} of the time")


class Clone:
    def act_batch(self, decisions):
        return logits(decisions.observation, decisions.action_mask).argmax(1).numpy()


print(snackzoo.evaluate("sushi_go", [Clone(), "heuristic", "heuristic", "heuristic"], games=2000))
