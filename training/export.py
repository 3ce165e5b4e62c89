"""A torch network as a policy, which plays without torch."""

import copy
import io
import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.onnx.symbolic_helper import parse_args
from torch.onnx.utils import register_custom_op_symbolic

from snackzoo.agents.graph import MEMORY, OBSERVATION
from snackzoo.agents.policy import GRAPH, Description, Policy
from snackzoo.support.errors import InputError
from snackzoo.training.user_network import Checked, NotFiniteError, blamed

_OPSET = 20
_TRACED_ROWS = 3
_TOLERANCE = 1e-3
_LEAST_AGREEMENT = 0.9  # rounding may tip a comparison inside the network for the odd row


def export(network: Checked, description: Description, observations: NDArray[np.float32]) -> Policy:
    """It is tried on `observations`, and refused unless it gives what torch gives."""
    with blamed(f"{network.name} cannot be copied and saved"):
        network = copy.deepcopy(network).cpu().eval()
        weights = {name: tensor.numpy() for name, tensor in network.network.state_dict().items()}
    outputs = outputs_of(network, observations)
    graph = np.frombuffer(_graph(network, observations[:_TRACED_ROWS]), np.uint8)
    try:
        policy = Policy.from_tensors(description, weights | {GRAPH: graph}, network.name)
        if _agree(policy, observations, outputs):
            return policy
        problem = "It gives other outputs than torch does"
    except InputError as error:
        problem = str(error)
    raise InputError(
        f"{network.name} does not play as it should once exported. It must take any batch size and treat "
        "each row alone: write x.shape[0] for len(x) and torch.where for `if`, keep to torch's operations, "
        f"and draw random numbers in training mode only.\n{problem}"
    )


def plays_as(network: Checked, policy: Policy, observations: NDArray[np.float32]) -> bool:
    """Whether a network, on the CPU and with a policy's weights, is the one that the policy came from."""
    sizes = (policy.network.observation_size, policy.memory_size)
    fits = sizes == (observations.shape[1], network.memory_size)
    return fits and _agree(policy, observations, outputs_of(network.eval(), observations))


@torch.no_grad()
def outputs_of(network: Checked, observations: NDArray[np.float32]) -> list[NDArray[np.float32]]:
    """A memory that is in use, and the logits, values and memory that follow from it."""
    seen = torch.tensor(observations)
    memory = network(seen.flip(0), torch.zeros(len(seen), network.memory_size))[2]
    outputs = [part.numpy() for part in (memory, *network(seen.clone(), memory.clone()))]
    for part, output in zip(("memory", "logits", "value", "memory"), outputs, strict=True):
        if not np.isfinite(output).all():
            raise NotFiniteError(f"{network.name} gives a NaN or an infinity in its {part}")
    return outputs


def _agree(policy: Policy, observations: NDArray[np.float32], outputs: list[NDArray[np.float32]]) -> bool:
    memory, *expected = outputs
    # One row, then the rest: neither is the batch that was traced, or the one that torch was given.
    parts = [policy.network(observations[rows], memory[rows]) for rows in (slice(1), slice(1, None))]
    for *found, wanted in zip(*parts, expected, strict=False):
        close = np.abs(np.concatenate(found) - wanted) <= _TOLERANCE * np.abs(wanted).max() + 1e-6
        if close.reshape(len(wanted), -1).all(1).mean() < _LEAST_AGREEMENT:
            return False
    return True


def _graph(network: Checked, observations: NDArray[np.float32]) -> bytes:
    given = (torch.tensor(observations), torch.zeros(len(observations), network.memory_size))
    outputs = ["output:logits", "output:value", "output:memory"][: 3 if network.memory_size else 2]
    inputs = [OBSERVATION, MEMORY][: len(outputs) - 1]
    rows = {name: {0: "rows"} for name in inputs + outputs}
    try:
        # The sum keeps the memory among the inputs, even if the network never reads it.
        with network.register_forward_hook(lambda _, x, y: (*y[:2], y[2] + 0 * x[1])[: len(outputs)]):
            return _traced(network, given, input_names=inputs, output_names=outputs, dynamic_axes=rows)
    except Exception as error:
        cause = re.split(r"\. |\n", str(error).strip())[0]
        culprit = _layer_at_fault(network, given) + network.name
        raise InputError(f"{culprit} cannot be exported to ONNX: {cause:.400}") from error


def _traced(module: torch.nn.Module, given: tuple[Any, ...], **naming: Any) -> bytes:
    """By torch's tracing exporter: the newer one takes many seconds, and a run exports again and again."""
    file: Any = io.BytesIO()
    weightless: dict[str, Any] = {"export_params": False, "do_constant_folding": False}
    with _silence():
        register_custom_op_symbolic("aten::rms_norm", _rms_norm, _OPSET)
        torch.onnx.export(module, given, file, dynamo=False, opset_version=_OPSET, **weightless, **naming)
    return bytes(file.getvalue())


@parse_args("v", "is", "v", "v")
def _rms_norm(graph: Any, inputs: Any, shape: list[int], weight: Any, epsilon: Any) -> Any:
    """The one common layer that the tracing exporter lacks."""
    if epsilon.node().mustBeNone():
        epsilon = graph.op("Constant", value_t=torch.tensor(torch.finfo().eps))
    axes = graph.op("Constant", value_t=torch.arange(-len(shape), 0))
    square = graph.op("ReduceMean", graph.op("Mul", inputs, inputs), axes)
    scaled = graph.op(
        "Div", inputs, graph.op("Sqrt", graph.op("Add", square, graph.op("CastLike", epsilon, inputs)))
    )
    return scaled if weight.node().mustBeNone() else graph.op("Mul", scaled, weight)


def _layer_at_fault(network: Checked, given: tuple[Any, ...]) -> str:
    """The innermost layer that cannot be exported alone, as the start of a sentence."""
    names = {layer: name for name, layer in network.network.named_modules() if name}
    calls: dict[torch.nn.Module, tuple[Any, ...]] = {}
    for layer in names:
        layer.register_forward_hook(lambda *call: calls.update([call[:2]]))  # inner layers finish first
    network(*given)
    for layer, arguments in list(calls.items()):
        try:
            _traced(layer, arguments)
        except torch.onnx.errors.OnnxExporterError:
            return f"layer {names[layer]} ({type(layer).__name__}) of "
        except Exception:  # it needs more than its positional arguments
            continue
    return ""


@contextmanager
def _silence() -> Iterator[None]:
    """The exporter warns of its own age, and prints a graph that fails from C++."""
    with warnings.catch_warnings(action="ignore"), open(os.devnull, "wb") as nowhere:
        out = os.dup(1)
        os.dup2(nowhere.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(out, 1)
            os.close(out)
