"""A game between a person at a terminal and agents."""

import contextlib
import shlex
import sys

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from snackzoo.envs.engine.game import Choice, Offer
from snackzoo.play.review import with_error
from snackzoo.play.saving import SavedGame
from snackzoo.play.sitting import SHIPPED, Sitting
from snackzoo.support.checks import normalise, shown, suggestion

HELP = """Type a move's number or its name, or one of:
  hint   each move's chance of winning, from only what you know
  undo   take your last move back
  rules  show the rules
  look   show the table and your moves again
  help   show this
  quit   stop here"""
LONGEST_SINGLE_COLUMN = 12
LONGEST_ANSWER = 200


class Quit(Exception):
    """The person has left the game."""


class TerminalGame:
    def __init__(self, sitting: Sitting, saved: SavedGame | None, simulations: int) -> None:
        self.sitting, self._saved, self._simulations = sitting, saved, simulations
        self._lines_told = 0
        # Agents' names and typed answers are shown as they are, never read as markup.
        self._console = Console(
            markup=False, emoji=False, highlight=False, force_terminal=sys.stdout.isatty()
        )
        if self._console.is_terminal:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 (importing it gives `input` arrow keys and history)

    def play(self, against: list[str]) -> None:
        """Play until the game ends or the person leaves. `against` is as it was typed."""
        self._save()  # a path that cannot be written is refused before the game, not after it
        seat, names = self.sitting.seat, self.sitting.names
        rivals = ", ".join(f"seat {other} is {name}" for other, name in enumerate(names) if other != seat)
        self.say(f"{self.sitting.table.setup.game.title}: you are seat {seat}; {rivals}.", "bold")
        self.say(HELP)
        try:
            self._tell_news()
            while not self.sitting.table.done:
                if (action := self._ask() if self.sitting.my_turn else self.sitting.think()) is not None:
                    self.sitting.play(action)
                    self._tell_news()
        except (Quit, EOFError, KeyboardInterrupt):
            self.say(f"\nStopped after {len(self.sitting.actions)} moves.")
        else:
            self._show_result()
        finally:
            self._save()
        over, path = self.sitting.table.done, self._saved and str(self._saved.path)
        if over or not path:  # It gives every card away.
            self.say(f"To play this deal again: --seed {self.sitting.table.seed}")
        if path:
            own = [word for spec in against for word in ("--against", spec)]
            resume = ["play", "--resume", path, *own * (not all(map(SHIPPED.fullmatch, against)))]
            then = (
                f"review it: snackzoo review {shlex.quote(path)}"
                if over
                else f"go on: snackzoo {shlex.join(resume)}"
            )
            self._console.print(
                f"The game is saved. To watch it: snackzoo replay {shlex.quote(path)}\nTo {then}",
                soft_wrap=True,
            )

    def say(self, text: str | Text, style: str | None = None) -> None:
        self._console.print(text, style=style, soft_wrap=not self._console.is_terminal)

    def _save(self) -> None:
        if self._saved and (notice := self._saved.keep(self.sitting.record())):
            self.say(notice, "yellow")

    def _tell_news(self) -> None:
        story = self.sitting.story()
        for line in story[self._lines_told :]:
            self.say(line, "cyan")
        self._lines_told = len(story)

    def _ask(self) -> int | None:
        """The person's move, or None if they take one back."""
        self._save()  # closing the terminal at a prompt loses nothing
        offer = self.sitting.offer()
        self._show(offer)
        by_number = {str(number): choice.action for number, choice in enumerate(offer.choices, start=1)}
        by_name = {self.sitting.table.action_name(choice.action): choice.action for choice in offer.choices}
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
            if answer in ("undo", "u") and self.sitting.can_undo:
                self.sitting = self.sitting.undone()
                self._lines_told = len(self.sitting.story())
                return None
            if answer in ("undo", "u"):
                self.say("You have made no move to take back.", "yellow")
            elif answer == "rules":
                self.say(self.sitting.rules())
            elif answer in ("hint", "h"):
                self._show_hint(offer)
            elif answer in ("look", "l"):
                self._show(offer)
            elif answer in ("help", "?"):
                self.say(HELP)
            elif answer:
                hint = suggestion(typed, [*by_name, "hint", "undo", "rules", "look", "help", "quit"])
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
        self.say(self.sitting.table.to_text(self.sitting.seat) + "\n")

    def _show_hint(self, offer: Offer) -> None:
        table, numbers = self.sitting.table, {choice.action: at for at, choice in enumerate(offer.choices)}
        self.say("Hint: your chance of winning after each move, and its error.", "green")
        for action, chance, error in self.sitting.judge().chances([table], table.seat, self._simulations):
            at = numbers[action]
            self.say(numbered(at + 1, offer.choices[at]) + f" [{with_error(chance, error)}]")

    def _show_result(self) -> None:
        self._show_table()
        scores, winners = self.sitting.table.scores(), self.sitting.table.winners()
        self.say("Final scores", "bold")
        for seat in sorted(range(len(scores)), key=lambda seat: (seat not in winners, -scores[seat])):
            who = "you" if seat == self.sitting.seat else self.sitting.names[seat]
            self.say(f"{scores[seat]:5}  seat {seat} ({who}){', the winner' if seat in winners else ''}")
        self.say(self.sitting.verdict(), "bold")


def numbered(number: int, choice: Choice) -> Text:
    return Text.assemble((f"{number:3})", "bold"), " ", choice.text)


def compact(answer: str) -> str:
    """An answer without the case and spacing that do not matter: "Maki 2" is "maki2", as is "maki_2"."""
    spelt = normalise(answer)
    # "-1" and "1 2" must not pass for the numbers 1 and 12.
    return spelt if spelt.replace("_", "").isdigit() else spelt.replace("_", "")
