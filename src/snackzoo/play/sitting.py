"""One game between a person and agents. It does no input or output, so that every host can share it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from snackzoo.agents.base import Agent, Decisions
from snackzoo.agents.judge import Judge, first_able, is_bare_network
from snackzoo.envs.engine.game import Offer
from snackzoo.envs.engine.rng import derive_seed
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.envs.records import GameRecord
from snackzoo.support.checks import whole_number
from snackzoo.support.errors import InputError

HUMAN = "human"
SHIPPED = re.compile(r"random|heuristic|pretrained|(ismcts|guided)(:\d{1,7})?")
"""The names that load no file and no code."""


class Sitting:
    """`rivals` fill the other seats in order: one for all of them, or one each."""

    def __init__(
        self, setup: Setup, seed: int | None, seat: int, rivals: Sequence[Agent], actions: Sequence[int] = ()
    ) -> None:
        self.seat, self._agents = seating(setup, seat, rivals)
        self.names = [agent.marked() for agent in self._agents.values()]
        self.names.insert(self.seat, HUMAN)
        self._rivals = rivals
        self.table = Table.deal(setup, seed)
        self.actions: list[int] = []
        self._own_moves: list[int] = []
        self._untold: list[Decisions] = []  # what agents with a memory have yet to live through
        for action in actions:
            if (agent := self._agents.get(self.table.seat)) and agent.remembers(setup):
                self._untold.append(self._decision())
            self.play(action)

    @property
    def my_turn(self) -> bool:
        return self.table.seat == self.seat

    @property
    def can_undo(self) -> bool:
        return bool(self._own_moves)

    def offer(self) -> Offer:
        return self.table.setup.game.offer(self.table.state, self.seat, self.table.legal_actions(self.seat))

    def play(self, action: int) -> None:
        """The move of whoever is to move."""
        mine = self.my_turn
        self.table.step(action)
        self._own_moves += [len(self.actions)] * mine
        self.actions.append(int(action))

    def think(self) -> int:
        """The move that the rival who is to move chooses. It may be slow, and leaves the game as it is."""
        while self._untold:
            past = self._untold.pop(0)
            self._agents[int(past.seat[0])].decide(past)
        return int(self._agents[self.table.seat].decide(self._decision())[0])

    def undone(self) -> "Sitting":
        """The game as it was at the person's last decision."""
        if not self.can_undo:
            raise InputError("you have made no move to take back")
        kept = self.actions[: self._own_moves[-1]]
        return Sitting(self.table.setup, self.table.seed, self.seat, self._rivals, kept)

    def rematch(self) -> "Sitting":
        return Sitting(self.table.setup, None, self.seat, self._rivals)

    def judge(self) -> Judge:
        """By the pretrained network, or under options that it does not cover by an opponent's."""
        for network in ("pretrained", *self._networks()):
            with suppress(InputError):
                return Judge(self.table.setup, network)
        return Judge(self.table.setup)

    def network(self) -> Any:
        """The one whose thoughts are shown afterwards, if there is any."""
        return first_able(self.table.setup, *self._networks(), "pretrained")

    def story(self) -> list[str]:
        """All that the person has been told, in lines."""
        game = self.table.setup.game
        return game.render_events(self.table.history(self.seat), self.seat) if game.rules.narrate else []

    def rules(self) -> str:
        return self.table.setup.rules_text(self.table.view(self.seat))

    def verdict(self) -> str:
        winners = self.table.winners()
        if self.seat not in winners:
            return "You lose this one."
        return "You win!" if len(winners) == 1 else "You share the win!"

    def record(self) -> GameRecord:
        return GameRecord.of(self.table.setup, self.table.seed, self.actions, self.names)

    def _networks(self) -> list[Agent]:
        return list(filter(is_bare_network, self._rivals))

    def _decision(self) -> Decisions:
        table = self.table.clone()
        return Decisions.at(table, derive_seed(table.seed or 0, table.seat, len(self.actions)))


def seating(setup: Setup, seat: int | None, rivals: Sequence[Agent]) -> tuple[int, dict[int, Agent]]:
    """The person's seat, and the agent at each other one."""
    seat = whole_number(seat, "your seat", 0, setup.num_players - 1)
    others = [other for other in range(setup.num_players) if other != seat]
    if len(rivals) not in (1, len(others)):
        raise InputError(f"name one opponent, or one for each of {len(others)} rivals, not {len(rivals)}")
    for agent in rivals:
        agent.check(setup)
    return seat, {other: rivals[at % len(rivals)] for at, other in enumerate(others)}
