"""The `menu` option: presets, lists of kinds, users' files, and the rules that a menu must keep."""

import os
from collections.abc import Iterable
from functools import cache
from typing import Any

from snackzoo import configs
from snackzoo.envs.sushi.names import as_list
from snackzoo.envs.sushi_go_party.cards import (
    BANNED,
    COURSE_NAMES,
    COURSES,
    KIND_NAMES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Kind,
)
from snackzoo.support.checks import normalise, one_of, shown, whole_number
from snackzoo.support.documents import read_yaml, read_yaml_with_lines
from snackzoo.support.errors import InputError

DRAWN = ("random", "train", "test")  # a new menu for each deal
FORMAT_VERSION = 1
FILE_KEYS = ("roll", "appetizers", "specials", "dessert")
MENU_KINDS = KIND_NAMES[: Kind.FLIPPED]
RULE = "A menu has 1 roll, 3 appetizers, 2 specials and 1 dessert"


def check_menu(value: Any, num_players: int) -> str | list[str]:
    """The option as it is stored: one of DRAWN, a preset's name, or the seven kinds in order."""
    if isinstance(value, os.PathLike) or (
        isinstance(value, str) and value.lower().endswith((".yaml", ".yml"))
    ):
        return _names(_read_file(os.fsdecode(value), num_players))
    if not isinstance(value, str):
        listed = as_list(value, "menu, unless it names a preset or a file,", "kinds", 0, len(MENU_KINDS))
        return _names(_complete(_read_kinds(listed, [], num_players)))
    name = one_of(value, [*presets(), *DRAWN], "menu")
    for kind in presets().get(name, ()):
        _check_allowed(kind, num_players, f"the menu {name} cannot be played: ")
    return name


def kinds_of(menu: str | list[str]) -> tuple[int, ...]:
    """The kinds of a checked option, in order; none for a menu that is drawn."""
    return presets().get(menu, ()) if isinstance(menu, str) else tuple(map(KIND_NAMES.index, menu))


@cache
def presets() -> dict[str, tuple[int, ...]]:
    return {
        name: _complete([KIND_NAMES.index(kind) for course in menu.values() for kind in _listed(course)])
        for name, menu in read_yaml(configs.FOLDER / "menus.yaml").items()
    }


def _names(kinds: Iterable[int]) -> list[str]:
    return [KIND_NAMES[kind] for kind in kinds]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _check_allowed(kind: int, num_players: int, context: str = "") -> None:
    if BANNED[num_players, kind]:
        allowed = [count for count in range(MIN_PLAYERS, MAX_PLAYERS + 1) if not BANNED[count, kind]]
        raise InputError(
            f"{context}{KIND_NAMES[kind]} is not allowed with {num_players} players, "
            f"only with {allowed[0]} to {allowed[-1]}"
        )


def _read_kinds(names: list[Any], earlier: list[int], num_players: int) -> list[int]:
    """The earlier kinds and the named ones. Nigiri may be named, but are served anyway."""
    kinds = list(earlier)
    for name in names:
        kind = KIND_NAMES.index(one_of(name, MENU_KINDS, "kind on the menu"))
        if kind in kinds:
            raise InputError(f"{KIND_NAMES[kind]} is on the menu twice: each kind may be served once")
        _check_allowed(kind, num_players)
        kinds.append(kind)
    return kinds


def _complete(kinds: list[int]) -> tuple[int, ...]:
    faults = []
    for course, (wanted, first, end) in zip(COURSE_NAMES, COURSES, strict=True):
        served = _names(kind for kind in kinds if first <= kind < end)
        if len(served) > wanted:
            faults.append(f"has {len(served)} {course}s ({', '.join(served)})")
        elif len(served) < wanted:
            missing = wanted - len(served)
            others = ", ".join(_names(kind for kind in range(first, end) if kind not in kinds))
            faults.append(f"is missing {missing} {course}{'s' * int(missing > 1)} (choose from {others})")
    if faults:
        raise InputError(f"the menu {' and '.join(faults)}. {RULE}")
    return tuple(sorted(kind for kind in kinds if kind != Kind.NIGIRI))


def _read_file(path: str, num_players: int) -> tuple[int, ...]:
    """A file holds a list of the kinds, or has a key for each course."""
    content, lines = read_yaml_with_lines(path)
    kinds: list[int] = []
    line = None
    try:
        if not isinstance(content, list | dict):
            raise InputError(f"expected the keys {', '.join(FILE_KEYS)}, or a list; not {shown(content)}")
        if isinstance(content, dict) and "format_version" in content:
            line = lines["format_version",]
            whole_number(content.pop("format_version"), "format_version", FORMAT_VERSION, FORMAT_VERSION)
        entries = content.items() if isinstance(content, dict) else enumerate(content)
        for key, value in entries:
            line = lines.get((key,))
            course = None if isinstance(content, list) else FILE_KEYS.index(one_of(key, FILE_KEYS, "key"))
            for index, name in enumerate(_listed(value)):
                line = lines.get((key, index), line)
                kinds = _read_kinds([name], kinds, num_players)
                if course is not None and not COURSES[course, 1] <= kinds[-1] < COURSES[course, 2]:
                    allowed = ", ".join(KIND_NAMES[COURSES[course, 1] : COURSES[course, 2]])
                    raise InputError(f"{normalise(name)} is no {COURSE_NAMES[course]}. Allowed: {allowed}")
        line = None
        return _complete(kinds)
    except InputError as error:
        raise InputError(f"{path}{f', line {line}' if line else ''}: {error}") from None
