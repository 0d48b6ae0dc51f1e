"""A policy that lags behind the one in training, and pulls on it, as in magnetic mirror descent.

Where play must be mixed, self-play circles the equilibrium. Entropy damps that, but by a pull towards even odds,
which is a bias. This pull fades as play settles. It is kept as a table, so it serves only where positions recur.
"""

from __future__ import annotations

from gamedef.kernel.learning.network import FEATURE_ROWS, row_of
from gamedef.kernel.learning.tape import NOT_A_MOVE, Decision, Tape
from gamedef.kernel.subset.prelude import *


class LaggedMove(Record):
    key: int
    time: int
    logit: int
    """Above the mean of its decision's."""


class Magnet(Record):
    filled: int
    """How many of its places are in use."""
    moves: Annotated[Array[LaggedMove], FEATURE_ROWS]


def measure_strays(tape: Tape, magnet: Magnet, decision: Decision, time: int) -> None:
    """Of a tabled position's moves, whose last feature stands for both. The magnet catches up in a UNIT of `time`."""
    total = 0
    for number in range(decision.critic + 1, decision.end):
        total += tape.parts[number].logit if tape.parts[number].move != NOT_A_MOVE else 0
    for number in range(decision.critic + 1, decision.end):
        part = tape.parts[number]
        if part.move != NOT_A_MOVE:
            key = tape.features[part.end_feature - 1]
            lagged = magnet.moves[row_of(key)]
            magnet.filled += lagged.key == 0
            part.centred = part.logit - total // decision.move_count
            share = min(time - lagged.time, UNIT) if lagged.key == key else UNIT
            lagged.logit += ((part.centred - lagged.logit) * share + UNIT // 2) // UNIT
            lagged.key = key
            lagged.time = time
            part.stray = part.centred - lagged.logit
