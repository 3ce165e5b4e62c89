"""The networks that ship with the package: one for each game and player count."""

import functools
from pathlib import Path

from snackzoo.agents.base import Actions, Agent, Decisions
from snackzoo.agents.policy import Policy
from snackzoo.agents.trained import play_policy
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.support.errors import InputError

FOLDER = Path(__file__).parent


@functools.lru_cache(maxsize=64)
def pretrained_policy(setup: Setup) -> Policy:
    """A rule option that adds a place to the table, such as a dummy, gets the network for that many."""
    file = FOLDER / f"{setup.game.name}_v{setup.game.version}-{setup.places}p.safetensors"
    if not file.is_file():
        raise InputError(
            f"no pretrained agent ships for {setup.game.name} with {setup.num_players} players; "
            "train one with `snackzoo train`"
        )
    return Policy.load(file)


class PretrainedAgent(Agent):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__("pretrained", seed)

    def check(self, setup: Setup) -> None:
        pretrained_policy(setup)

    def act_batch(self, decisions: Decisions) -> Actions:
        return play_policy(pretrained_policy(decisions.setup), decisions)
