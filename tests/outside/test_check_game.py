"""`check_game` passes sound games, and names the fault in games that have one planted."""

import random

import kuhn_poker as kuhn
import pytest
import snackzoo_goofspiel as goof
import solved_games

from snackzoo import InputError
from snackzoo.agents.heuristics import Heuristic
from snackzoo.envs.engine.events import CHANCE, EVERYONE, tell
from snackzoo.envs.engine.kernel import kernel
from snackzoo.envs.engine.rng import below, next_bits
from snackzoo.testing import GameError, check_game


@pytest.mark.parametrize("game", ["goofspiel", solved_games.Nim(), solved_games.Coins()])
def test_a_sound_game_passes(game):
    assert check_game(game, games=4) is None


@kernel
def observe_the_other_card(state, seat, out):
    kuhn.observe(state, seat, out)
    out.card[state.cards[1 - seat]] += 2


@kernel
def redraw_nothing(state, seat):
    pass


@kernel
def redraw_from_the_truth(state, seat):
    if below(state, 4) == 0:
        state.cards[1 - seat] = 3 - state.cards[0] - state.cards[1]


@kernel
def tell_everyone_the_deal(before, seat, action, after, story):
    kuhn.narrate(before, seat, action, after, story)
    if seat == CHANCE:
        tell(story, EVERYONE, kuhn.DEALT, 0, after.cards[0])


@kernel
def tell_no_deal(before, seat, action, after, story):
    if seat != CHANCE:
        kuhn.narrate(before, seat, action, after, story)


@kernel
def tell_everyone_the_bid(before, seat, action, after, story):
    if seat != CHANCE:
        tell(story, EVERYONE, goof.BID, seat, action + 1)
    goof.narrate(before, seat, action, after, story)


@kernel
def allow_nothing_at_last(state, seat, mask):
    mask[kuhn.CHECK] = mask[kuhn.BET] = state.turn < 2


@kernel
def never_end(state, seat, action):
    state.acting = 1 << (1 - seat)


@kernel
def deal_from_raw_bits(state):
    state.cards[0] = next_bits(state) % 3
    kuhn.redraw(state, 0)
    state.acting = 1


@kernel
def reward_the_last_bidder(state, seat, action):
    before = state.round
    goof.step(state, seat, action)
    state.tiebreak[seat] += state.round != before


@kernel
def peek(state, seat, mask, dice):
    return kuhn.BET if state.cards[seat] > state.cards[1 - seat] else kuhn.CHECK


@kernel
def always_check(state, seat, mask, dice):
    return kuhn.CHECK


@kernel
def play_no_action(state, seat, mask, dice):
    return 7


@kernel
def claim_to_bet(state, seat, mask, weights):
    weights[kuhn.BET] = 1


@kernel
def deal_from_nothing(state):
    kuhn.deal(state)
    below(state, 0)


def planted(game, rules=None, **attributes):
    own = {"name": "planted", "rules": game.rules._replace(**rules or {}), **attributes}
    return type("Planted", (type(game),), own)()


KUHN, GOOF = kuhn.GAME, goof.GAME
FAULTS = [
    (planted(KUHN, {"observe": observe_the_other_card}), "leaks: block `card` of `observe` leaks"),
    (planted(KUHN, view=lambda game, state, seat: KUHN.view(state, None)), "leaks: key `hand` of `view`"),
    (planted(KUHN, offer=lambda game, state, *_: str(state["cards"])), "leaks: `offer` leaks"),
    (
        planted(KUHN, view=lambda game, state, seat: {"turn": state["turn"]}),
        "views: `view` is not plain JSON",
    ),
    (planted(KUHN, {"redraw": redraw_nothing}), "`redraw` keeps something that seat . is never shown"),
    (planted(KUHN, {"redraw": redraw_nothing, "narrate": None}), "`redraw` keeps something"),
    (planted(KUHN, {"redraw": redraw_nothing, "observe": observe_the_other_card}), "`observe` leaks it"),
    (planted(KUHN, {"redraw": redraw_from_the_truth}), "redraw: `redraw` starts from true values"),
    (planted(KUHN, {"narrate": tell_everyone_the_deal}), "`narrate` leaks to seat 1"),
    (planted(KUHN, {"narrate": tell_no_deal}), "history of seat . forgets"),
    (planted(GOOF, {"narrate": tell_everyone_the_bid}), "`narrate` leaks"),
    (planted(GOOF, {"redraw": redraw_nothing}), "`redraw` must take back|`redraw` starts from true"),
    (planted(GOOF, {"step": reward_the_last_bidder}), "seeds: the same seed and moves"),
    (
        planted(KUHN, {"legal": allow_nothing_at_last}),
        "invariants: seat 0 is acting, but has no legal action",
    ),
    (planted(KUHN, {"step": never_end}), "invariants: the game does not end"),
    (planted(KUHN, {"deal": deal_from_raw_bits}), "chance must come from"),
    (planted(KUHN, heuristic=Heuristic(peek)), "heuristic: the heuristic reads what is hidden"),
    (planted(KUHN, heuristic=Heuristic(always_check, play_no_action)), "`quick` plays the illegal action 7"),
    (planted(KUHN, heuristic=Heuristic(always_check, weigh=claim_to_bet)), "`weigh` does not say"),
    (planted(KUHN, {"deal": deal_from_nothing}), "at least one value"),
    (planted(KUHN, preset={"nonsense": 1}), "preset: .*nonsense"),
    (planted(KUHN, search_settings={"nose": 1}), "search: .*nose"),
    (planted(KUHN, actions=("check", "bet", "fold")), 'must be "pass"'),
    (planted(KUHN, render_text=lambda game, view: str(random.random())), "`render_text`"),
]


@pytest.mark.parametrize(("game", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_planted_fault_is_named(game, message):
    with pytest.raises(GameError, match=f"(?s)planted_v0 with 2 players fails the check of .*(?:{message})"):
        check_game(game, 2)


def test_an_authors_own_invariants_are_checked():
    with pytest.raises(GameError, match="your own invariants"):
        check_game("kuhn_poker", invariants=lambda table: table.state["scores"].max() < 2)


def test_a_class_that_is_defined_again_is_checked_again():
    check_game(planted(KUHN), games=2)
    with pytest.raises(GameError, match="leaks"):
        check_game(planted(KUHN, {"observe": observe_the_other_card}))


def test_player_counts_that_the_options_rule_out_are_left_out():
    counts = set()
    check_game("sushi_go", games=2, dummy=True, invariants=lambda table: counts.add(table.num_players))
    assert counts == {2}


@pytest.mark.parametrize(
    ("game", "message"), [(kuhn.KuhnPoker, "an instance"), (planted(KUHN, name="Big Two"), "one word")]
)
def test_what_is_no_game_is_refused(game, message):
    with pytest.raises(InputError, match=message):
        check_game(game)
