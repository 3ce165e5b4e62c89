import contextlib
import copy
import pickle
import subprocess
import sys
import zlib

import numpy as np
import pytest
from suite.cases import DEFAULTS, every_game, every_variant, payoffs

import snackzoo
from snackzoo.envs.engine import rows, threads

FORK_AFTER_THREADS = """
import multiprocessing, sys
import snackzoo

def play(threads):
    batch = snackzoo.make_batch(sys.argv[1], 2048, seed=0, threads=threads)
    return batch.step(batch.reset().action_mask.argmax(axis=1)).observation.tobytes()

expected = play(2)
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply_async(play, [2]).get(timeout=600) == expected
"""


def choose(step, rng):
    return (step.action_mask + rng.random(step.action_mask.shape)).argmax(axis=1)


def frozen(step):
    return [array.tobytes() for array in step]


def tables(batch):
    return [batch.table(index) for index in range(batch.num_tables)]


def assert_describes(step, index, table):
    assert step.seat[index] == table.seat
    assert step.observation[index].tobytes() == table.observe(table.seat).tobytes()
    assert step.action_mask[index].tobytes() == table.action_mask().tobytes()


@every_variant
@pytest.mark.parametrize("reward", ["win", "rank", "score"])
def test_a_batch_plays_the_tables_game_pays_once_and_deals_again(case, reward):
    batch, rng = case.make(snackzoo.make_batch, num_tables=2, seed=0, reward=reward), np.random.default_rng(0)
    step = batch.reset()
    shadows, totals, ended = (
        [case.table(table.seed) for table in tables(batch)],
        np.zeros((2, case.players)),
        0,
    )
    while ended < 3:
        actions = choose(step, rng)
        step = batch.step(actions)
        totals += step.rewards
        for index, table in enumerate(shadows):
            table.step(actions[index])
            assert (step.done[index], step.scores[index].tolist()) == (table.done, table.scores())
            if table.done:
                assert totals[index] == pytest.approx(payoffs(table, reward), abs=1e-6)
                assert batch.table(index).seed != table.seed
                shadows[index], totals[index], ended = case.table(batch.table(index).seed), 0, ended + 1
            assert_describes(step, index, shadows[index])
    assert tables(batch) == shadows


@every_variant
def test_many_random_games_stay_in_bounds_and_sound(case):
    batch, rng = (
        case.make(snackzoo.make_batch, num_tables=64, seed=1, auto_reset=False),
        np.random.default_rng(1),
    )
    step = batch.reset()
    while not step.done.all():
        assert step.action_mask[~step.done, :-1].any(axis=1).all()
        step = batch.step(np.where(step.done, -1, choose(step, rng)))
    for table in tables(batch):
        case.check_invariants(table)


@every_game
@pytest.mark.parametrize("size", [1, 15, 16, 17, 145, 1003, 12_001])
def test_batches_of_any_size_describe_every_table_and_refuse_what_it_does(case, size):
    """Outputs are written in blocks, with a remainder, and past the cache once they are large."""
    batch, rng = case.make(snackzoo.make_batch, num_tables=size, seed=0), np.random.default_rng(0)
    step, everyone = batch.reset(), np.arange(size)
    for _ in range(6):
        step = batch.step(choose(step, rng))
    assert np.array_equal(step.observation, rows.observe(batch.setup, batch.states, everyone, step.seat))
    assert np.array_equal(step.action_mask, rows.masks(batch.setup, batch.states, everyone))
    for row in {0, size // 2, size - 1}:
        assert_describes(step, row, batch.table(row))
        for action in np.flatnonzero(step.action_mask[row] == 0):
            with pytest.raises(snackzoo.IllegalActionError, match=f"table {row}:"):
                batch.step(np.where(everyone == row, action, -1))


@every_game
def test_threads_change_nothing(case, monkeypatch):
    monkeypatch.setattr(threads, "_other_cores", lambda: (7, set()))

    def run(count):
        batch = case.make(snackzoo.make_batch, num_tables=2003, seed=0, threads=count)
        step, checksums = batch.reset(), []
        for _ in range(40):
            step = batch.step(step.action_mask.argmax(axis=1))
            checksums.append([zlib.crc32(array) for array in step])
        return checksums, batch.states.tobytes()

    assert run(1) == run(3)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_a_process_that_has_used_threads_can_fork_workers():
    subprocess.run([sys.executable, "-c", FORK_AFTER_THREADS, DEFAULTS[0].game], check=True)


@every_game
def test_nearby_seeds_share_no_deals_and_the_batch_size_changes_none(case):
    def deals(seed, size):
        batch = case.make(snackzoo.make_batch, num_tables=size, seed=seed)
        return [[table.seed for table in tables(batch)] for _ in range(3) if batch.reset()]

    assert len({seed for base in range(3) for row in deals(base, 8) for seed in row}) == 3 * 3 * 8
    assert deals(0, 4) == [row[:4] for row in deals(0, 8)]


@every_game
def test_minus_one_leaves_a_table_alone(case):
    batch = case.make(snackzoo.make_batch, num_tables=2, seed=0, reward="score")
    legal, before = batch.reset().action_mask.argmax(axis=1), tables(batch)
    step = batch.step([-1, legal[1]])
    assert batch.table(0) == before[0] and batch.table(1) != before[1] and not step.rewards[0].any()
    assert_describes(step, 0, before[0])


@every_game
def test_without_auto_reset_a_finished_table_waits_and_is_paid_once(case):
    batch, rng = (
        case.make(snackzoo.make_batch, num_tables=2, seed=0, auto_reset=False),
        np.random.default_rng(0),
    )
    step, totals = batch.reset(), np.zeros((2, case.players))
    while not step.done.all():
        step = batch.step(np.where(step.done, -1, choose(step, rng)))
        totals += step.rewards
    step, ends = batch.step([-1, -1]), tables(batch)
    assert step.done.all() and step.seat.tolist() == [-1, -1] and not step.rewards.any()
    assert totals == pytest.approx(np.array([payoffs(end, "win") for end in ends]), abs=1e-6)
    step = batch.reset(where=[False, True])
    assert step.done.tolist() == [True, False] and batch.table(0) == ends[0]
    assert_describes(step, 1, case.table(batch.table(1).seed))


@every_game
def test_one_illegal_action_names_its_table_and_changes_none(case):
    batch = case.make(snackzoo.make_batch, num_tables=3, seed=0)
    step, before = batch.reset(), tables(batch)
    legal, size = step.action_mask.argmax(axis=1), step.action_mask.shape[1]
    step.action_mask[:] = 1  # writing in a mask allows nothing
    for wrong in (size - 1, size, -2, 2**40):
        with pytest.raises(snackzoo.IllegalActionError, match="table 2"):
            batch.step([*legal[:2], wrong])
    for wrong in (legal[:2], legal[None], legal.astype(float), legal.astype(bool), None, "abc", [0, [1], 2]):
        with pytest.raises(snackzoo.IllegalActionError, match="3 whole numbers"):
            batch.step(wrong)
    assert tables(batch) == before


@every_game
def test_no_call_overwrites_an_array_that_is_still_held(case):
    batch, held = case.make(snackzoo.make_batch, num_tables=4, seed=0), []
    step = batch.reset()
    for turn in range(12):
        if turn % 3 < 2:  # whole arrays, mere views of them, or nothing
            kept = [array[1:] for array in step] if turn % 3 else list(step)
            held.append((kept, frozen(kept)))
        step = batch.step(step.action_mask.argmax(axis=1))
    batch.reset()
    assert all(frozen(kept) == contents for kept, contents in held)


@every_game
def test_a_batch_is_copied_and_pickled_in_mid_game_and_gives_out_copies(case):
    batch = case.make(snackzoo.make_batch, num_tables=4, seed=0)
    actions = batch.step(batch.reset().action_mask.argmax(axis=1)).action_mask.argmax(axis=1)
    twins = [copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    batch.table(0).step(actions[0])
    expected = frozen(batch.step(actions)), frozen(batch.reset())
    assert [(frozen(twin.step(actions)), frozen(twin.reset())) for twin in twins] == [expected] * 2


@pytest.mark.parametrize(
    ("where", "dealt"),
    [
        (np.array([0, 0, 0, 1], np.int8), [3]),
        (np.array([1, 0, 1, 0], np.uint8), [0, 2]),
        (np.zeros(4, np.int8), []),
        ([False, True, False, False], [1]),
        ([1, 0], [0, 1]),
        (np.array([3, 2], np.int8), [2, 3]),
        ([], []),
        ([0, 0, 0, 1], None),
        (np.array([0, 0, 1], np.int8), None),
        ([False, True], None),
        ([4], None),
    ],
)
def test_reset_deals_where_it_is_told_and_refuses_what_could_be_read_two_ways(where, dealt):
    batch = DEFAULTS[0].make(snackzoo.make_batch, num_tables=4, seed=0)
    batch.reset()
    before = tables(batch)
    with (
        pytest.raises(snackzoo.InputError, match="4 booleans") if dealt is None else contextlib.nullcontext()
    ):
        batch.reset(where=where)
    assert [row for row in range(4) if batch.table(row) != before[row]] == (dealt or [])
