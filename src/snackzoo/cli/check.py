"""`snackzoo check`."""

from snackzoo.cli.arena_options import rule_options
from snackzoo.cli.common import GameArgument, PlayersOption, RuleOptions


def command(game: GameArgument, players: PlayersOption = None, option: RuleOptions = None) -> None:
    """Look for leaks and other faults in a game, at every player count unless one is given."""
    from snackzoo.testing import CHECKS, check_game

    check_game(game, players, progress=True, **rule_options(game, option))
    print(f"{game} passes the checks of {', '.join(CHECKS)}.")
