"""Fruit Spy, as the engine sees it."""

from types import MappingProxyType
from typing import Any

from snackzoo.envs.engine.game import Game, Offer, Options, Rules, Symmetry, View
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.fruit_spy import position, text
from snackzoo.envs.fruit_spy.observation import LAYOUT, observe
from snackzoo.envs.fruit_spy.pieces import ACTIONS, MAX_PLAYERS, MIN_PLAYERS, STATE
from snackzoo.envs.fruit_spy.redraw import redraw
from snackzoo.envs.fruit_spy.rules import deal, legal, step
from snackzoo.envs.fruit_spy.symmetry import turn_of_the_ring
from snackzoo.envs.fruit_spy.view import view
from snackzoo.envs.support.checks import one_of


class FruitSpy(Game):
    name = "fruit_spy"
    title = "Fruit Spy"
    min_players = MIN_PLAYERS
    max_players = MAX_PLAYERS
    state_dtype = STATE
    actions = ACTIONS
    layout = LAYOUT
    rules = Rules(deal, legal, step, observe, redraw)
    defaults = MappingProxyType({"move_on": "reveal"})

    def check_options(self, num_players: int, options: Options) -> Options:
        return {"move_on": one_of(options["move_on"], ("reveal", "play"), "move_on")}

    def configure(self, state: Record, options: Options) -> None:
        state["move_on_play"] = options["move_on"] == "play"

    def symmetry(self, places: int) -> Symmetry:
        return turn_of_the_ring(places)

    def view(self, state: Record, seat: int | None) -> View:
        return view(state, seat)

    def render_text(self, view: View) -> str:
        return text.render_text(view)

    def offer(self, state: Record, seat: int, legal: list[int]) -> Offer:
        return text.offer(view(state, seat), seat, legal)

    def report(self, before_view: View, after_view: View) -> list[str]:
        return text.report(before_view, after_view)

    def set_up(self, state: Record, options: Options, **given: Any) -> None:
        position.set_up(state, given)


GAME = FruitSpy()
