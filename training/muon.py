"""Muon for the hidden layers' matrices and Adam for the rest, as the one optimiser that SB3 expects.

`torch.optim.Muon` works in bfloat16, which most CPUs emulate very slowly.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.9
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
_ITERATIONS = 5
_ADAM_STEP_SIZE = 0.2  # the typical size of an Adam update, so that one learning rate suits both
_HEAD_PARAMETERS = 4  # the action and value layers' weights and biases, which come last


def _orthogonalised(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(_ITERATIONS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear
        )
    return matrix


class Muon(torch.optim.Adam):
    def __init__(self, parameters: Iterable[Tensor], lr: float, **keywords: Any) -> None:
        super().__init__(parameters, lr, **keywords)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"][:-_HEAD_PARAMETERS]:
            if matrix.ndim == 2:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
                update = _orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM))
                matrix.sub_(update, alpha=group["lr"] * _ADAM_STEP_SIZE * max(matrix.shape) ** 0.5)
                matrix.grad = None  # so that Adam passes over it
        return super().step(closure)
