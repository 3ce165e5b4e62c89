import importlib
import itertools
from collections import Counter
from xml.etree import ElementTree

import gymnasium
import numpy as np
import pytest
from moviepy import VideoFileClip
from pictures.random_games import random_record

import snackzoo
from snackzoo.envs.sushi.faces import BACK

SVG = "{http://www.w3.org/2000/svg}"
VARIANTS = [
    pytest.param(game, num_players, options, id=f"{game}-{number}")
    for game in snackzoo.games()
    for number, (num_players, options) in enumerate(importlib.import_module(f"games.{game}.support").VARIANTS)
]


def stamps(svg):
    """The names of the pieces of art in a picture, with how often each is drawn."""
    return Counter(use.get("href")[1:] for use in ElementTree.fromstring(svg).iter(f"{SVG}use"))


@pytest.mark.parametrize(("game", "num_players", "options"), VARIANTS)
def test_a_whole_game_draws_as_valid_svg_of_one_size(game, num_players, options):
    tables = list(random_record(game, num_players, **options)[0].tables())
    sizes, art = set(), {}
    for table in [*tables[::5], tables[-1]]:
        for seat in (None, max(table.seat, 0)):
            svg = table.to_svg(seat)
            root = ElementTree.fromstring(svg)
            sizes.add(root.get("viewBox"))
            defined = {group.get("id"): group for group in root.iterfind(f"{SVG}defs/{SVG}g")}
            assert {use.get("href")[1:] for use in root.iter(f"{SVG}use")} == set(defined)
            for name, group in defined.items():
                shapes = [shape.attrib for shape in group.iter()]
                assert art.setdefault(name, shapes) == shapes, "pictures on one page would clash"
    assert len(sizes) == 1


@pytest.mark.parametrize(("game", "num_players", "options"), VARIANTS)
def test_a_seats_picture_shows_nothing_that_it_cannot_know(game, num_players, options):
    tables = list(random_record(game, num_players, **options)[0].tables())
    for move, table in enumerate(tables[:-1:7]):
        for seat in (table.seat, move % num_players):
            assert table.resample(seat, seed=move).to_svg(seat) == table.to_svg(seat)


@pytest.mark.parametrize("game", ["sushi_go", "sushi_go_party"])
def test_a_sushi_seat_sees_its_own_hand_and_the_referee_sees_all(game):
    table = snackzoo.new_table(game, num_players=4, seed=0)
    hands = [[f"sushi-{card}" for card in table.view(seat)["hand"]] for seat in range(4)]

    def cards(seat):
        return {
            name: count for name, count in stamps(table.to_svg(seat)).items() if name.startswith("sushi-")
        }

    assert cards(1) == Counter(hands[1] + [f"sushi-{BACK}"] * 3 * len(hands[0]))
    assert cards(None) == Counter(card for hand in hands for card in hand)


def test_only_its_owner_and_the_referee_see_a_face_down_card():
    table = snackzoo.new_table("fruit_spy", num_players=3, seed=0)
    table.step(table.action_id("7@2"))
    assert [stamps(table.to_svg(seat))["spy-0-7-down"] for seat in (0, None, 1, 2)] == [1, 1, 0, 0]


def test_every_sosig_card_in_play_is_drawn():
    def drawn(table):
        names = stamps(table.to_svg()).elements()
        return Counter(name.split("-")[3] for name in names if name.startswith("sosig-card"))

    def in_play(table):
        view = table.view(None)
        cards = filter(None, [*view["market"], view["held"], *itertools.chain(*view["areas"])])
        return Counter("burnt" if card.get("burnt") else card["flavour"] for card in cards)

    deal, *tables = random_record("sosig")[0].tables()
    key = drawn(deal) - in_play(deal)
    for table in tables[::5]:
        assert drawn(table) == in_play(table) + key


def test_a_table_shows_itself_in_jupyter():
    table = snackzoo.new_table("fruit_spy", seed=0)
    assert table._repr_svg_() == table.to_svg()


def test_gymnasiums_recorder_makes_a_video(tmp_path):
    env = snackzoo.make_gym("fruit_spy", opponents="random", num_players=3, render_mode="rgb_array")
    recorder = gymnasium.wrappers.RecordVideo(
        env, str(tmp_path / "videos"), video_length=3, disable_logger=True
    )
    _, info = recorder.reset(seed=0)
    first = env.render()
    for _ in range(2):
        *_, info = recorder.step(int(info["action_mask"].argmax()))
    recorder.close()
    (video,) = (tmp_path / "videos").glob("*.mp4")
    with VideoFileClip(str(video)) as clip:
        difference = np.abs(clip.get_frame(0).astype(int) - first)
    assert first.std() > 20
    assert difference.mean() < 5
