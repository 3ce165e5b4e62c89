"""A picture of Sushi Go!."""

from collections import Counter

from snackzoo.envs.engine.game import View
from snackzoo.envs.sushi.spread import Card, Diner, Group, draw_spread, hand_group, score_group


def draw(view: View) -> str:
    status = f"Round {view['round']} of {view['rounds']} · hands pass {view['passing']}"
    if view["controller"] is not None:
        status += f" · seat {view['controller']} plays the dummy"
    diners = [diner(view, place, player) for place, player in enumerate(view["players"])]
    return draw_spread("Sushi Go!", status, view, diners, view["discards"])


def diner(view: View, place: int, player: View) -> Diner:
    puddings = ["pudding"] * (player["puddings"] - player["table"].count("pudding"))
    if view["done"]:
        last_round = score_group("Last round", player["last_round"])
        desserts = score_group("Desserts", {"pudding": player["pudding_points"]})
        return Diner([last_round, desserts], [], puddings)
    hand = hand_group(view, place, [*map(Card, player["hand"])], player["hidden"])
    if place == view["num_players"]:
        hand = hand._replace(title="Pile")
    picks = [*map(Card, player["picked"]), *(Card(name, "dummy") for name in player["picked_for_dummy"])]
    table = table_cards(player)
    if place == view["seat"]:
        table = [card._replace(actions=["use_chopsticks"] * (card.name == "chopsticks")) for card in table]
    return Diner([Group("Table", table)], [Group("Picked", picks), hand], puddings)


def table_cards(player: View) -> list[Card]:
    """Each tripled nigiri lies beside its wasabi."""
    tripled = player["on_wasabi"]
    loose = Counter[str](player["table"]) - Counter[str]([*tripled, *["wasabi"] * len(tripled)])
    cards = [card for nigiri in tripled for card in (Card("wasabi"), Card(nigiri, "×3"))]
    cards += map(Card, loose.elements())
    if player["using_chopsticks"]:
        cards[cards.index(Card("chopsticks"))] = Card("chopsticks", "in use")
    return cards
