"""How a batch's rows are divided among threads. `test_batch.py` checks that the games do not notice."""

import os
import threading
import weakref

import numpy as np
import pytest

from snackzoo.envs.engine import threads
from snackzoo.envs.engine.kernel import entry
from snackzoo.envs.engine.shares import CALLER, CHUNK, claim, hand_in, new_board

ROWS = 10 * threads.SMALLEST_SHARE
PATIENCE = 600


@pytest.fixture
def many_cores(monkeypatch):
    monkeypatch.setattr(threads, "_other_cores", lambda: (7, set()))


@entry
def claim_one(board, share, rows):
    return claim(board, share, rows)


@entry
def report(board, thread, done, rows):
    hand_in(board, thread, done, rows)


@pytest.mark.parametrize("rows", [1, CHUNK, CHUNK + 1, 1000, 4099])
@pytest.mark.parametrize("shares", [1, 2, 3, 7])
def test_the_shares_hold_every_row_once_and_then_stay_empty(rows, shares):
    board, claimed = new_board(shares), []
    for share in range(shares):
        for _ in range(rows // CHUNK + 3):
            claimed += range(*claim_one(board, share, rows))
    assert claimed == list(range(rows))


def test_all_the_threads_asked_for_work_at_once(many_cores):
    meeting, seen = threading.Barrier(3, timeout=PATIENCE), {}

    def work(board, thread):
        seen[thread] = threading.get_ident()
        meeting.wait()

    threads.run_together(work, ROWS, 3)
    assert sorted(seen) == [0, 1, 2] and len(set(seen.values())) == 3


@pytest.mark.parametrize(("rows", "spare_cores"), [(2 * threads.SMALLEST_SHARE - 1, 7), (ROWS, 0)])
def test_a_small_batch_or_a_single_core_gets_no_helper(monkeypatch, rows, spare_cores):
    monkeypatch.setattr(threads, "_other_cores", lambda: (spare_cores, set()))
    boards = []
    threads.run_together(lambda board, thread: boards.append(board.shape), rows, 4)
    assert boards == [new_board(1).shape]


def test_a_helpers_error_ends_the_callers_wait_and_is_raised_there(many_cores):
    def work(board, thread):
        if thread != CALLER:
            raise IndexError("in the helper")
        report(board, thread, 0, ROWS)

    with pytest.raises(IndexError, match="in the helper"):
        threads.run_together(work, ROWS, 2)


def test_a_helper_that_is_held_up_neither_delays_later_steps_nor_keeps_their_arrays(many_cores):
    arrived, released = threading.Event(), threading.Event()

    def hold_up(board, thread):
        if thread != CALLER:
            arrived.set()
        assert (arrived if thread == CALLER else released).wait(PATIENCE)

    threads.run_together(hold_up, ROWS, 2)
    try:
        output = np.zeros(2)
        alive = weakref.ref(output)
        threads.run_together(lambda board, thread, output=output: output.put(thread, 1), ROWS, 2)
        assert output.tolist() == [1, 0]
        del output
        assert alive() is None
    finally:
        released.set()


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux lets a thread choose its cores")
def test_a_helper_keeps_off_the_callers_core_and_the_caller_stays_free(monkeypatch):
    allowed, meeting, cores = os.sched_getaffinity(0), threading.Barrier(2, timeout=PATIENCE), {}
    if len(allowed) < 2:
        pytest.skip("needs two cores")
    assert threads._core_finder()() in allowed
    monkeypatch.setattr(threads, "_core_finder", lambda: lambda: min(allowed))

    def work(board, thread):
        cores[thread] = os.sched_getaffinity(0)
        meeting.wait()

    threads.run_together(work, ROWS, 2)
    assert cores == {CALLER: allowed, 1: allowed - {min(allowed)}}
