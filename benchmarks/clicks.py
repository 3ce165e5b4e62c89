"""Milliseconds from a click on a move until Chromium has drawn the server's answer."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import Page, sync_playwright

import snackzoo

CLICK = """async (luck) => {
  const part = (name) => document.querySelector(`[data-part=${name}]`);
  const [picture, changes] = [part("picture"), { childList: true }];
  const answered = new Promise((done) => new MutationObserver(done).observe(picture, changes));
  const start = performance.now();
  part("moves").children[Math.floor(luck * part("moves").children.length)].click();
  await answered;
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return performance.now() - start;
}"""


@contextmanager
def page_of(*arguments: str) -> Iterator[Page]:
    command = [sys.executable, "-m", "snackzoo", "play", "--web", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as tools:
        try:
            page = tools.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_default_timeout(300_000)
            page.goto(server.stdout.readline().split()[1] if server.stdout else "")
            yield page
        finally:
            server.terminate()


def my_move(page: Page) -> bool:
    """Waits for it, or for the end."""
    return "Your move" in page.get_by_text(re.compile(r"Your move\.|The seed was")).inner_text()


def main() -> None:
    dice = np.random.default_rng(0)
    for game in snackzoo.games():
        times = []
        for seed, rival in enumerate(["heuristic", "pretrained", "ismcts"]):
            with page_of(game, "--against", rival, "--seed", str(seed)) as page:
                while my_move(page):
                    times.append(page.evaluate(CLICK, dice.random()))
        print(f"{game}: {len(times)} clicks, median {np.median(times):.0f} ms, longest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
