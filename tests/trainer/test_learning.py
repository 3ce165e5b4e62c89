"""The parts of the trainer: whose reward goes where, and what the network exports."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest
import torch

import snackzoo
from snackzoo.agents.evaluator import sample_actions
from snackzoo.agents.policy import Policy
from snackzoo.training import train
from snackzoo.training.loop import seat_learner
from snackzoo.training.network import layers_of
from snackzoo.training.optimisers import OPTIMISERS, orthogonalised
from snackzoo.training.plan import plan_run
from snackzoo.training.ppo import PPO, loss_of
from snackzoo.training.rollout import Choices, estimate_advantages
from snackzoo.training.settings import Settings, load_settings

SMALL = {
    "layers": [32],
    "tables": 64,
    "rollout_steps": 32,
    "evaluations": 1,
    "evaluation_games": 8,
}


def trainer(players=4, settings=(), **given):
    unused = dict.fromkeys(["minutes", "seed", "options", "network", "history"])
    given = {**unused, "num_players": players, "steps": 1, "settings": SMALL | dict(settings), **given}
    run, learner, _, rival = plan_run("sushi_go", "never made", False, torch.device("cpu"), **given)
    return PPO(learner, seat_learner(run, rival, 0), run.settings, 0)


def observed(game, players, **options):
    batch, player = (
        snackzoo.make_batch(game, 32, players, seed=0, **options),
        snackzoo.make_agent("random", 0),
    )
    batch.reset()
    return [batch.step(player.act_on(batch)) for _ in range(9)][-1].observation


def outputs(policy, observations):
    return np.column_stack(policy.evaluate(observations, np.ones(policy.num_actions)))


def test_bfloat16_rounds_the_outputs_and_keeps_full_weights():
    full, short = (trainer(settings={"bfloat16": flag, "imitation": 0}) for flag in (False, True))
    for ppo in (full, short):
        ppo.improve(0, None)
    first = full.rollout.values[0]
    assert 1e-5 < np.abs(short.rollout.values[0] - first).max() < 0.05 * np.abs(first).max()
    assert {weight.dtype for weight in short.learner.network.parameters()} == {torch.float32}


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


def test_a_games_rewards_add_up_to_the_win_and_the_final_lead(monkeypatch):
    ppo = trainer(3, {"tables": 1, "rollout_steps": 250, "lead_reward": 0.5, "gae_lambda": 1})
    steps, step = [], ppo.batch.step
    monkeypatch.setattr(ppo.batch, "step", lambda actions: steps.append(step(actions)) or steps[-1])
    ppo.improve(0, None)
    rollout = ppo.rollout
    first_end, second_end = np.flatnonzero(rollout.ended)[:2]
    wins, scores = steps[second_end].rewards[0], steps[second_end].scores[0]
    returns = (rollout.values + rollout.advantages)[first_end + 1 :, 0]
    openings = [np.argmax(rollout.seats[first_end + 1 :, 0] == seat) for seat in range(3)]
    assert returns[openings] == pytest.approx(wins + 0.5 * (scores - (scores.sum() - scores) / 2), abs=1e-3)


def test_against_a_frozen_rival_the_learner_keeps_one_seat_a_game():
    ppo = trainer(settings={"rollout_steps": 16}, opponent="random")
    ppo.improve(0, None)
    assert set(ppo.rollout.seats[0]) == {0, 1, 2, 3} and (ppo.rollout.seats == ppo.rollout.seats[0]).all()


def test_an_exploiter_is_never_wild_and_a_trained_one_settles_down():
    def settings(**given):
        unused = dict.fromkeys(["num_players", "minutes", "seed", "options", "network", "history"])
        given = {"settings": None, "steps": 1, **unused, **given}
        return plan_run("fruit_spy", "never made", False, torch.device("cpu"), **given).run.settings

    preset, new = settings(), settings(opponent="random")
    assert preset.wild_share > new.wild_share == 0 and new.entropy == preset.entropy
    trained = settings(opponent="random", start_from="pretrained", settings={"lead_reward": 0.5})
    assert (trained.entropy, trained.lead_reward) == ((0.02, 0.005), (0.5, 0.5))


def test_all_seats_but_one_open_wildly_and_teach_nothing_by_it():
    settings = {"wild_share": 1, "wild_turns": 3, "heuristic_share": 0, "rollout_steps": 160, "tables": 16}
    ppo = trainer(settings=settings)
    with torch.no_grad():
        ppo.learner.network.network.action.bias[0] = 8
    ppo.improve(0, None)
    rollout = ppo.rollout
    games = rollout.ended.cumsum(0) - rollout.ended
    for table, game in np.ndindex(16, 2):
        own = [(games[:, table] == game) & (rollout.seats[:, table] == seat) for seat in range(4)]
        counts = [rollout.wild[turns, table].sum() for turns in own]
        assert counts.count(0) == 1 and max(counts) <= 3
        assert all(rollout.wild[turns, table][:count].all() for turns, count in zip(own, counts, strict=True))
    favourite, offered = rollout.actions == 0, rollout.masks[..., 0]
    assert favourite[offered & rollout.wild].mean() < 0.8 < 0.95 < favourite[offered & ~rollout.wild].mean()
    assert not (rollout.usable & rollout.wild).any()


def test_the_loss_is_ppos_over_the_legal_actions():
    logits = torch.tensor([[3.0, 1, 50], [1, 1, 50]]).log()
    masks, actions, played = (
        torch.tensor([[True, True, False]] * 2),
        torch.tensor([0, 1]),
        torch.tensor([0.5, 0.4]),
    )
    batch = Choices(masks, actions, played.log(), torch.tensor([7.0, 3]), torch.tensor([1.0, 0]))
    parts = loss_of(logits, torch.zeros(2), batch, Settings(value_weight=3), 0.1, imitating=False)
    entropy = -(0.75 * np.log(0.75) + 0.25 * np.log(0.25) + np.log(0.5)) / 2
    gain = (
        (1.2 - 1.25) / 2 / 2**0.5
    )  # the ratios are 1.5, which is clipped, and 1.25, which does harm and is not
    assert parts["loss"].item() == pytest.approx(-gain + 3 * 0.5 - 0.1 * entropy, abs=1e-5)


@pytest.mark.parametrize("history", [0, 3])
def test_a_run_starts_as_its_policy_even_with_more_history_or_fewer_rivals(history):
    source = trainer(history=history).learner
    for weight in source.network.parameters():  # new biases are zero, which would hide a fault in them
        torch.nn.init.normal_(weight, std=0.1, generator=torch.Generator().manual_seed(weight.numel()))
    four = source.policy()
    two = trainer(2, start_from=four, history=5).learner.policy()
    seen = observed("sushi_go", 2, history=5)
    plain, events = seen[:, :-30], seen[:, seen.shape[1] - 6 * history :]
    rival = plain[:, -source.run.setup.game.layout.seat_size :]
    expected = outputs(four, np.hstack([plain, rival, rival, events]))
    expected[:, -1] += 1 / 2 - 1 / 4
    assert outputs(two, seen) == pytest.approx(expected, abs=1e-4)


def test_a_run_starts_as_a_policy_of_format_1():
    stored = Policy.load(Path(__file__).parents[1] / "fixtures" / "run_v1")
    players = stored.description.num_players
    copy = trainer(players, {"layers": layers_of(stored)}, start_from=stored).learner.policy()
    seen = observed("sushi_go", players)
    assert outputs(copy, seen) == pytest.approx(outputs(stored, seen), abs=1e-4)


def test_a_run_goes_on_from_a_policy_in_short_steps_unless_told_otherwise():
    fresh = trainer()
    start = fresh.learner.policy()
    going_on, told = trainer(start_from=start), trainer(settings={"weight_decay": 0.3}, start_from=start)
    assert going_on.settings.learning_rate[0] < fresh.settings.learning_rate[0] / 2
    assert (going_on.settings.weight_decay, told.settings.weight_decay) == (0, 0.3)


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
    assert torch.linalg.svdvals(orthogonalised(gradient)).tolist() == pytest.approx([1, 1, 1], abs=0.35)


def error_after_fitting(make_step):
    """Of a linear map whose inputs are correlated, and differ twentyfold in scale."""
    dice = torch.Generator().manual_seed(0)
    turn, goal = torch.linalg.qr(torch.randn(8, 8, generator=dice)).Q, torch.randn(8, 5, generator=dice)
    inputs, weight = torch.logspace(-1.3, 0, 8).diag() @ turn, torch.zeros(8, 5, requires_grad=True)
    step = make_step(weight)
    for _ in range(300):
        weight.grad = inputs.T @ inputs @ (weight.detach() - goal)
        step()
    return (weight - goal).norm().item()


def test_adam_is_torchs_and_soap_undoes_correlations():
    adam, soap = (
        error_after_fitting(lambda weight, kind=kind: partial(kind({"weight": weight}).step, 0.03))
        for kind in (OPTIMISERS["adam"], OPTIMISERS["soap"])
    )
    assert adam == pytest.approx(error_after_fitting(lambda w: torch.optim.Adam([w], 0.03).step), rel=1e-3)
    assert soap < adam / 3


@pytest.mark.parametrize("imitation", [0, 1])
def test_training_learns_to_beat_random_play(tmp_path, imitation):
    settings = {**SMALL, "batch_size": 256, "imitation": imitation, "lead_reward": 0.05, "temperature": 0}
    train("sushi_go", tmp_path, num_players=2, steps=100_000, settings=settings)
    assert snackzoo.evaluate("sushi_go", [tmp_path, "random"], games=400).win_rate[0] > 0.72


def test_imitation_copies_the_teacher_however_badly_it_plays(tmp_path):
    settings = {**SMALL, "batch_size": 256, "imitation": 1, "teacher": "arena.players:last", "temperature": 0}
    train("sushi_go", tmp_path, num_players=2, steps=40_000, settings=settings)
    batch = snackzoo.make_batch("sushi_go", 200, 2, seed=1)
    batch.reset()
    pupil, teacher = (snackzoo.make_agent(spec, 0) for spec in (tmp_path, settings["teacher"]))
    assert (pupil.act_on(batch) == teacher.act_on(batch)).mean() > 0.8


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


@pytest.mark.parametrize("outlook", [False, True])
@pytest.mark.parametrize(("symmetric", "history"), [(True, 0), (False, 0), (True, 2)])
def test_weights_stay_symmetric_through_training_unless_untied_or_with_history(
    tmp_path, symmetric, history, outlook
):
    settings = {**SMALL, "layers": [20, 12], "symmetric": symmetric, "outlook": outlook}
    train("fruit_spy", tmp_path, steps=4000, settings=settings, history=history)
    policy, table = Policy.load(tmp_path), snackzoo.new_table("fruit_spy", seed=0)
    symmetry, seen = table.setup.game.symmetry(4), table.observe(0)
    both = np.pad(np.stack([seen, seen[symmetry.observation]]), [(0, 0), (0, 6 * history)])
    plain, turned = outputs(policy, both)[:, :-1]
    assert (np.abs(turned - plain[symmetry.actions]).max() < 0.001 * np.ptp(plain)) == (
        symmetric and not history
    )
