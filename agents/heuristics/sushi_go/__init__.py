"""Sushi Go! as a keen player would play it. The named weights were tuned by self-play."""

from snackzoo.agents.heuristics import Heuristic
from snackzoo.agents.heuristics.sushi_go.picks import choose, quick
from snackzoo.agents.heuristics.sushi_go.values import estimate

HEURISTIC = Heuristic(choose=choose, quick=quick, estimate=estimate)
