"""The parts of the trainer: whose reward goes where, and what the network exports."""

import numpy as np
import pytest
import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy

import snackzoo
from snackzoo.agents.policy import Description, Policy
from snackzoo.agents.trained import sample_actions
from snackzoo.envs.registry import make_setup
from snackzoo.training import train
from snackzoo.training.muon import _orthogonalised
from snackzoo.training.ppo import SelfPlayPPO
from snackzoo.training.rollout import estimate_advantages
from snackzoo.training.settings import Settings, load_settings
from snackzoo.training.tables import TrainingTables

SMALL = {"layers": [32], "tables": 64, "rollout_steps": 32, "evaluations": 1, "evaluation_games": 8}


def network_and_decisions(players=4, seed=0, **settings):
    setup = make_setup("sushi_go", players, {})
    network = SelfPlayPPO(setup, Settings(layers=(16, 8), **settings), seed, torch.device("cpu")).policy
    decisions = TrainingTables(setup, 32, [], [], seed).decisions()
    network.standardise(decisions.observation)
    # A new network's biases are zero and its action weights nearly so, which would hide a fault in either.
    dice = torch.Generator().manual_seed(seed)
    for name, parameter in network.named_parameters():
        if name == "action_net.weight" or name.endswith("bias"):
            torch.nn.init.normal_(parameter, generator=dice)
    return network, decisions


def exported(network, decisions):
    return network.export(Description.of(decisions.setup, 1, []))


def test_bfloat16_rounds_the_hidden_layers_and_keeps_full_weights_and_gradients():
    outputs = {}
    for short in (False, True):
        network, decisions = network_and_decisions(bfloat16=short)
        outputs[short] = network.logits_and_values(torch.from_numpy(decisions.observation))[0]
    assert 1e-4 < (outputs[True] - outputs[False]).abs().max() < 0.03 * outputs[False].abs().max()
    outputs[True].sum().backward()
    first = network.features_extractor.layers[0].weight
    assert first.dtype == first.grad.dtype == torch.float32 and first.grad.any()


def test_a_decision_looks_ahead_to_its_own_seat_and_past_forced_moves():
    seats = np.array([[0], [1], [0], [0], [1], [0]])
    values = np.array([[1], [2], [99], [4], [8], [16]], np.float32)
    rewards = np.zeros((6, 1, 2), np.float32)
    rewards[1, 0], rewards[4, 0] = (10, 0), (100, -100)
    ended, usable = np.arange(6)[:, None] == 4, np.arange(6)[:, None] != 2
    advantages = np.empty_like(values)
    estimate_advantages(seats, values, rewards, ended, 0.5, advantages, usable)
    assert usable.ravel().tolist() == [True, True, False, True, True, False]
    assert advantages[usable].tolist() == [10 + 4 - 1 + 96 / 2, 8 - 2 - 108 / 2, 100 - 4, -100 - 8]


def test_a_games_rewards_add_up_to_the_win_and_the_final_lead():
    setup = make_setup("sushi_go", 3, {})
    tables = TrainingTables(setup, 1, [], [], seed=1)
    tables.lead_reward = 0.5
    table, total, ended = tables.decisions().table(0), np.zeros(3), [False]
    while not ended[0]:
        action = table.legal_actions()[0]
        table.step(action)
        rewards, ended = tables.step(np.array([action]))
        total += rewards[0]
    scores = np.array(table.scores())
    assert table.done
    assert total == pytest.approx(table.rewards() + 0.5 * (scores - (scores.sum() - scores) / 2), abs=1e-4)


def test_against_a_frozen_rival_the_learner_keeps_one_seat_a_game():
    player = snackzoo.make_agent("random", seed=0)
    tables = TrainingTables(make_setup("sushi_go", 4, {}), 32, [player], [1.0], seed=0)
    seats = tables.decisions().seat
    assert set(seats) == {0, 1, 2, 3}
    for _ in range(10):
        tables.step(player.act_batch(tables.decisions()))
        assert (tables.decisions().seat == seats).all()


def test_the_quick_evaluation_of_actions_is_sb3s():
    network, decisions = network_and_decisions()
    masks = torch.from_numpy(decisions.action_mask.astype(bool))
    inputs = (torch.from_numpy(decisions.observation), masks.int().argmax(1), masks)
    stock = MaskableActorCriticPolicy.evaluate_actions(network, *inputs)
    for ours, theirs in zip(network.evaluate_actions(*inputs), stock, strict=True):
        assert torch.allclose(ours, theirs.flatten(), atol=1e-4)


def test_numpy_plays_the_network_that_torch_trained_and_torch_takes_it_back():
    network, decisions = network_and_decisions()
    policy = exported(network, decisions)
    other, _ = network_and_decisions(seed=1)
    other.take_weights(policy, decisions.setup)
    values = []
    for trained in (network, other):
        logits, estimates = trained.logits_and_values(torch.from_numpy(decisions.observation))
        assert policy.logits(decisions.observation) == pytest.approx(logits.detach().numpy(), abs=1e-3)
        values.append(estimates)
    assert torch.allclose(*values, atol=1e-3)


def test_a_network_moves_to_a_smaller_table_as_if_its_rivals_were_alike():
    four = exported(*network_and_decisions(4))
    network, decisions = network_and_decisions(2)
    network.take_weights(four, decisions.setup)
    rival = decisions.observation[:, -decisions.setup.game.layout.seat_size :]
    expected = four.logits(np.hstack([decisions.observation, rival, rival]))
    assert exported(network, decisions).logits(decisions.observation) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("temperature", "chances"), [(1, [0.25, 0, 0.75]), (0.5, [0.1, 0, 0.9]), (0, [0, 0, 1])]
)
def test_actions_are_drawn_from_the_legal_softmax(temperature, chances):
    logits = np.tile(np.log(np.array([1, 50, 3], np.float32)), (20_000, 1))
    masks = np.tile(np.array([1, 0, 1], np.int8), (20_000, 1))
    actions, logs = sample_actions(logits, masks, np.arange(20_000, dtype=np.uint64), temperature)
    assert np.bincount(actions) / 20_000 == pytest.approx(chances, abs=0.015)
    assert np.exp(logs) == pytest.approx(np.array(chances)[actions], abs=1e-4)


def test_muon_evens_out_a_gradients_directions():
    gradient = torch.zeros(5, 3)
    gradient[0, 0], gradient[1, 1], gradient[2, 2] = 100, 10, 1
    assert torch.linalg.svdvals(_orthogonalised(gradient)).tolist() == pytest.approx([1, 1, 1], abs=0.35)


@pytest.mark.parametrize("imitation", [0, 1])
def test_training_learns_to_beat_random_play(tmp_path, imitation):
    settings = {**SMALL, "batch_size": 256, "imitation": imitation, "lead_reward": 0.05, "temperature": 0}
    train("sushi_go", tmp_path, num_players=2, steps=100_000, settings=settings)
    assert snackzoo.evaluate("sushi_go", [tmp_path, "random"], games=400).win_rate[0] > 0.72


def test_imitation_copies_the_teacher_however_badly_it_plays(tmp_path):
    settings = {**SMALL, "batch_size": 256, "imitation": 1, "teacher": "arena.players:last", "temperature": 0}
    train("sushi_go", tmp_path, num_players=2, steps=40_000, settings=settings)
    decisions = TrainingTables(make_setup("sushi_go", 2, {}), 200, [], [], seed=1).decisions()
    pupil, teacher = (snackzoo.make_agent(spec, 0) for spec in (tmp_path, settings["teacher"]))
    assert (pupil.act_batch(decisions) == teacher.act_batch(decisions)).mean() > 0.8


@pytest.mark.parametrize("game", snackzoo.games())
def test_every_games_preset_trains_and_records_how(tmp_path, game):
    run = train(game, tmp_path, steps=4000, seed=5, settings=SMALL)
    (record,) = Policy.load(tmp_path).description.training
    assert (record["seed"], record["steps"], record["settings"]["tables"]) == (5, 4096, 64)
    assert record["settings"] == load_settings(game, changes=SMALL).model_dump(mode="json")
    assert [point.steps for point in run.evaluations] == [0, 4096]


@pytest.mark.parametrize("players", [3, 5])
def test_fruit_spys_symmetry_is_the_same_game_on_a_turned_ring(players):
    dealt = snackzoo.new_table("fruit_spy", players, seed=2).view(None)
    plain, turned = (
        snackzoo.position(
            "fruit_spy",
            players,
            tokens=dealt["tokens"][-turn:] + dealt["tokens"][:-turn],
            daly=(dealt["daly"] + turn) % 6,
            papa=(dealt["papa"] + turn) % 6,
        )
        for turn in (0, 1)
    )
    symmetry, dice = plain.setup.game.symmetry(players), np.random.default_rng(0)
    while not plain.done:
        assert (turned.observe(turned.seat) == plain.observe(plain.seat)[symmetry.observation]).all()
        assert (turned.action_mask() == plain.action_mask()[symmetry.actions]).all()
        action = dice.choice(turned.legal_actions())
        turned.step(action)
        plain.step(symmetry.actions[action])
    assert turned.scores() == plain.scores()


@pytest.mark.parametrize("symmetric", [True, False])
def test_tied_weights_stay_symmetric_through_training(tmp_path, symmetric):
    train("fruit_spy", tmp_path, steps=4000, settings={**SMALL, "layers": [20, 12], "symmetric": symmetric})
    policy, table = Policy.load(tmp_path), snackzoo.new_table("fruit_spy", seed=0)
    symmetry, seen = table.setup.game.symmetry(4), table.observe(0)
    plain, turned = policy.logits(np.stack([seen, seen[symmetry.observation]]))
    assert (np.abs(turned - plain[symmetry.actions]).max() < 0.001 * np.ptp(plain)) == symmetric
