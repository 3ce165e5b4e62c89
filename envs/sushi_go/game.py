"""Sushi Go! as the engine sees it."""

from types import MappingProxyType

from snackzoo.envs.engine.events import Event
from snackzoo.envs.engine.game import Game, Options, Rules
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.support.checks import flag, one_of
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.sushi_go import position, text
from snackzoo.envs.sushi_go.cards import ACTION_BLOCKS, ACTIONS, CHOPSTICKS, MAX_PLAYERS, MIN_PLAYERS
from snackzoo.envs.sushi_go.events import EVENTS, narrate
from snackzoo.envs.sushi_go.observation import LAYOUT, observe
from snackzoo.envs.sushi_go.redraw import redraw
from snackzoo.envs.sushi_go.rules import deal, legal, step
from snackzoo.envs.sushi_go.state import STATE, TIES
from snackzoo.envs.sushi_go.view import view

FLAGS = ("pass_both_ways", "soy_sauce", "dummy")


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
    defaults = MappingProxyType({"ties": "split", **dict.fromkeys(FLAGS, False)})
    view = staticmethod(view)
    render_text = staticmethod(text.render_text)
    offer = staticmethod(text.offer)
    render_events = staticmethod(text.render_events)
    set_up = staticmethod(position.set_up)

    def check_options(self, num_players: int, options: Options) -> Options:
        flags = {name: flag(options[name], name) for name in FLAGS}
        if flags["dummy"] and num_players != 2:
            raise InputError(f"dummy=True is allowed with 2 players only, not {num_players}")
        return {"ties": one_of(options["ties"], TIES, "ties"), **flags}

    def events(self, options: Options) -> tuple[Event, ...]:
        return EVENTS

    def configure(self, state: Record, options: Options) -> None:
        state["full_ties"] = options["ties"] == "full"
        for name in FLAGS:
            state[name] = options[name]

    def places(self, num_players: int, options: Options) -> int:
        return num_players + int(options["dummy"])

    def secret_steps(self, state: Record) -> int:
        holding = state["players"]["table"][: state["num_players"], CHOPSTICKS] > 0
        steps = 1 + 2 * holding * (state["turns_left"] > 1)
        steps[state["controller"]] += state["dummy"]
        return int(steps.max())


GAME = SushiGo()
