"""Fruit Spy, as the engine sees it."""

from types import MappingProxyType

from snackzoo.envs.engine.events import Event
from snackzoo.envs.engine.game import Game, Options, Rules, Symmetry
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.fruit_spy import position, text
from snackzoo.envs.fruit_spy.events import EVENTS, narrate
from snackzoo.envs.fruit_spy.observation import LAYOUT, observe
from snackzoo.envs.fruit_spy.outlook import OUTLOOK
from snackzoo.envs.fruit_spy.pieces import ACTION_BLOCKS, ACTIONS, MAX_PLAYERS, MIN_PLAYERS, STATE
from snackzoo.envs.fruit_spy.redraw import redraw
from snackzoo.envs.fruit_spy.retrace import retrace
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
    actions, action_blocks = ACTIONS, ACTION_BLOCKS
    layout, outlook = LAYOUT, OUTLOOK
    rules = Rules(deal, legal, step, observe, redraw, narrate)
    defaults = MappingProxyType({"move_on": "reveal"})
    view = staticmethod(view)
    render_text = staticmethod(text.render_text)
    offer = staticmethod(text.offer)
    render_events = staticmethod(text.render_events)
    retrace = staticmethod(retrace)
    set_up = staticmethod(position.set_up)

    def check_options(self, num_players: int, options: Options) -> Options:
        return {"move_on": one_of(options["move_on"], ("reveal", "play"), "move_on")}

    def events(self, options: Options) -> tuple[Event, ...]:
        return EVENTS

    def configure(self, state: Record, options: Options) -> None:
        state["move_on_play"] = options["move_on"] == "play"

    def symmetry(self, places: int) -> Symmetry:
        return turn_of_the_ring(places)


GAME = FruitSpy()
