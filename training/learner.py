"""A network in training with its optimiser: made new, from a policy, or from a checkpoint."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from snackzoo.agents.policy import GRAPH, Policy
from snackzoo.agents.registry import make_agent
from snackzoo.envs.engine.batch import Batch
from snackzoo.support.errors import InputError
from snackzoo.support.tensors import Tensors
from snackzoo.training.export import export, outputs_of, plays_as
from snackzoo.training.network import Network
from snackzoo.training.optimisers import OPTIMISERS
from snackzoo.training.outlook_network import OutlookNetwork
from snackzoo.training.run import Run, Stream
from snackzoo.training.user_network import Checked, Maker, NotFiniteError, blamed, make_network

_SAMPLE_TABLES, _SAMPLE_STEPS, _PROBES = 64, 256, 64
_LONGEST_GRADIENT = 0.5


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """The caller's own random numbers stay as they were. `torch.manual_seed` would reseed GPUs too."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield


def _random_play(run: Run) -> NDArray[np.float32]:
    """Shuffled observations from all stages of a game."""
    batch, player = Batch(run.setup, _SAMPLE_TABLES, run.seed_of(Stream.SAMPLE)), make_agent("random", seed=0)
    batch.reset()
    seen = [batch.step(player.act_on(batch)).observation for _ in range(_SAMPLE_STEPS)]
    return np.random.default_rng(0).permutation(np.concatenate(seen))


def _built_in(run: Run, sample: NDArray[np.float32]) -> Network | OutlookNetwork:
    if run.outlook:
        return OutlookNetwork(run.setup, run.settings, run.outlook)
    if run.settings.outlook:
        raise InputError(f"{run.game} has no outlook: set outlook to false")
    return Network(run.setup, run.settings, sample)


class Learner:
    def __init__(
        self,
        run: Run,
        maker: Maker | None,
        device: torch.device,
        start: Policy | None,
        stored: Tensors | None,
    ) -> None:
        """All that can be wrong with a network is found here, before training."""
        self.run, self.device, sample = run, device, _random_play(run)
        self._outlook = run.outlook
        self._probes = self.inputs(sample[:_PROBES].copy())
        with seeded(run.seed_of(Stream.NETWORK)):
            made = make_network(maker, run.setup) if maker else _built_in(run, sample)
            self.network = Checked(made.cpu(), run.network, run.setup)
            self._ties = made.ties if isinstance(made, Network) else None
            self._try_learning()
            if stored is not None:
                weights = {
                    n.removeprefix("network."): t for n, t in stored.items() if n.startswith("network.")
                }
                graph = {GRAPH: stored[GRAPH]} if GRAPH in stored else {}
                self._take(weights | graph, "the run was trained with")
            elif start and isinstance(made, Network | OutlookNetwork):
                self._take(made.weights_from(start, run.setup), "the policy to start from has")
            elif start:
                self._take(start.tensors(), "the policy to start from has")
        self.network.to(device)
        self.optimiser = OPTIMISERS[run.settings.optimiser](self.network.trainable())
        if stored is not None:
            self._take_moments(stored)
        self.policy()

    def inputs(self, observations: NDArray[np.float32]) -> NDArray[np.float32]:
        run, outlook = self.run, self._outlook
        return outlook.added_to(observations, run.num_players, run.options) if outlook else observations

    def _try_learning(self) -> None:
        """One pass in each mode, which also gives lazy layers their shapes."""
        seen, network = torch.tensor(self._probes), self.network
        outputs_of(network.eval(), self._probes)
        network.trainable()
        with blamed(f"{network.name} cannot be trained"):
            trial = copy.deepcopy(network).train()
            logits, values, _ = trial(
                seen, trial(seen.flip(0), torch.zeros(len(seen), network.memory_size))[2]
            )
            (logits.square().mean() + values.square().mean()).backward()
            for name, parameter in trial.trainable().items():
                if parameter.grad is not None and not parameter.grad.isfinite().all():
                    raise InputError(f"{network.name} has a NaN or an infinity in the gradient of {name}")

    def _take(self, tensors: Tensors, whose: str) -> None:
        """Load weights. If a graph comes with them, a user's network must then compute the same."""
        own, weights = self.network.network.state_dict(), {n: t for n, t in tensors.items() if n != GRAPH}
        other = f"{self.network.name} is not the one that {whose}"
        for name in sorted(own.keys() | weights.keys()):
            if not (name in own and name in weights and _fits(weights[name], own[name])):
                raise InputError(f"{other}, or that is damaged: the weights {name} do not fit")
        self.network.network.load_state_dict({name: torch.tensor(weights[name]) for name in own})
        if self.run.network:
            policy = Policy.from_tensors(self.run.description(), tensors, self.network.name)
            if not plays_as(self.network, policy, self._probes):
                raise InputError(f"{other}: from the same weights it computes other outputs")

    def _take_moments(self, stored: Tensors) -> None:
        moments, own = {n: t for n, t in stored.items() if n.startswith("optimiser.")}, self._moments()
        # Format 1 kept none before the first step.
        if moments and not (moments.keys() == own.keys() and all(_fits(moments[n], own[n]) for n in own)):
            raise InputError("it is damaged: its optimiser does not fit its weights")
        for name, moment in moments.items():
            own[name].copy_(torch.tensor(moment))

    def _moments(self) -> dict[str, Tensor]:
        states = self.optimiser.state.items()
        return {f"optimiser.{name}.{key}": moment for name, state in states for key, moment in state.items()}

    def step(self, loss: Tensor, learning_rate: float) -> None:
        parameters = self.optimiser.parameters
        self.network.zero_grad()
        torch.autograd.backward(loss)
        if self._ties:
            self._ties.average({name: p.grad for name, p in parameters.items() if p.grad is not None})
        if not torch.nn.utils.clip_grad_norm_(parameters.values(), _LONGEST_GRADIENT).isfinite():
            raise NotFiniteError(f"{self.network.name} has a NaN or an infinity in its gradient")
        self.optimiser.step(learning_rate, self.run.settings.weight_decay)
        if self._ties:
            self._ties.average(parameters)  # SOAP's bases are not symmetric

    def policy(self) -> Policy:
        return export(self.network, self.run.description(), self._probes)

    def tensors(self, policy: Policy) -> Tensors:
        """For a checkpoint, given the current policy."""
        weights = {n if n == GRAPH else f"network.{n}": t for n, t in policy.tensors().items()}
        return weights | {name: moment.cpu().numpy() for name, moment in self._moments().items()}


def _fits(stored: NDArray[np.generic], own: Tensor) -> bool:
    alike = stored.shape == own.shape and stored.dtype == own.cpu().numpy().dtype
    # A buffer may hold an infinity on purpose, as a mask does.
    return alike and bool((np.isfinite(stored) | (stored == own.cpu().numpy())).all())
