"""How guided search is tuned."""

import numpy as np
from pydantic import Field

from snackzoo.support.models import Model, Real, Whole


class GuidedSettings(Model):
    """The defaults stand where a game's `guided_settings` are silent."""

    depth: Whole = Field(2, ge=1, le=1000)
    """A walk ends at this many decisions of the searcher that are new to the tree."""
    horizon: Whole = Field(0, ge=0, le=1000)
    """Or when this many of the game's rounds have ended; 0 sets no such limit."""
    foresight: Real = Field(0.7, ge=0, le=1)
    """At a new decision, the weight of what followed it. The network's value has the rest, and fades."""
    looseness: Real = Field(1, ge=0.01, le=100)
    """The temperature at which the network plays in the search."""
    exploration: Real = Field(0.5, ge=0.001, le=1000)
    """How firmly a node keeps to the network's policy against the results that it has seen."""
    noise: Real = Field(0.1, ge=0, le=1)
    """At a node that is met again, the share of the prior that is spread over all legal actions."""
    trust: Real = Field(30, ge=0, le=10_000)
    """A move's rating is its logit, plus `trust` × its value × the square root of the worlds tried."""
    doubt: Real = Field(0.3, ge=0.001, le=1)
    """In weighing worlds, the chance that a rival moved at random. With 1, all weigh the same."""


PLAN = np.dtype([(name, np.float64) for name in GuidedSettings.model_fields])
"""The settings as compiled code reads them."""
