"""Reinforcement-learning environments for drafting, bluffing and tile games."""

import importlib
from typing import TYPE_CHECKING, Any

from snackzoo.envs.adapters.registration import register_all as _register_all
from snackzoo.envs.registry import games
from snackzoo.support.errors import IllegalActionError, InputError

if TYPE_CHECKING:
    from snackzoo.agents.arena import evaluate, tournament
    from snackzoo.agents.datasets import dataset
    from snackzoo.agents.exact import exploitability
    from snackzoo.agents.registry import make_agent
    from snackzoo.envs.adapters.aec import make
    from snackzoo.envs.adapters.parallel import make_parallel
    from snackzoo.envs.engine.batch import Batch
    from snackzoo.envs.engine.table import Table
    from snackzoo.envs.records import GameRecord
    from snackzoo.envs.tables import make_batch, new_table, position, rules_text
    from snackzoo.gym import make_gym
    from snackzoo.play.notebook import widget
    from snackzoo.play.review import review

__version__ = "0.1.0"

__all__ = [
    "Batch",
    "GameRecord",
    "IllegalActionError",
    "InputError",
    "Table",
    "dataset",
    "evaluate",
    "exploitability",
    "games",
    "make",
    "make_agent",
    "make_batch",
    "make_gym",
    "make_parallel",
    "new_table",
    "position",
    "review",
    "rules_text",
    "tournament",
    "widget",
]

# Loaded on first use, which keeps `import snackzoo` and `snackzoo --help` quick.
_HOMES = {
    "Batch": "envs.engine.batch",
    "GameRecord": "envs.records",
    "Table": "envs.engine.table",
    "dataset": "agents.datasets",
    "evaluate": "agents.arena",
    "exploitability": "agents.exact",
    "make": "envs.adapters.aec",
    "make_agent": "agents.registry",
    "make_batch": "envs.tables",
    "make_gym": "gym",
    "make_parallel": "envs.adapters.parallel",
    "new_table": "envs.tables",
    "position": "envs.tables",
    "review": "play.review",
    "widget": "play.notebook",
    "rules_text": "envs.tables",
    "tournament": "agents.arena",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'snackzoo' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"snackzoo.{_HOMES[name]}"), name)
        return globals()[name]


_register_all()


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
