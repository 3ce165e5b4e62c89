"""Sushi Go! as the engine sees it."""

from types import MappingProxyType

from snackzoo.configs import PRESETS
from snackzoo.envs.engine.events import Event
from snackzoo.envs.engine.game import Game, Options, Rules
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.engine.state import offset_of
from snackzoo.envs.sushi_go import position, text
from snackzoo.envs.sushi_go.cards import ACTION_BLOCKS, ACTIONS, CHOPSTICKS, MAX_PLAYERS, MIN_PLAYERS
from snackzoo.envs.sushi_go.events import EVENTS, narrate
from snackzoo.envs.sushi_go.observation import LAYOUT, observe
from snackzoo.envs.sushi_go.options import DEFAULTS, check_options, configure
from snackzoo.envs.sushi_go.redraw import redraw
from snackzoo.envs.sushi_go.rulebook import rulebook
from snackzoo.envs.sushi_go.rules import deal, legal, step
from snackzoo.envs.sushi_go.state import STATE, TIES
from snackzoo.envs.sushi_go.view import view


class SushiGo(Game):
    name = "sushi_go"
    title = "Sushi Go!"
    version = 0
    min_players = MIN_PLAYERS
    max_players = MAX_PLAYERS
    state_dtype = STATE
    actions, action_blocks = ACTIONS, ACTION_BLOCKS
    layout = LAYOUT
    rules = Rules(deal, legal, step, observe, redraw, narrate)
    defaults = DEFAULTS
    check_options, configure = staticmethod(check_options), staticmethod(configure)
    option_choices = MappingProxyType({"ties": TIES})
    heuristic = "snackzoo.agents.heuristics.sushi_go:HEURISTIC"
    search_settings = MappingProxyType({"horizon": 1, "noise": 0.25, "prior": 0.2, "exploration": 0.2})
    guided_settings = MappingProxyType({"horizon": 1})
    preset = PRESETS / "sushi_go.yaml"
    view = staticmethod(view)
    rulebook = staticmethod(rulebook)
    render_text = staticmethod(text.render_text)
    offer = staticmethod(text.offer)
    render_events = staticmethod(text.render_events)
    set_up = staticmethod(position.set_up)

    def events(self, options: Options) -> tuple[Event, ...]:
        return EVENTS

    def busy_bytes(self, num_players: int) -> int:
        return offset_of(STATE, "deck")

    def tidy(self, state: Record) -> None:
        state["deck"][: state["deck_size"]].sort()

    def places(self, num_players: int, options: Options) -> int:
        return num_players + int(options["dummy"])

    def secret_steps(self, state: Record) -> int:
        holding = state["players"]["table"][: state["num_players"], CHOPSTICKS] > 0
        steps = 1 + 2 * holding * (state["turns_left"] > 1)
        steps[state["controller"]] += state["dummy"]
        return int(steps.max())


GAME = SushiGo()
