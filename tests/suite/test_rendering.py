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


@every_game
@every_interface
def test_text_shows_the_seat_to_move(case, maker):
    env = case.make(maker, render_mode="ansi")
    for seed in range(4):
        env.reset(seed=seed)
        assert env.render() == env.table.to_text(env.table.seat) != env.table.to_text(None)


@every_game
def test_frames_show_the_seat_to_move_and_keep_one_size(case):
    env = case.make(snackzoo.make, render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    assert first.dtype == np.uint8 and first.shape[2] == 3 and first.std() > 0
    env.table = table = random_game(case, 0)[0][-1][0].clone()
    assert np.array_equal(env.render(), to_rgb(table.to_svg(table.seat), first.shape[1::-1]))
    assert env.render().shape == first.shape


@every_interface
def test_the_window_follows_each_reset_and_step_until_it_is_closed(maker, monkeypatch):
    events = []
    monkeypatch.setattr(window.Window, "show", lambda self, frame: events.append(frame.ndim))
    monkeypatch.setattr(window.Window, "close", lambda self: events.append("closed"))
    env = KUHN_CASE.make(maker, render_mode="human")
    env.reset(seed=0)
    env.step({"player_0": 0} if maker is snackzoo.make_parallel else 0)
    env.close()
    assert events == [3, 3, "closed"]


def test_rendering_without_a_mode_warns():
    env = KUHN_CASE.make(snackzoo.make)
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() is None
