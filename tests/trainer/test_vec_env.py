import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy

import snackzoo
from snackzoo.training import SelfPlayVecEnv


def first_legal(observation, mask):
    return int(mask.argmax())


def started(game="sushi_go", **keywords):
    env = SelfPlayVecEnv(game, **{"num_envs": 8, "opponents": "random", "seed": 0, **keywords})
    return env, env.reset()


@pytest.mark.parametrize("game", snackzoo.games())
def test_stock_maskable_ppo_trains_and_its_model_plays_in_the_arena(game):
    env, _ = started(game)
    model = MaskablePPO("MlpPolicy", env, n_steps=16, batch_size=64, n_epochs=1, seed=0).learn(256)
    returns, _ = evaluate_policy(model, env, 8, return_episode_rewards=True, warn=False)
    assert all(-0.25 <= value <= 0.75 for value in returns)
    assert sum(snackzoo.evaluate(game, [model, *["random"] * 3], games=4).win_rate) == pytest.approx(1)


def test_rewards_from_any_seats_move_reach_the_learner_once():
    env, _ = started(opponents=first_legal, reward="score")
    tables = [env.table(row) for row in range(8)]
    seats = [table.seat for table in tables]
    assert len(set(seats)) > 1
    for table in tables:
        while not table.done:
            table.step(table.legal_actions()[0])
    earned, playing = np.zeros(8), np.ones(8, bool)
    while playing.any():
        _, rewards, done, infos = env.step(env.action_masks().argmax(1))
        earned += rewards * playing
        for row in np.flatnonzero(done & playing):
            assert (infos[row]["terminal_observation"] == tables[row].observe(seats[row])).all()
            assert infos[row]["episode"]["r"] == earned[row]
        playing &= ~done
    assert earned.tolist() == [table.scores()[seat] for table, seat in zip(tables, seats, strict=True)]


def test_an_earlier_observation_is_never_overwritten():
    env, first = started()
    kept = first.copy()
    for _ in range(3):
        latest, *_ = env.step(env.action_masks().argmax(1))
    assert (first == kept).all() and (latest != kept).any()


def test_seeds_decide_the_deals():
    env, first = started(seed=3)
    assert (started(seed=3)[1] == first).all() and (started(seed=4)[1] != first).any()
    env.seed(3)
    assert (env.reset() == first).all()


def test_new_opponents_take_over_at_once():
    env, _ = started(opponents=["random", "heuristic", "random", "random"])
    asked = []
    env.set_opponents([lambda observation, mask: asked.append(1) or mask.argmax()])
    env.step(env.action_masks().argmax(1))
    assert len(asked) >= 8 * 3


def test_an_unmasked_action_is_refused_with_advice_and_changes_nothing():
    env, _ = started()
    before, actions = env.table(0), env.action_masks().argmax(1)
    actions[5] = env.action_space.n - 1
    with pytest.raises(snackzoo.IllegalActionError, match=r"table 5.*MaskableEvalCallback"):
        env.step(actions)
    assert env.table(0) == before
