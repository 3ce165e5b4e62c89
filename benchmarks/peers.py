"""Other suites' games, by the same method: every decision comes with its observation and mask."""

import hashlib
import importlib.util
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np

from benchmarks.timing import Workload, timed
from benchmarks.workloads import TABLES, aec_loop

SINGLE, BATCH = "one table", "batch"
CONNECT_FOUR = "PettingZoo connect four"
HASHED_BYTES = 8_000_000


class Entrant(NamedTuple):
    name: str
    interface: str
    observed: int
    workload: Workload


def missing() -> list[str]:
    return [
        module for module in ("pyspiel", "pgx", "pygame", "psutil") if not importlib.util.find_spec(module)
    ]


def connect_four() -> Entrant:
    from pettingzoo.classic.connect_four.connect_four import env as make_env

    env = make_env()
    observed = np.prod(env.observation_space("player_0")["observation"].shape)
    return Entrant(CONNECT_FOUR, SINGLE, int(observed), aec_loop(env))


def open_spiel() -> list[Entrant]:
    import pyspiel

    games = {
        "goofspiel": pyspiel.load_game_as_turn_based("goofspiel", {"players": 4, "imp_info": True}),
        "Leduc poker": pyspiel.load_game("leduc_poker"),
    }
    return [
        Entrant(f"OpenSpiel {name}", SINGLE, game.observation_tensor_size(), _open_spiel_loop(game))
        for name, game in games.items()
    ]


def _open_spiel_loop(game: Any) -> Workload:
    def play() -> int:
        decisions = 0
        for _ in range(50):
            state = game.new_initial_state()
            while not state.is_terminal():
                if not state.is_chance_node():  # chance is uniform in both games, and is no decision
                    state.observation_tensor()
                    state.legal_actions_mask()
                    decisions += 1
                state.apply_action(random.choice(state.legal_actions()))
        return decisions

    return timed(play)


def pgx() -> list[Entrant]:
    os.environ["JAX_PLATFORMS"] = "cpu"
    os.environ.setdefault("XLA_FLAGS", "--xla_cpu_multi_thread_eigen=false")
    import jax
    import pgx

    jax.config.update("jax_cpu_enable_async_dispatch", False)  # handing over to a thread costs CPU time
    envs = {"connect four": pgx.make("connect_four"), "Leduc poker": pgx.make("leduc_holdem")}
    return [
        Entrant(f"Pgx {name}", BATCH, int(np.prod(env.observation_shape)), _pgx_steps(env))
        for name, env in envs.items()
    ]


def _pgx_steps(env: Any) -> Workload:
    """The jitted `step` alone. Unlike snackzoo, Pgx is not charged for starting finished games again."""
    import jax

    def restart_and_choose(state: Any, key: Any) -> Any:
        key, deal, choice = jax.random.split(key, 3)
        state = jax.lax.cond(state.terminated, lambda: env.init(deal), lambda: state)
        return state, jax.random.categorical(choice, jax.numpy.log(state.legal_action_mask)), key

    prepare, step = jax.jit(jax.vmap(restart_and_choose)), jax.jit(jax.vmap(env.step))
    keys = jax.random.split(jax.random.PRNGKey(0), TABLES)
    states = jax.jit(jax.vmap(env.init))(keys)

    def workload() -> tuple[int, float]:
        nonlocal states, keys
        ready, actions, keys = jax.block_until_ready(prepare(states, keys))
        start = time.process_time()
        states = jax.block_until_ready(step(ready, actions, keys))
        return TABLES, time.process_time() - start

    return workload


def hashing(threads: int) -> Workload:
    """Wall time for threads that share nothing, each on a core of its own: what the machine allows."""
    data = bytes(HASHED_BYTES)
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    workers = [ThreadPoolExecutor(1) for _ in range(threads)]
    for worker, core in zip(workers, cores, strict=False):
        worker.submit(os.sched_setaffinity, 0, {core})

    def hash_on_each() -> tuple[int, float]:
        start = time.perf_counter()
        wait([worker.submit(hashlib.sha512, data) for worker in workers])
        return threads, time.perf_counter() - start

    return hash_on_each
