"""Adam, Muon and SOAP. Each keeps named tensors of fixed shapes, so a checkpoint can be checked against them.

`torch.optim` has no SOAP, and its Muon works in bfloat16, which most CPUs emulate very slowly.
"""

import torch
from torch import Tensor

State = dict[str, Tensor]

_MOMENTUM = 0.9


class Adam:
    _SQUARES = 0.999

    def __init__(self, parameters: dict[str, Tensor]) -> None:
        self.parameters = parameters
        self.state = {name: self._new_state(name, parameter) for name, parameter in parameters.items()}

    @torch.no_grad()
    def step(self, learning_rate: float, weight_decay: float = 0) -> None:
        for name, parameter in self.parameters.items():
            if parameter.grad is not None:
                parameter.mul_(1 - learning_rate * weight_decay)
                parameter.sub_(self._direction(self.state[name], parameter.grad), alpha=learning_rate)

    def _new_state(self, name: str, parameter: Tensor) -> State:
        moments = {key: torch.zeros_like(parameter) for key in ("exp_avg", "exp_avg_sq")}
        return {"step": torch.zeros((), device="cpu"), **moments}

    def _direction(self, state: State, gradient: Tensor) -> Tensor:
        step = float(state["step"].add_(1))
        mean = state["exp_avg"].lerp_(gradient, 1 - _MOMENTUM)
        square = state["exp_avg_sq"].lerp_(gradient.square(), 1 - self._SQUARES)
        unbiased: float = (1 - self._SQUARES**step) ** 0.5 / (1 - _MOMENTUM**step)
        return (mean / square.sqrt().add_(1e-10)).mul_(unbiased)


def orthogonalised(matrix: Tensor) -> Tensor:
    """By five Newton-Schulz iterations."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=-4.7750, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Muon(Adam):
    """Orthogonal steps for all matrices but the last two, which are taken for the action and value layers."""

    _ADAM_STEP_SIZE = 0.2  # the typical size of an Adam update, so that one learning rate suits both

    def _new_state(self, name: str, parameter: Tensor) -> State:
        hidden = [key for key, matrix in self.parameters.items() if matrix.ndim == 2][:-2]
        return (
            {"momentum": torch.zeros_like(parameter)}
            if name in hidden
            else super()._new_state(name, parameter)
        )

    def _direction(self, state: State, gradient: Tensor) -> Tensor:
        if "momentum" not in state:
            return super()._direction(state, gradient)
        momentum = state["momentum"].lerp_(gradient, 1 - _MOMENTUM)
        size = self._ADAM_STEP_SIZE * max(gradient.shape) ** 0.5
        return orthogonalised(gradient.lerp(momentum, _MOMENTUM)).mul_(size)


class Soap(Adam):
    """Adam in the eigenvectors of the gradients' covariance along each axis (arXiv 2409.11321)."""

    _SQUARES = 0.99
    _STEPS_IN_A_BASIS = 20
    _LONGEST_AXIS = 1024  # a longer one is left as it is, since finding its basis would cost too much

    def _new_state(self, name: str, parameter: Tensor) -> State:
        state = super()._new_state(name, parameter)
        for axis, size in enumerate(parameter.shape if parameter.ndim > 1 else ()):
            if 1 < size <= self._LONGEST_AXIS:
                state[f"covariance{axis}"] = parameter.new_zeros(size, size)
                state[f"basis{axis}"] = parameter.new_ones(size).diag()
        return state

    def _direction(self, state: State, gradient: Tensor) -> Tensor:
        axes = [axis for axis in range(gradient.ndim) if f"basis{axis}" in state]
        turned = gradient
        for axis in axes:
            turned = _turned(turned, axis, state[f"basis{axis}"])
        direction = super()._direction(state, turned)
        for axis in axes:
            direction = _turned(direction, axis, state[f"basis{axis}"].T)
            rows = gradient.movedim(axis, 0).flatten(1)
            state[f"covariance{axis}"].addmm_(rows, rows.T, beta=self._SQUARES, alpha=1 - self._SQUARES)
            if int(state["step"]) % self._STEPS_IN_A_BASIS == 1:
                self._renew_basis(state, axis)
        return direction

    def _renew_basis(self, state: State, axis: int) -> None:
        """One step of subspace iteration. The moments follow the basis."""
        old = state[f"basis{axis}"]
        stretched = state[f"covariance{axis}"] @ old
        order = (old * stretched).sum(0).argsort(descending=True)
        # On the CPU, since not every GPU's torch has QR.
        new = state[f"basis{axis}"] = torch.linalg.qr(stretched[:, order].cpu()).Q.to(old.device)
        change = old.T @ new
        state["exp_avg"] = _turned(state["exp_avg"], axis, change).contiguous()
        state["exp_avg_sq"] = _turned(state["exp_avg_sq"], axis, change.square()).contiguous()


def _turned(tensor: Tensor, axis: int, basis: Tensor) -> Tensor:
    if (axis, tensor.ndim) == (0, 2):
        return basis.T @ tensor  # the same, and laid out as it came
    return (tensor.movedim(axis, -1) @ basis).movedim(-1, axis)


OPTIMISERS = {"soap": Soap, "muon": Muon, "adam": Adam}
