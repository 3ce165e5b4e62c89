"""Nothing that a seat is shown depends on what it cannot know."""

from suite.cases import every_variant, positions

import snackzoo
from snackzoo.testing import check_game


@every_variant
def test_every_game_passes_the_shipped_checks(case):
    check_game(case.game, case.players, games=3, invariants=case.check_invariants, **case.options)


@every_variant
def test_resampling_changes_the_hidden_cards_and_later_shuffles(case):
    def cards_after_redraw(table, seed):
        # `resample` also picks at random for the seats before this one, which would pass for a redraw.
        redrawn = table.resample(0, seed)
        assert redrawn.state["rng"] != table.state["rng"]
        redrawn.state["rng"] = 0
        return redrawn.memory.tobytes()

    assert any(cards_after_redraw(table, 0) != cards_after_redraw(table, 1) for table in positions(case, 30))


@every_variant
def test_environments_pass_on_nothing_hidden(case):
    env = case.make(snackzoo.make, render_mode="ansi")

    def offered(table):
        env.table = table
        observation, *rest = env.last()
        waiting = [env.observe(agent)["action_mask"] for agent in env.agents[: table.seat]]
        assert all(mask.tolist() == [0] * (len(mask) - 1) + [1] for mask in waiting)
        return env.agent_selection, [part.tolist() for part in observation.values()], rest, env.render()

    for number, table in enumerate(positions(case, 4)):
        assert offered(table.resample(table.seat, seed=number)) == offered(table)
