"""What a page may choose: the games, their options, the opponents on offer, and the saved games.

A page names these, and nothing that it says is ever loaded as an agent or opened as a file.
"""

import json
import time
from pathlib import Path
from typing import Any

from snackzoo.agents.base import Agent
from snackzoo.agents.registry import make_agent
from snackzoo.envs.engine.game import Game
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.registry import games, get_game, make_setup
from snackzoo.play.saving import SavedGame, unused
from snackzoo.play.sitting import Sitting
from snackzoo.play.start import Start
from snackzoo.support.checks import shown
from snackzoo.support.documents import parse_value
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike
from snackzoo.support.models import Model, Whole, validate

ALWAYS_ON_OFFER = ("random", "heuristic", "pretrained", "ismcts:1000", "guided:5000")
SAVES, SAVES_LISTED = "saved_games", 50


class Choices(Model):
    game: str
    players: Whole
    seat: Whole
    against: list[str]
    options: dict[str, str]


class Lobby:
    def __init__(self, start: Start, saves: PathLike) -> None:
        shipped = [make_agent(name, seed=0) for name in ALWAYS_ON_OFFER]
        self.agents, self.saves = dict[str, Agent](), Path(saves).expanduser()
        for agent in [*start.against, *start.offer, *shipped]:
            self.agents.setdefault(agent.marked(), agent)

    def form(self, sitting: Sitting) -> dict[str, Any]:
        """All that may be chosen, and as its first choice the game in hand."""
        setup, listed = sitting.table.setup, {}
        for game in [setup.game, *_other_games(setup.game)]:
            values = {**game.defaults, **(setup.options if game is setup.game else {})}
            listed[game.id] = {
                "title": game.title,
                "players": list(range(game.min_players, game.max_players + 1)),
                "options": {
                    key: {"value": _typed(value), "among": _among(game, key, value)}
                    for key, value in values.items()
                },
            }
        newest = sorted(self._saved().values(), key=lambda file: -file.stat().st_mtime)[:SAVES_LISTED]
        return {
            "games": listed,
            "agents": list(self.agents),
            "saves": [file.name for file in newest],
            "names": sitting.names,
            "seat": sitting.seat,
        }

    def new(self, chosen: Any) -> Sitting:
        choices = validate(Choices, chosen, "the new game")
        game, options = get_game(choices.game), {}
        for key, text in choices.options.items():
            options[key] = value = parse_value(text) if text.strip() else game.defaults.get(key)
            # Other text might be the path of a file.
            if isinstance(value, str) and value not in (
                game.defaults.get(key),
                *game.option_choices.get(key, ()),
            ):
                raise InputError(f"{key} cannot be {shown(value)} here")
        if unknown := set(choices.against) - self.agents.keys():
            raise InputError(f"no such opponent is on offer: {shown(sorted(unknown))}")
        rivals = [self.agents[name] for name in choices.against]
        return Sitting(make_setup(game.id, choices.players, options), None, choices.seat, rivals)

    def load(self, name: Any) -> tuple[Sitting, SavedGame | None]:
        if not (path := self._saved().get(str(name))):
            raise InputError(f"there is no saved game {shown(name)}")
        return Start(offer=list(self.agents.values()), resume=path).opening()

    def new_file(self, setup: Setup) -> SavedGame:
        return SavedGame(unused(self.saves / f"{setup.game.name}-{time.strftime('%Y-%m-%d-%H%M%S')}.json"))

    def _saved(self) -> dict[str, Path]:
        return {file.name: file for file in self.saves.glob("*.json") if file.is_file()}


def _other_games(current: Game) -> list[Game]:
    others = []
    for name in games():
        try:
            others += [get_game(name)] * (name != current.name)
        except InputError:  # A broken plug-in spoils no other game.
            continue
    return others


def _typed(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _among(game: Game, key: str, value: Any) -> list[str]:
    """The values to pick from, or none if it is typed."""
    among = ["false", "true"] if isinstance(value, bool) else list(game.option_choices.get(key, ()))
    return list(dict.fromkeys([*among, _typed(value)])) if among else []
