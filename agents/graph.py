"""Running an ONNX graph that may come from a stranger. It can do arithmetic, and nothing else."""

import os
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.support.errors import InputError
from snackzoo.support.tensors import Tensors

OBSERVATION, MEMORY = "input:observation", "input:memory"
"""The graph's other inputs are its weights, each as "network." and its name."""

# A loop may never end, and chance must come from the game's seeds alone.
_REFUSED = ("Loop", "Random", "Bernoulli", "Multinomial")
_FATAL_ONLY = 4


def _messages(message: Any) -> Iterator[Any]:
    """A protobuf message, and all those inside it."""
    yield message
    for field, value in message.ListFields():
        if field.message_type is not None:
            for inner in [value] if hasattr(value, "ListFields") else value:
                yield from _messages(inner)


def _whole_model(graph: bytes, weights: Tensors) -> bytes:
    """The graph with its weights as constants, which onnxruntime folds and packs."""
    import onnx

    model = onnx.load_model_from_string(graph)
    for part in _messages(model):
        if isinstance(part, onnx.TensorProto) and (part.external_data or part.data_location):
            raise ValueError("it reads other files")
        if isinstance(part, onnx.FunctionProto):
            raise ValueError(f"the operator {part.name} is not allowed")
        if isinstance(part, onnx.NodeProto) and (
            part.domain or not onnx.defs.has(part.op_type) or part.op_type.startswith(_REFUSED)
        ):
            raise ValueError(f"the operator {part.op_type} is not allowed")
    for given in [given for given in model.graph.input if given.name not in (OBSERVATION, MEMORY)]:
        if (weight := weights.get(given.name.removeprefix("network."))) is None:
            raise ValueError(f"it has no weights for {given.name}")
        model.graph.initializer.append(onnx.numpy_helper.from_array(weight, given.name))
        model.graph.input.remove(given)
    return bytes(model.SerializeToString())


class Graph:
    """Computes `(logits, values)`, and the next memory if it takes one."""

    def __init__(self, data: bytes, weights: Tensors, source: str) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it would report to its makers
        import onnxruntime

        self.data, self.weights, self._source = data, weights, source
        options = onnxruntime.SessionOptions()
        # With no threads of its own it survives a fork, and rounds alike in every worker.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = _FATAL_ONLY
        options.add_session_config_entry("session.load_model_format", "ONNX")
        try:
            self._session = onnxruntime.InferenceSession(
                _whole_model(data, weights), options, ["CPUExecutionProvider"], enable_fallback=False
            )
            sizes = {given.name: int(given.shape[1]) for given in self._session.get_inputs()}
            self.observation_size, self.memory_size = sizes[OBSERVATION], sizes.get(MEMORY, 0)
        except Exception as error:  # onnxruntime's errors share no base class
            raise self._fault(error) from None

    def __call__(self, observations: NDArray[np.float32], memory: NDArray[np.float32]) -> list[NDArray[Any]]:
        inputs = {OBSERVATION: observations} | ({MEMORY: memory} if self.memory_size else {})
        try:
            outputs, rows = list(self._session.run(None, inputs)), len(observations)
            expected = [(rows, outputs[0].shape[-1]), (rows,), memory.shape][: len(inputs) + 1]
            if [(output.shape, output.dtype) for output in outputs] != [(s, np.float32) for s in expected]:
                raise ValueError(f"it gave the shapes {[o.shape for o in outputs]} for {rows} rows")
        except Exception as error:
            raise self._fault(error) from None
        return outputs

    def _fault(self, error: Exception) -> InputError:
        return InputError(f"{self._source}: its ONNX graph cannot be run: {str(error).strip():.400}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self.data, self.weights, self._source)
