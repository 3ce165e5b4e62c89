"""The built-in network of a game that has an outlook."""

import numpy as np
import pytest
import torch

import snackzoo
from snackzoo.agents.policy import Policy
from snackzoo.support.errors import InputError
from snackzoo.training import train
from snackzoo.training.plan import plan_run

SMALL = {"layers": [12, 8], "tables": 64, "rollout_steps": 32, "evaluations": 1, "evaluation_games": 8}


def learner(players, history=None, start_from=None):
    unused = dict.fromkeys(["minutes", "seed", "options", "network"])
    given = {"num_players": players, "history": history, "start_from": start_from, "settings": SMALL}
    return plan_run("fruit_spy", "never made", False, torch.device("cpu"), steps=1, **unused, **given).learner


def observed(players, history):
    batch, player = (
        snackzoo.make_batch("fruit_spy", 32, players, seed=0, history=history),
        snackzoo.make_agent("random", 0),
    )
    batch.reset()
    return [batch.step(player.act_on(batch)) for _ in range(9)][-1].observation


@pytest.mark.parametrize("history", [0, 3])
def test_a_run_starts_as_its_policy_even_with_more_history_or_more_rivals(history):
    source = learner(3, history)
    for weight in source.network.trainable().values():
        torch.nn.init.normal_(weight, std=0.2, generator=torch.Generator().manual_seed(weight.numel()))
    three = source.policy()
    five = learner(5, 5, three).policy()
    inputs = learner(5, 5).inputs(observed(5, 5))
    shared, seats, events, outlook = np.split(inputs, [96, 96 + 5 * 23, 96 + 5 * 23 + 30], 1)
    nearest = seats.reshape(32, 5, 23)[:, [0, 1, 4]].reshape(32, -1)
    fewer = np.hstack([shared, nearest, events[:, 30 - 6 * history :], outlook])
    found, expected = (np.column_stack(p.network(x, x[:, :0])) for p, x in ((five, inputs), (three, fewer)))
    assert np.ptp(expected, 0).min(initial=1, where=np.arange(50) != 48) > 0.001
    assert found == pytest.approx(expected, abs=1e-4)


def test_it_learns_resumes_and_plays_from_plain_observations(tmp_path):
    settings = {**SMALL, "batch_size": 256, "imitation": 0, "temperature": 0}
    train("fruit_spy", tmp_path, num_players=3, steps=20_000, settings=settings)
    train("fruit_spy", tmp_path, steps=80_000, resume=True)
    assert Policy.load(tmp_path).description.outlook == 1
    assert snackzoo.evaluate("fruit_spy", [tmp_path, "random", "random"], games=600).win_rate[0] > 0.55


def test_a_policy_is_refused_if_its_outlook_is_not_the_games():
    policy = learner(3).policy()
    for change in ({"outlook": 2}, {"game": "sushi_go"}):
        with pytest.raises(InputError, match=r"reads an outlook that .* does not have"):
            Policy.from_tensors(policy.description.model_copy(update=change), policy.tensors(), "it")


def test_the_setting_must_suit_the_game_and_the_policy_to_start_from(tmp_path):
    with pytest.raises(InputError, match="sosig has no outlook"):
        train("sosig", tmp_path, steps=1, settings={"outlook": True})
    with pytest.raises(InputError, match="the policy to start from has outlook"):
        train("fruit_spy", tmp_path, steps=1, settings={"outlook": False}, start_from=learner(4).policy())
    assert not list(tmp_path.iterdir())
