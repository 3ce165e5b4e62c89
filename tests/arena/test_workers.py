import os
import socket
import subprocess
import sys
import threading
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import pytest
from arena.players import Counting, die, die_once, fail, first
from ray_cluster import ray_cluster

from snackzoo import InputError, tournament
from snackzoo.agents.arena import AgentFailedError
from snackzoo.agents.workers import local, run_tasks

needs_ray = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")


def play(agent, **where):
    agents = {"mine": agent, "random": "random", "other": lambda observation, mask: mask.argmax()}
    return tournament("sushi_go", agents, 300, seed=9, num_players=2, **where).to_dict(per_game=True)


def check_that_a_killed_worker_changes_nothing(tmp_path, **where):
    mortal = Counting(700, partial(die_once, tmp_path / "killed", os.getpid()))
    assert play(mortal, **where) == play(first)
    assert (tmp_path / "killed").exists()


def check_that_an_agents_failure_comes_back_whole(**where):
    with pytest.raises(AgentFailedError, match="'mine' raised KeyError") as caught:
        play(Counting(700, fail), **where)
    record = caught.value.record
    assert record.names[record.replay().seat] == "mine"


def test_local_workers_give_the_same_result_though_one_is_killed(tmp_path):
    check_that_a_killed_worker_changes_nothing(tmp_path, workers=2)


def test_an_agents_failure_in_a_local_worker_is_reported():
    check_that_an_agents_failure_comes_back_whole(workers=2)


@needs_ray
def test_a_ray_cluster_gives_the_same_result_though_a_worker_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.path.dirname(os.path.dirname(__file__)), prepend=os.pathsep)
    with ray_cluster() as address:
        command = [sys.executable, __file__, address, str(tmp_path)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=1800)
    assert done.returncode == 0, done.stderr


SCRIPT = """
{kuhn}
import snackzoo
from snackzoo.agents.compiled import Heuristic
from snackzoo.agents.heuristics import register_heuristic
from snackzoo.envs.engine.kernel import scratch
from snackzoo.envs.registry import register_game

@kernel
def choose(state, seat, mask, dice):
    nerve = scratch(2, np.int64)
    return BET if state.cards[seat] > below(dice, 2) + nerve[0] else CHECK

register_game(GAME)
register_heuristic("kuhn_poker", Heuristic(choose))
for agents in (["ismcts:4", "random"], ["heuristic", "random"]):
    one, two = (snackzoo.evaluate("kuhn_poker", agents, 200, workers=n).scores for n in (1, 2))
    assert (one == two).all()
"""


def test_a_heuristic_that_a_script_registered_reaches_the_workers(tmp_path):
    kuhn = (Path(__file__).parents[1] / "kuhn_poker.py").read_text()
    (tmp_path / "script.py").write_text(SCRIPT.format(kuhn=kuhn))
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("device", "gpus", "asked"),
    [("cuda", 2, 1), ("auto", 2, 1), ("auto", 0, 0), ("cpu", 2, 0), ("cuda", 0, None), ("cuda:1", 2, None)],
)
def test_a_sweep_on_ray_asks_for_a_gpu_where_it_will_use_one(device, gpus, asked, tmp_path, monkeypatch):
    from snackzoo.training import sweep

    ray = mock.Mock(exceptions=mock.Mock(RayTaskError=OSError, RayError=OSError))
    ray.cluster_resources.return_value = {"CPU": 2, "GPU": gpus}
    ray.put.side_effect = KeyboardInterrupt
    monkeypatch.setitem(sys.modules, "ray", ray)
    with pytest.raises(InputError, match="GPU") if asked is None else pytest.raises(KeyboardInterrupt):
        sweep("sushi_go", tmp_path, steps=1, device=device, ray="auto")
    assert [call.kwargs["num_gpus"] for call in ray.remote.call_args_list] == [asked] * (asked is not None)


def test_each_task_comes_back_once_from_another_process_with_one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "7")
    results = list(
        run_tasks(lambda n: (n * n, os.getpid(), os.environ["OMP_NUM_THREADS"]), range(20), workers=2)
    )
    assert sorted((index, square) for index, (square, _, _) in results) == [(n, n * n) for n in range(20)]
    assert all(pid != os.getpid() and threads == "1" for _, (_, pid, threads) in results)


def test_a_task_that_always_kills_its_worker_is_given_up(monkeypatch):
    monkeypatch.setattr(local, "RETRIES", 1)
    with pytest.raises(InputError, match="workers died 2 times"):
        list(run_tasks(lambda task: die(), [0], workers=2))


def test_work_that_cannot_be_sent_is_refused():
    lock = threading.Lock()
    with pytest.raises(InputError, match="cannot be sent"):
        list(run_tasks(lambda task: lock, [0], workers=2))


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ({"ray": "nonsense"}, "HOST:PORT"),
        ({"ray": "a:b"}, "HOST:PORT"),
        ({"ray": "a:b", "workers": 2}, "not both"),
    ],
)
def test_a_bad_choice_of_workers_is_refused(where, message):
    with pytest.raises(InputError, match=message):
        run_tasks(abs, [0], **where)


@needs_ray
def test_a_missing_cluster_or_extra_is_explained(monkeypatch):
    with socket.socket() as silent:  # Bound but not listening, so that nothing else can answer there.
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(InputError, match="no Ray cluster answers"):
            run_tasks(abs, [0], ray=address)
        monkeypatch.setitem(sys.modules, "ray", None)
        with pytest.raises(InputError, match=r"pip install ..\[ray\]"):
            run_tasks(abs, [0], ray=address)


if __name__ == "__main__":  # The process that joins the Ray cluster.
    check_that_a_killed_worker_changes_nothing(Path(sys.argv[2]), ray=sys.argv[1])
    check_that_an_agents_failure_comes_back_whole(ray=sys.argv[1])
