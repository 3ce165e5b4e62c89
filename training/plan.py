"""Planning a run, new or resumed. Everything is checked here, before a file is touched."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from snackzoo.agents.base import Agent
from snackzoo.agents.identity import check_same, digest_of
from snackzoo.agents.policy import MAX_PARAMETERS, Policy
from snackzoo.agents.pretrained import pretrained_policy
from snackzoo.agents.registry import make_agent
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.registry import get_game, make_setup
from snackzoo.envs.support.checks import check_seed
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike
from snackzoo.envs.support.models import validate
from snackzoo.training.folder import RunFolder
from snackzoo.training.run import Budget, Run
from snackzoo.training.settings import Settings, load_settings

MAX_ROLLOUT_BYTES = 4 * 2**30


class Plan(NamedTuple):
    run: Run
    start: Policy | None
    agents: dict[str, Agent]
    """The opponent and the teacher, where there is one."""


def plan_run(
    game: str,
    out: PathLike,
    resume: bool,
    num_players: int | None,
    steps: int | None,
    minutes: float | None,
    seed: int | None,
    settings: Mapping[str, Any] | None,
    options: Mapping[str, Any] | None,
    config: PathLike | None = None,
    start_from: PathLike | Policy | None = None,
    opponent: Any = None,
) -> Plan:
    """What is left out is as the stored run has it, and all that is given must agree with that."""
    folder = RunFolder(out)
    if not resume:
        folder.check_free()
    stored, refusal = folder.read_run() if resume else None, f"cannot resume {out}: the run has"
    if stored:
        check_same(refusal, dict(stored), {"game": get_game(game).name})
    usual: dict[str, Any] = dict(stored) if stored else {"num_players": 4, "options": {}, "seed": 0}
    players = usual["num_players"] if num_players is None else num_players
    setup = make_setup(game, players, options or usual["options"])
    start = None if start_from is None else _starting_policy(start_from, setup)
    agents = {} if opponent is None else {"opponent": make_agent(opponent, seed=0)}
    base = stored.settings.model_dump() if stored else _inherited(start)
    total = {"steps": steps, "minutes": minutes}
    run = Run(
        **setup.describe(),
        seed=check_seed(usual["seed"] if seed is None else seed),
        settings=load_settings(setup.game.name, config, settings, **base),
        budget=stored.budget if stored and steps is minutes is None else validate(Budget, total, "budget"),
        opponent=agents["opponent"].marked() if agents else None,
        earlier_runs=start.description.training if start else usual.get("earlier_runs", []),
    )
    if stored:
        run = _resumed(refusal, stored, run)
    elif start and run.settings.layers != base["layers"]:
        raise InputError(f"the policy to start from has layers {base['layers']}, not {run.settings.layers}")
    _check_size(setup, run.settings)

    if run.still_imitates():
        agents["teacher"] = make_agent(run.settings.teacher, seed=0)
    digests = {"start_from": start.checksum() if start else None} if start or not stored else {}
    for role, agent in agents.items():
        agent.check(setup)
        digests[role] = digest_of(agent, setup)
    run.digests = digests | run.digests
    check_same(f"cannot resume {out}: an agent has changed. The run has the digest of", run.digests, digests)
    return Plan(run, start, agents)


def _resumed(refusal: str, stored: Run, asked: Run) -> Run:
    same = {"game_version", "num_players", "options", "seed", "opponent"}
    check_same(
        refusal, dict(stored) | dict(stored.settings), asked.model_dump(include=same) | dict(asked.settings)
    )
    if asked.earlier_runs != stored.earlier_runs:
        raise InputError(f"{refusal} another start_from. Leave it out, or begin a new run")
    stored.still_imitates()  # settled under the old total
    if asked.budget != stored.budget:
        stored.budget = asked.budget
        if stored.progress >= 1:
            used = f"{stored.steps:,} steps in {stored.seconds / 60:.1f} minutes"
            raise InputError(f"{refusal} already trained for {used}. Give a larger total, or none")
    return stored


def _inherited(start: Policy | None) -> dict[str, Any]:
    if start is None:
        return {}
    # Weights that were not tied before have no orbits to share their gradients over.
    records = [record.get("settings") for record in start.description.training]
    untied = any(isinstance(record, dict) and record.get("symmetric") is False for record in records)
    layers = tuple(len(layer.bias) for layer in start.hidden)
    return {"layers": layers, "imitation": 0} | ({"symmetric": False} if untied else {})


def _check_size(setup: Setup, settings: Settings) -> None:
    widths = (setup.observation_size, *settings.layers, setup.num_actions)
    parameters = sum((inputs + 1) * outputs for inputs, outputs in pairwise(widths))
    if parameters > MAX_PARAMETERS:
        raise InputError(f"those layers make {parameters:,} weights; the limit is {MAX_PARAMETERS:,}")
    size = settings.tables * settings.rollout_steps * (4 * setup.observation_size + setup.num_actions)
    if size > MAX_ROLLOUT_BYTES:
        raise InputError(
            f"that rollout needs {size / 2**30:.1f} GB, and the limit is {MAX_ROLLOUT_BYTES >> 30} GB: "
            "lower tables or rollout_steps"
        )


def _starting_policy(source: PathLike | Policy, setup: Setup) -> Policy:
    if not isinstance(source, Policy):
        source = pretrained_policy(setup) if source == "pretrained" else Policy.load(source)
    source.check_game(setup, "the policy to start from")
    return source
