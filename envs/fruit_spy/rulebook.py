"""The rules in words, for a person or a language model."""

from snackzoo.envs.engine.game import Options, View
from snackzoo.envs.fruit_spy.options import PRINTED

MOVE_ON = {
    "reveal": "a number is turned up on their board",
    "play": "a card is played on their board, unless it turns up a tool",
}
TOOL = "A tool that is turned up leaves the game with the new card, which is not shown, and no figure moves."


def rulebook(num_players: int, options: Options, view: View | None) -> list[str]:
    options = {**PRINTED, **options}
    cards = options["cards"]
    return [
        f"Boards 0 to {options['boards'] - 1} lie in a ring, each with some fruit tokens that are worth "
        "points. Two figures, Daly and Farmer Papa, start on different boards, their homes. "
        f"Each player holds the cards {', '.join(cards)}.",
        "From seat 0 onwards, players take turns to put one card face down on any board. The move is written "
        f"card@board, such as {cards[0]}@0. If a face-down card lay on that board, it is turned up.",
        "A number that is turned up stays there, face up.",
        *[TOOL] * ("tool" in cards),
        f"The figures move when {MOVE_ON[options['move_on']]}. Daly goes one board up the ring, and Farmer "
        "Papa one board down.",
        "The game ends when a figure comes back to its own home, or all hands are empty. Then every card is "
        "turned up. Your strength on a board is the sum of your numbers there. On each board, the players "
        "with any strength take one token each, the strongest taking the best, and the strongest also takes "
        f"those left over. Daly counts as a token worth {options['daly_value']}. Farmer Papa's board pays "
        "nothing, even if Daly is on it.",
        "Equal strengths are ordered by strength on the next board down, then on the one after, and at last "
        "by who first played a number on the board.",
        "The highest total wins. Between equal totals the most different token values win, and a further tie "
        "is shared.",
    ]
