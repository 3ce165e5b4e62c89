"""Networks as users write them, mistakes included."""

import torch
from torch import nn


class Plain(nn.Module):
    def __init__(self, observation_size, num_actions):
        super().__init__()
        self.body, self.head = nn.Linear(observation_size, 8), nn.Linear(8, num_actions + 1)

    def forward(self, observation):
        outputs = self.head(self.middle(self.body(observation)))
        return self.finish(outputs[:, 1:], outputs[:, 0])

    def middle(self, features):
        return features.tanh()

    def finish(self, logits, value):
        return logits, value


def plain(name="Odd", **methods):
    """`Plain` with other methods, under a name that no module has."""
    return type(name, (Plain,), {key: staticmethod(method) for key, method in methods.items()})


class Everything(nn.Module):
    """A memory, and each kind of state that a module can have."""

    memory_size = 6

    def __init__(self, observation_size, num_actions, setup):
        super().__init__()
        self.register_buffer("order", torch.randperm(setup.observation_size))
        self.register_buffer("unbounded", torch.tensor(-torch.inf))
        self.frozen = nn.Linear(observation_size, 8).requires_grad_(False)
        self.body = nn.Sequential(nn.LazyLinear(8), nn.BatchNorm1d(8), nn.Dropout(0.2), nn.RMSNorm(8))
        self.unused, self.mixer = nn.Linear(2, 2), nn.Conv1d(2, 2, 3, padding=1)
        self.cell, self.action, self.value = nn.GRUCell(8, 6), nn.Linear(6, num_actions), nn.Linear(6, 1)
        self.same = self.cell

    def forward(self, observation, memory):
        features = self.body(self.frozen(observation[:, self.order])).maximum(self.unbounded)
        memory = self.same(self.mixer(features.view(-1, 2, 4)).flatten(1), memory)
        return self.action(memory), self.value(memory), memory


class Delayed(nn.Module):
    """Counts its decisions, and passes what it saw down a line: it acts on that three decisions later."""

    memory_size = 4

    def __init__(self, observation_size, num_actions):
        super().__init__()
        self.note, self.head = nn.Linear(observation_size, 1), nn.Linear(1, num_actions + 1)

    def forward(self, observation, memory):
        outputs = self.head(memory[:, 3:])
        memory = torch.cat([memory[:, :1] + 1, self.note(observation), memory[:, 1:3]], 1)
        return outputs[:, 1:], outputs[:, 0], memory


class Spectrum(nn.Module):
    def forward(self, features):
        return torch.fft.fft(features).real


class WithSpectrum(Plain):
    def __init__(self, *sizes):
        super().__init__(*sizes)
        self.body = nn.Sequential(self.body, Spectrum())
