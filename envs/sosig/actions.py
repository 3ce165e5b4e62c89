"""Sosig's action ids, and how a placement's action names a site and a way to lay the card there."""

from snackzoo.envs.engine.kernel import Record, inlined
from snackzoo.envs.engine.layout import PASS, Block
from snackzoo.envs.sosig.pieces import MAX_AREA_SITES, MAX_SEATS, MAX_TARGETS

JOIN_SLOTS, SPOTS_SHOWN, TARGETS_SHOWN = 6, 3, 4
FIRST_WAYS, JOIN_WAYS, SPOT_WAYS = 4, 2, 3

NAMES = [
    *("take_head", "take_body_0", "take_body_1", "draw_head", "draw_body"),
    *(f"first_{way}" for way in range(FIRST_WAYS)),
    *(f"join_{slot}_{way}" for slot in range(JOIN_SLOTS) for way in range(JOIN_WAYS)),
    *(f"spot_{slot}_{way}" for slot in range(MAX_AREA_SITES) for way in range(SPOT_WAYS)),
    *(f"victim_{place}" for place in range(1, MAX_SEATS)),
    *(f"target_{slot}" for slot in range(MAX_TARGETS)),
    "pass",
]
# The observation describes the first spots and targets only, so the later ones are blocks of their own.
BLOCKS = (
    Block("take", (3,), "Take a face-up card", axes=("market",)),
    Block("draw", (2,), "Draw a head or a body", axes=("piece_stack",)),
    Block("first", (FIRST_WAYS,), "Lay an area's first card", axes=("first_way",)),
    Block("join", (JOIN_SLOTS, JOIN_WAYS), "Lay the card at an open end", axes=("join", "join_way")),
    Block("spot", (SPOTS_SHOWN, SPOT_WAYS), "Lay it elsewhere", axes=("spot", "spot_way")),
    Block("far_spot", (MAX_AREA_SITES - SPOTS_SHOWN, SPOT_WAYS), "Likewise", axes=("far_spot", "spot_way")),
    Block("victim", (MAX_SEATS - 1,), "Choose a rival, counting from the next seat", axes=("rival",)),
    Block("target", (TARGETS_SHOWN,), "Chomp or burn", axes=("target",)),
    Block("far_target", (MAX_TARGETS - TARGETS_SHOWN,), "Likewise", axes=("far_target",)),
    PASS,
)
TAKE_HEAD, DRAW_HEAD, DRAW_BODY, FIRST, JOIN, SPOT, VICTIM, TARGET = map(
    NAMES.index,
    ("take_head", "draw_head", "draw_body", "first_0", "join_0_0", "spot_0_0", "victim_1", "target_0"),
)


@inlined
def actions_at(area: Record, rank: int) -> tuple[int, int]:
    """The first action for the site of this rank, and how many ways follow from it.

    The best joins have actions of their own. Spots are the sites that join nothing, then the other joins.
    """
    if area.num_cards == 0:
        return FIRST, FIRST_WAYS
    if rank >= area.num_joins:
        return SPOT + SPOT_WAYS * (rank - area.num_joins), SPOT_WAYS
    if rank < JOIN_SLOTS:
        return JOIN + JOIN_WAYS * rank, JOIN_WAYS
    return SPOT + SPOT_WAYS * (area.num_sites - area.num_joins + rank - JOIN_SLOTS), JOIN_WAYS


@inlined
def rank_and_way(area: Record, action: int) -> tuple[int, int]:
    if action < JOIN:
        return 0, action - FIRST
    if action < SPOT:
        return (action - JOIN) // JOIN_WAYS, (action - JOIN) % JOIN_WAYS
    rank = area.num_joins + (action - SPOT) // SPOT_WAYS
    if rank >= area.num_sites:
        rank += JOIN_SLOTS - area.num_sites
    return rank, (action - SPOT) % SPOT_WAYS


@inlined
def victim_seat(state: Record, action: int) -> int:
    return int((state.seat + 1 + action - VICTIM) % state.num_players)
