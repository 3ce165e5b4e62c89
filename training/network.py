"""The policy as SB3 trains it: one trunk for the actions and the value, and its export to NumPy."""

from itertools import pairwise
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

from snackzoo.agents.policy import Description, Layer, Policy
from snackzoo.envs.engine.game import Symmetry
from snackzoo.envs.engine.setup import Setup
from snackzoo.training.symmetry import tie_weights

_ILLEGAL_LOGIT = -1e4
# Without a floor, an input that is nearly always zero would be blown up when it is not.
_SMALLEST_SPREAD = 0.2


class Trunk(BaseFeaturesExtractor):
    """ReLU layers on standardised inputs. The standardising is folded into the first layer's weights."""

    mean: Tensor
    spread: Tensor

    def __init__(self, observation_space: spaces.Box, layers: tuple[int, ...], bfloat16: bool) -> None:
        super().__init__(observation_space, layers[-1])
        self._precision = torch.bfloat16 if bfloat16 else torch.float32
        inputs = observation_space.shape[0]
        self.layers = nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise((inputs, *layers)))
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("spread", torch.ones(inputs))

    def weights(self) -> list[tuple[Tensor, Tensor]]:
        (weight, bias), *rest = [
            (layer.get_parameter("weight"), layer.get_parameter("bias")) for layer in self.layers
        ]
        scaled = weight / self.spread
        return [(scaled, bias - scaled @ self.mean), *rest]

    def forward(self, observations: Tensor) -> Tensor:
        features = observations.to(self._precision)
        for weight, bias in self.weights():
            features = nn.functional.linear(features, weight.to(features), bias.to(features)).relu_()
        return features.float()


class Network(MaskableActorCriticPolicy):
    features_extractor: Trunk
    _symmetry: Symmetry | None = None

    def __init__(
        self, *spaces_and_schedule: Any, layers: tuple[int, ...], bfloat16: bool = False, **keywords: Any
    ) -> None:
        shape = {"layers": layers, "bfloat16": bfloat16}
        trunk = {"features_extractor_class": Trunk, "features_extractor_kwargs": shape}
        super().__init__(*spaces_and_schedule, **{"net_arch": [], **trunk, **keywords})

    def logits_and_values(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        features = self.features_extractor(observations)
        return self.action_net(features), self.value_net(features).flatten()

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """As SB3's, without building a distribution object, which costs as much as the network."""
        logits, values = self.logits_and_values(obs)
        if action_masks is not None:
            logits = torch.where(action_masks, logits, _ILLEGAL_LOGIT)
        logs = logits.log_softmax(1)
        return values, logs.gather(1, actions[:, None])[:, 0], -(logits.softmax(1) * logs).sum(1)

    def tie(self, symmetry: Symmetry) -> None:
        self._symmetry = symmetry
        layers: list[Any] = [*self.features_extractor.layers, self.action_net, self.value_net]
        tie_weights(symmetry, layers[:-2], *layers[-2:])

    @torch.no_grad()
    def standardise(self, observations: NDArray[np.float32]) -> None:
        if self._symmetry is not None:
            images = [observations]
            while len(images) < self._symmetry.order:
                images.append(images[-1][:, self._symmetry.observation])
            observations = np.concatenate(images)
        self.features_extractor.mean.copy_(torch.from_numpy(observations.mean(0, np.float64)))
        spread = np.maximum(observations.std(0, np.float64), _SMALLEST_SPREAD)
        self.features_extractor.spread.copy_(torch.from_numpy(spread))

    def _heads(self) -> list[tuple[Tensor, Tensor]]:
        return [
            (head.get_parameter("weight"), head.get_parameter("bias"))
            for head in (self.action_net, self.value_net)
        ]

    @torch.no_grad()
    def export(self, description: Description) -> Policy:
        *hidden, action, value = (
            Layer(*(part.detach().cpu().numpy().copy() for part in layer))
            for layer in self.features_extractor.weights() + self._heads()
        )
        return Policy(description, hidden, action, value)

    @torch.no_grad()
    def take_weights(self, policy: Policy, setup: Setup) -> None:
        """Start as a policy of the same game and layer widths, which may be for another player count."""
        trunk = self.features_extractor
        first = _reseated(policy.hidden[0].weight, setup)
        mean, spread = trunk.mean.cpu().numpy(), trunk.spread.cpu().numpy()
        unfolded = Layer(first * spread, policy.hidden[0].bias + first @ mean)
        sources = [unfolded, *policy.hidden[1:], policy.action, policy.value]
        for module, source in zip([*trunk.layers, self.action_net, self.value_net], sources, strict=True):
            for name, values in source._asdict().items():
                module.get_parameter(name).copy_(torch.from_numpy(values))


def _reseated(weight: NDArray[np.float32], setup: Setup) -> NDArray[np.float32]:
    """Input weights for this table's places: each old rival's weights read the nearest new rival."""
    layout = setup.game.layout
    if weight.shape[1] == setup.observation_size:
        return weight
    old = weight[:, layout.shared_size :].reshape(len(weight), -1, layout.seat_size)
    new = np.zeros((len(weight), setup.places, layout.seat_size), np.float32)
    rivals = np.linspace(1, setup.places - 1, old.shape[1] - 1).round().astype(int)
    for old_place, new_place in enumerate([0, *rivals]):
        new[:, new_place] += old[:, old_place]
    return np.hstack([weight[:, : layout.shared_size], new.reshape(len(weight), -1)])
