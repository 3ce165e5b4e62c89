"""Sosig, as the engine sees it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import numpy as np

from snackzoo.configs import PRESETS
from snackzoo.envs.engine.events import Event
from snackzoo.envs.engine.game import Game, Options, Rules
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.sosig import actions, deck, events, observation, offer, rules, stacks, story, text, view
from snackzoo.envs.sosig.pieces import MAX_SEATS
from snackzoo.envs.sosig.rulebook import rulebook
from snackzoo.envs.sosig.state import STATE
from snackzoo.support.checks import one_of


class Sosig(Game):
    name = "sosig"
    title = "Sosig"
    min_players = 2
    max_players = MAX_SEATS
    state_dtype = STATE
    actions, action_blocks = actions.NAMES, actions.BLOCKS
    layout = observation.LAYOUT
    rules = Rules(rules.deal, rules.legal, rules.step, observation.observe, stacks.redraw, events.narrate)
    defaults = MappingProxyType({"claim": "any_turn", "spicy": "per_card", "deck": deck.HOUSE})
    option_choices = MappingProxyType(
        {"claim": ("any_turn", "on_completion"), "spicy": ("per_card", "per_sosig"), "deck": (deck.HOUSE,)}
    )
    heuristic = "snackzoo.agents.heuristics.sosig:HEURISTIC"
    search_settings = MappingProxyType({"horizon": 3, "noise": 0.03, "prior": 0.1})
    preset = PRESETS / "sosig.yaml"
    view = staticmethod(view.view)
    rulebook = staticmethod(rulebook)
    render_text = staticmethod(text.render_text)
    offer = staticmethod(offer.offer)
    render_events = staticmethod(story.render_events)

    def check_options(self, num_players: int, options: Options) -> Options:
        return {
            "claim": one_of(options["claim"], self.option_choices["claim"], "claim"),
            "spicy": one_of(options["spicy"], self.option_choices["spicy"], "spicy"),
            "deck": deck.check_deck(options["deck"]),
        }

    def set_up(self, state: Record, position: Mapping[str, Any]) -> None:
        from snackzoo.envs.sosig.position import set_up  # Pydantic is slow to load

        set_up(state, position)

    def events(self, options: Options) -> tuple[Event, ...]:
        blank = np.zeros(1, STATE)[0]
        self.configure(blank, options)
        return events.events(blank)

    def configure(self, state: Record, options: Options) -> None:
        state["claim_on_completion"] = options["claim"] == "on_completion"
        state["spicy_per_sosig"] = options["spicy"] == "per_sosig"
        deck.write_deck(state, options["deck"])


GAME = Sosig()
