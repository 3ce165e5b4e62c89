"""What a training run is: its plan, and how far it has got."""

import copy
import math
from enum import IntEnum
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, model_validator

from snackzoo.agents.policy import Description
from snackzoo.envs.engine.outlook import Outlook
from snackzoo.envs.engine.rng import derive_seed
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.registry import get_game, make_setup
from snackzoo.support.checks import MAX_SEED
from snackzoo.support.models import Model, Real, Whole
from snackzoo.training.settings import Settings, without_dropped

_Count = Annotated[int, Field(ge=0, le=10**15)]


class Stream(IntEnum):
    """What a run draws random numbers for."""

    NETWORK = 0
    DEALS = 1
    EVALUATION = 2
    SAMPLE = 3
    MIMIC = 4
    REPORT = 100


class Budget(Model):
    steps: Whole | None = Field(None, ge=1, le=10**13)
    minutes: Real | None = Field(None, gt=0, le=10**6)

    @model_validator(mode="after")
    def _check_one_given(self) -> "Budget":
        if (self.steps is None) == (self.minutes is None):
            raise ValueError("give either steps (--steps N) or minutes (--minutes M), and not both")
        return self


class Evaluation(Model):
    steps: _Count
    win_rate: float
    low: float
    high: float
    mean_score: float

    def merit(self, settings: Settings) -> float:
        return self.win_rate if settings.objective == "win" else self.mean_score


class Run(Model):
    """Stored as `run.json`, and in the checkpoint."""

    model_config = ConfigDict(frozen=False)

    format_version: Literal[3] = 3
    game: str
    game_version: int
    num_players: int
    options: dict[str, Any]
    history: int = 0
    network: str | None = None
    """What a user's network is called. None for the built-in one."""
    seed: int = Field(ge=0, le=MAX_SEED)
    settings: Settings
    budget: Budget
    opponent: str | None = None
    """The frozen agent that an exploiter plays against. None in self-play."""
    digests: dict[str, str | None] = Field(default_factory=dict)
    """Of the agents that it meets or copies, and the policy that it started from. Format 1 kept none."""
    imitating: bool = True
    """Once imitation has ended, a larger total does not bring it back."""
    earlier_runs: list[dict[str, Any]] = Field(default_factory=list)
    steps: _Count = 0
    seconds: float = Field(0, ge=0)
    cpu_seconds: float = Field(0, ge=0)
    starts: _Count = 0
    """How often training has started. It goes into the seed, so that a resumed run gets fresh deals."""
    evaluations: list[Evaluation] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _from_earlier_formats(cls, stored: Any) -> Any:
        if isinstance(stored, dict) and stored.get("format_version") in (1, 2):
            settings = without_dropped(stored.get("settings"), "the stored run")
            return {**stored, "format_version": 3, "settings": settings}
        return stored

    @property
    def evaluation_deals(self) -> int:
        return math.ceil(self.settings.evaluation_games / self.num_players)

    def still_imitates(self) -> bool:
        """Whether the next rollout copies the teacher."""
        self.imitating &= self.progress < self.settings.imitation
        return self.imitating

    @property
    def versioned_game(self) -> str:
        return f"{self.game}_v{self.game_version}"

    @property
    def setup(self) -> Setup:
        return make_setup(self.versioned_game, self.num_players, self.options).with_history(self.history)

    @property
    def outlook(self) -> Outlook | None:
        """Like `layers`, it is for the built-in network alone."""
        return get_game(self.versioned_game).outlook if self.settings.outlook and not self.network else None

    @property
    def input_size(self) -> int:
        return self.setup.observation_size + (self.outlook.size if self.outlook else 0)

    @property
    def progress(self) -> float:
        """The share of the budget that is used."""
        if self.budget.steps is not None:
            return self.steps / self.budget.steps
        return self.seconds / (60 * (self.budget.minutes or 1))

    def description(self) -> Description:
        """Of its policy, with the record of how that was made."""
        kept = {"num_players", "options", "history", "seed", "settings", "opponent", "steps", "cpu_seconds"}
        lineage = [*copy.deepcopy(self.earlier_runs), self.model_dump(mode="json", include=kept)]
        outlook = self.outlook.version if self.outlook else 0
        return Description.of(
            self.setup, self.settings.temperature, lineage, network=self.network, outlook=outlook
        )

    def seed_of(self, stream: Stream, *more: int) -> int:
        return derive_seed(self.seed, stream, *more)
