"""Estimates what each card adds to a list, so that every game speaks of many lists.

It is a Bayesian linear regression on the log odds of a win. A list's rating is a weight for each of its cards,
for their numbers and sorts (so a card that has not played is judged by its likes), and for its settings; and one of
its own, which holds what its cards do together. Roots of the counts let further copies be worth less, or more.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from gamedef.building.pool import Candidate
from gamedef.building.traits import Array, Traits

T = TypeVar("T")
# How much each kind of weight is expected to vary. The first four are over the root of a list's size.
CARD, CARD_ROOT, NUMBER, SORT = 0.4, 0.15, 0.2, 0.1
SORT_ROOT, SETTING, OWN = 0.06, 0.3, 0.1
SCALES = (0.5, 1, 2, 4, 8)
"""Games differ in how much lists matter. All those are multiplied by whichever of these fits best."""
RIVALS = 10
"""How much the rivals of one round may differ from those of the next: so much that each set is fitted freely."""
AGEING = 0.01
"""Added to a result's variance for each later round, as a card's worth changes with the lists around it."""
CARRIED = 0.6
"""The part of a card's weight against other rivals that is taken to hold against new ones."""


@dataclass(frozen=True)
class Result:
    own: Candidate
    wins: float
    games: int
    round: int
    rivals: Hashable = None
    peers: tuple[Candidate, ...] = ()
    """The other seats' lists, if it played other candidates in place of the rivals."""


class Ratings:
    def __init__(self, traits: Traits, size: float, earlier: Ratings | None = None) -> None:
        """`size` is that of a usual list."""
        self._traits, self._unit = traits, size**-0.5
        self._numbers = (traits.numbers - traits.numbers.mean(axis=0)) / (traits.numbers.std(axis=0) + 1e-9)
        width = self._features_of([Candidate(())]).shape[1]
        self._prior: Array = CARRIED * earlier.weights if earlier else np.zeros(width)
        self.weights: Array = self._prior
        self._scale = 1.0
        self._results: list[Result] = []
        self._own: dict[Candidate, float] = {}

    def features(self, counts: Array, chosen: Array) -> Array:
        """A rating is these times the weights."""
        sorts = counts @ self._traits.sorts
        cards = [CARD * counts, CARD_ROOT * np.sqrt(counts), NUMBER * counts @ self._numbers, SORT * sorts]
        chosen = np.broadcast_to(chosen, (len(counts), chosen.shape[1]))
        return np.hstack([self._unit * np.hstack(cards), SORT_ROOT * np.sqrt(sorts), SETTING * chosen])

    def of_cards(self, weights: Array) -> Array:
        """About what one more copy of each adds."""
        cards, numbers = self._numbers.shape
        own, root, number, sort, _ = np.split(
            weights, np.cumsum([cards, cards, numbers, self._traits.sorts.shape[1]])
        )
        shared: Array = NUMBER * self._numbers @ number + SORT * self._traits.sorts @ sort
        return shared + CARD * own + CARD_ROOT * root / 2

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The best first."""
        rated = self._features_of(candidates) @ self.weights + [self._own.get(each, 0) for each in candidates]
        return [candidates[at] for at in np.argsort(-rated.round(9), kind="stable")]

    def learn(self, results: Sequence[Result]) -> None:
        self._results += [each for each in results if each.games]
        results = self._results
        lists = _numbered([one for each in results for one in (each.own, *each.peers)])
        rivals = _numbered([each.rivals for each in results])
        seats, faced = np.zeros((len(results), len(lists))), np.zeros((len(results), len(rivals)))
        for row, each in enumerate(results):
            seats[row, lists[each.own]] = 1
            seats[row, [lists[peer] for peer in each.peers]] = -1 / max(len(each.peers), 1)
            faced[row, rivals[each.rivals]] = RIVALS
        won = np.array([each.wins + 0.5 for each in results])
        lost = np.array([each.games - each.wins + 0.5 for each in results])
        ages = np.array([results[-1].round - each.round for each in results])
        self._rows = seats @ self._features_of(list(lists))
        self._errors = np.hstack([faced, np.diag(np.sqrt(1 / won + 1 / lost + AGEING * ages))])
        self._seats = seats
        found = np.log(won / lost) - self._rows @ self._prior
        alike, noise = self._rows @ self._rows.T + OWN**2 * seats @ seats.T, self._errors @ self._errors.T
        self._scale = min(SCALES, key=lambda scale: _surprise(scale**2 * alike + noise, found))
        self._gain = self._scale**2 * np.linalg.inv(self._scale**2 * alike + noise)
        self.weights = self._prior + self._rows.T @ (self._gain @ found)
        self._own = dict(zip(lists, OWN**2 * seats.T @ (self._gain @ found), strict=True))

    def drawn(self, random: np.random.Generator, daring: float) -> Array:
        """Weights that the results allow, with their doubt times `daring`: Thompson sampling, by Matheron's rule."""
        doubt = self._scale * random.standard_normal(len(self.weights))
        if self._results:
            would_find = self._rows @ doubt + self._errors @ random.standard_normal(self._errors.shape[1])
            would_find += self._scale * OWN * self._seats @ random.standard_normal(self._seats.shape[1])
            doubt -= self._rows.T @ (self._gain @ would_find)
        return self.weights + daring * doubt

    def _features_of(self, candidates: Sequence[Candidate]) -> Array:
        traits = self._traits
        return self.features(traits.counts(candidates), traits.chosen(each.settings for each in candidates))


def _numbered(items: Sequence[T]) -> dict[T, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items))}


def _surprise(covariance: Array, found: Array) -> float:
    """Twice the negative log likelihood, but for a constant."""
    return float(found @ np.linalg.solve(covariance, found) + np.linalg.slogdet(covariance)[1])
