"""A trained network and its file: safetensors, with JSON in the header. Nothing is unpickled or imported.

Format 2 holds any network, as an ONNX graph beside its weights. Format 1 holds ReLU layers, which NumPy runs.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pydantic import Field

from snackzoo.agents.evaluator import Floats
from snackzoo.agents.graph import Graph
from snackzoo.envs.engine.outlook import Outlook
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import MAX_PLAYERS
from snackzoo.envs.registry import get_game
from snackzoo.support.checks import shown
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike, check_new
from snackzoo.support.models import Model, validate
from snackzoo.support.tensors import Tensors, checksum, read_tensors, write_tensors

FORMAT = "snackzoo-policy"
FORMAT_VERSION = 2
MAX_HIDDEN_LAYERS = 8
MAX_WIDTH = 4096
MAX_INPUTS = 2**20
MAX_PARAMETERS = 20_000_000
LATEST_POLICY = "policy.safetensors"
GRAPH = ".graph"
"""The tensor that holds the graph's bytes. No weight's name starts with a dot."""
_NOT_IN_FORMAT_1 = {"history", "network", "outlook"}


class Description(Model):
    game: str
    game_version: int
    num_players: int = Field(ge=1, le=MAX_PLAYERS)
    options: dict[str, Any]
    history: int = Field(0, ge=0)
    network: str | None = None
    """What a user's network is called: a label, and no way to find it. None for the built-in one."""
    outlook: int = Field(0, ge=0)
    """The version of the game's outlook that follows each observation in the network's input, or 0."""
    temperature: float = Field(ge=0, le=100)
    training: list[dict[str, Any]] = Field(default_factory=list)
    """A record of each run that led to these weights, oldest first."""

    @property
    def versioned_game(self) -> str:
        return f"{self.game}_v{self.game_version}"

    @classmethod
    def of(
        cls, setup: Setup, temperature: float, training: list[dict[str, Any]], **own: Any
    ) -> "Description":
        return cls(
            **setup.describe(), history=setup.history, temperature=temperature, training=training, **own
        )


class Layers:
    """The network of format 1: ReLU layers, then one linear layer for the actions and one for the value."""

    memory_size = 0

    def __init__(self, weights: Tensors, source: str) -> None:
        depth = len(weights) // 2 - 2
        names = [*(f"hidden.{index}" for index in range(depth)), "action", "value"]
        keys = [f"{name}.{part}" for name in names for part in ("weight", "bias")]
        if not 1 <= depth <= MAX_HIDDEN_LAYERS or weights.keys() != set(keys):
            raise InputError(
                f"{source}: expected 1 to {MAX_HIDDEN_LAYERS} hidden layers, an action layer and a value "
                f"layer, not the tensors {shown(sorted(weights))}"
            )
        self.weights = {key: weights[key] for key in keys}  # stored tournaments digest them in this order
        self._layers = [(weights[f"{name}.weight"], weights[f"{name}.bias"]) for name in names]
        inputs = weights[keys[0]].shape[-1:]
        for name, (weight, bias) in zip(names, self._layers, strict=True):
            if bias.ndim != 1 or weight.shape != bias.shape + inputs or not 1 <= len(bias) <= MAX_WIDTH:
                raise InputError(
                    f"{source}: layer {name} does not fit the one before, or is over {MAX_WIDTH} wide"
                )
            if not all(part.dtype == np.float32 and np.isfinite(part).all() for part in (weight, bias)):
                raise InputError(f"{source}: layer {name} must hold finite 16-bit or 32-bit floats")
            inputs = bias.shape if name.startswith("hidden") else inputs
        if len(weights["value.bias"]) != 1:
            raise InputError(f"{source}: the value layer must have one output")
        self.observation_size = weights[keys[0]].shape[-1]

    def __call__(self, observations: Floats, memory: Floats) -> list[Floats]:
        features = observations
        for weight, bias in self._layers[:-2]:
            features = features @ weight.T
            features += bias
            np.maximum(features, 0, out=features)
        logits, values = (features @ weight.T + bias for weight, bias in self._layers[-2:])
        return [logits, values[:, 0]]


@dataclass(frozen=True, eq=False)
class Policy:
    """Make one with `load` or `from_tensors`."""

    description: Description
    network: Graph | Layers = field(repr=False)
    num_actions: int = field(repr=False)

    @property
    def observation_size(self) -> int:
        return self.network.observation_size - (self._outlook.size if self._outlook else 0)

    @property
    def _outlook(self) -> Outlook | None:
        return get_game(self.description.versioned_game).outlook if self.description.outlook else None

    @property
    def history(self) -> int:
        return self.description.history

    @property
    def memory_size(self) -> int:
        return self.network.memory_size

    def evaluate(
        self, observations: Floats, masks: NDArray[Any], memory: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """The logits, -inf where illegal, and the seat's share of the win. `memory` moves on, in place."""
        if memory is None:
            memory = np.zeros((len(observations), self.memory_size), np.float32)
        if not len(observations):  # which few graphs can take
            return np.zeros((0, self.num_actions), np.float32), np.zeros(0, np.float32)
        if outlook := self._outlook:
            observations = outlook.added_to(
                observations, self.description.num_players, self.description.options
            )
        logits, values, *remembered = self.network(observations, memory)
        if remembered:
            memory[:] = remembered[0]
        return np.where(masks, logits, np.float32(-np.inf)), values + 1 / self.description.num_players

    def check_game(self, setup: Setup, source: str) -> None:
        own, game = self.description, setup.game
        if own.versioned_game != game.id:
            advice = f": name the game {own.versioned_game}" if own.game == game.name else ""
            raise InputError(f"{source} plays {own.versioned_game}, not {game.id}{advice}")
        seen = setup.with_history(self.history).observation_size
        spare, place = self.observation_size - seen, game.layout.seat_size
        whole_places = spare == 0 or (place and spare % place == 0 and setup.places + spare // place > 0)
        if self.num_actions != setup.num_actions or not whole_places:
            raise InputError(f"{source} is damaged: its network does not fit {game.name}")

    def check(self, setup: Setup, source: str) -> None:
        """Refuse a table that this policy did not learn to play."""
        self.check_game(setup, source)
        own = self.description
        if own.options.keys() != setup.options.keys() or not setup.game.covers(own.options, setup.options):
            raise InputError(f"{source} learned with the options {own.options}, not {setup.options!s:.300}")
        if own.num_players != setup.num_players:
            raise InputError(f"{source} plays with {own.num_players} players, not {setup.num_players}")
        if self.observation_size != setup.with_history(self.history).observation_size:
            raise InputError(f"{source} is damaged: its network does not fit {setup.num_players} players")

    def tensors(self) -> Tensors:
        graph = {GRAPH: np.frombuffer(self.network.data, np.uint8)} if isinstance(self.network, Graph) else {}
        return self.network.weights | graph

    def checksum(self) -> str:
        """Of all that decides its moves."""
        return checksum(str(self.description.temperature), self.tensors())

    @classmethod
    def from_tensors(cls, description: Description, tensors: Tensors, source: str) -> "Policy":
        weights = {n: t.astype(np.float32) if t.dtype == np.float16 else t for n, t in tensors.items()}
        graph = weights.pop(GRAPH, None)
        network = Layers(weights, source) if graph is None else Graph(graph.tobytes(), weights, source)
        sizes = (network.observation_size, network.memory_size)
        if not (0 < sizes[0] <= MAX_INPUTS and 0 <= sizes[1] <= MAX_INPUTS):
            raise InputError(f"{source}: an observation or a memory may have at most {MAX_INPUTS:,} values")
        with np.errstate(all="ignore"):
            logits = network(*(np.zeros((2, size), np.float32) for size in sizes))[0]
        if any(np.isnan(weight).any() for weight in weights.values()):
            raise InputError(f"{source}: its weights hold a NaN")
        policy = cls(description, network, logits.shape[1])
        if description.outlook != (policy._outlook.version if policy._outlook else 0):
            raise InputError(f"{source} reads an outlook that {description.game} does not have here")
        return policy

    def save(self, path: PathLike, dtype: DTypeLike = np.float32, overwrite: bool = False) -> None:
        if not overwrite:
            check_new(path)
        tensors = {n: t.astype(dtype) if t.dtype == np.float32 else t for n, t in self.tensors().items()}
        version, newer = (FORMAT_VERSION, set()) if GRAPH in tensors else (1, _NOT_IN_FORMAT_1)
        write_tensors(path, FORMAT, version, self.description.model_dump(mode="json", exclude=newer), tensors)

    @classmethod
    def load(cls, path: PathLike) -> "Policy":
        """Read a policy file, or the latest policy of a run's folder."""
        file = Path(path).expanduser()
        file = file / LATEST_POLICY if file.is_dir() else file
        described, tensors = read_tensors(file, FORMAT, FORMAT_VERSION, max_bytes=5 * MAX_PARAMETERS)
        return cls.from_tensors(validate(Description, described, str(file)), tensors, str(file))
