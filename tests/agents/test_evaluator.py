"""What a network says of a position."""

import numpy as np
import pytest

import snackzoo
from snackzoo import InputError, make_agent
from snackzoo.agents.base import Decisions


@pytest.mark.parametrize("temperature", [None, 0, 1, 4])
def test_probabilities_are_those_of_its_moves(temperature):
    agent, table = make_agent("pretrained", 0, temperature), snackzoo.new_table("fruit_spy", seed=0)
    odds, copies = agent.probabilities(table), np.zeros(4000, int)
    assert (
        odds.dtype == np.float32
        and odds.sum() == pytest.approx(1)
        and not odds[table.action_mask() == 0].any()
    )
    moves = agent.act_batch(Decisions(table.setup, table.memory, copies, np.arange(4000)))
    assert np.bincount(moves, minlength=len(odds)) / 4000 == pytest.approx(odds, abs=0.025)
    assert temperature != 0 or odds.max() == 1


def test_the_value_foretells_the_share_of_the_win():
    agent, values, shares = make_agent("pretrained", 0), [], []
    for seed in range(60):
        table = snackzoo.new_table("sushi_go", 2, seed=seed)
        for _ in range(54):
            table.step(agent.act(table))
        values.append(agent.value(table))
        seat = table.seat
        while not table.done:
            table.step(agent.act(table))
        shares.append(table.rewards()[seat] + 0.5)
    assert min(values) >= 0 and max(values) <= 1 and np.mean(np.square(np.subtract(values, shares))) < 0.15


def test_there_is_nothing_to_say_of_a_finished_game():
    agent, table = make_agent("pretrained", 0), snackzoo.new_table("fruit_spy", seed=0)
    while not table.done:
        table.step(agent.act(table))
    for question in (agent.value, agent.probabilities):
        with pytest.raises(InputError, match="game is over"):
            question(table)
