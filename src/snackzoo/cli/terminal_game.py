"""A game between a person at a terminal and agents."""

import contextlib
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from snackzoo.agents.base import Agent, Decisions
from snackzoo.agents.search import SearchAgent
from snackzoo.envs.engine.game import Choice, Offer
from snackzoo.envs.engine.rng import derive_seed
from snackzoo.envs.engine.table import Table
from snackzoo.envs.records import GameRecord
from snackzoo.envs.support.checks import normalise, shown, suggestion

HELP = """Type a move's number or its name, or one of:
  hint   what a search would play, knowing only what you know
  look   show the table and your moves again
  help   show this
  quit   stop here"""
MOVES_IN_A_HINT = 3
LONGEST_SINGLE_COLUMN = 12
LONGEST_ANSWER = 200


class Quit(Exception):
    """The person has left the game."""


class TerminalGame:
    def __init__(
        self,
        table: Table,
        seat: int,
        opponents: Mapping[int, Agent],
        adviser: SearchAgent,
        record_path: Path | None,
    ) -> None:
        self.table = table
        self.seat = seat
        self.opponents = opponents
        self.adviser = adviser
        self.record_path = record_path
        self.actions: list[int] = []
        self.names = [opponents[at].marked() if at != seat else "human" for at in range(table.num_players)]
        self._game = table.setup.game
        self._events_told = 0
        # Agents' names and typed answers are shown as they are, never read as markup.
        self._console = Console(
            markup=False, emoji=False, highlight=False, force_terminal=sys.stdout.isatty()
        )
        if self._console.is_terminal:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 (importing it gives `input` arrow keys and history)

    def play(self) -> None:
        """Play until the game ends or the person leaves."""
        self._save()  # a path that cannot be written is refused before the game, not after it
        rivals = ", ".join(f"seat {seat} is {self.names[seat]}" for seat in self.opponents)
        self.say(f"{self._game.title}: you are seat {self.seat}; {rivals}.", "bold")
        self.say(HELP)
        try:
            self._tell_news()
            while not self.table.done:
                self._step(self._ask() if self.table.seat == self.seat else self._opponents_move())
        except (Quit, EOFError, KeyboardInterrupt):
            self.say(f"\nStopped after {len(self.actions)} moves.")
        else:
            self._show_result()
        finally:
            self._save()
        self.say(f"To play this deal again: --seed {self.table.seed}")  # only now: it gives every card away
        if self.record_path:
            command = f"snackzoo replay {shlex.quote(str(self.record_path))}"
            self._console.print(f"The game is saved. To watch it: {command}", soft_wrap=True)

    def say(self, text: str | Text, style: str | None = None) -> None:
        self._console.print(text, style=style, soft_wrap=not self._console.is_terminal)

    def _save(self) -> None:
        if self.record_path:
            record = GameRecord.of(self.table.setup, self.table.seed, self.actions, self.names)
            record.save(self.record_path, overwrite=True)

    def _opponents_move(self) -> int:
        luck = derive_seed(self.table.seed or 0, self.table.seat, len(self.actions))
        return int(self.opponents[self.table.seat].decide(Decisions.at(self.table, luck))[0])

    def _step(self, action: int) -> None:
        self.table.step(action)
        self.actions.append(int(action))
        self._tell_news()

    def _tell_news(self) -> None:
        news = self.table.history(self.seat)[self._events_told :] if self._game.rules.narrate else []
        self._events_told += len(news)
        for line in self._game.render_events(news, self.seat):
            self.say(line, "cyan")

    def _ask(self) -> int:
        self._save()  # closing the terminal at a prompt loses nothing
        offer = self._game.offer(self.table.state, self.seat, self.table.legal_actions())
        self._show(offer)
        by_number = {str(number): choice.action for number, choice in enumerate(offer.choices, start=1)}
        by_name = {self.table.action_name(choice.action): choice.action for choice in offer.choices}
        answers = {compact(answer): action for answer, action in (by_name | by_number).items()}
        numbers = f"1-{len(by_number)}" if len(by_number) > 1 else "1"
        while True:
            typed = input(f"Your move ({numbers}, hint, help, quit): ")[:LONGEST_ANSWER]
            answer = compact(typed)
            if answer in answers:
                self.say("")
                return answers[answer]
            if answer in ("quit", "q", "exit"):
                raise Quit
            if answer in ("hint", "h"):
                self._show_hint(offer)
            elif answer in ("look", "l"):
                self._show(offer)
            elif answer in ("help", "?"):
                self.say(HELP)
            elif answer:
                hint = suggestion(typed, [*by_name, "hint", "look", "help", "quit"])
                self.say(f"{shown(typed.strip())} is not one of your moves.{hint} Try again.", "yellow")

    def _show(self, offer: Offer) -> None:
        self._show_table()
        if offer.picture:
            self.say(offer.picture + "\n")
        lines = [numbered(number, choice) for number, choice in enumerate(offer.choices, start=1)]
        if len(lines) > LONGEST_SINGLE_COLUMN:
            self._console.print(Columns(lines, padding=(0, 2), column_first=True))
        else:
            self.say(Text("\n").join(lines))

    def _show_table(self) -> None:
        self._console.rule(style="dim", characters="-")
        self.say(self.table.to_text(self.seat) + "\n")

    def _show_hint(self, offer: Offer) -> None:
        advice = self.adviser.advise(self.table)
        offered = {
            choice.action: numbered(number, choice) for number, choice in enumerate(offer.choices, start=1)
        }
        best = [action for action, visits in advice.visits.items() if visits and action in offered]
        self.say("Hint: the best moves found, valued from 0 (a heavy loss) to 1 (a clear win).", "green")
        for action in best[:MOVES_IN_A_HINT]:
            self.say(offered[action] + f" [{advice.values[action]:.2f}]")

    def _show_result(self) -> None:
        self._show_table()
        scores, winners = self.table.scores(), self.table.winners()
        self.say("Final scores", "bold")
        for seat in sorted(range(len(scores)), key=lambda seat: (seat not in winners, -scores[seat])):
            who = "you" if seat == self.seat else self.names[seat]
            self.say(f"{scores[seat]:5}  seat {seat} ({who}){', the winner' if seat in winners else ''}")
        if self.seat in winners:
            self.say("You win!" if len(winners) == 1 else "You share the win!", "bold green")
        else:
            self.say("You lose this one.", "bold")


def numbered(number: int, choice: Choice) -> Text:
    return Text.assemble((f"{number:3})", "bold"), " ", choice.text)


def compact(answer: str) -> str:
    """An answer without the case and spacing that do not matter: "Maki 2" is "maki2", as is "maki_2"."""
    spelt = normalise(answer)
    # "-1" and "1 2" must not pass for the numbers 1 and 12.
    return spelt if spelt.replace("_", "").isdigit() else spelt.replace("_", "")
