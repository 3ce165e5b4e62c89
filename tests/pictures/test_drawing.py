from xml.etree import ElementTree

import numpy as np
import pygame
import pytest

from snackzoo import InputError
from snackzoo.envs.drawing.raster import to_rgb
from snackzoo.envs.drawing.svg import Canvas, label, rect
from snackzoo.envs.drawing.window import Window
from snackzoo.envs.sushi.faces import FACES
from snackzoo.envs.sushi_go.cards import NAMES
from snackzoo.envs.sushi_go_party.cards import CARD_NAMES
from snackzoo.support.markup import draw_text

RED = [255, 0, 0]


def red_picture(width, height):
    canvas = Canvas(width, height, "red")
    canvas.add(rect(0, 0, width, height, "#ff0000"))
    return canvas.to_svg()


def test_text_stays_text():
    words = '</text><script>alert("&")</script>'
    canvas = Canvas(100, 20, words)
    canvas.add(label(0, 10, words + "\0"))
    root = ElementTree.fromstring(canvas.to_svg())
    assert [element.text for element in root if element.text] == [words, words + "\ufffd"]
    assert ElementTree.fromstring(draw_text(words))[-1].text == words


def test_text_is_drawn_with_the_bundled_fonts():
    assert to_rgb(draw_text("one\ntwo")).min() < 100
    assert to_rgb(draw_text("   \n   ")).min() > 200


def test_pixels_have_the_size_of_the_picture():
    pixels = to_rgb(red_picture(31, 20))
    assert (pixels.shape, pixels.dtype) == ((20, 31, 3), np.uint8)
    assert (pixels == RED).all()


@pytest.mark.parametrize(("width", "height", "shape"), [(50, 10, (20, 100)), (100, 400, (60, 15))])
def test_a_picture_is_fitted_into_an_even_frame_without_stretching(width, height, shape):
    frame = to_rgb(red_picture(width, height), size=(99, 60))
    assert frame.shape == (60, 100, 3)
    red = (frame == RED).all(axis=2)
    assert red[30, 50]
    assert (red.any(axis=1).sum(), red.any(axis=0).sum()) == shape


def test_a_huge_frame_is_refused():
    with pytest.raises(InputError, match="8,192"):
        to_rgb(red_picture(1, 1), size=(10**6, 10))


def test_every_sushi_card_has_its_own_words_and_its_own_drawing():
    faces = [FACES[name] for name in {*NAMES, *CARD_NAMES}]
    assert len({(face.title, face.reminder) for face in faces}) == len(faces)
    assert len({face.art for face in faces}) == len(faces)


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    window = Window()
    yield window
    window.close()


def test_a_window_shows_the_pixels_and_opens_again_after_close(window):
    for shape in [(4, 6, 3), (8, 2, 3)]:
        pixels = np.arange(np.prod(shape), dtype=np.uint8).reshape(shape)
        window.show(pixels)
        assert (pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1) == pixels).all()
        window.close()
        assert not pygame.display.get_init()


def test_a_window_that_a_person_closed_stays_shut(window):
    pixels = np.zeros((4, 4, 3), np.uint8)
    window.show(pixels)
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    window.show(pixels)
    window.show(pixels)
    assert not pygame.display.get_init()


def test_without_a_display_the_error_points_to_rgb_array(window, monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "no such driver")
    with pytest.raises(InputError, match="rgb_array"):
        window.show(np.zeros((4, 4, 3), np.uint8))
