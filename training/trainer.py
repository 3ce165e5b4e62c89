"""Starting and resuming a run."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from threadpoolctl import threadpool_limits

from snackzoo.agents.identity import digests_kept
from snackzoo.agents.policy import Policy
from snackzoo.envs.engine.threads import MAX_THREADS
from snackzoo.support.checks import shown, whole_number
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike, locked
from snackzoo.support.progress import progress_bar
from snackzoo.training.folder import RunFolder
from snackzoo.training.loop import carry_out
from snackzoo.training.plan import plan_run
from snackzoo.training.run import Run
from snackzoo.training.user_network import Maker, NotFiniteError


def train(
    game: str,
    out: PathLike,
    *,
    num_players: int | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    seed: int | None = None,
    config: PathLike | None = None,
    settings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    start_from: PathLike | Policy | None = None,
    opponent: Any = None,
    network: Maker | str | None = None,
    history: int | None = None,
    resume: bool = False,
    device: str = "auto",
    threads: int = 1,
    progress: bool = False,
) -> Run:
    """Train by self-play, or against one frozen `opponent`, into the folder `out`.

    A new run has the game's default players, seed 0, the built-in network and no history, unless told
    otherwise. A resumed run keeps what it started with, but needs its `network` again; `steps` or `minutes`
    gives it a new total.
    """
    folder = RunFolder(out)
    hardware, threads = pick_device(device), whole_number(threads, "threads", 1, MAX_THREADS)
    with _using_threads(threads), ExitStack() as stack:
        if resume and folder.checkpoint.exists():
            stack.enter_context(locked(folder.path))
        plan = plan_run(
            game,
            out,
            resume,
            hardware,
            num_players=num_players,
            steps=steps,
            minutes=minutes,
            seed=seed,
            settings=settings,
            options=options,
            network=network,
            history=history,
            config=config,
            start_from=start_from,
            opponent=opponent,
        )
        if not resume:
            stack.enter_context(locked(folder.path))
            folder.check_free()  # again, now that no other process can take it
        run, agents = plan.run, plan.agents
        stack.enter_context(
            digests_kept(agents.values(), [str(run.digests[role]) for role in agents], run.setup)
        )
        try:
            carry_out(plan, folder, stack.enter_context(progress_bar(f"Training {run.game}", 1, progress)))
        except NotFiniteError as error:
            kept = f"{out} holds it as it was after {folder.read()[0].steps:,} steps"
            raise InputError(f"{error}.\nThe run has stopped, and {kept}") from None
    return run


def pick_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.zeros(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError, TypeError):
        raise InputError(
            f"device {shown(name)} is not available here. Allowed: auto, cpu, or a GPU that torch finds, "
            "such as cuda, cuda:1 or mps"
        ) from None
    return torch.device(name)


@contextmanager
def _using_threads(threads: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with threadpool_limits(threads):
            yield
    finally:
        torch.set_num_threads(before)
