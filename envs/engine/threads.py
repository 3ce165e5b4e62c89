"""Spreads a range of tables over threads."""

import functools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

MAX_THREADS = 256
CHUNKS_PER_THREAD = 8
SMALLEST_CHUNK = 256


@functools.cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(MAX_THREADS, thread_name_prefix="snackzoo")


# A forked child inherits the pool but none of its threads. Numba's own thread pools cannot recover from that.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)


def run_in_chunks(work: Callable[[int, int], None], size: int, threads: int) -> None:
    """Call `work(start, stop)` over 0..size. Threads take chunks in turn, so none waits for another."""
    chunk = max(SMALLEST_CHUNK, -(-size // (threads * CHUNKS_PER_THREAD)))
    if threads == 1 or size <= chunk:
        work(0, size)
        return
    starts = iter(range(0, size, chunk))

    def drain() -> None:
        for start in starts:
            work(start, min(start + chunk, size))

    others = [_pool().submit(drain) for _ in range(min(threads, -(-size // chunk)) - 1)]
    try:
        drain()
    finally:
        wait(others)
    for other in others:
        other.result()
