"""A learner's network, and its forward pass: features are summed into one hidden layer, from which two heads read.

A feature is a number, which names a row of the weights. For a part of the tape,

    hidden = leaky_relu(sum)
    logit  = policy_head · hidden(move) + hidden(view) · (sum(move) - sum(view)) / 4
    value  = value_head · hidden(critic's input) + lead_weight * lead
"""

from __future__ import annotations

from gamedef.kernel.learning.hyperparameters import FIT_HALVINGS, HEAD_PLACES, ROW_PLACES, WORK_PER_PART
from gamedef.kernel.learning.tape import NO_PART, WHOLE_HALVINGS, Part, Tape
from gamedef.kernel.rules.rng import GOLDEN, LOW_63, mix
from gamedef.kernel.subset.prelude import *

FEATURE_ROWS = 1 << 15
"""However large the game. Features that fall on one row share it."""


class Network(Record):
    lead_weight: int
    """How much of the lead, as the game stands, training expects to last."""
    work_used: int
    """What training took, as a multiple of the usual work."""
    sharpness: int
    """The inverse of the temperature: what logits are multiplied by in play, in sixteenths."""
    position_weight: int
    """Of the one feature for a move in a whole position. It is 0 where training met too many positions."""
    policy_head: Lanes
    value_head: Lanes
    weights: Annotated[Array[Lanes], FEATURE_ROWS]


def start_network(network: Network, spare: Buffer, seed: int) -> None:
    """Small random weights, as lanes that started alike would stay alike. `spare` has LANE_CELLS cells."""
    network.policy_head = random_lanes(spare, seed, 1, HEAD_PLACES)
    network.value_head = random_lanes(spare, seed, 2, HEAD_PLACES)
    for row in range(FEATURE_ROWS):
        network.weights[row] = random_lanes(spare, seed, 3 + row, ROW_PLACES)


def random_lanes(spare: Buffer, seed: int, stream: int, places: int) -> Lanes:
    positive = random_bits(spare, seed, stream, places)
    return plus(positive, scaled(random_bits(spare, seed + 1, stream, places), -UNIT))


def random_bits(spare: Buffer, seed: int, stream: int, places: int) -> Lanes:
    for cell in range(LANE_CELLS):
        bits = mix(mix(seed) + (stream * LANE_CELLS + cell) * GOLDEN & LOW_63)
        spare[cell] = bits & ((1 << places) - 1) * 0x100000001
    return get_lanes(spare, 0)


def row_of(feature: int) -> int:
    return feature & FEATURE_ROWS - 1


def close_part(tape: Tape, network: Network, part: Part) -> None:
    part.end_feature = tape.feature_count
    part.gradient = no_lanes()
    tape.work += WORK_PER_PART + (part.end_feature - part.first_feature) * 3 // 2
    sum_part(tape, network, part)


def sum_part(tape: Tape, network: Network, part: Part) -> None:
    total = no_lanes()
    for index in range(part.first_feature, part.end_feature):
        total = plus(total, multiplied(network.weights[row_of(tape.features[index])], tape.amounts[index]))
    total = halved(total, WHOLE_HALVINGS)
    part.sum = total if part.parent == NO_PART else plus(total, tape.parts[part.parent].sum)


def hidden(part: Part) -> Lanes:
    return gated(part.sum, part.sum)


def logit_of(network: Network, move: Part, view: Part) -> int:
    """The head is slow to find which views a move suits, so the product of the two, their fit, is added."""
    fit = dot(hidden(view), minus(move.sum, view.sum))
    return dot(hidden(move), network.policy_head) + (fit >> FIT_HALVINGS)


def value_of(network: Network, critic: Part, lead: int) -> int:
    return dot(hidden(critic), network.value_head) + lead * network.lead_weight // UNIT
