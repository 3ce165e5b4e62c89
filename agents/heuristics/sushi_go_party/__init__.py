"""Sushi Go Party!: take the card that is expected to add the most, given what is still to come."""

from snackzoo.agents.heuristics import Heuristic
from snackzoo.agents.heuristics.sushi_go_party.choices import choose, quick
from snackzoo.agents.heuristics.sushi_go_party.worth import estimate

HEURISTIC = Heuristic(choose=choose, quick=quick, estimate=estimate)
