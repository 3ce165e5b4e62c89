"""Every game as an OpenSpiel game, and agents in both directions."""

from snackzoo.support.errors import require_extra

require_extra("open_spiel", "the bridge", "pyspiel")

from snackzoo.open_spiel.game import load_game  # noqa: E402
from snackzoo.open_spiel.players import as_agent, as_policy  # noqa: E402

__all__ = ["as_agent", "as_policy", "load_game"]
