"""The settings of a training run."""

import sys
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from snackzoo.agents.policy import MAX_HIDDEN_LAYERS, MAX_WIDTH
from snackzoo.envs.registry import get_game
from snackzoo.support.checks import normalise
from snackzoo.support.documents import read_yaml, read_yaml_with_lines
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike
from snackzoo.support.models import Format1, Model, Real, Whole, validate

MAX_ROLLOUT = 2**21
DROPPED = {"past_share": "a pool of past policies cost time and measured no gain"}
"""Settings that stored configs and runs may name, and what became of each."""

Share = Annotated[Real, Field(ge=0, le=1)]
Schedule = Annotated[
    tuple[Share, Share],
    BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value] * 2),
]
"""A value at the start of a run and at its end, with a straight line between. One number stays put."""
_Name = BeforeValidator(lambda value: normalise(value) if isinstance(value, str) else value)


def along(schedule: tuple[float, float], progress: float) -> float:
    return schedule[0] + (schedule[1] - schedule[0]) * min(progress, 1.0)


def without_dropped(stored: Any, source: str) -> Any:
    if not isinstance(stored, dict):
        return stored
    for name in filter(stored.get, DROPPED):
        print(f"snackzoo: {source}: {name} is no longer used: {DROPPED[name]}", file=sys.stderr)
    return {name: value for name, value in stored.items() if name not in DROPPED}


class Settings(Model):
    format_version: Format1 = Field(1, description="The version of this file format.")
    layers: tuple[Annotated[Whole, Field(ge=1, le=MAX_WIDTH)], ...] = Field(
        (128, 128), min_length=1, max_length=MAX_HIDDEN_LAYERS, description="The width of each hidden layer."
    )
    symmetric: bool = Field(True, description="Tie the weights by the game's symmetry, if it has one.")
    outlook: bool = Field(False, description="Read the game's outlook, and share weights across its items.")
    bfloat16: bool = Field(False, description="Compute the network in 16 bits; the weights keep 32.")
    tables: Whole = Field(512, ge=1, le=65_536, description="Tables played at once.")
    rollout_steps: Whole = Field(64, ge=16, le=4096, description="Decisions at each table between updates.")
    batch_size: Whole = Field(4096, ge=2, le=MAX_ROLLOUT, description="Decisions in one gradient step.")
    epochs: Whole = Field(1, ge=1, le=100, description="Passes over each rollout.")
    optimiser: Annotated[Literal["soap", "muon", "adam"], _Name] = Field(
        "soap", description="`soap`, `muon` or `adam`."
    )
    learning_rate: Schedule = Field((5e-3, 2e-4), description="The optimiser's step size.")
    weight_decay: Share = Field(0.0, description="Each step shrinks the weights by this times the step size.")
    entropy: Schedule = Field((0.05, 0.01), description="The weight of the entropy bonus.")
    objective: Annotated[Literal["win", "score"], _Name] = Field(
        "win", description="`score` drops the reward for winning, and keeps the best policy by mean score."
    )
    lead_reward: Schedule = Field(
        (0.03, 0.0), description="Reward for each point gained on the other seats' mean, beside the win."
    )
    gae_lambda: Share = Field(0.8, description="Near 1 trusts outcomes; near 0 trusts the value estimate.")
    clip_range: Real = Field(0.2, gt=0, le=1, description="PPO's limit on one update's change of policy.")
    value_weight: Real = Field(1.0, ge=0, le=100, description="The weight of the value loss.")
    imitation: Share = Field(0.0, description="The share of the run, at its start, spent copying `teacher`.")
    teacher: str = Field("heuristic", description="The agent to copy, such as `ismcts:100`.")
    heuristic_share: Share = Field(0.0, description="The share of rival seats played by the heuristic.")
    wild_share: Share = Field(0.0, description="The share of games in which all seats but one open wildly.")
    wild_turns: Whole = Field(7, ge=1, le=10_000, description="Each does so for up to this many decisions.")
    mimic_share: Share = Field(0.0, description="The share of games in which all rivals are mimics.")
    mimic: str = Field("ismcts:300", description="The agent whose style a mimic learns, before the run.")
    mimic_steps: Whole = Field(50_000, ge=1, le=10**9, description="How many of its moves the mimic sees.")
    temperature: Real = Field(
        1.0, ge=0, le=100, description="How the saved policy plays: 1 as in training, 0 always its best move."
    )
    evaluations: Whole = Field(10, ge=1, le=1000, description="Evaluations, spread evenly over the run.")
    evaluation_games: Whole = Field(1000, ge=1, le=1_000_000, description="Games in each evaluation.")
    checkpoint_seconds: Real = Field(30, ge=0, le=50, description="Time between checkpoints.")

    @model_validator(mode="after")
    def _check_together(self) -> "Settings":
        if self.objective == "score" and not all(self.lead_reward):
            raise ValueError("with objective: score, lead_reward is the only reward and must stay above 0")
        if self.tables * self.rollout_steps > MAX_ROLLOUT:
            raise ValueError(f"tables × rollout_steps must be at most {MAX_ROLLOUT:,}")
        return self


def load_settings(
    game: str, config: PathLike | None = None, changes: Mapping[str, Any] | None = None, **base: Any
) -> Settings:
    """The game's preset, overlaid by `base`, then by a file, then by single changes."""
    preset = get_game(game).preset
    values = {**(preset if isinstance(preset, Mapping) else read_yaml(preset) or {}), **base}
    if config is not None:
        own, lines = read_yaml_with_lines(config)
        if not isinstance(own, dict | None):
            raise InputError(f"{config}, line 1: expected `key: value` entries, such as `epochs: 2`")
        own = without_dropped(own or {}, str(config))
        values = validate(Settings, {**values, **own}, str(config), lines).model_dump()
    return validate(Settings, {**values, **without_dropped(dict(changes or {}), "settings")}, "settings")
