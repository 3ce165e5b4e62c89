"""Every game as an OpenSpiel game, and agents in both directions."""

from importlib.util import find_spec

from snackzoo.envs.support.errors import MissingExtraError

if not find_spec("pyspiel"):
    raise MissingExtraError(
        'the bridge needs OpenSpiel. In a clone of snackzoo, run: pip install ".[open_spiel]"'
    )

from snackzoo.open_spiel.game import load_game
from snackzoo.open_spiel.players import as_agent, as_policy

__all__ = ["as_agent", "as_policy", "load_game"]
