"""A learner's network: features are summed into one hidden layer, from which two heads read.

A feature is a number, which names a row of the weights. Features are written on a tape in parts, and each
part's sum carries on from its parent's: the view, then a card or value that moves are about, then each move.
The policy head gives a move's logit, and the value head what the game is worth to the player.
"""

from gamedef.kernel.dice import GOLDEN, LOW_63, mix
from gamedef.kernel.lanes import (
    LANE_CELLS,
    UNIT,
    Lanes,
    dot,
    gated,
    get_lanes,
    halved,
    minus,
    plus,
    put_lanes,
    scaled,
)
from gamedef.kernel.subset import Buffer, highest

FEATURE_ROWS = 1 << 15
"""However large the game. Features that fall on one row share it."""

# Cells of a network.
LEAD_WEIGHT = 0
"""How much of the lead, as the game stands, training expects to last."""
WORK_USED = 1
"""What training took, as a multiple of the usual work."""
SHARPNESS = 2
"""What logits are multiplied by in play, in sixteenths."""
POLICY_HEAD = LANE_CELLS
VALUE_HEAD = POLICY_HEAD + LANE_CELLS
WEIGHTS = VALUE_HEAD + LANE_CELLS
NETWORK_SIZE = WEIGHTS + FEATURE_ROWS * LANE_CELLS

# The first cells of `mind`, the buffer in which a learner thinks. `lowering/features.py` lays out the rest.
TAPE_END = 0
LAST_PART = 1
NETWORK = 2
"""Where the deciding player's network starts."""
SUBJECT_STAMP = 3
SORTED_GROUPS = 4
GUESS_COUNT = 5
HAS_WORLD = 6
"""Whether one has been imagined for this decision."""
WORK_OWED = 7
"""What thinking has cost since training last counted it."""
IS_SMALL = 8
"""Whether the view has so few features that every move is paired with each."""
IS_SEALED = 9
"""Whether the choice is a secret one, at which nothing may show who has been asked already."""
MIND_HEADER = 10
TAPE_ROOM = 1 << 17
"""Cells that one decision may fill, and as many for those before it."""

# Cells of a part.
PART_PARENT = 0
PART_BEFORE = 1
PART_END = 2
PART_MOVE = 3
"""The move's number, or -1."""
PART_LOGIT = 4
PART_CHANCE = 5
PART_SUM = 6
PART_SLOPE = PART_SUM + LANE_CELLS
PART_FEATURES = PART_SLOPE + LANE_CELLS

WORK_PER_PART = 12
FIT_HALVINGS = 2
HEAD_HALVINGS = 4
"""Of the heads' steps, as every part moves them."""
HEAD_PLACES = 19
ROW_PLACES = 14
"""The binary places of the weights that training starts from."""


def start_network(nets: Buffer, seed: int) -> None:
    """Small random weights, as lanes that started alike would stay alike."""
    for row in range(FEATURE_ROWS + 2):
        at = POLICY_HEAD + row * LANE_CELLS
        places = HEAD_PLACES if row < 2 else ROW_PLACES
        first = random_lanes(nets, at, seed, places)
        put_lanes(nets, at, plus(first, scaled(random_lanes(nets, at, seed + 1, places), -UNIT)))


def random_lanes(nets: Buffer, at: int, seed: int, places: int) -> Lanes:
    for cell in range(at, at + LANE_CELLS):
        nets[cell] = mix(mix(seed) + cell * GOLDEN & LOW_63) & ((1 << places) - 1) * 0x100000001
    return get_lanes(nets, at)


def open_part(mind: Buffer, parent: int, move: int) -> int:
    part = mind[TAPE_END]
    mind[part + PART_PARENT] = parent
    mind[part + PART_BEFORE] = mind[LAST_PART]
    mind[part + PART_MOVE] = move
    mind[LAST_PART] = part
    mind[TAPE_END] = part + PART_FEATURES
    return part


def feature(mind: Buffer, number: int) -> None:
    end = mind[TAPE_END]
    mind[end] = number
    mind[TAPE_END] = end + 1


def row_of(number: int) -> int:
    return WEIGHTS + (number & FEATURE_ROWS - 1) * LANE_CELLS


def close_part(mind: Buffer, nets: Buffer) -> None:
    part = mind[LAST_PART]
    mind[part + PART_END] = mind[TAPE_END]
    mind[WORK_OWED] += WORK_PER_PART + (mind[TAPE_END] - part - PART_FEATURES) * 3 // 2
    put_lanes(mind, part + PART_SLOPE, no_lanes(nets))
    sum_part(mind, nets, part)


def no_lanes(nets: Buffer) -> Lanes:
    return scaled(get_lanes(nets, WEIGHTS), 0)


def sum_part(mind: Buffer, nets: Buffer, part: int) -> None:
    network = mind[NETWORK]
    total = no_lanes(nets)
    if mind[part + PART_PARENT]:
        total = get_lanes(mind, mind[part + PART_PARENT] + PART_SUM)
    for at in range(part + PART_FEATURES, mind[part + PART_END]):
        total = plus(total, get_lanes(nets, network + row_of(mind[at])))
    put_lanes(mind, part + PART_SUM, total)


def hidden(mind: Buffer, part: int) -> Lanes:
    return gated(get_lanes(mind, part + PART_SUM), get_lanes(mind, part + PART_SUM))


def own_sum(mind: Buffer, part: int, view: int) -> Lanes:
    return minus(get_lanes(mind, part + PART_SUM), get_lanes(mind, view + PART_SUM))


def read_head(mind: Buffer, nets: Buffer, part: int, head: int) -> int:
    return dot(hidden(mind, part), get_lanes(nets, mind[NETWORK] + head))


def read_logit(mind: Buffer, nets: Buffer, part: int, view: int) -> int:
    """The head is slow to find which views a move suits, so the product of the two is added."""
    fit = dot(hidden(mind, view), own_sum(mind, part, view))
    return read_head(mind, nets, part, POLICY_HEAD) + (fit >> FIT_HALVINGS)


def push_logit(mind: Buffer, nets: Buffer, part: int, view: int, step: int) -> None:
    """The move's own slope reaches the view too, but cancels there, as a decision's steps add up to 0."""
    push_head(mind, nets, part, POLICY_HEAD, step)
    step = (abs(step) + (1 << FIT_HALVINGS - 1) >> FIT_HALVINGS) * (1 if step > 0 else -1)
    add_slope(mind, part, scaled(hidden(mind, view), step))
    add_slope(mind, view, scaled(gated(get_lanes(mind, view + PART_SUM), own_sum(mind, part, view)), step))


def leverage(mind: Buffer, nets: Buffer, part: int, head: int) -> int:
    """About how far one step moves what the head reads from this part. It grows with the weights."""
    weights = halved(get_lanes(nets, head), 2)
    sums = halved(hidden(mind, part), 2 + HEAD_HALVINGS // 2)
    return dot(weights, weights) + dot(sums, sums) << 4


def fit_leverage(mind: Buffer, part: int, view: int) -> int:
    """The same for the product, whose factors train each other. About a quarter of the view's lanes are open."""
    own = halved(own_sum(mind, part, view), 2 + FIT_HALVINGS)
    return dot(own, own) << 2


def push_head(mind: Buffer, nets: Buffer, part: int, head: int, step: int) -> None:
    """One step of gradient ascent on what the head reads from this part. `settle_part` carries it further."""
    weights = get_lanes(nets, head)
    add_slope(mind, part, scaled(gated(get_lanes(mind, part + PART_SUM), weights), step))
    put_lanes(nets, head, plus(weights, scaled(halved(hidden(mind, part), HEAD_HALVINGS), step)))


def add_slope(mind: Buffer, part: int, slope: Lanes) -> None:
    put_lanes(mind, part + PART_SLOPE, plus(get_lanes(mind, part + PART_SLOPE), slope))


def settle_part(mind: Buffer, nets: Buffer, uses: Buffer, part: int, rare: int) -> None:
    """Moves the part's features along its slope, and hands that on to its parent.

    `uses` starts with a count for each row. Past 2 ** `rare`, a row's steps shrink as the count's square root grows,
    so that the features of every view don't drown those of one card.
    """
    slope = get_lanes(mind, part + PART_SLOPE)
    for at in range(part + PART_FEATURES, mind[part + PART_END]):
        number = mind[at] & FEATURE_ROWS - 1
        uses[number] += 1
        step = halved(slope, max(highest(uses[number]) - rare, 0) >> 1)
        put_lanes(nets, row_of(number), plus(get_lanes(nets, row_of(number)), step))
    if mind[part + PART_PARENT]:
        add_slope(mind, mind[part + PART_PARENT], slope)
