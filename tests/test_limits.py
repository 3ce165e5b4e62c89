"""The limits that docs/environments.md states. Those on files are in `support/test_documents.py`."""

import gymnasium
import pytest

import snackzoo
from snackzoo.training import SelfPlayVecEnv, train


@pytest.mark.parametrize(
    "make",
    [
        lambda count: snackzoo.make_batch("sosig", num_tables=count),
        lambda count: gymnasium.make_vec("snackzoo/sosig-v0", num_envs=count, opponents="random"),
        lambda count: SelfPlayVecEnv("sosig", num_envs=count, opponents="random"),
        lambda count: snackzoo.make_agent(f"ismcts:{count}"),
    ],
)
@pytest.mark.parametrize("count", [1_000_001, 10**15])
def test_over_a_million_tables_or_simulations_are_refused(make, count):
    with pytest.raises(snackzoo.InputError, match=f"from 1 to 1,000,000, not {count}"):
        make(count)


def test_too_many_threads_are_refused():
    with pytest.raises(snackzoo.InputError, match=r"threads must be .* from 1 to 256, not 257"):
        snackzoo.make_batch("sosig", threads=257)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"layers": [4097]}, r"layers\[0\].*4096"),
        ({"layers": [8] * 9}, "layers.*at most 8"),
        ({"layers": [4096] * 3}, "weights; the limit is 20,000,000"),
        ({"tables": 65_536, "rollout_steps": 64}, "at most 2,097,152"),
        ({"tables": 65_536, "rollout_steps": 32}, "the limit is 4 GB"),
    ],
)
def test_too_large_a_network_or_rollout_is_refused_before_the_folder_is_made(tmp_path, settings, message):
    with pytest.raises(snackzoo.InputError, match=message):
        train("sosig", tmp_path / "run", steps=1, settings=settings)
    assert not (tmp_path / "run").exists()
