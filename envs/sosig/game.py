"""Sosig, as the engine sees it."""

from types import MappingProxyType

from snackzoo.envs.engine.game import Game, Offer, Options, Rules, View
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.sosig import actions, deck, observation, offer, report, rules, stacks, text, view
from snackzoo.envs.sosig.pieces import MAX_SEATS
from snackzoo.envs.sosig.state import STATE
from snackzoo.envs.support.checks import one_of


class Sosig(Game):
    name = "sosig"
    title = "Sosig"
    min_players = 2
    max_players = MAX_SEATS
    state_dtype = STATE
    actions = actions.NAMES
    layout = observation.LAYOUT
    rules = Rules(rules.deal, rules.legal, rules.step, observation.observe, stacks.redraw)
    defaults = MappingProxyType({"claim": "any_turn", "spicy": "per_card", "deck": deck.HOUSE})

    def check_options(self, num_players: int, options: Options) -> Options:
        return {
            "claim": one_of(options["claim"], ["any_turn", "on_completion"], "claim"),
            "spicy": one_of(options["spicy"], ["per_card", "per_sosig"], "spicy"),
            "deck": deck.check_deck(options["deck"]),
        }

    def configure(self, state: Record, options: Options) -> None:
        state["claim_on_completion"] = options["claim"] == "on_completion"
        state["spicy_per_sosig"] = options["spicy"] == "per_sosig"
        deck.write_deck(state, options["deck"])

    def view(self, state: Record, seat: int | None) -> View:
        return view.view(state)

    def render_text(self, view: View) -> str:
        return text.render_text(view)

    def offer(self, state: Record, seat: int, legal: list[int]) -> Offer:
        return offer.offer(state, legal) if state["acting"] >> seat & 1 else super().offer(state, seat, legal)

    def report(self, before_view: View, after_view: View) -> list[str]:
        return report.report(before_view, after_view)


GAME = Sosig()
