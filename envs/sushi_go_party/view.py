"""What a seat knows, as plain values."""

from typing import Any

import numpy as np

from snackzoo.envs.engine.game import View
from snackzoo.envs.engine.kernel import Array, Record
from snackzoo.envs.sushi.names import held_by, known_cards, named_counts, names_of
from snackzoo.envs.sushi_go_party import cards
from snackzoo.envs.sushi_go_party.actions import ACTIONS
from snackzoo.envs.sushi_go_party.cards import CARD_NAMES, FACE, FORM_NAMES, KIND_NAMES, Card, Kind
from snackzoo.envs.sushi_go_party.state import NO_CARD, SLOTS, Deed, Phase
from snackzoo.envs.sushi_go_party.tableau import URAMAKI_PLACES, URAMAKI_PRIZES


def view(state: Record, seat: int | None) -> View:
    phase, seats = Phase(state["phase"]), range(state["num_players"])
    labels = slot_labels(state)
    known = [known_cards(state, seat, holder) for holder in seats]
    drawn = state["drawn"] * (seat in (None, state["actor"]))
    players = [
        _table(state, holder, labels) | _hand(state, seat, holder, known[holder], labels) for holder in seats
    ]
    prizes = URAMAKI_PRIZES[state["uramaki_places"] : URAMAKI_PLACES].tolist()
    return {
        "round": min(int(state["round"]) + 1, cards.ROUNDS),
        "rounds_scored": int(state["round"]),
        "turn": int(state["turn"]),
        "turns_left": int(cards.HAND_SIZE[len(seats)] - state["turn"]),
        "menu": [KIND_NAMES[kind] for kind in state["menu"]],
        "phase": phase.name.lower(),
        "hand": [] if seat is None else list(players[seat]["hand"]),
        "players": players,
        "actor": int(state["actor"]) if Phase.PICK < phase < Phase.OVER else None,
        "spoon": labels[state["spoon"]] if phase in (Phase.CALL, Phase.GIVE) else None,
        "called": _called(state["call"]) if phase == Phase.GIVE else None,
        "giver": int(state["giver"]) if phase == Phase.GIVE else None,
        "drawn": names_of(drawn, labels),
        "soups_this_turn": int(state["soups"]),
        "uramaki_prizes": prizes if state["menu"][cards.ROLL] == Kind.URAMAKI else [],
        "uramaki_winners": int(state["uramaki_places"]),
        "discards": names_of(state["discards"], labels),
        "out_of_the_deck": names_of(state["kept"], labels),
        "dessert_pile": int(state["pile"].sum()),
        "unseen": named_counts(state["unplayed"] - sum(known) - drawn, labels),
        "events": [_event(*event) for event in state["events"][: state["num_events"]].tolist()],
    }


def slot_labels(state: Record) -> list[str]:
    """The card in each slot, with an action card's number: "spoon #5"."""
    labels = []
    for slot, card in enumerate(state["cards"].tolist()):
        number = cards.FIRST_NUMBER[card] and cards.FIRST_NUMBER[card] + slot - state["slots"][card]
        labels.append("" if card == NO_CARD else CARD_NAMES[card] + (f" #{number}" if number else ""))
    return labels


def without_number(label: str) -> str:
    return label.partition(" ")[0]


def _called(action: int) -> str:
    return ACTIONS[action].removeprefix("call_")


def _names_on_table(forms: list[int]) -> list[str]:
    """As played, but a nigiri that stays off a free wasabi comes first, or it would seem to lie on it."""
    names, free = list[str](), 0
    for form in forms:
        names.insert(0 if free and form <= Card.SQUID_NIGIRI else len(names), FORM_NAMES[FACE[form]])
        free += int(FACE[form] == Card.WASABI) - (cards.ON_WASABI <= form < cards.UNDER_NIGIRI)
    return names


def _table(state: Record, holder: int, labels: list[str]) -> dict[str, Any]:
    player = state["players"][holder]
    laid = player["table"][: player["table_size"]].tolist()
    forms = [form for _, form, *_ in laid]
    return {
        "name": f"player_{holder}",
        "table": _names_on_table(forms),
        "laid": [
            {"form": FORM_NAMES[form], "piece": labels[slot], "number": number, "turn": turn, "due": due}
            for slot, form, number, turn, due in laid
        ],
        "on_wasabi": sorted(
            CARD_NAMES[FACE[form]] for form in forms if cards.ON_WASABI <= form < cards.UNDER_NIGIRI
        ),
        "free_wasabi": forms.count(Card.WASABI),
        "roll": int(state["amounts"][state["menu"][cards.ROLL], holder]),
        "table_points": 0 if state["phase"] == Phase.OVER else int(state["table_points"][holder]),
        "desserts": names_of(player["desserts"], CARD_NAMES),
        "last_round": named_counts(state["scored"][:, holder], KIND_NAMES),
    }


def _hand(state: Record, seat: int | None, holder: int, known: Array, labels: list[str]) -> dict[str, Any]:
    hand, secret = held_by(state, holder), state["players"][holder]["secret"]
    if seat not in (None, holder):
        secret = np.zeros((), secret.dtype)
    held = names_of(known - secret["picked"] * (np.arange(SLOTS) == secret["slot"]), labels)
    lacking = [label for slot, label in enumerate(labels) if state["lacks"][hand] >> slot & 1]
    return {
        "hand": sorted(map(without_number, held)),
        "numbered": [label for label in held if label != without_number(label)],
        "hidden": int(state["hands"][hand].sum() - known.sum()),
        "returned": names_of(state["public"][hand], labels),
        "returned_this_turn": names_of(state["locked"][hand], labels),
        "lacks": sorted(set(map(without_number, lacking))),
        "declared": ["chopsticks"] * int(secret["chopsticks"]) + ["spoon"] * int(secret["spoons"]),
        "picked": [labels[secret["slot"]]] if secret["picked"] else [],
        "copying": FORM_NAMES[secret["copy"]] if secret["copied"] else None,
    }


def _event(what: int, seat: int, detail: int) -> dict[str, Any]:
    event: dict[str, Any] = {"seat": seat, "did": Deed(what).name.lower()}
    if what in (Deed.PLAYED, Deed.COPIED, Deed.FLIPPED):
        event["card"] = FORM_NAMES[detail]
    elif what == Deed.USED:
        event["card"] = f"{CARD_NAMES[Card.CHOPSTICKS + (detail - 1) // 3]} #{detail}"
    elif what == Deed.CALLED:
        event["card"] = _called(detail)
    elif what == Deed.ASKED:
        event["giver"] = detail
    elif what == Deed.WON:
        event["points"] = detail
    return event
