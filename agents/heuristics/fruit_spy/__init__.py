"""The Fruit Spy heuristic."""

from snackzoo.agents.heuristics import Heuristic
from snackzoo.agents.heuristics.fruit_spy.careful import choose, weigh
from snackzoo.agents.heuristics.fruit_spy.hasty import quick

HEURISTIC = Heuristic(choose=choose, quick=quick, weigh=weigh)
