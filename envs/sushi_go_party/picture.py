"""A picture of Sushi Go Party!."""

from collections import Counter

from snackzoo.envs.engine.game import View
from snackzoo.envs.sushi.spread import Card, Diner, Group, draw_spread, hand_group, pickable, score_group
from snackzoo.envs.sushi_go_party.cards import ROUNDS
from snackzoo.envs.sushi_go_party.view import without_number

TASKS = {
    "chopsticks": "uses chopsticks",
    "call": "calls with a spoon",
    "menu": "reads the menu",
    "takeout_box": "fills a takeout box",
    "copy": "chooses a copy",
}


def draw(view: View) -> str:
    diners = [diner(view, seat, player) for seat, player in enumerate(view["players"])]
    discards = Counter(map(without_number, view["discards"]))
    return draw_spread("Sushi Go Party!", status(view), view, diners, discards, ["nigiri", *view["menu"]])


def status(view: View) -> str:
    now = "hands pass left"
    if view["giver"] is not None:
        now = f"seat {view['actor']} asks seat {view['giver']} for {view['called'].replace('_', ' ')}"
    elif view["phase"] in TASKS:
        now = f"seat {view['actor']} {TASKS[view['phase']]}"
    elif view["uramaki_prizes"]:
        now += f" · next uramaki prize {view['uramaki_prizes'][0]}"
    return f"Round {view['round']} of {ROUNDS} · {now}"


def diner(view: View, seat: int, player: View) -> Diner:
    if view["done"]:
        return Diner([score_group("Last round", player["last_round"])], [], player["desserts"])
    drawn = view["drawn"] if seat == view["actor"] else []
    held = [
        Group("Drawn from the deck", pickable([*map(numbered_card, drawn)])),
        Group("Picked", [*map(numbered_card, player["picked"]), *copied(player["copying"])]),
        hand_group(view, seat, hand_cards(player), player["hidden"], in_use=not drawn),
    ]
    table = table_cards(player)
    if seat == view["seat"]:
        forms = [laid["form"] for laid in player["laid"]]
        table = [card._replace(actions=uses(form)) for card, form in zip(table, forms, strict=True)]
    return Diner([Group("Table", table)], held, player["desserts"])


def uses(form: str) -> list[str]:
    """What a seat may do with a card on its own table."""
    return [f"use_{form}", f"flip_{form}", f"copy_{form.removesuffix('_on_wasabi').partition('_under_')[0]}"]


def numbered_card(label: str) -> Card:
    name, _, number = label.partition(" ")
    return Card(name, number)


def copied(form: str | None) -> list[Card]:
    return [] if form is None else [Card(form.removesuffix("_on_wasabi"), "as a copy")]


def hand_cards(player: View) -> list[Card]:
    plain = Counter[str](player["hand"]) - Counter(map(without_number, player["numbered"]))
    return sorted(map(numbered_card, [*plain.elements(), *player["numbered"]]))


def table_cards(player: View) -> list[Card]:
    """In the order played. Declared utensils are marked from the lowest number up, as they will be used."""
    by_number = sorted(player["laid"], key=lambda laid: laid["number"])
    in_use = [
        id(laid)
        for utensil, count in Counter[str](player["declared"]).items()
        for laid in [laid for laid in by_number if laid["form"] == utensil][:count]
    ]
    return [table_card(laid, id(laid) in in_use) for laid in player["laid"]]


def table_card(laid: View, in_use: bool) -> Card:
    name = laid["form"].removesuffix("_on_wasabi").partition("_under_")[0]
    marks = {
        "copy": laid["piece"] == "special_order" and name not in ("special_order", "flipped"),
        "×3": laid["form"].endswith("_on_wasabi"),
        "used": laid["form"].startswith("wasabi_under"),
        f"#{laid['number']}": laid["number"] and not in_use,
        "in use": in_use or laid["due"],
    }
    return Card(name, " ".join(mark for mark, applies in marks.items() if applies))
