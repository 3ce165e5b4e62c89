"""The networks that ship with the package: one for each game and player count."""

import functools
from pathlib import Path

from snackzoo.agents.policy import Policy
from snackzoo.agents.trained import NetworkAgent
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.errors import InputError

FOLDER = Path(__file__).parent


def pretrained_policy(setup: Setup) -> Policy:
    """The network for a table's size. It may have learned under other options."""
    file = FOLDER / f"{setup.game.id}-{setup.places}p.safetensors"
    if not file.is_file():
        raise InputError(
            f"no pretrained agent ships for {setup.game.name} with {setup.num_players} players; "
            "train one with `snackzoo train`"
        )
    return Policy.load(file)


@functools.lru_cache(maxsize=64)
def _covering(setup: Setup) -> Policy:
    policy = pretrained_policy(setup)
    policy.check(setup, "pretrained")
    return policy


class PretrainedAgent(NetworkAgent):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__("pretrained", seed)

    def evaluator(self, setup: Setup) -> Policy:
        return _covering(setup)

    def _own_temperature(self, setup: Setup) -> float:
        return _covering(setup).description.temperature
