"""What the page and the widget talk to: commands come in, and a whole new state goes out.

A command is answered at once. What is slow runs in a thread, and counts only if the game has not moved on.
"""

import secrets
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from snackzoo.agents.compiled import RandomAgent
from snackzoo.agents.judge import Judge
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.play import screens
from snackzoo.play.defaults import REVIEW_WORLDS
from snackzoo.play.lobby import Lobby
from snackzoo.play.review import verdicts
from snackzoo.play.saving import SavedGame, unused
from snackzoo.play.sitting import Sitting
from snackzoo.support.checks import is_whole, shown
from snackzoo.support.errors import InputError

Message = dict[str, Any]
Opening = Callable[[], tuple[Sitting, SavedGame | None]]

_NOTHING_SHOWN = {"hint": None, "look": None, "thoughts": None, "review": None, "notice": None}


class Desk:
    def __init__(self, lobby: Lobby, opening: Opening, simulations: int) -> None:
        self._lobby, self._simulations = lobby, simulations
        self._sitting: Sitting | None = None
        self._saved: SavedGame | None = None
        self._changed, self._agents_in_use = threading.Condition(), threading.Lock()
        self.state: Message = {"serial": "", "turn": "", "game": None, "form": None, **_NOTHING_SHOWN}
        self._listeners: list[Callable[[Message], None]] = []
        self._open(opening)

    @property
    def sitting(self) -> Sitting:
        if self._sitting is None:
            raise InputError("the game has not begun yet")
        return self._sitting

    def listen(self, listener: Callable[[Message], None]) -> None:
        """It is called with the state now, and with each later one."""
        with self._changed:
            self._listeners.append(listener)
            listener(self.state)

    def state_after(self, serial: str, seconds: float) -> Message:
        """The first state that is not the one which a page has."""
        with self._changed:
            self._changed.wait_for(lambda: self.state["serial"] != serial, seconds)
            return self.state

    def handle(self, message: Any) -> None:
        """A command counts only at the turn that its sender saw, so a stale tab or a second click is void."""
        with self._changed:
            if not isinstance(message, dict) or message.get("turn") != self.state["turn"]:
                return self._publish(notice="The game had moved on, so that was not played.")
            try:
                if not (command := getattr(self, f"_on_{message.get('type')}", None)):
                    raise InputError(f"unknown command {shown(message.get('type'))}")
                command(message)
            except InputError as error:
                self._publish(notice=str(error))

    def _on_move(self, message: Message) -> None:
        offered = [choice["action"] for choice in (self.state["game"] or {}).get("choices", ())]
        if (
            self.state["busy"] == "opening"
            or not is_whole(action := message.get("action"))
            or action not in offered
        ):
            raise InputError("that is not one of your moves")
        self.sitting.play(int(action))
        self._show_game(mine=True)

    def _on_undo(self, message: Message) -> None:
        was_over, self._sitting = self.sitting.table.done, self.sitting.undone()
        if was_over and self._saved:  # The record of a finished game is kept.
            self._saved = SavedGame(unused(self._saved.path))
        self._show_game(mine=True)

    def _on_rematch(self, message: Message) -> None:
        self._open(lambda: (self.sitting.rematch(), None))

    def _on_new(self, message: Message) -> None:
        self._open(lambda: (self._lobby.new(message.get("choices")), None))

    def _on_resume(self, message: Message) -> None:
        self._open(lambda: self._lobby.load(message.get("name")))

    def _on_retry(self, message: Message) -> None:
        if self._sitting and not self.state["busy"]:
            self._show_game(mine=True)

    def _on_save(self, message: Message) -> None:
        self._saved = self._saved or self._lobby.new_file(self.sitting.table.setup)
        self._publish(notice=f"The game is kept in {self._saved.path}, move by move.")
        self._keep(self._saved)
        self._publish(form=self._lobby.form(self.sitting))

    def _keep(self, saved: SavedGame) -> None:
        try:
            notice = saved.keep(self.sitting.record())
        except (InputError, OSError) as error:
            self._saved, notice = None, f"{error}. Save tries a new file."
        if notice:
            self._publish(notice=notice)

    def _on_hint(self, message: Message) -> None:
        if self.sitting.my_turn and not self.state["busy"]:
            table, seat, judge = self.sitting.table.clone(), self.sitting.seat, self._judge
            work = partial(judge.chances, [table], seat, self._simulations)
            self._later("hint", work, lambda hint: self._publish(busy=None, hint=hint))

    def _on_look(self, message: Message) -> None:
        if not self.sitting.table.done:
            raise InputError("the other views open once the game is over")
        if message.get("move") is None:
            return self._publish(look=None, thoughts=None)
        look = self._playback.screen(message["move"], message.get("viewer"))
        network = self._network
        thoughts = network and self._playback.thoughts(look["move"], look["viewer"], network, self._judge)
        self._publish(look=look, thoughts=thoughts, notice=None)
        if not self.state["review"]:
            self._review()

    def _review(self) -> None:
        """The person's own moves come first."""
        record, seat, judge = self._playback.record, self.sitting.seat, self._judge
        turn, found = self.state["turn"], list[Message]()

        def work() -> None:
            for seats in ([seat], [other for other in range(record.num_players) if other != seat]):
                for verdict in verdicts(record, judge, seats, REVIEW_WORLDS):
                    with self._changed:
                        if self.state["turn"] != turn:
                            return
                        found.append({**asdict(verdict), "cost": verdict.cost().replace("+/-", "±")})
                        self._publish(review={"by": judge.player.name, "moves": found.copy()})

        self._publish(review={"by": judge.player.name, "moves": []})
        self._later("review", work, lambda _: self._publish(busy=None))

    def _open(self, opening: Opening) -> None:
        def prepare() -> tuple[Sitting, SavedGame | None, Judge, Any]:
            sitting, saved = opening()
            _warm_up(sitting.table.setup)
            return sitting, saved, sitting.judge(), sitting.network()

        def begin(prepared: tuple[Sitting, SavedGame | None, Judge, Any]) -> None:
            self._sitting, self._saved, self._judge, self._network = prepared
            self._publish(form=self._lobby.form(self._sitting))
            self._show_game(mine=True)

        self._publish(turn=secrets.token_hex(8))
        self._later("opening", prepare, begin)

    def _show_game(self, mine: bool) -> None:
        """A rival's secret step changes nothing on the screen, so it sends nothing: not even a count."""
        sitting, screen = self.sitting, screens.playing(self.sitting)
        if mine or screen != self.state["game"]:
            told = len((self.state["game"] or screen)["story"]) if mine else self.state["told"]
            busy = None if sitting.my_turn or sitting.table.done else "rivals"
            if sitting.table.done:
                self._playback = screens.Playback(sitting.record())
            self._publish(game=screen, turn=secrets.token_hex(8), told=told, busy=busy, **_NOTHING_SHOWN)
        if self._saved:
            self._keep(self._saved)
        if self.state["busy"]:
            self._later("rivals", sitting.think, self._play_rival)

    def _play_rival(self, action: int) -> None:
        self.sitting.play(action)
        self._show_game(mine=False)

    def _later(self, task: str, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        if self.state.get("busy") != task:
            self._publish(busy=task)
        turn = self.state["turn"]

        def run() -> None:
            try:
                with self._agents_in_use:
                    result = work() if self.state["turn"] == turn else None
                with self._changed:
                    if self.state["turn"] == turn:
                        then(result)
            except Exception as error:
                with self._changed:
                    if self.state["turn"] == turn:
                        self._fail(task, error)

        threading.Thread(target=run, daemon=True).start()

    def _fail(self, task: str, error: Exception) -> None:
        self._publish(busy=None)
        if task == "opening" and self._sitting:  # The game in hand goes on.
            self._show_game(mine=True)
        if isinstance(error, InputError) and task != "rivals":  # A rival's error may list its cards.
            return self._publish(notice=str(error))
        print(f"snackzoo: {type(error).__name__}: {error}", file=sys.stderr)
        self._publish(notice="An agent failed. Its error is shown where snackzoo was started.")

    def _publish(self, **changes: Any) -> None:
        with self._changed:
            self.state = {**self.state, **changes, "serial": secrets.token_hex(8)}
            self._changed.notify_all()
            for listener in self._listeners:
                listener(self.state)


def _warm_up(setup: Setup) -> None:
    """Compile now what a click will need."""
    table, player = Table.deal(setup, 0), RandomAgent(0)
    while not table.done:
        setup.game.offer(table.state, table.seat, table.legal_actions())
        table.step(player.act(table))
    if setup.game.rules.narrate:
        table.history(0)
