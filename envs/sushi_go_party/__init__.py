"""Sushi Go Party!, a drafting game for 2 to 8 players with a choice of cards."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from snackzoo.envs.sushi_go_party.score_sheet import score_desserts, score_round

__all__ = ["score_desserts", "score_round"]


def __getattr__(name: str) -> Any:
    # On demand, so that importing the package does not import Numba.
    if name in __all__:
        return getattr(import_module(f"{__name__}.score_sheet"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
