"""A run's folder. Each file is replaced whole, and the checkpoint alone holds all that resuming needs."""

from pathlib import Path

import numpy as np
import torch

from snackzoo.agents.policy import LATEST_POLICY, MAX_PARAMETERS, Description, Policy
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike, write_report
from snackzoo.envs.support.models import validate
from snackzoo.envs.support.tensors import Tensors, read_tensors, write_tensors
from snackzoo.training.network import Network
from snackzoo.training.run import Run

POOL_SIZE = 8

_FORMAT, _FORMAT_VERSION = "snackzoo-checkpoint", 1
_MAX_BYTES = 5 * MAX_PARAMETERS * (POOL_SIZE + 3)


def _under(tensors: Tensors, prefix: str) -> Tensors:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}


def _fits(state: Tensors, shape: tuple[int, ...]) -> bool:
    """Whether this is what Muon or Adam keeps for a parameter, or the nothing that they start with."""
    shapes = {key: tensor.shape for key, tensor in state.items()}
    return shapes in ({}, {"momentum": shape}, {"step": (), "exp_avg": shape, "exp_avg_sq": shape})


def export(run: Run, network: Network) -> Policy:
    return network.export(Description.of(run.setup, run.settings.temperature, run.lineage()))


class RunFolder:
    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).expanduser()
        self.checkpoint = self.path / "checkpoint.safetensors"
        self.best_policy = self.path / "best.safetensors"
        self.curve = self.path / "curve.png"
        self.logs = self.path / "tensorboard"

    def check_free(self) -> None:
        # A kill during the first save leaves at most the lock and a draft.
        others = [file for file in self.path.glob("*") if not (file.match(".lock") or file.match(".*.tmp"))]
        if others or self.path.is_file():
            advice = "carry on with --resume, or choose" if self.checkpoint.exists() else "choose"
            raise InputError(f"{self.path} already exists and is never overwritten: {advice} another --out")

    def save(self, run: Run, network: Network, pool: list[Policy]) -> None:
        live = {f"network.{name}": tensor for name, tensor in network.state_dict().items()}
        for name, parameter in network.named_parameters():
            moments = network.optimizer.state.get(parameter, {})
            live |= {f"optimiser.{name}.{key}": tensor for key, tensor in moments.items()}
        tensors = {name: tensor.cpu().numpy() for name, tensor in live.items()}
        for index, past in enumerate(pool):
            tensors |= {f"pool.{index}.{name}": tensor for name, tensor in past.tensors().items()}
        # The checkpoint first: resuming writes the others again.
        write_tensors(self.checkpoint, _FORMAT, _FORMAT_VERSION, run.model_dump(mode="json"), tensors)
        export(run, network).save(self.path / LATEST_POLICY, overwrite=True)
        write_report(self.path / "run.json", run.model_dump_json(indent=2) + "\n")

    def _read(self) -> tuple[Run, Tensors]:
        if not self.checkpoint.exists():
            raise InputError(f"{self.path} holds no run to resume; leave out --resume to start one")
        described, tensors = read_tensors(self.checkpoint, _FORMAT, _FORMAT_VERSION, _MAX_BYTES)
        return validate(Run, described, str(self.checkpoint)), tensors

    def read_run(self) -> Run:
        return self._read()[0]

    def restore(self, network: Network) -> list[Policy]:
        """Load the weights and the optimiser's state, and return the pool of past policies."""
        run, tensors = self._read()
        if not all(tensor.dtype == np.float32 and np.isfinite(tensor).all() for tensor in tensors.values()):
            raise self._damaged("its numbers are not all finite 32-bit floats")
        try:
            network.load_state_dict(
                {name: torch.tensor(t) for name, t in _under(tensors, "network.").items()}
            )
        except RuntimeError:
            raise self._damaged("its weights do not fit its settings") from None
        for name, parameter in network.named_parameters():
            state = _under(tensors, f"optimiser.{name}.")
            if not _fits(state, tuple(parameter.shape)):
                raise self._damaged("its optimiser does not fit its weights")
            for key, moment in state.items():
                device = parameter.device if moment.ndim else "cpu"  # Adam counts its steps on the CPU
                network.optimizer.state[parameter][key] = torch.tensor(moment, device=device)
        description = Description.of(run.setup, 1.0, [])
        past = (_under(tensors, f"pool.{index}.") for index in range(POOL_SIZE))
        return [Policy.from_tensors(description, own, str(self.checkpoint)) for own in past if own]

    def _damaged(self, cause: str) -> InputError:
        return InputError(
            f"{self.checkpoint} is damaged: {cause}. --start-from can still use the run's policy"
        )
