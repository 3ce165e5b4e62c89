"""A desktop window, for `render_mode="human"`."""

import os

import numpy as np
from numpy.typing import NDArray

from snackzoo.support.errors import InputError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame


class Window:
    """Opens with the first picture. Once a person has closed it, it stays shut until `close` is called."""

    def __init__(self, title: str = "snackzoo", fps: float = 0) -> None:
        """`fps` limits the pictures shown in a second; 0 is no limit."""
        self.title = title
        self.fps = fps
        self._clock = pygame.time.Clock()
        self._open = False
        self._dismissed = False

    def show(self, rgb: NDArray[np.uint8]) -> None:
        if self._dismissed:
            return
        height, width, _ = rgb.shape
        screen = self._screen((width, height))
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            self.close()
            self._dismissed = True
            return
        pygame.surfarray.blit_array(screen, rgb.swapaxes(0, 1))
        pygame.display.flip()
        self._clock.tick(self.fps)

    def close(self) -> None:
        if self._open:
            pygame.display.quit()
        self._open = self._dismissed = False

    def _screen(self, size: tuple[int, int]) -> pygame.Surface:
        """Pygame has one window a process, which another `Window` may have resized or closed."""
        try:
            pygame.display.init()
            screen = pygame.display.get_surface()
            if screen is None or screen.get_size() != size:
                screen = pygame.display.set_mode(size)
                pygame.display.set_caption(self.title)
        except pygame.error as error:
            raise InputError(
                f'Cannot open a window ({error}). Without a display, use render_mode="rgb_array".'
            ) from error
        self._open = True
        return screen
