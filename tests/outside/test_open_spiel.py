"""OpenSpiel's own tests and algorithms run on the bridge, and agree with known answers."""

import pickle
import random
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy
from open_spiel.python.algorithms import cfr, exploitability, ismcts, mcts, outcome_sampling_mccfr
from open_spiel.python.algorithms.expected_game_score import policy_value
from open_spiel.python.algorithms.get_all_states import get_all_states

import snackzoo
from snackzoo.open_spiel import as_agent, as_policy, load_game

TINY_SUSHI = {"rounds": 1, "hand_size": 3, "deck": {"tempura": 4, "wasabi": 2, "squid_nigiri": 2}}
TINY_SPY = {"boards": 2, "cards": [1, "tool"], "token_supply": [1, 1, 2, 2], "daly_value": 3}
GAMES = [
    ("kuhn_poker", 2, {"reward": "score"}),
    ("goofspiel", 3, {"cards": 4, "reward": "rank"}),
    ("sushi_go", 2, TINY_SUSHI),
    ("sushi_go", 2, {"dummy": True, "reward": "score"}),
    ("sushi_go_party", 3, {"menu": "random"}),
    ("fruit_spy", 3, TINY_SPY),
    ("fruit_spy", 5, {"history": 4}),
    ("sosig", 2, {}),
]
every_game = pytest.mark.parametrize(("name", "players", "options"), GAMES, ids=str)


def states_of(game, seed):
    state, dice = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        yield state
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state = state.child(dice.choices(outcomes, chances)[0])
        else:
            state = state.child(dice.choice(state.legal_actions()))
    yield state


@every_game
def test_openspiel_accepts_the_game(name, players, options):
    game = load_game(name, players, **options)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    assert pickle.loads(pickle.dumps(game)).setup == pyspiel.load_game(str(game)).setup == game.setup


@every_game
def test_a_resampled_state_is_the_same_to_its_seat_and_plays_on(name, players, options):
    game, dice = load_game(name, players, **options), random.Random(0)
    for state in [state for state in states_of(game, 0) if state.current_player() >= 0][::3]:
        seat = state.current_player()
        twin = state.resample_from_infostate(seat, dice.random)
        assert (twin.current_player(), twin.legal_actions()) == (seat, state.legal_actions())
        action = dice.choice(state.legal_actions())
        assert twin.information_state_string(seat) == state.information_state_string(seat)
        assert twin.information_state_tensor(seat) == state.information_state_tensor(seat)
        assert (
            twin.child(action).information_state_string(seat).startswith(twin.information_state_string()[:-1])
        )


@pytest.mark.parametrize(("name", "players", "options"), [GAMES[2], GAMES[5]], ids=str)
def test_tensors_tell_apart_just_what_strings_do(name, players, options):
    states = get_all_states(load_game(name, players, **options), include_terminals=False).values()
    pairs = {(state.information_state_string(), tuple(state.information_state_tensor())) for state in states}
    by_seat = {(text[:6], tensor) for text, tensor in pairs}
    assert len(pairs) == len(dict(pairs)) == len(by_seat) < len(states)


@pytest.mark.parametrize(("name", "players", "options"), [GAMES[2], GAMES[5]], ids=str)
def test_the_deals_of_chance_are_those_of_the_seeds(name, players, options):
    root = load_game(name, players, **options).new_initial_state()
    chances = {root.child(outcome).table.to_text(): chance for outcome, chance in root.chance_outcomes()}
    assert len(chances) == len(root.chance_outcomes())
    dealt = Counter(snackzoo.new_table(name, players, seed, **options).to_text() for seed in range(3000))
    assert dealt.keys() <= chances.keys()
    assert sum(abs(dealt[text] / 3000 - chance) for text, chance in chances.items()) < 0.1


def test_one_draw_of_a_full_deck_has_each_cards_chance():
    chances = sorted(
        chance * 108 for _, chance in load_game("sushi_go").new_initial_state().chance_outcomes()
    )
    assert chances == pytest.approx([4, 5, 5, 6, 6, 8, 10, 10, 12, 14, 14, 14])


def test_kuhn_poker_has_its_known_answers():
    ours, theirs = load_game("kuhn_poker", reward="score"), pyspiel.load_game("kuhn_poker")
    uniform = exploitability.nash_conv(theirs, policy.UniformRandomPolicy(theirs))
    assert exploitability.nash_conv(ours, policy.UniformRandomPolicy(ours)) == pytest.approx(uniform)
    assert 2 * snackzoo.exploitability("kuhn_poker", "random", reward="score") == pytest.approx(uniform)
    solver = cfr.CFRPlusSolver(ours)
    for _ in range(150):
        solver.evaluate_and_update_policy()
    solved = solver.average_policy()
    assert policy_value(ours.new_initial_state(), [solved] * 2)[0] == pytest.approx(-1 / 18, abs=1e-3)
    assert snackzoo.exploitability("kuhn_poker", as_agent(solved), reward="score") < 1e-3
    alone, shared = (
        snackzoo.evaluate("kuhn_poker", [as_agent(solved), "random"], 4000, workers=n) for n in (1, 2)
    )
    assert alone.score_interval[0][0] > 0 and np.array_equal(alone.scores, shared.scores)


@pytest.mark.parametrize("agent", ["random", "heuristic"])
@pytest.mark.parametrize(("name", "players", "options"), [GAMES[2], GAMES[5]], ids=str)
def test_our_exploitability_is_openspiels(name, players, options, agent):
    game = load_game(name, players, **options)
    theirs = exploitability.nash_conv(game, as_policy(game, agent)) / players
    assert snackzoo.exploitability(name, agent, players, **options) == pytest.approx(theirs, abs=1e-9)


def test_sampling_and_search_beat_random_play_in_our_arena():
    np.random.seed(0)
    game = load_game("sushi_go", 2, **TINY_SUSHI)
    sampler = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    for _ in range(3000):
        sampler.iteration()
    dice = np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, dice), 1, 20, random_state=dice)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, dice.rand))
    for player, games in ((sampler.average_policy(), 400), (bot, 100)):
        result = snackzoo.evaluate("sushi_go", [as_agent(player), "random"], games, **TINY_SUSHI)
        assert result.win_interval[0][0] > 0.52


def test_mistakes_are_refused_by_name():
    game = load_game("kuhn_poker")
    with pytest.raises(snackzoo.InputError, match="ismcts:5 has no probabilities"):
        as_policy(game, "ismcts:5")
    with pytest.raises(snackzoo.InputError, match="was made for Setup"):
        snackzoo.evaluate("goofspiel", [as_agent(policy.UniformRandomPolicy(game)), "random"], 2)
    with pytest.raises(snackzoo.InputError, match=r"open_spiel\.python\.algorithms"):
        as_agent(pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, 10))
    with pytest.raises(snackzoo.IllegalActionError):
        game.new_initial_state().child(0).apply_action(2)
