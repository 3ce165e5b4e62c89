"""What a language model is asked."""

from snackzoo.envs.engine.table import Table

LONGEST_QUOTE = 500
_ENDING = 'End your answer with a line "Move: NAME", where NAME is one of your legal moves.'


def prompt_for(table: Table) -> str:
    """The question for the seat to move, from its history and view alone."""
    game, seat = table.setup.game, table.seat
    events = game.render_events(table.history(seat), seat) if game.rules.narrate else []
    moves = []
    for action, text, *_ in game.offer(table.state, seat, table.legal_actions()).choices:
        name = table.action_name(action)
        moves.append(f"- {text}" if text == name or text.startswith(f"{name}:") else f"- {name}: {text}")
    parts = {
        "Rules": table.setup.rules_text(table.view(seat)),
        "What you have seen so far": "\n".join(events),
        "The position": table.to_text(seat),
        "Your legal moves": "\n".join(moves),
    }
    opening = f"You are playing {game.title} in seat {seat}, counted from 0. Play to win."
    return "\n\n".join([opening, *(f"# {title}\n{text}" for title, text in parts.items() if text), _ENDING])


def asked_again(prompt: str, answer: str, reason: str) -> str:
    return f"{prompt}\n\nYou answered: {answer[-LONGEST_QUOTE:]}\n{reason} {_ENDING}"
