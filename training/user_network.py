"""What the trainer asks of a network, and how it finds and makes a user's own."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from snackzoo.agents.policy import MAX_INPUTS, MAX_PARAMETERS
from snackzoo.agents.registry import imported
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.checks import shown, whole_number
from snackzoo.support.errors import InputError

Maker = Callable[..., nn.Module]


class NotFiniteError(InputError):
    """A network has made a NaN or an infinity."""


@contextmanager
def blamed(failure: str) -> Iterator[None]:
    """An error in a user's code is a user's mistake."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{failure}: {type(error).__name__}: {str(error).strip():.400}") from error


def find_network(network: Maker | str | None) -> Maker | None:
    found: Any = network
    if isinstance(network, str):
        if not all(network.partition(":")):
            raise InputError(f"name a network as module:name, not {shown(network)}")
        with blamed(f"cannot load network {network}"):
            found = imported(network)
    if isinstance(found, nn.Module):
        raise InputError(
            f"network {type(found).__name__} is an instance: pass its class, which training calls"
        )
    if network is not None and not callable(found):
        raise InputError(f"network must be a torch.nn.Module's class or module:name, not {shown(network)}")
    return found  # type: ignore[no-any-return]


def name_of(maker: Maker | None) -> str | None:
    """Without its module, which is `__main__` in one process and something else in the next."""
    inner = getattr(maker, "func", maker)
    return None if maker is None else str(getattr(inner, "__name__", type(inner).__name__))


def make_network(maker: Maker, setup: Setup) -> nn.Module:
    name = f"network {name_of(maker)}"
    with blamed(f"{name} cannot be made from (observation_size, num_actions)"):
        wanted = {"setup": setup} if "setup" in inspect.signature(maker).parameters else {}
        network = maker(setup.observation_size, setup.num_actions, **wanted)
    if not isinstance(network, nn.Module):
        raise InputError(f"{name} is not a torch.nn.Module, but makes {shown(network)}")
    return network


class Checked(nn.Module):
    """Any network, in one form: `(observation, memory)` gives `(logits, value, memory)`, of known shapes."""

    def __init__(self, network: nn.Module, name: str | None, setup: Setup) -> None:
        super().__init__()
        self.network, self.name = network, f"network {name}" if name else "the built-in network"
        self._num_actions = setup.num_actions
        size = getattr(network, "memory_size", None) or 0
        self.memory_size = whole_number(size, f"memory_size of {self.name}", 0, MAX_INPUTS)

    def forward(self, observation: Tensor, memory: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        rows = observation.shape[0]
        with blamed(f"{self.name} failed on observations of shape {tuple(observation.shape)}"):
            outputs = self.network(observation, memory) if self.memory_size else self.network(observation)
        shapes: dict[str, list[tuple[int, ...]]]
        shapes = {"logits": [(rows, self._num_actions)], "value": [(rows,), (rows, 1)]}
        shapes |= {"memory": [(rows, self.memory_size)]} if self.memory_size else {}
        if not isinstance(outputs, tuple | list) or len(outputs) != len(shapes):
            hint = "" if self.memory_size else ", or have a memory_size and return the memory too"
            raise InputError(f"{self.name} must return ({', '.join(shapes)}){hint}")
        for (part, allowed), output in zip(shapes.items(), outputs, strict=True):
            if not (torch.is_tensor(output) and output.is_floating_point() and output.shape in allowed):
                found = f"{output.dtype} of shape {tuple(output.shape)}" if torch.is_tensor(output) else None
                raise InputError(
                    f"{self.name} must return its {part} as floats of shape {allowed[0]} for {rows} "
                    f"observations, not {found or type(output).__name__}"
                )
        return (
            outputs[0].float(),
            outputs[1].float().reshape(-1),
            outputs[2].float() if self.memory_size else memory,
        )

    def trainable(self) -> dict[str, Tensor]:
        size = sum(tensor.numel() for tensor in self.network.state_dict().values() if torch.is_tensor(tensor))
        if size > MAX_PARAMETERS:
            raise InputError(f"{self.name} has {size:,} weights; the limit is {MAX_PARAMETERS:,}")
        found: dict[str, Tensor] = {n: p for n, p in self.network.named_parameters() if p.requires_grad}
        if not found:
            raise InputError(f"{self.name} has no parameters to train")
        return found
