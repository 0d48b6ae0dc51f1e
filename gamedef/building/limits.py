"""Guesses what the game's `checks` ask of a list, from the lists that they have taken and refused.

Checks are scripts, and asking them takes a compile. But nearly all bound some measure: the size, the copies, a sum
of points, the cards of a faction. A list that a check refuses lies beyond all that it took in some measures, and the
fewest bounds that explain its refusals are taken for its rule. The guess only steers; the checks judge every list.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from gamedef.building.pool import Candidate, Objections
from gamedef.building.traits import Array, Traits

MOST_BOUNDS = 200
MOST_BLAMED = 4
"""Of the cards that a check points at in one list, so many are learned from."""
DOUBTED = 0.15
"""The part of the guesses that leave out a bound, in case it is no rule."""


@dataclass(frozen=True)
class _Bound:
    measure: int
    sign: int
    """1 for an upper bound, -1 for a lower. The next two are multiplied by it."""
    allowed: int
    refused: int
    refusals: int


@dataclass
class _Check:
    allowed: Array
    """The highest of each measure in a list that it took, and then of its negative."""
    refused: list[tuple[NDArray[np.intp], Array]]
    """For each list that it refused, the measures that went beyond that, and their values."""

    def bounds(self, odds: Array) -> list[_Bound]:
        """A greedy cover of the refusals. One with few possible causes says more than one with many."""
        causes = []
        for places, values in self.refused:
            if (still := values > self.allowed[places]).any():
                causes.append(dict(zip(places[still].tolist(), values[still].tolist(), strict=True)))
        blame = np.zeros(len(odds))
        for each in causes:
            blame[list(each)] += len(each) ** -0.5
        picked, left = list[int](), causes
        while left and len(picked) < MOST_BOUNDS:
            picked.append(place := int((blame * odds).round(9).argmax()))
            for each in left:
                if place in each:
                    blame[list(each)] -= len(each) ** -0.5
            left = [each for each in left if place not in each]
        bounds, measures = [], len(odds) // 2
        for place in list(picked):
            others = set(picked) - {place}
            if own := [each[place] for each in causes if place in each and others.isdisjoint(each)]:
                sign = 1 if place < measures else -1
                bounds.append(
                    _Bound(place % measures, sign, int(self.allowed[place]), int(min(own)), len(own))
                )
            else:
                picked.remove(place)
        return bounds


class Limits:
    def __init__(self, traits: Traits) -> None:
        self._traits = traits
        self._pairs = np.array(traits.pairs, int).reshape(-1, 2).T
        self._themed = np.array([sort for field in traits.themes for sort in field], int)
        blocks = self._blocks(np.zeros((1, len(traits.names))), traits.chosen([()]))
        odds = np.concatenate([np.full(block.shape[1], odds) for odds, block in blocks])
        self._odds = np.concatenate([odds, odds * np.where(odds < 1, 0.5, 1)])
        self._seen: Array = np.full(len(self._odds), -np.inf)
        """The highest of each measure so far, and then of its negative."""
        self._checks: dict[str, _Check] = {}
        self._bounds: list[_Bound] = []

    def learn(self, candidates: Sequence[Candidate], objections: Sequence[Objections]) -> None:
        for name in chain(*objections):
            self._checks.setdefault(name, _Check(self._seen, []))
        for name, check in self._checks.items():
            taken, refused = list[Candidate](), list[Candidate]()
            for each, found in zip(candidates, objections, strict=True):
                if blamed := found.get(name):  # It would take the rest, but not with any one of those.
                    cards = dict(each.cards)
                    rest = {card: copies for card, copies in cards.items() if card not in blamed}
                    taken.append(Candidate.of(rest, settings := dict(each.settings)))
                    own = list(dict.fromkeys(blamed))[:MOST_BLAMED]
                    refused += [Candidate.of(rest | {card: cards[card]}, settings) for card in own]
                else:
                    (refused if name in found else taken).append(each)
            check.allowed = np.vstack([check.allowed, *self._both_ways(taken)]).max(axis=0)
            for row in self._both_ways(refused):
                check.refused.append((beyond := np.flatnonzero(row > check.allowed), row[beyond]))
        self._seen = np.vstack([self._seen, *self._both_ways(candidates)]).max(axis=0)
        self._bounds = [bound for check in self._checks.values() for bound in check.bounds(self._odds)]

    def _both_ways(self, candidates: Sequence[Candidate]) -> list[Array]:
        if not candidates:
            return []
        traits = self._traits
        rows = self.measures(traits.counts(candidates), traits.chosen(each.settings for each in candidates))
        return list(np.hstack([rows, -rows]))

    def guess(self, random: np.random.Generator, is_bold: bool) -> Guess:
        """A bold one puts each bound anywhere short of what was refused, so that its place is soon found."""
        bounds = list(self._bounds)
        if bounds and is_bold and random.random() < DOUBTED:
            doubts = np.array([1 / each.refusals for each in bounds])
            del bounds[random.choice(len(bounds), p=doubts / doubts.sum())]
        places = [random.integers(each.allowed, each.refused) if is_bold else each.allowed for each in bounds]
        signs = np.array([each.sign for each in bounds], float)
        return Guess(self, [each.measure for each in bounds], signs, np.array(places, float))

    def measures(self, counts: Array, chosen: Array) -> Array:
        return np.hstack([block for _, block in self._blocks(counts, chosen)])

    def _blocks(self, counts: Array, chosen: Array) -> list[tuple[float, Array]]:
        """Each kind of measure for each list, with how likely a rule is to bound one of them."""
        traits, held = self._traits, np.flatnonzero(counts.any(axis=0))
        own, sorts = counts[:, held], traits.sorts[held]
        cards, most = own @ sorts, np.zeros((len(own), sorts.shape[1]))
        for copies in np.unique(own):
            most[(own == copies) @ sorts > 0] = copies
        chosen = np.broadcast_to(chosen, (len(own), chosen.shape[1]))
        return [
            (1, cards[:, :1]),
            (1, most[:, :1]),
            (0.9, own @ traits.numbers[held]),
            (0.8, (cards > 0) @ traits.sorts_by_field),
            (0.7, cards[:, 1:]),
            (0.7, most[:, 1:]),
            (0.6, (chosen[:, :, None] * cards[:, None, self._themed]).reshape(len(own), -1)),
            (0.5, np.minimum(cards[:, self._pairs[0]], cards[:, self._pairs[1]])),
            (0.4, (own > 0) @ sorts),
            (0.4, counts),
        ]


@dataclass(frozen=True)
class Guess:
    """One set of bounds that would explain the refusals so far."""

    limits: Limits
    measures: list[int]
    signs: Array
    places: Array

    def excess(self, counts: Array, chosen: Array) -> Array:
        """How far each list is from legal; 0 if it seems to be."""
        if not self.measures:
            return np.zeros(len(counts))
        found = self.limits.measures(counts, chosen)[:, self.measures] * self.signs
        excess: Array = np.maximum(found - self.places, 0).sum(axis=1)
        return excess
