"""The game in words: a position, the moves on offer, and what just happened."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from snackzoo.envs.engine.game import Choice, Offer, View
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.engine.sheets import total
from snackzoo.envs.sushi.events import WORDS, deed, round_scores
from snackzoo.envs.sushi.names import tally
from snackzoo.envs.sushi_go import cards
from snackzoo.envs.sushi_go.cards import NAMES
from snackzoo.envs.sushi_go.score_sheet import lay_cards

REMINDERS = {
    cards.TEMPURA: "5 points a pair",
    cards.SASHIMI: "10 points a set of three",
    cards.DUMPLING: "1, 3, 6, 10, 15 points for one to five",
    cards.WASABI: "triples the next nigiri",
    cards.CHOPSTICKS: "swap for a second card in a later turn",
    cards.SOY_SAUCE: "4 points for the most colours",
}
DEEDS = {
    **WORDS,
    "drew": "draws {card} from the dummy's pile",
    "picked_for_dummy": "picks {card} for the dummy",
    "played": "plays {card}",
    "played_for_dummy": "plays {card} for the dummy",
}


def render_text(view: View) -> str:
    progress = "round {round} of {rounds}, turns left: {turns_left}, hands pass {passing}".format_map(view)
    lines = [f"Sushi Go! - {'game over' if view['done'] else progress}"]
    for place, player in enumerate(view["players"]):
        who = player["name"] + (" (you)" if place == view["seat"] else "")
        score = f"score {view['scores'][place]}, " if place < view["num_players"] else ""
        control = ", controls the dummy" if place == view["controller"] else ""
        lines.append(f"{who}: {score}puddings {player['puddings']}{control}")
        if not view["done"]:
            lines += _describe_player(player)
    return "\n".join(lines)


def _describe_player(player: dict[str, Any]) -> list[str]:
    tripled = player["on_wasabi"]
    loose = Counter(player["table"]) - Counter(tripled) - Counter(wasabi=len(tripled))
    table = tally([*loose.elements(), *(f"{nigiri} on wasabi" for nigiri in tripled)])
    hidden = [f"{player['hidden']} unseen"] if player["hidden"] else []
    lines = [
        f"  table: {table} (points {player['table_points']}, maki icons {player['maki']})",
        f"  hand:  {tally(player['hand'] + hidden)}",
    ]
    picks = player["picked"] + [f"{card} for the dummy" for card in player["picked_for_dummy"]]
    if picks or player["using_chopsticks"]:
        how = " (using chopsticks)" if player["using_chopsticks"] else ""
        lines.append(f"  picked{how}: {', '.join(picks) or 'nothing yet'}")
    return lines


def offer(state: Record, seat: int, legal: list[int]) -> Offer:
    player = state["players"][seat]
    picks = player["picks"][: player["num_picks"]].tolist()
    for_dummy = seat == state["controller"] and len(picks) > player["using_chopsticks"]
    place, laid_first = (cards.DUMMY, []) if for_dummy else (seat, picks)
    prefix = "for the dummy: " if for_dummy else ""
    return Offer([Choice(action, prefix + _meaning(state, place, laid_first, action)) for action in legal])


def _after_laying(state: Record, place: int, laid: list[int]) -> Record:
    copy = np.frombuffer(bytearray(state.tobytes()), state.dtype)[0]
    lay_cards(copy, place, np.array(laid, np.int64))
    return copy["players"][place]


def _meaning(state: Record, place: int, laid_first: list[int], action: int) -> str:
    if action == cards.USE_CHOPSTICKS:
        return "use_chopsticks: take two cards now, and pass the chopsticks on with the hand"
    if action > cards.USE_CHOPSTICKS:
        return "pass: nothing to decide"
    before = _after_laying(state, place, laid_first)
    after = _after_laying(state, place, [*laid_first, action])
    gain = f"{after['points'] - before['points']:+d} now"
    if cards.NIGIRI_POINTS[action]:
        effect = gain + (", tripled by wasabi" if before["free_wasabi"] else "")
    elif cards.MAKI_ICONS[action]:
        effect = f"brings the icons to {after['maki']} (most 6 points, second most 3)"
    elif action == cards.PUDDING:
        penalty = ", fewest -6" if state["places"] > 2 else ""
        effect = f"makes {after['puddings']} (at the end of the game, most +6{penalty})"
    elif action <= cards.DUMPLING:
        effect = f"makes {after['table'][action]}, {gain} ({REMINDERS[action]})"
    else:
        effect = REMINDERS[action]
    return f"{NAMES[action]}: {effect}"


def render_events(events: Sequence[dict[str, Any]], viewer: int | None) -> list[str]:
    return [line for event in events for line in _told(event)]


def _told(event: dict[str, Any]) -> Iterator[str]:
    if event["event"] == "scored":
        yield from round_scores(event)
    elif event["event"] == "ended":
        if event["seat"] == 0:
            yield "Puddings are scored:"
        points = total(entry for entry in event["sheet"] if entry["line"] == "pudding")
        final = total(event["sheet"])
        yield f"  player_{event['seat']}: {points:+d} (holds {event['puddings']}), total {final}"
    else:
        second = event.get("second_card")
        yield deed(event, DEEDS) + (f" and {second} with chopsticks" if second else "")
