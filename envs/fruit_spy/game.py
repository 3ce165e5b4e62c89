"""Fruit Spy, as the engine sees it."""

from types import MappingProxyType

from snackzoo.configs import PRESETS
from snackzoo.envs.engine.game import Game, Rules, Symmetry
from snackzoo.envs.engine.state import offset_of
from snackzoo.envs.fruit_spy import position, text
from snackzoo.envs.fruit_spy.events import events, narrate
from snackzoo.envs.fruit_spy.observation import LAYOUT, observe
from snackzoo.envs.fruit_spy.options import DEFAULTS, MOVE_ON, check_options, configure
from snackzoo.envs.fruit_spy.outlook import OUTLOOK
from snackzoo.envs.fruit_spy.pieces import ACTION_BLOCKS, ACTIONS, MAX_PLAYERS, MIN_PLAYERS, STATE
from snackzoo.envs.fruit_spy.redraw import redraw
from snackzoo.envs.fruit_spy.retrace import retrace
from snackzoo.envs.fruit_spy.rulebook import rulebook
from snackzoo.envs.fruit_spy.rules import deal, legal, step
from snackzoo.envs.fruit_spy.symmetry import turn_of_the_ring
from snackzoo.envs.fruit_spy.view import view


class FruitSpy(Game):
    name = "fruit_spy"
    title = "Fruit Spy"
    min_players = MIN_PLAYERS
    max_players = MAX_PLAYERS
    state_dtype = STATE
    actions, action_blocks = ACTIONS, ACTION_BLOCKS
    layout, outlook = LAYOUT, OUTLOOK
    rules = Rules(deal, legal, step, observe, redraw, narrate)
    defaults = DEFAULTS
    check_options, configure = staticmethod(check_options), staticmethod(configure)
    events = staticmethod(events)
    option_choices = MappingProxyType({"move_on": MOVE_ON})
    heuristic = "snackzoo.agents.heuristics.fruit_spy:HEURISTIC"
    search_settings = MappingProxyType({"care": 0.3, "exploration": 0.2})
    preset = PRESETS / "fruit_spy.yaml"
    view = staticmethod(view)
    rulebook = staticmethod(rulebook)
    render_text = staticmethod(text.render_text)
    offer = staticmethod(text.offer)
    render_events = staticmethod(text.render_events)
    retrace = staticmethod(retrace)
    set_up = staticmethod(position.set_up)

    def busy_bytes(self, num_players: int) -> int:
        return offset_of(STATE, "supply")

    def symmetry(self, places: int) -> Symmetry:
        return turn_of_the_ring(places)


GAME = FruitSpy()
