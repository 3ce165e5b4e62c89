"""Sushi Go Party!, a drafting game for 2 to 8 players with a choice of cards."""

from snackzoo.envs.sushi_go_party.score_sheet import score_desserts, score_round

__all__ = ["score_desserts", "score_round"]
