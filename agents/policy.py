"""A trained network and its file: safetensors, with JSON in the header. Nothing is unpickled."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pydantic import Field

from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.support.checks import shown
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike, check_new
from snackzoo.envs.support.models import Model, validate
from snackzoo.envs.support.tensors import checksum, read_tensors, write_tensors

FORMAT = "snackzoo-policy"
FORMAT_VERSION = 1
MAX_HIDDEN_LAYERS = 8
MAX_WIDTH = 4096
MAX_PARAMETERS = 20_000_000
LATEST_POLICY = "policy.safetensors"


class Layer(NamedTuple):
    weight: NDArray[np.float32]
    """Outputs by inputs."""
    bias: NDArray[np.float32]


class Description(Model):
    game: str
    game_version: int
    num_players: int
    options: dict[str, Any]
    temperature: float = Field(ge=0, le=100)
    training: list[dict[str, Any]] = Field(default_factory=list)
    """A record of each run that led to these weights, oldest first."""

    @classmethod
    def of(cls, setup: Setup, temperature: float, training: list[dict[str, Any]]) -> "Description":
        return cls(**setup.describe(), temperature=temperature, training=training)


@dataclass(frozen=True, eq=False)
class Policy:
    """ReLU layers, then one linear layer for the actions and one for the value."""

    description: Description
    hidden: list[Layer] = field(repr=False)
    action: Layer = field(repr=False)
    value: Layer = field(repr=False)

    history = memory_size = 0

    def logits(self, observations: NDArray[np.float32]) -> NDArray[np.float32]:
        return self.evaluate(observations, np.ones(1, np.int8))[0]

    def evaluate(
        self, observations: NDArray[np.float32], masks: NDArray[np.int8], memory: Any = None
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        features = observations
        for weight, bias in self.hidden:
            features = features @ weight.T
            features += bias
            np.maximum(features, 0, out=features)
        logits = np.where(masks, features @ self.action.weight.T + self.action.bias, -np.inf)
        return logits, features @ self.value.weight[0] + self.value.bias + 1 / self.description.num_players

    def check_game(self, setup: Setup, source: str) -> None:
        own, game = self.description, setup.game
        if (own.game, own.game_version) != (game.name, game.version):
            raise InputError(
                f"{source} plays {own.game}_v{own.game_version}, not {game.name}_v{game.version}"
            )
        seat_inputs = self.hidden[0].weight.shape[1] - game.layout.shared_size
        whole_places = seat_inputs > 0 and game.layout.seat_size and seat_inputs % game.layout.seat_size == 0
        if len(self.action.bias) != setup.num_actions or not (whole_places or seat_inputs == 0):
            raise InputError(f"{source} is damaged: its network does not fit {game.name}")

    def check(self, setup: Setup, source: str) -> None:
        """Refuse a table that this policy did not learn to play."""
        self.check_game(setup, source)
        own = self.description
        if own.options.keys() != setup.options.keys() or not setup.game.covers(own.options, setup.options):
            raise InputError(f"{source} learned with the options {own.options}, not {setup.options!s:.300}")
        if own.num_players != setup.num_players:
            raise InputError(f"{source} plays with {own.num_players} players, not {setup.num_players}")
        if self.hidden[0].weight.shape[1] != setup.observation_size:
            raise InputError(f"{source} is damaged: its network does not fit {setup.num_players} players")

    def tensors(self) -> dict[str, NDArray[np.float32]]:
        layers = {f"hidden.{index}": layer for index, layer in enumerate(self.hidden)}
        layers |= {"action": self.action, "value": self.value}
        return {
            f"{name}.{part}": getattr(layer, part) for name, layer in layers.items() for part in Layer._fields
        }

    def checksum(self) -> str:
        """Of all that decides its moves."""
        return checksum(str(self.description.temperature), self.tensors())

    @classmethod
    def from_tensors(
        cls, description: Description, tensors: dict[str, NDArray[Any]], source: str
    ) -> "Policy":
        depth = len(tensors) // 2 - 2
        names = [*(f"hidden.{index}" for index in range(depth)), "action", "value"]
        expected = {f"{name}.{part}" for name in names for part in Layer._fields}
        if not 1 <= depth <= MAX_HIDDEN_LAYERS or tensors.keys() != expected:
            raise InputError(
                f"{source}: expected 1 to {MAX_HIDDEN_LAYERS} hidden layers, an action layer and a value "
                f"layer, not the tensors {shown(sorted(tensors))}"
            )
        layers = {name: Layer(tensors[f"{name}.weight"], tensors[f"{name}.bias"]) for name in names}
        inputs = layers[names[0]].weight.shape[-1:]
        for name, (weight, bias) in layers.items():
            if bias.ndim != 1 or weight.shape != bias.shape + inputs or not 1 <= len(bias) <= MAX_WIDTH:
                raise InputError(
                    f"{source}: layer {name} does not fit the one before, or is over {MAX_WIDTH} wide"
                )
            if not all(
                part.dtype in (np.float16, np.float32) and np.isfinite(part).all() for part in (weight, bias)
            ):
                raise InputError(f"{source}: layer {name} must hold finite 16-bit or 32-bit floats")
            inputs = bias.shape if name.startswith("hidden") else inputs
        *hidden, action, value = (
            Layer(w.astype(np.float32), b.astype(np.float32)) for w, b in layers.values()
        )
        if len(value.bias) != 1:
            raise InputError(f"{source}: the value layer must have one output")
        return cls(description, hidden, action, value)

    def save(self, path: PathLike, dtype: DTypeLike = np.float32, overwrite: bool = False) -> None:
        if not overwrite:
            check_new(path)
        tensors = {name: tensor.astype(dtype) for name, tensor in self.tensors().items()}
        write_tensors(path, FORMAT, FORMAT_VERSION, self.description.model_dump(mode="json"), tensors)

    @classmethod
    def load(cls, path: PathLike) -> "Policy":
        """Read a policy file, or the latest policy of a run's folder."""
        file = Path(path).expanduser()
        file = file / LATEST_POLICY if file.is_dir() else file
        described, tensors = read_tensors(file, FORMAT, FORMAT_VERSION, max_bytes=5 * MAX_PARAMETERS)
        return cls.from_tensors(validate(Description, described, str(file)), tensors, str(file))
