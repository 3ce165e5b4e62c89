"""The exact test that a search cannot cheat."""

import snackzoo
from snackzoo.agents.base import Decisions


def positions(game, players, seed, every):
    table, player = snackzoo.new_table(game, players, seed=seed), snackzoo.make_agent("random", seed)
    moves = 0
    while not table.done:
        if moves % every == 0:
            yield table
        table.step(player.act(table))
        moves += 1


def holds_other_cards(twin, table):
    """Every redraw replaces the random state, and the picks of a draft, so neither of those counts."""
    if table.game.startswith("sushi"):
        return twin.view(None)["unseen"] != table.view(None)["unseen"]
    twin = twin.clone()
    twin.state["rng"] = table.state["rng"]
    return twin != table


def check_same_advice_for_twins(agent, game, players):
    different = 0
    for table in positions(game, players, seed=players, every=5):
        before, twin = table.clone(), table.resample(table.seat, 9)
        different += holds_other_cards(twin, table)
        assert repr(agent.advise(twin)) == repr(agent.advise(table))
        assert agent.act_batch(Decisions.at(twin, 5)) == agent.act_batch(Decisions.at(table, 5))
        assert table == before
    assert different > 3
