"""Sosig's rules once more, slowly and from the view's grid alone, to check the compiled ones against."""

from collections import Counter
from dataclasses import dataclass

STEPS = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
OPPOSITE = dict(zip("NESW", "SWNE", strict=True))


def grid(area):
    return {(card["x"], card["y"]): card for card in area}


def beside(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def neighbours(cards, cell):
    return {side: cards[beside(cell, side)] for side in "NESW" if beside(cell, side) in cards}


def flavour(card):
    return None if card["burnt"] else card["flavour"]


@dataclass
class Sosig:
    cards: list

    @property
    def heads(self):
        return [card for card in self.cards if card["shape"] == "head"]

    @property
    def complete(self):
        return len(self.heads) == 2

    @property
    def numbers(self):
        return [card["number"] for card in self.cards]

    def count(self, wanted):
        return sum(wanted in (flavour(card), card["shape"] + "s") for card in self.cards)

    def walk(self, head):
        cards, cell, heading, letters = grid(self.cards), (head["x"], head["y"]), head["open"], ""
        while cards[cell := beside(cell, heading)]["shape"] != "head":
            onward = cards[cell]["open"].replace(OPPOSITE[heading], "")
            letters += "SR?L"[("NESW".index(onward) - "NESW".index(heading)) % 4]
            heading = onward
        return letters

    def meets(self, order):
        if order is None or not self.complete:
            return False
        if order["shape"] is None:
            return len(self.cards) == order["length"]
        walks = [self.walk(head) for head in self.heads]
        return order["shape"] in walks + [walk.translate(str.maketrans("LR", "RL")) for walk in walks]


def sosigs(area):
    cards, found, seen = grid(area), [], set()
    for start in cards:
        if start not in seen:
            cells = [start]
            for cell in cells:
                joined = [beside(cell, side) for side in cards[cell]["open"]]
                cells += [other for other in joined if other in cards and other not in cells]
            seen.update(cells)
            found.append(Sosig([cards[cell] for cell in cells]))
    return found


def placements(area, held):
    """Every (x, y, open, spinner) that the card may take, by trying each turn on each nearby cell."""

    def turned(sides, turn):
        return "".join(side for index, side in enumerate("NESW") if "NESW"[index - turn] in sides)

    cards, found = grid(area), set()
    for cell in {beside(cell, side) for cell in cards for side in "NESW"} - set(cards) or {(0, 0)}:
        touching = neighbours(cards, cell).items()
        for turn in range(4):
            opened = turned(held["open"], turn)
            if all((side in opened) == (OPPOSITE[side] in other["open"]) for side, other in touching):
                found.add((*cell, opened, turned(held["spinner"], turn)))
    return found


def targets(area, sabotage):
    cards = grid(area)
    if sabotage == "chomp":
        return {
            (*cell, side)
            for cell, card in cards.items()
            for side in card["open"]
            if beside(cell, side) not in cards and flavour(card) != "pastry"
        }
    return {
        (card["x"], card["y"], None)
        for sosig in sosigs(area)
        for card in sosig.cards
        if not sosig.complete and card["shape"] != "head" and flavour(card) not in (None, "pastry")
    }


def award_measure(area, award):
    complete = [sosig for sosig in sosigs(area) if sosig.complete]
    if award == "sosigs":
        return len(complete)
    if award == "longest":
        return max((len(sosig.cards) for sosig in complete), default=0)
    if award == "flavours":
        return max((len({flavour(card) for card in sosig.cards} - {None}) for sosig in complete), default=0)
    return sum(sosig.count(award) for sosig in complete)


def score_lines(view, spicy_rule):
    """All the lines that follow from the grid: that is, all but orders and bonus."""
    kept = [[sosig for sosig in sosigs(area) if sosig.heads and sosig.cards[1:]] for area in view["areas"]]
    meaty = [sum(sosig.count("meaty") for sosig in own) for own in kept]
    ranked = sorted(Counter(filter(None, meaty)).items(), reverse=True)
    prizes = dict(
        zip([cards for cards, _ in ranked], [4, 2] if ranked and ranked[0][1] == 1 else [4], strict=False)
    )
    measures, terms = [award_measure(area, view["award"]) for area in view["areas"]], view["award_terms"]
    for own, meaty_cards, measure in zip(kept, meaty, measures, strict=True):
        spicy = [sosig.count("spicy") for sosig in own if sosig.count("spicy") > 1]
        yield {
            "cards": sum(not card["burnt"] for sosig in own for card in sosig.cards),
            "spicy": sum(spicy) if spicy_rule == "per_card" else len(spicy),
            "meaty": prizes.get(meaty_cards, 0),
            "unfinished": -2 * sum(not sosig.complete for sosig in own),
            "award": -terms["penalty"]
            if measure < terms["minimum"]
            else terms["prize"] * (measure == max(measures)),
        }
