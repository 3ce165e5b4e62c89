"""A decision as a person is asked it. Choices are numbered from 1, and the pictures show those numbers."""

from snackzoo.envs.engine.game import Choice, Offer, View
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.sosig.actions import DRAW_HEAD, NAMES
from snackzoo.envs.sosig.moves import Move, describe_moves
from snackzoo.envs.sosig.picture import cell_spot, preview
from snackzoo.envs.sosig.pieces import SIDES, STEP_X, STEP_Y
from snackzoo.envs.sosig.text import Cell, draw_area, draw_card, side_by_side
from snackzoo.envs.sosig.view import view as view_of
from snackzoo.envs.sosig.words import card_name, cell_name, counted, order_name

_COMPASS = dict(zip(SIDES, ("north", "east", "south", "west"), strict=True))


def _labels(cells: list[Cell]) -> dict[Cell, str]:
    """The numbers of the choices at each cell, which always follow one another."""
    numbers: dict[Cell, list[int]] = {}
    for number, cell in enumerate(cells, 1):
        numbers.setdefault(cell, []).append(number)
    return {cell: f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for cell, run in numbers.items()}


def _take_text(view: View, action: int, move: Move) -> str:
    if move["card"]:
        return f"take the {card_name(move['card'])}"
    stack, kind = ("heads", "head") if action == DRAW_HEAD else ("bodies", "body")
    return f"draw a {kind} unseen ({view['stacks'][stack]} left)"


def _placement_text(view: View, move: Move) -> str:
    effects = []
    if move["length"] > 1:
        effects.append(f"{'completes' if move['heads'] == 2 else 'makes'} a Sosig of {move['length']}")
    if move["claims"] is not None:
        effects.append(f"meets {order_name(view['orders'][move['claims']])}")
    if move["spinners"]:
        effects.append(f"makes {counted(move['spinners'], 'spinner')}")
    if move["extra_turn"]:
        effects.append("extra turn")
    spinner = f" @{move['spinner']}" if move["spinner"] else ""
    return f"{cell_name(move)} open {move['open']}{spinner}" + (f": {', '.join(effects)}" if effects else "")


def _offer_placements(view: View, moves: dict[int, Move]) -> Offer:
    labels = _labels([(move["x"], move["y"]) for move in moves.values()])
    turned = [[f"{number:>3}", *draw_card(move)] for number, move in enumerate(moves.values(), 1)]
    picture = [
        "Where each choice puts the card:",
        *draw_area(view["areas"][view["turn"]], labels),
        "How it is turned:",
        *side_by_side(turned, gap=1),
    ]
    choices = [
        Choice(
            action,
            _placement_text(view, move),
            [cell_spot(view["turn"], move["x"], move["y"])],
            preview(move),
        )
        for action, move in moves.items()
    ]
    return Offer(choices, "\n".join(picture))


def _offer_targets(view: View, moves: dict[int, Move]) -> Offer:
    area = view["areas"][view["victim"]]
    cards = {(card["x"], card["y"]): card for card in area}
    lengths = {sosig["number"]: sosig["length"] for sosig in view["sosigs"][view["victim"]]}
    cells, choices = [], []
    for action, move in moves.items():
        x, y, end = move["x"], move["y"], ""
        card = cards[x, y]
        if move["side"]:
            way, end = SIDES.index(move["side"]), f"the {_COMPASS[move['side']]} end of "
            x, y = x + int(STEP_X[way]), y + int(STEP_Y[way])
        cells.append((x, y))
        name = f"the {card['flavour']} {card['shape']} at {cell_name(card)}"
        text = f"{view['sabotage']} {end}{name}, in a Sosig of {lengths[card['sosig']]}"
        if side := move["side"]:
            hit = card | {"open": card["open"].replace(side, ""), "chomped": card["chomped"] + side}
        else:
            hit = card | {"burnt": True}
        choices.append(Choice(action, text, [cell_spot(view["victim"], card["x"], card["y"])], preview(hit)))
    return Offer(choices, "\n".join([f"Seat {view['victim']}'s area:", *draw_area(area, _labels(cells))]))


def offer(state: Record, seat: int, legal: list[int]) -> Offer:
    if not state["acting"] >> seat & 1:
        return Offer([Choice(action, NAMES[action]) for action in legal])
    view, moves = view_of(state, seat), describe_moves(state, legal)
    if view["phase"] == "place":
        return _offer_placements(view, moves)
    if view["phase"] == "target":
        return _offer_targets(view, moves)
    if view["phase"] == "take":
        return Offer([Choice(action, _take_text(view, action, move)) for action, move in moves.items()])
    choices = []
    for action, move in moves.items():
        points = counted(int(state["scores"][move["victim"]]), "point")
        text = f"{view['sabotage']} seat {move['victim']}, who has {points}"
        choices.append(Choice(action, text, [f"seat_{move['victim']}"]))
    return Offer(choices)
