"""Sushi Go Party! as the engine sees it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from snackzoo.configs import PRESETS
from snackzoo.envs.engine.events import Event
from snackzoo.envs.engine.game import Game, Options, Rules
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.engine.state import offset_of
from snackzoo.envs.sushi_go_party import position, text
from snackzoo.envs.sushi_go_party.actions import ACTION_BLOCKS, ACTIONS
from snackzoo.envs.sushi_go_party.cards import MAX_PLAYERS, MIN_PLAYERS, Card, Kind
from snackzoo.envs.sushi_go_party.events import EVENTS, narrate
from snackzoo.envs.sushi_go_party.legal import legal
from snackzoo.envs.sushi_go_party.menus import DRAWN, check_menu, kinds_of, presets
from snackzoo.envs.sushi_go_party.observation import LAYOUT, observe
from snackzoo.envs.sushi_go_party.redraw import redraw
from snackzoo.envs.sushi_go_party.rounds import deal
from snackzoo.envs.sushi_go_party.rulebook import rulebook
from snackzoo.envs.sushi_go_party.rules import step
from snackzoo.envs.sushi_go_party.state import PLAYER, STATE
from snackzoo.envs.sushi_go_party.view import view


class SushiGoParty(Game):
    name = "sushi_go_party"
    title = "Sushi Go Party!"
    version = 0
    min_players = MIN_PLAYERS
    max_players = MAX_PLAYERS
    state_dtype = STATE
    actions, action_blocks = ACTIONS, ACTION_BLOCKS
    layout = LAYOUT
    rules = Rules(deal, legal, step, observe, redraw, narrate)
    defaults = MappingProxyType({"menu": "my_first_meal"})
    heuristic = "snackzoo.agents.heuristics.sushi_go_party:HEURISTIC"
    search_settings = MappingProxyType(
        {"horizon": 1, "noise": 0.25, "care": 1, "prior": 0.2, "exploration": 0.2}
    )
    guided_settings = MappingProxyType({"horizon": 1})
    preset = PRESETS / "sushi_go_party.yaml"
    view = staticmethod(view)
    rulebook = staticmethod(rulebook)
    render_text = staticmethod(text.render_text)
    offer = staticmethod(text.offer)
    render_events = staticmethod(text.render_events)
    set_up = staticmethod(position.set_up)

    @property
    def option_choices(self) -> Mapping[str, Sequence[str]]:
        return {"menu": (*presets(), *DRAWN)}

    def check_options(self, num_players: int, options: Options) -> Options:
        return {"menu": check_menu(options["menu"], num_players)}

    def events(self, options: Options) -> tuple[Event, ...]:
        return EVENTS

    def configure(self, state: Record, options: Options) -> None:
        state["menu"] = kinds_of(options["menu"]) or -DRAWN.index(options["menu"])

    def busy_bytes(self, num_players: int) -> int:
        return offset_of(STATE, "players") + num_players * PLAYER.itemsize

    def secret_steps(self, state: Record) -> int:
        forms = state["players"]["forms"]
        may_copy = forms.any(axis=1) & (Kind.SPECIAL_ORDER in state["menu"])
        return 1 + int((forms[:, Card.CHOPSTICKS] + forms[:, Card.SPOON] + may_copy).max())

    def covers(self, trained_options: Options, wanted_options: Options) -> bool:
        trained, wanted = trained_options["menu"], wanted_options["menu"]
        return trained in DRAWN or kinds_of(trained) == kinds_of(wanted)


GAME = SushiGoParty()
