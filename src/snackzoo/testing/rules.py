"""The rules keep the engine's contract, and the seed and the moves make the game."""

import json

import cloudpickle

from snackzoo.envs.engine.dealer import dealer_of
from snackzoo.envs.engine.events import CHANCE
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.records import GameRecord
from snackzoo.testing.sample import Sample, require


def check_invariants(sample: Sample) -> None:
    actions = sample.setup.game.actions
    require(actions[-1] == "pass", 'the last action must be "pass"')
    require(len(set(actions)) == len(actions), "two actions have the same name")
    for moves, end in sample.games:
        require(moves, "`deal` leaves no seat acting", end)
        for table in [*(move.table for move in moves), end]:
            require(table.state["num_players"] == table.num_players, "the rules change `num_players`", table)
            sample.check_own(table)
        for table, seat, _ in moves:
            require(set(table.action_mask(seat).tolist()) <= {0, 1}, "`legal` must write only 1s", table)


def check_views(sample: Sample) -> None:
    for table in [*sample.positions(4), *sample.ends]:
        before = table.memory.tobytes()
        for seat in (None, *range(table.num_players)):
            view = table.view(seat)
            require(json.loads(json.dumps(view, default=repr)) == view, f"`view` is not plain JSON: {view}")
            table.observe_with_mask(seat or 0)
        require(table.memory.tobytes() == before, "`observe`, `legal` or `view` changes the state", table)
    for end in sample.ends if sample.setup.game.rules.narrate else ():
        history = end.history(None)
        require(history, "`narrate` tells nothing, or changes a state", end)
        require(json.loads(json.dumps(history, default=repr)) == history, "an event is not plain JSON", end)
        sample.setup.game.render_events(history, None)


def check_seeds(sample: Sample) -> None:
    setup = sample.setup
    again = Setup.of(setup.game, setup.num_players, json.loads(json.dumps(setup.options)))
    require(again == setup, "`check_options` must give the same again for what it has returned")
    for seed, (moves, end) in enumerate(sample.games):
        record = GameRecord.of(
            setup, seed, [move.action for move in moves], seats=[move.seat for move in moves]
        )
        require(record.replay() == end, "the same seed and moves, in seat order, give another game", end)
    sent = cloudpickle.loads(cloudpickle.dumps(sample.ends[0]))
    require(sent == sample.ends[0], "a table is not the same after it has been sent to a worker")


def check_chance(sample: Sample) -> None:
    """With the same draws, the random state itself must not matter."""
    dealer = dealer_of(sample.setup)
    steps = [(table.memory.tobytes(), seat, action) for table, seat, action in sample.moves(30)]
    for step in [(dealer.blank, CHANCE, 0), *steps]:
        after, draws = dealer.play(*step, (), seed=1)
        fault = "chance must come from a draw such as `below` on the state"
        require(dealer.play(*step, draws, seed=2)[0] == after, fault)
