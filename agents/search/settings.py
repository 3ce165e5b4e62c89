"""How search is tuned."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import Field

from snackzoo.support.models import Model, Real, Whole, validate


class SearchSettings(Model):
    """The defaults stand where a game's `search_settings` are silent."""

    noise: Real = Field(0.2, ge=0, le=1)
    """The share of playout moves that are random. In a game with no heuristic, all are."""
    care: Real = Field(0, ge=0, le=1)
    """The share of the other playout moves that the full heuristic makes, rather than its quick version."""
    horizon: Whole = Field(0, ge=0, le=1000)
    """Playouts stop when this many of the game's rounds have ended; with 0, at the end of the game."""
    lead_weight: Real = Field(0.3, ge=0, le=1)
    """A result's value runs from the share of the win, at 0, to the lead over the best rival, at 1."""
    spread: Real = Field(5, ge=0.01, le=1000)
    """The lead, in points, that makes a seat a clear favourite where a playout stops."""
    prior: Real = Field(0, ge=0, le=100)
    """A head start for the heuristic's move at the root, which fades with the square root of its visits."""
    exploration: Real = Field(0.3, ge=0, le=100)
    """How much a node below the root favours actions that it has tried less."""
    expand_after: Whole = Field(1, ge=1, le=1_000_000)
    """An information set follows the playout policy in this many worlds, and then learns its own."""


Tuning = TypeVar("Tuning", bound=Model)


def settings_for(tuned: Mapping[str, Any], changes: Mapping[str, Any], kind: type[Tuning]) -> Tuning:
    """A game's own settings, overlaid by a user's."""
    return validate(kind, {**tuned, **changes}, "search settings")


def described(changes: Mapping[str, Any]) -> str:
    """As they follow an agent's name."""
    return "".join(f" {key}={setting}" for key, setting in changes.items())
