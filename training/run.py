"""What a training run is: its plan, and how far it has got."""

import copy
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.registry import make_setup
from snackzoo.envs.support.checks import MAX_SEED
from snackzoo.training.settings import Settings

_Count = Annotated[int, Field(ge=0, le=10**15)]


class Budget(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    steps: int | None = Field(None, ge=1, le=10**13)
    minutes: float | None = Field(None, gt=0, le=10**6)

    @model_validator(mode="after")
    def _check_one_given(self) -> "Budget":
        if (self.steps is None) == (self.minutes is None):
            raise ValueError("give either steps (--steps N) or minutes (--minutes M), and not both")
        return self


class Evaluation(BaseModel):
    steps: _Count
    win_rate: float
    low: float
    high: float
    mean_score: float

    def merit(self, settings: Settings) -> float:
        return self.win_rate if settings.objective == "win" else self.mean_score


class Run(BaseModel):
    """Stored as `run.json`, and in the checkpoint."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    format_version: Literal[1] = 1
    game: str
    game_version: int
    num_players: int
    options: dict[str, Any]
    seed: int = Field(ge=0, le=MAX_SEED)
    settings: Settings
    budget: Budget
    opponent: str | None = None
    """The frozen agent that an exploiter plays against. None in self-play."""
    earlier_runs: list[dict[str, Any]] = []
    steps: _Count = 0
    seconds: float = Field(0, ge=0)
    cpu_seconds: float = Field(0, ge=0)
    starts: _Count = 0
    """How often training has started. It goes into the seed, so that a resumed run gets fresh deals."""
    evaluations: list[Evaluation] = []

    @property
    def setup(self) -> Setup:
        return make_setup(self.game, self.num_players, self.options)

    @property
    def progress(self) -> float:
        """The share of the budget that is used."""
        if self.budget.steps is not None:
            return self.steps / self.budget.steps
        return self.seconds / (60 * (self.budget.minutes or 1))

    def lineage(self) -> list[dict[str, Any]]:
        """The record that a policy carries of how it was made."""
        kept = {"num_players", "options", "seed", "settings", "opponent", "steps", "cpu_seconds"}
        return [*copy.deepcopy(self.earlier_runs), self.model_dump(mode="json", include=kept)]
