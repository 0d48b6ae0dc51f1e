"""The tape: the features of each decision, and what the network made of them, kept for the backward pass.

Features are written in parts, and each part's sum carries on from its parent's, so what moves share is added once:

    view ─┬─ move
          ├─ subject (a card or value that several moves are about) ─┬─ move
          │                                                          └─ move
          └─ the critic's input
"""

from __future__ import annotations

from gamedef.kernel.subset.prelude import *

TAPE_ROOM = 1 << 17
"""What one decision may fill, and as much for those before it. A feature takes 1 of this, and a part PART_ROOM."""
PART_ROOM = 38
MOST_DECISIONS_TAPED = 1024
WHOLE_HALVINGS = 4
WHOLE = 1 << WHOLE_HALVINGS
"""The amount of a feature that is simply so."""
NO_PART = -1
NOT_A_MOVE = -1


class Part(Record):
    number: int
    """Its index in `Tape.parts`, by which it is referred to."""
    parent: int
    first_feature: int
    end_feature: int
    move: int
    logit: int
    probability: int
    centred: int
    stray: int
    """In a tabled position: its logit above the mean of the moves', and how far that is above the magnet's."""
    sum: Lanes
    """Of its features' rows and its parent's sum: the hidden layer, before its activation."""
    gradient: Lanes
    """The objective's, with respect to `sum`."""


class Decision(Record):
    """One made in training. The parts of its moves and their subjects are those from `critic` + 1 up to `end`."""

    player: int
    move_count: int
    view: int
    critic: int
    end: int
    chosen: int
    likeliest: int
    mean_logit: int
    is_tabled: int
    """Whether its position is learned by itself, and has a magnet."""
    value: int
    """The critic's, at the time."""
    lead: int
    """The player's, in the score."""


class Tape(Record):
    decision_count: int
    part_count: int
    feature_count: int
    work: int
    """What filling it has cost since training last counted that."""
    decisions: Annotated[Array[Decision], MOST_DECISIONS_TAPED]
    parts: Annotated[Array[Part], 2 * TAPE_ROOM // PART_ROOM + 8]
    features: Annotated[Array[int], 2 * TAPE_ROOM + TAPE_OVERRUN]
    amounts: Annotated[Array[int], 2 * TAPE_ROOM + TAPE_OVERRUN]
    """How much there is of each feature."""


def open_part(tape: Tape, parent: int, move: int) -> Part:
    """Features go into it until `close_part`."""
    part = tape.parts[tape.part_count]
    part.number = tape.part_count
    part.parent = parent
    part.move = move
    part.first_feature = tape.feature_count
    tape.part_count += 1
    return part


def room_used(tape: Tape) -> int:
    return tape.part_count * PART_ROOM + tape.feature_count


def rewind_to(tape: Tape, part: Part) -> None:
    """Drops all that follows it."""
    tape.part_count = part.number + 1
    tape.feature_count = part.end_feature


def wipe_tape(tape: Tape) -> None:
    tape.decision_count = 0
    tape.part_count = 0
    tape.feature_count = 0
