"""The subset's primitives for a learner's arithmetic: rows of fixed-point numbers, worked on all at once.

A lane has 32 bits and wraps, so every machine gets the same results. `backends/lanes.py` has the native forms.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable
from operator import add, sub
from typing import Annotated, TypeAlias

from gamedef.kernel.subset.primitives import Buffer

Lanes: TypeAlias = Annotated[tuple[int, ...], "lanes"]
LANES = 32
LANE_CELLS = LANES // 2
"""Stored, two lanes share a cell, the first in its low half."""
HALF_PLACES = 10
"""Each factor of a product gives up this many binary places."""
UNIT = 1 << 2 * HALF_PLACES
"""What stands for 1."""
LEAK = 3

_AS_CELLS, _AS_LANES = struct.Struct(f"<{LANE_CELLS}q"), struct.Struct(f"<{LANES}i")


def _wrapped(numbers: Iterable[int]) -> Lanes:
    return tuple((number + 2**31) % 2**32 - 2**31 for number in numbers)


def _rounded(numbers: Iterable[int]) -> Lanes:
    return tuple(n >> HALF_PLACES for n in _wrapped(n + (1 << HALF_PLACES - 1) for n in numbers))


def get_lanes(cells: Buffer, at: int) -> Lanes:
    return _AS_LANES.unpack(_AS_CELLS.pack(*cells[at : at + LANE_CELLS]))


def put_lanes(cells: Buffer, at: int, lanes: Lanes) -> None:
    """Not in the subset, which stores lanes in records."""
    cells[at : at + LANE_CELLS] = _AS_CELLS.unpack(_AS_LANES.pack(*lanes))


def no_lanes() -> Lanes:
    return (0,) * LANES


def plus(one: Lanes, other: Lanes) -> Lanes:
    return _wrapped(map(add, one, other))


def minus(one: Lanes, other: Lanes) -> Lanes:
    return _wrapped(map(sub, one, other))


def multiplied(lanes: Lanes, number: int) -> Lanes:
    """By a whole number."""
    return _wrapped(lane * number for lane in lanes)


def scaled(lanes: Lanes, factor: int) -> Lanes:
    """Right while each product is below 2. The factor keeps all its places, as it is often tiny."""
    return _rounded(lane * factor for lane in _rounded(lanes))


def dot(one: Lanes, other: Lanes) -> int:
    return _wrapped([sum(a * b for a, b in zip(_rounded(one), _rounded(other), strict=True))])[0]


def magnitude(lanes: Lanes) -> int:
    """Their mean, without their signs."""
    return sum(map(abs, lanes)) // LANES


def gated(gates: Lanes, lanes: Lanes) -> Lanes:
    """Each lane whole where its gate is positive, and elsewhere only what leaks through."""
    return tuple(lane if gate > 0 else lane >> LEAK for gate, lane in zip(gates, lanes, strict=True))


def halved(lanes: Lanes, times: int) -> Lanes:
    """Up to 15 times. Halves round away from zero: over millions of steps, any leaning would move the weights."""
    doubled = _wrapped(2 * lane + (1 << (times & 15)) - (lane < 0) for lane in lanes)
    return tuple(lane >> (times & 15) + 1 for lane in doubled)
