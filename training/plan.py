"""Planning a run, new or resumed. Everything is checked here, before a file is touched."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch

from snackzoo.agents.base import Agent
from snackzoo.agents.identity import check_same, digest_of
from snackzoo.agents.policy import Policy
from snackzoo.agents.pretrained import pretrained_policy
from snackzoo.agents.registry import make_agent
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.registry import get_game, make_setup, pinned
from snackzoo.support.checks import check_seed
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike
from snackzoo.support.models import validate
from snackzoo.training.folder import RunFolder
from snackzoo.training.learner import Learner
from snackzoo.training.network import layers_of
from snackzoo.training.run import Budget, Run
from snackzoo.training.settings import load_settings
from snackzoo.training.user_network import Maker, find_network, name_of

MAX_ROLLOUT_BYTES = 4 * 2**30
_SEEN, _SHAPE = {"num_players", "history"}, {"outlook", "layers"}
# The presets' first steps are so long that they would undo what the weights have learned.
_GOING_ON = {"imitation": 0, "learning_rate": (2e-3, 1e-4), "weight_decay": 0}
# A frozen opponent cannot punish a habit, so a trained start needs little variety, and only the win counts.
_REPLYING = {"learning_rate": (1e-3, 3e-5), "entropy": (0.02, 0.005), "lead_reward": 0}


class Plan(NamedTuple):
    run: Run
    learner: Learner
    agents: dict[str, Agent]
    """The opponent, the teacher and the agent to mimic, where there is one."""
    rival: Agent
    """Who plays the seats that are not the learner's, in training and in evaluations."""


def plan_run(
    game: str,
    out: PathLike,
    resume: bool,
    device: torch.device,
    *,
    num_players: int | None,
    steps: int | None,
    minutes: float | None,
    seed: int | None,
    settings: Mapping[str, Any] | None,
    options: Mapping[str, Any] | None,
    network: Maker | str | None,
    history: int | None,
    config: PathLike | None = None,
    start_from: PathLike | Policy | None = None,
    opponent: Any = None,
) -> Plan:
    """What is left out is as the stored run has it, and all that is given must agree with that."""
    folder, maker = RunFolder(out), find_network(network)
    if not resume:
        folder.check_free()
    stored, tensors = folder.read() if resume else (None, None)
    refusal = f"cannot resume {out}: the run has"
    if stored:
        game = pinned(game, stored.game, stored.game_version)
        check_same(refusal, dict(stored), {"game": get_game(game).name})
        _check_network(refusal, stored.network, maker)
    usual: dict[str, Any] = dict(stored) if stored else {"num_players": None, "options": {}, "seed": 0}
    players = usual["num_players"] if num_players is None else num_players
    setup = make_setup(game, players, options or usual["options"])
    start = None if start_from is None else _starting_policy(start_from, setup, maker)
    if history is None:
        history = setup.history or usual.get("history", start.history if start else 0)
    setup = setup.with_history(history)
    agents = {} if opponent is None else {"opponent": make_agent(opponent, seed=0)}
    base = stored.settings.model_dump() if stored else _inherited(start)
    if agents and not stored:
        base |= {"wild_share": 0} | (_REPLYING if start else {})
    total = {"steps": steps, "minutes": minutes}
    run = Run(
        **setup.describe(),
        history=setup.history,
        network=name_of(maker),
        seed=check_seed(usual["seed"] if seed is None else seed),
        settings=load_settings(setup.game.id, config, settings, **base),
        budget=stored.budget if stored and steps is minutes is None else validate(Budget, total, "budget"),
        opponent=agents["opponent"].marked() if agents else None,
        earlier_runs=start.description.training if start else usual.get("earlier_runs", []),
    )
    if stored:
        run = _resumed(refusal, stored, run)
    elif start and not maker:
        check_same("the policy to start from has", _shape(start), run.settings.model_dump(include=_SHAPE))
    elif start:  # Only the built-in network's weights can be moved to another observation.
        check_same("the policy to start from has", dict(start.description), run.model_dump(include=_SEEN))

    if run.still_imitates():
        agents["teacher"] = make_agent(run.settings.teacher, seed=0)
    if run.settings.mimic_share and not run.opponent:
        agents["mimic"] = make_agent(run.settings.mimic, seed=0)
    digests = {"start_from": start.checksum() if start else None} if start or not stored else {}
    for role, agent in agents.items():
        agent.check(setup)
        digests[role] = digest_of(agent, setup)
    run.digests = digests | run.digests
    check_same(f"cannot resume {out}: an agent has changed. The run has the digest of", run.digests, digests)
    rival = agents.get("opponent") or baseline(run)

    _check_size(run, 0)
    try:
        learner = Learner(run, maker, device, start, tensors)
    except InputError as error:
        raise InputError(
            f"cannot resume {folder.checkpoint}: {error}" if stored else error
        ) from error.__cause__
    _check_size(run, learner.network.memory_size)
    return Plan(run, learner, agents, rival)


def _check_network(refusal: str, name: str | None, maker: Maker | None) -> None:
    if name != name_of(maker):
        has = f"the network {name}" if name else "the built-in network"
        given = f", not {name_of(maker)}" if maker else ", whose code no file holds"
        advice = f"Give it again: network={name}, or --network module:{name}" if name else "Leave out network"
        raise InputError(f"{refusal} {has}{given}. {advice}")


def baseline(run: Run) -> Agent:
    heuristic = make_agent("heuristic", seed=0)
    try:
        heuristic.check(run.setup)
    except InputError:
        if run.settings.heuristic_share:
            raise
        return make_agent("random", seed=0)  # a user's own game may have no heuristic
    return heuristic


def _resumed(refusal: str, stored: Run, asked: Run) -> Run:
    same = {"game_version", "num_players", "options", "history", "seed", "opponent"}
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


def _shape(start: Policy) -> dict[str, Any]:
    return {"outlook": start.description.outlook > 0, "layers": layers_of(start)}


def _inherited(start: Policy | None) -> dict[str, Any]:
    if start is None:
        return {}
    # Weights that were not tied before have no orbits to share their gradients over.
    records = [record.get("settings") for record in start.description.training]
    untied = any(isinstance(record, dict) and record.get("symmetric") is False for record in records)
    shape = {} if start.description.network else _shape(start)
    return shape | _GOING_ON | ({"symmetric": False} if untied or start.history else {})


def _check_size(run: Run, memory_size: int) -> None:
    decision = 4 * (run.input_size + memory_size) + run.setup.num_actions
    size = run.settings.tables * run.settings.rollout_steps * decision
    if size > MAX_ROLLOUT_BYTES:
        raise InputError(
            f"that rollout needs {size / 2**30:.1f} GB, and the limit is {MAX_ROLLOUT_BYTES >> 30} GB: "
            "lower tables or rollout_steps"
        )


def _starting_policy(source: PathLike | Policy, setup: Setup, maker: Maker | None) -> Policy:
    if not isinstance(source, Policy):
        source = pretrained_policy(setup) if source == "pretrained" else Policy.load(source)
    source.check_game(setup, "the policy to start from")
    _check_network("the policy to start from has", source.description.network, maker)
    return source
