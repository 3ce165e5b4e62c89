"""The game works in the batch, in search, and by PettingZoo's and Gymnasium's own tests."""

import io
import warnings
from contextlib import redirect_stdout, suppress
from typing import Any

import numpy as np
from gymnasium.utils.env_checker import check_env

from snackzoo.agents.compiled import RandomAgent
from snackzoo.agents.guided.settings import GuidedSettings
from snackzoo.agents.search import SearchAgent
from snackzoo.agents.search.settings import settings_for
from snackzoo.envs.adapters.aec import make
from snackzoo.envs.adapters.parallel import make_parallel
from snackzoo.envs.engine.batch import Batch
from snackzoo.gym import make_gym
from snackzoo.support.errors import MissingExtraError
from snackzoo.testing.sample import Sample, require


def check_search(sample: Sample) -> None:
    settings_for(sample.setup.game.guided_settings, {}, GuidedSettings)
    agent = SearchAgent(20, seed=0)
    for number, table in enumerate(sample.positions(2)):
        advice, fooled = agent.advise(table), agent.advise(table.resample(table.seat, number))
        require(advice.action in table.legal_actions(), "search plays an illegal action", table)
        require(repr(advice) == repr(fooled), "what is hidden changes the advice of search", table)


def check_preset(sample: Sample) -> None:
    if sample.setup.game.preset:
        with suppress(MissingExtraError):  # nor can it be used then
            from snackzoo.training.settings import load_settings

            load_settings(sample.setup.game.id)


def check_batch(sample: Sample) -> None:
    batch, player = Batch(sample.setup, sample.size, 0), RandomAgent(0)
    step = batch.reset()
    for _ in range(len(sample.games[0].moves) + 2):
        for row in range(sample.size):
            table = batch.table(row)
            same = np.array_equal(step.observation[row], table.observe(table.seat))
            require(same, "a batch observes otherwise: `observe` must write only the places in play", table)
        step = batch.step(player.act_on(batch))


def check_libraries(sample: Sample) -> None:
    from pettingzoo.test import api_test, parallel_api_test

    setup, cycles = sample.setup, sample.size * 4
    given: dict[str, Any] = {"game": setup.game.id, "num_players": setup.num_players, **setup.options}
    # They print their progress, and warn of any observation that is a dict.
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for maker, test in ((make, api_test), (make_parallel, parallel_api_test)):
            env = maker(reward="score", **given)
            env.reset(seed=0)
            for seat, agent in enumerate(env.possible_agents):
                env.action_space(agent).seed(seat)
            test(env, num_cycles=cycles)
        single = make_gym(opponents="random", illegal_action="random", **given)
        single.action_space.seed(0)
        single.reset(seed=0)
        check_env(single, skip_render_check=True)
