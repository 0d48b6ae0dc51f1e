"""What any batch of games adds up to: whole numbers, which stay few and are the same however it is split."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from operator import add, mul
from typing import NamedTuple, TypeVar

from gamedef.kernel.subset.constants import WHOLE_WIN as WHOLE_WIN

Key = tuple[str | int, ...]
"""A measure's name, then what it is measured of: `("seat_wins", 0)`, or `("group_wins", family, name)`."""


@dataclass(frozen=True)
class Average:
    mean: float
    sd: float


class Sums(NamedTuple):
    """Of one measure, over the games that had it."""

    games: int = 0
    total: int = 0
    squares: int = 0

    @classmethod
    def of(cls, values: Collection[int]) -> Sums:
        return cls(len(values), sum(values), sum(map(mul, values, values)))

    def average(self, unit: int = 1) -> Average:
        games = max(self.games, 1)
        variance = (games * self.squares - self.total**2) / (games * max(games - 1, 1))
        return Average(self.total / games / unit, math.sqrt(variance) / unit)


class PairSums(NamedTuple):
    """Of one measure, over the games that had it both before and after some change to the table."""

    games: int = 0
    before: int = 0
    after: int = 0
    products: int = 0

    @classmethod
    def of(cls, before: Sequence[int], after: Sequence[int]) -> PairSums:
        return cls(len(before), sum(before), sum(after), sum(map(mul, before, after)))


@dataclass(frozen=True)
class Totals:
    sums: dict[Key, Sums] = field(default_factory=dict)
    counts: Counter[Key] = field(default_factory=Counter)
    pairs: dict[Key, PairSums] = field(default_factory=dict)

    def __add__(self, other: Totals) -> Totals:
        return Totals(
            _added(self.sums, other.sums), self.counts + other.counts, _added(self.pairs, other.pairs)
        )

    def of(self, *key: str | int) -> Sums:
        return self.sums.get(key, Sums())

    def histogram(self, *key: str | int) -> dict[int, int]:
        """The counts whose keys are this one and a value."""
        return dict(sorted((int(each[-1]), count) for each, count in self.counts.items() if each[:-1] == key))

    @property
    def branching(self) -> float:
        return self.counts["offered",] / max(self.of("decisions").total, 1)


S = TypeVar("S", Sums, PairSums)


def _added(first: dict[Key, S], second: dict[Key, S]) -> dict[Key, S]:
    both = {key: type(first[key])(*map(add, first[key], second[key])) for key in first.keys() & second}
    return first | second | both
