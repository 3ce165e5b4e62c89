"""A run's folder. Each file is replaced whole, and the checkpoint alone holds all that resuming needs."""

from pathlib import Path

from snackzoo.agents.policy import GRAPH, LATEST_POLICY, MAX_PARAMETERS, Policy
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike, write_report
from snackzoo.support.models import validate
from snackzoo.support.tensors import Tensors, read_tensors, write_tensors
from snackzoo.training.run import Run

_FORMAT, _FORMAT_VERSION = "snackzoo-checkpoint", 2
_MAX_BYTES = 100 * MAX_PARAMETERS

# Format 1 had Stable-Baselines3's names, three copies of the hidden layers, and a pool of past policies.
_RENAMED = {".features_extractor.layers.": ".hidden.", ".features_extractor.": ".", "_net.": "."}
_UNUSED = ("network.pi_features_extractor.", "network.vf_features_extractor.", "pool.")


def _from_format_1(tensors: Tensors) -> Tensors:
    kept = {name: tensor for name, tensor in tensors.items() if not name.startswith(_UNUSED)}
    for old, new in _RENAMED.items():
        kept = {name.replace(old, new): tensor for name, tensor in kept.items()}
    return kept


class RunFolder:
    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).expanduser()
        self.checkpoint = self.path / "checkpoint.safetensors"
        self.best_policy = self.path / "best.safetensors"
        self.mimic = self.path / "mimic.safetensors"
        self.curve = self.path / "curve.png"
        self.logs = self.path / "tensorboard"

    def check_free(self) -> None:
        # A kill during the first save leaves at most the lock and a draft.
        others = [file for file in self.path.glob("*") if not (file.match(".lock") or file.match(".*.tmp"))]
        if others or self.path.is_file():
            advice = "carry on with --resume, or choose" if self.checkpoint.exists() else "choose"
            raise InputError(f"{self.path} already exists and is never overwritten: {advice} another --out")

    def save(self, run: Run, tensors: Tensors, policy: Policy) -> None:
        # The checkpoint first: resuming writes the others again.
        write_tensors(self.checkpoint, _FORMAT, _FORMAT_VERSION, run.model_dump(mode="json"), tensors)
        policy.save(self.path / LATEST_POLICY, overwrite=True)
        write_report(self.path / "run.json", run.model_dump_json(indent=2) + "\n")

    def read(self) -> tuple[Run, Tensors]:
        if not self.checkpoint.exists():
            raise InputError(f"{self.path} holds no run to resume; leave out --resume to start one")
        described, tensors = read_tensors(self.checkpoint, _FORMAT, _FORMAT_VERSION, _MAX_BYTES)
        run = validate(Run, described, str(self.checkpoint))
        return run, tensors if GRAPH in tensors else _from_format_1(tensors)
