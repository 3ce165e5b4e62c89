"""Sushi Go!, a drafting game for 2 to 5 players."""

from snackzoo.envs.sushi_go.score_sheet import score_desserts, score_round

__all__ = ["score_desserts", "score_round"]
