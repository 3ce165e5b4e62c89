"""What the front end is sent. While a game is on, that comes from the person's view and history alone."""

import re
from typing import Any

import numpy as np

from snackzoo.agents.evaluator import softmax
from snackzoo.agents.judge import WAIT, Judge
from snackzoo.agents.trained import NetworkAgent
from snackzoo.envs.drawing.palette import SEATS
from snackzoo.envs.engine.table import Table
from snackzoo.envs.records import GameRecord
from snackzoo.play.review import label
from snackzoo.play.sitting import Sitting
from snackzoo.support.checks import whole_number

Screen = dict[str, Any]

_WORLDS_FOR_A_WAITING_SEAT = 32


def _by_seat(lines: list[str]) -> list[str]:
    """The pictures say "Seat 1" for PettingZoo's "player_1"."""
    return [re.sub(r"\bplayer_(?=\d)", "Seat ", line) for line in lines]


def heading(table: Table, names: list[str]) -> Screen:
    players = table.num_players
    return {"title": table.setup.game.title, "names": names or [""] * players, "colours": SEATS[:players]}


def playing(sitting: Sitting) -> Screen:
    table, seat = sitting.table, sitting.seat
    choices = sitting.offer().choices if sitting.my_turn else []
    return {
        **heading(table, sitting.names),
        "seat": seat,
        "picture": table.to_svg(seat),
        "scores": table.scores(),
        "winners": table.winners(),
        "story": _by_seat(sitting.story()),
        "rules": sitting.rules(),
        "choices": [
            choice._asdict() | {"spots": choice.spots or [table.action_name(choice.action)]}
            for choice in choices
        ],
        "canUndo": sitting.can_undo,
        "ending": f"{sitting.verdict()} The seed was {table.seed}." if table.done else None,
    }


class Playback:
    """A record, at any move and from any point of view."""

    def __init__(self, record: GameRecord) -> None:
        self.record, self.tables = record, list(record.tables())
        self._captions: dict[int | None, list[list[str]]] = {}

    def captions(self, viewer: int | None) -> list[list[str]]:
        """What one viewer is told at each move."""
        if viewer not in self._captions:
            game, captions = self.tables[0].setup.game, [["The deal."]]
            for table, action in zip(self.tables, self.record.actions, strict=False):
                own = viewer in (None, table.seat)
                captions.append([f"Seat {table.seat} chooses {label(table, action)}."] * own)
            for caption, events in zip(
                captions, self.record.events(viewer) if game.rules.narrate else (), strict=False
            ):
                caption += _by_seat(game.render_events(events, viewer))
            captions = [caption or ["Another seat decides."] for caption in captions]
            captions[-1] += ["The record stops here."] * (not self.tables[-1].done)
            self._captions[viewer] = captions
        return self._captions[viewer]

    def screen(self, move: Any, viewer: Any) -> Screen:
        table = self.tables[move := whole_number(move, "the move", 0, len(self.tables) - 1)]
        viewer = None if viewer is None else whole_number(viewer, "the seat", 0, table.num_players - 1)
        return {
            **heading(table, self.record.names),
            "move": move,
            "lastMove": len(self.tables) - 1,
            "viewer": viewer,
            "picture": table.to_svg(viewer),
            "scores": table.scores(),
            "winners": table.winners(),
            "caption": self.captions(viewer)[move],
        }

    def thoughts(self, move: int, viewer: int | None, network: NetworkAgent, judge: Judge) -> Screen | None:
        """The network's probabilities and value for a seat, or in the referee's view for the one to move."""
        table = self.tables[move]
        if table.done:
            return None
        seat = table.seat if viewer is None else viewer
        if seat not in table.acting_seats:  # A network learns no value for a seat that waits.
            value = judge.shares([table], seat, [WAIT], _WORLDS_FOR_A_WAITING_SEAT).mean()
            return {"by": judge.player.name, "seat": seat, "value": float(value), "moves": []}
        evaluator = network.evaluator(table.setup)
        memory = np.zeros((1, evaluator.memory_size), np.float32)
        earlier = [each for each in self.tables[:move] if each.seat == seat and evaluator.memory_size]
        for each in [*earlier, table]:
            seen = Table(
                table.setup.with_history(evaluator.history), each.memory, log=each.log, moves=each.moves
            )
            observation, mask = seen.observe_with_mask(seat)
            logits, values = evaluator.evaluate(observation[None], mask[None], memory)
        chances = softmax(logits[0], 1)
        legal = sorted(table.legal_actions(seat), key=lambda action: -chances[action])
        moves = [[label(table, action, seat), float(chances[action])] for action in legal]
        value = None if np.isnan(values[0]) else float(values[0].clip(0, 1))
        return {"by": network.name, "seat": seat, "value": value, "moves": moves}
