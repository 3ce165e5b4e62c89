import numpy as np
import pytest
from suite.cases import KUHN_CASE, every_game, random_game

import snackzoo
from snackzoo.envs.drawing import window
from snackzoo.envs.drawing.raster import to_rgb

MAKERS = {
    "aec": snackzoo.make,
    "parallel": snackzoo.make_parallel,
    "gym": lambda game, **settings: snackzoo.make_gym(game, "random", **settings),
}
every_interface = pytest.mark.parametrize("maker", MAKERS.values(), ids=list(MAKERS))


def later_seat_to_move(case, seed):
    return next(table for table, seat, _ in random_game(case, seed)[0] if seat > 0).clone()


@every_game
@every_interface
def test_text_shows_the_seat_to_move(case, maker):
    env = case.make(maker, render_mode="ansi")
    for seed in range(4):
        env.reset(seed=seed)
        assert env.render() == env.table.to_text(env.table.seat) != env.table.to_text(None)
        if maker is not MAKERS["gym"]:  # its learner sits anywhere, but the others open with seat 0
            env.table = table = later_seat_to_move(case, seed)
            assert env.render() == table.to_text(table.seat) != table.to_text(0)


@every_game
def test_frames_show_the_seat_to_move_and_keep_one_size(case):
    env = case.make(snackzoo.make, render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    assert first.dtype == np.uint8 and first.shape[2] == 3 and first.std() > 0
    env.table = table = random_game(case, 0)[0][-1][0].clone()
    assert np.array_equal(env.render(), to_rgb(table.to_svg(table.seat), first.shape[1::-1]))
    assert env.render().shape == first.shape


def test_a_picture_that_grows_is_fitted_into_the_first_frame():
    env = KUHN_CASE.make(snackzoo.make, render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    env.table = end = random_game(KUHN_CASE, 0)[1].clone()
    assert env.render().shape == first.shape
    assert to_rgb(end.to_svg(0)).shape[1] > first.shape[1]


@every_interface
def test_the_window_follows_each_reset_and_step_until_it_is_closed(maker, monkeypatch):
    events = []
    monkeypatch.setattr(window.Window, "show", lambda self, frame: events.append(frame))
    monkeypatch.setattr(window.Window, "close", lambda self: events.append("closed"))
    env = KUHN_CASE.make(maker, render_mode="human")
    env.reset(seed=0)
    pictures = [env.table.to_svg(env.table.seat)]
    env.step({"player_0": 0} if maker is snackzoo.make_parallel else 0)
    pictures.append(env.table.to_svg(env.seat if maker is MAKERS["gym"] else env.table.seat))
    env.close()
    *frames, last = events
    assert last == "closed" and pictures[0] != pictures[1]
    for frame, picture in zip(frames, pictures, strict=True):
        assert np.array_equal(frame, to_rgb(picture, frame.shape[1::-1]))


def test_rendering_without_a_mode_warns():
    env = KUHN_CASE.make(snackzoo.make)
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() is None
