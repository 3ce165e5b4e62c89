"""Kuhn poker's step for double stakes, in a module that workers can import."""

import kuhn_poker

from snackzoo.envs.engine.kernel import kernel


@kernel
def step_for_double_stakes(state, seat, action):
    kuhn_poker.step(state, seat, action)
    for each in range(2):
        state.scores[each] *= 2
