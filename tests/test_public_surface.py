"""A program written against a release keeps working: the surface may grow, and nothing in it may change.

After adding to it, record the additions with `python tests/test_public_surface.py`.
"""

import inspect
import json
import pkgutil
from pathlib import Path

import pytest
import typer

import snackzoo
from snackzoo.cli.main import app

RECORDED = Path(__file__).parent / "fixtures" / "public_surface.json"
PUBLIC = [
    *(f"snackzoo:{name}" for name in snackzoo.__all__),
    *(
        f"snackzoo.training:{name}"
        for name in ("SelfPlayCallback", "SelfPlayVecEnv", "exploit", "rebuild", "report", "sweep", "train")
    ),
    *(
        f"snackzoo.envs.{game}:score_{part}"
        for game in ("sushi_go", "sushi_go_party")
        for part in ("round", "desserts")
    ),
    *(f"snackzoo.agents:{name}" for name in ("ChatModel", "TextAgent")),
    "snackzoo.agents.arena:Result",
    "snackzoo.agents.guided:GuidedAgent",
    "snackzoo.agents.search:SearchAgent",
    "snackzoo.agents.heuristics:register_heuristic",
    "snackzoo.agents.pretrained:pretrained_policy",
    "snackzoo.envs.registry:register_game",
    *(f"snackzoo.open_spiel:{name}" for name in ("as_agent", "as_policy", "load_game")),
    "snackzoo.testing:check_game",
    "snackzoo.envs.sosig.moves:legal_moves",
]
# Users get these from other calls, so their constructors are not public.
HANDED_OUT = ("Batch", "Table", "Result")
ENGINE_ONLY = ("deal", "memory", "observe_with_mask", "states", "why_illegal")
ENGINE_ONLY += ("ask", "log", "moves", "past", "report_ends", "rows_in_play")


def parameters(function):
    """As in a `def` line, without the annotations."""
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature(bare)).replace("<factory>", "...")


def surface():
    found = {}
    for name in PUBLIC:
        thing = pkgutil.resolve_name(name)
        if not inspect.isclass(thing):
            found[name] = parameters(thing)
            continue
        owners = [thing, *thing.__bases__] if thing.__name__ == "Result" else [thing]
        members = [
            member
            for owner in owners
            for member in vars(owner)
            if not member.startswith("_") and member not in ENGINE_ONLY
        ]
        if "__init__" in vars(thing) and thing.__name__ not in HANDED_OUT:
            members.append("__init__")
        for member in members:
            value = getattr(thing, member)
            found[f"{name}.{member}"] = parameters(value) if callable(value) else ""
        found[name] = ""
    for command, described in typer.main.get_command(app).commands.items():
        found |= {f"snackzoo {command} {flag}": "" for option in described.params for flag in option.opts}
    return found


def still_accepts(now, before):
    """Whether a parameter list takes every call that an earlier one took, with the same meaning."""
    if now == before or not (now and before):
        return now == before
    if "num_players=None" in now:  # which is 4 for every game that took that default
        before = before.replace("num_players=4", "num_players=None")
    new, old = (inspect.signature(eval(f"lambda {text[1:-1]}: 0")).parameters for text in (now, before))
    kept = all(new.get(name) == parameter for name, parameter in old.items())
    added = [each for name, each in new.items() if name not in old]
    optional = all(each.default is not each.empty or each.kind == each.VAR_KEYWORD for each in added)
    by_position = [name for name, each in old.items() if each.kind == each.POSITIONAL_OR_KEYWORD]
    return kept and optional and list(new)[: len(by_position)] == by_position


def test_everything_that_was_offered_still_is():
    now, recorded = surface(), json.loads(RECORDED.read_text())
    assert [
        name for name, was in recorded.items() if name not in now or not still_accepts(now[name], was)
    ] == []


@pytest.mark.parametrize(
    ("now", "accepted"),
    [
        ("(game, seed=0, extra=1, **options)", True),
        ("(game, extra=1, seed=0, **options)", False),
        ("(game, seed=1, **options)", False),
        ("(game, seed=0)", False),
        ("(game, seed=0, *, extra, **options)", False),
        ("", False),
    ],
)
def test_only_optional_additions_are_compatible(now, accepted):
    assert still_accepts(now, "(game, seed=0, **options)") == accepted


if __name__ == "__main__":
    earlier = json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
    grown = {name: now for name, now in surface().items() if still_accepts(now, earlier.get(name, now))}
    RECORDED.write_text(json.dumps(earlier | grown, indent=1, sort_keys=True) + "\n")
