"""The game in words: a position, the moves on offer, and what just happened."""

from collections.abc import Iterator, Sequence
from typing import Any

from snackzoo.envs.engine.game import Choice, Offer, View
from snackzoo.envs.engine.kernel import Record, entry
from snackzoo.envs.sushi.events import WORDS, deed, round_scores
from snackzoo.envs.sushi.names import tally
from snackzoo.envs.sushi_go_party.actions import ACTIONS, DONE, FORM_OF_ACTION, USE_CHOPSTICKS, USE_SPOON
from snackzoo.envs.sushi_go_party.cards import FORM_NAMES, KIND, LARGE_PARTY, NUM_CARDS, ROUNDS, Kind
from snackzoo.envs.sushi_go_party.gains import gain
from snackzoo.envs.sushi_go_party.state import Phase
from snackzoo.envs.sushi_go_party.tableau import form_on_arrival
from snackzoo.envs.sushi_go_party.view import without_number

REMINDERS = {
    Kind.NIGIRI: "egg 1, salmon 2, squid 3; tripled on wasabi",
    Kind.MAKI: "most icons {maki}",
    Kind.TEMAKI: "most +4{fewest_temaki}",
    Kind.URAMAKI: "the first to 10 icons win 8, 5, 2",
    Kind.TEMPURA: "5 a pair",
    Kind.SASHIMI: "10 a set of three",
    Kind.DUMPLING: "1, 3, 6, 10, 15 for one to five",
    Kind.EEL: "one -3, two or more 7",
    Kind.TOFU: "one 2, two 6, more 0",
    Kind.EDAMAME: "1 for each opponent with any, at most 4",
    Kind.MISO_SOUP: "3, unless another arrives this turn",
    Kind.ONIGIRI: "1, 4, 9, 16 for different shapes",
    Kind.CHOPSTICKS: "swap for a second card in a later turn",
    Kind.SPOON: "in a later turn, call a card from an opponent's hand",
    Kind.MENU: "play one of the deck's top four cards",
    Kind.TAKEOUT_BOX: "flip earlier cards, for 2 points each",
    Kind.SPECIAL_ORDER: "copy a card on your table",
    Kind.WASABI: "triples the next nigiri",
    Kind.SOY_SAUCE: "4 for the most colours",
    Kind.TEA: "1 for each card of your commonest colour",
    Kind.PUDDING: "at the end, most +6{fewest_pudding}",
    Kind.GREEN_TEA_ICE_CREAM: "at the end, 12 a set of four",
    Kind.FRUIT: "at the end, -2, 0, 1, 3, 6, 10 for 0 to 5 of each fruit",
    Kind.FLIPPED: "2 points",
}
MEANINGS = {
    USE_CHOPSTICKS: "play a second card after the reveal, and pass the chopsticks on",
    USE_SPOON: "call a card from an opponent's hand after the reveal",
    DONE: "flip no more",
}
AWAITED = {
    "chopsticks": "player_{actor} plays a second card, by chopsticks",
    "call": "player_{actor} calls a card, by {spoon}",
    "give": "player_{giver} gives {called} to player_{actor}",
    "menu": "player_{actor} plays a card from the menu's draw",
    "takeout_box": "player_{actor} may flip cards",
    "copy": "player_{actor} chooses what a special order copies",
}
DEEDS = {
    **WORDS,
    "will_copy": "will copy {card}",
    "drew": "draws {cards}",
    "ordered": "gets a special_order",
    "stopped": "flips no more",
    "played": "plays {card}",
    "copied": "plays a special_order as {card}",
    "wasted": "discards a special_order with nothing to copy",
    "used": "uses {card}",
    "called": "calls {card}",
    "asked": "finds it in the hand of player_{giver}",
    "missed": "finds none, and discards the spoon",
    "flipped": "flips {card}",
    "spoiled": "discards a miso_soup: another arrived this turn",
    "won": "wins {points} points in the uramaki race",
}


def render_text(view: View) -> str:
    progress = f"round {view['round']} of {ROUNDS}, turns left: {view['turns_left']}"
    lines = [
        f"Sushi Go Party! - {'game over' if view['done'] else progress}",
        f"menu: nigiri, {', '.join(view['menu'])}",
    ]
    if view["menu"][0] == "uramaki" and not view["done"]:
        lines.append(f"uramaki prizes left: {', '.join(map(str, view['uramaki_prizes'])) or 'none'}")
    for seat, player in enumerate(view["players"]):
        who = player["name"] + (" (you)" if seat == view["seat"] else "")
        lines.append(
            f"{who}: score {view['scores'][seat]}, desserts kept: {tally(player['desserts'], 'none')}"
        )
        if not view["done"]:
            lines += _describe_player(player, view["menu"][0])
    for key in ("discards", "drawn"):
        if view[key]:
            lines.append(f"{key}: {tally(view[key])}")
    if view["phase"] in AWAITED:
        lines.append("now: " + AWAITED[view["phase"]].format(**view))
    return "\n".join(lines)


def _describe_laid(laid: dict[str, Any]) -> str:
    number = f" #{laid['number']}" if laid["number"] else ""
    copy = " (copy)" if laid["piece"] == "special_order" else ""
    return f"{laid['form'].replace('_on_', ' on ')}{number}{copy}{' (to act)' if laid['due'] else ''}"


def _describe_player(player: dict[str, Any], roll: str) -> list[str]:
    table = [_describe_laid(laid) for laid in player["laid"] if not laid["form"].startswith("wasabi_under")]
    icons = f" ({roll} icons {player['roll']})" if player["roll"] and roll != "temaki" else ""
    numbered = set(map(without_number, player["numbered"]))
    hand = [card for card in player["hand"] if card not in numbered] + player["numbered"]
    hidden = [f"{player['hidden']} unseen"] if player["hidden"] else []
    lacks = f" (no {', '.join(player['lacks'])})" if hidden and player["lacks"] else ""
    lines = [f"  table: {tally(table)}{icons}", f"  hand:  {tally(sorted(hand) + hidden)}{lacks}"]
    if player["picked"] or player["declared"]:
        using = f", using {tally(player['declared'])}" if player["declared"] else ""
        copying = f" as {player['copying']}" if player["copying"] else ""
        lines.append(f"  picked: {tally(player['picked'], 'nothing yet')}{copying}{using}")
    return lines


def offer(state: Record, seat: int, legal: list[int]) -> Offer:
    return Offer([Choice(action, f"{ACTIONS[action]}: {_meaning(state, seat, action)}") for action in legal])


@entry
def _gain(state: Record, seat: int, form: int, is_copy: bool) -> int:
    return gain(state, seat, form if is_copy else form_on_arrival(state.players[seat], form))


def _effect(state: Record, seat: int, form: int, is_copy: bool = False) -> str:
    players, kind = state["num_players"], Kind(KIND[form])
    reminder = REMINDERS[kind].format(
        maki="6, 4, 2" if players >= LARGE_PARTY else "6, 3",
        fewest_temaki=", fewest -4" if players > 2 else "",
        fewest_pudding=", fewest -6" if players > 2 else "",
    )
    if Kind.CHOPSTICKS <= kind <= Kind.WASABI:
        return reminder
    return f"{_gain(state, seat, form, is_copy):+d} as things stand ({reminder})"


def _meaning(state: Record, seat: int, action: int) -> str:
    verb, _, name = ACTIONS[action].partition("_")
    if action < NUM_CARDS:
        if state["phase"] == Phase.GIVE:
            return f"give it to player_{state['actor']}, for {_effect(state, int(state['actor']), action)}"
        return _effect(state, seat, action)
    if verb == "copy":
        return _effect(state, seat, int(FORM_OF_ACTION[action]), is_copy=True)
    if verb == "call":
        if name in FORM_NAMES:
            return _effect(state, seat, FORM_NAMES.index(name))
        return f"any {name} card, of the giver's choice"
    if verb == "flip":
        return "it will be worth 2 points, and nothing else"
    return MEANINGS.get(action, "nothing to decide")


def render_events(events: Sequence[dict[str, Any]], viewer: int | None) -> list[str]:
    return [line for event in events for line in _told(event)]


def _told(event: dict[str, Any]) -> Iterator[str]:
    if event["event"] == "served":
        yield f"The menu is nigiri, {', '.join(event['menu'])}"
    elif event["event"] == "scored":
        yield from round_scores(event, ", with the desserts" * (event["round"] == ROUNDS))
    else:
        number = f" #{event['number']}" if event.get("number") else ""
        declared = ["chopsticks"] * event.get("chopsticks", 0) + ["spoon"] * event.get("spoons", 0)
        yield deed(event, DEEDS) + number + (f", and declares {tally(declared)}" if declared else "")
