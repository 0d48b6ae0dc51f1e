"""Makes new lists from legal ones, by climbing. Only the game's `checks` say which of them stand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamedef.building.limits import Limits
from gamedef.building.pool import Candidate, Pool
from gamedef.building.ratings import Ratings
from gamedef.building.traits import Array, Traits

NEIGHBOURS = 40
PATIENCE = 3
"""A climb ends after so many steps in a row have found nothing better."""
MOST_REPAIRS = 60
TRIES = 6
ENOUGH = 0.8
"""Each try takes a compile, so they end once this part of the lists is legal."""


class Wish(NamedTuple):
    """A list to be made. Its start need not be legal."""

    start: Candidate
    changes: int = 0
    """The most that may be made to it, besides those that make it legal."""
    daring: float = 1
    """At 0 it goes by the ratings as they stand; at 1, by any that the games so far allow."""


class Proposals:
    def __init__(self, pool: Pool, legal: Sequence[Candidate], seed: int) -> None:
        self.traits = Traits(pool)
        self.random = np.random.default_rng(seed)
        self._pool, self._limits = pool, Limits(self.traits)
        self._limits.learn(legal, [{} for _ in legal])

    def made(self, wishes: Sequence[Wish], ratings: Ratings) -> list[Candidate]:
        """Legal lists, no two alike. A wish that is refused is tried again with what the refusals have taught."""
        found, left = list[Candidate](), list(wishes)
        for attempt in range(TRIES):
            lists = [self._climbed(wish, ratings, is_bold=attempt < 2) for wish in left]
            self._limits.learn(lists, objections := self._pool.objections(lists))
            found += [each for each, refused in zip(lists, objections, strict=True) if not refused]
            left = [wish for wish, refused in zip(left, objections, strict=True) if refused]
            if len(found) >= ENOUGH * len(wishes) and all(wish.daring for wish in left):
                break
            # Its rule may be one that no bound describes, which a short climb seldom breaks.
            if attempt >= 2:
                left = [wish._replace(changes=ceil(wish.changes / 2)) for wish in left]
        return list(dict.fromkeys(found))

    def unlike(self, models: Sequence[Candidate], count: int) -> list[Candidate]:
        """Lists with the counts of the models and other cards, dealt so that every card has its turn.

        Every other one keeps to a theme, as checks may demand. They need not be legal.
        """
        traits, random = self.traits, self.random
        themes = [(field, sort) for field in traits.themes for sort in field]
        turns = cycle([themes[at] for at in random.permutation(len(themes))])
        piles, made = dict[int, Iterator[int]](), []
        for number, model in enumerate(islice(cycle(models), count)):
            (counts,) = traits.counts([model])
            field, sort = next(turns) if themes and number // len(models) % 2 else ([], 0)
            old = np.flatnonzero(counts)
            if field and random.random() < 0.5:  # One theme gives way, and neutral cards stay.
                held = [each for each in field if traits.sorts[old, each].any()] or [0]
                old = old[traits.sorts[old, random.choice(held)] > 0]
            members = np.flatnonzero(traits.sorts[:, sort])
            pile = piles.setdefault(sort, cycle(random.permutation(members).tolist()))
            copies, counts[old] = random.permutation(counts[old]), 0
            for each in copies:
                free = (card for card in islice(pile, len(members)) if not counts[card])
                counts[next(free, random.choice(members))] += each
            made.append(self.resettled(traits.candidate(counts, model.settings), traits.values[sort]))
        return made

    def resettled(self, candidate: Candidate, theme: object = None) -> Candidate:
        """With its settings chosen afresh: as the theme, where that is a choice."""
        settings = {
            key: next((each for each in values if each == theme), values[self.random.integers(len(values))])
            for key, values in self._pool.choices.items()
        }
        return Candidate.of(dict(candidate.cards), dict(candidate.settings) | settings)

    def _climbed(self, wish: Wish, ratings: Ratings, is_bold: bool) -> Candidate:
        """Steps from its start to the best neighbour, again and again: first towards legal, then towards strong."""
        weights = ratings.drawn(self.random, wish.daring)
        guess = self._limits.guess(self.random, is_bold and wish.daring > 0)
        liked = np.argsort(-ratings.of_cards(weights).round(9), kind="stable")
        (counts,), chosen = self.traits.counts([wish.start]), self.traits.chosen([wish.start.settings])
        is_legal = not guess.excess(counts[None], chosen)[0]
        changes = repairs = failures = 0
        patience = PATIENCE if wish.daring else 4 * PATIENCE
        while failures < patience and (changes < wish.changes if is_legal else repairs < MOST_REPAIRS):
            lists = np.vstack([counts, self._neighbours(counts, liked)])
            excess = guess.excess(lists, chosen)
            best = np.lexsort((-(ratings.features(lists, chosen) @ weights).round(9), excess))[0]
            failures = 0 if best else failures + 1
            changes, repairs = changes + bool(best and is_legal), repairs + (not is_legal)
            counts, is_legal = lists[best], not excess[best]
        return self.traits.candidate(counts, wish.start.settings)

    def _neighbours(self, counts: Array, liked: NDArray[np.intp]) -> Array:
        """Each swaps, adds or drops one copy of a card or all. Some do so twice, as a budget may demand."""
        random, lists = self.random, np.tile(counts, (NEIGHBOURS, 1))
        for rows in (np.arange(NEIGHBOURS), np.arange(NEIGHBOURS // 3)):
            out = random.choice(np.flatnonzero(counts), len(rows))
            ranks = ((len(liked) + 1) ** np.sqrt(random.random(len(rows)))).astype(int) - 1
            held, way = lists[rows, out], random.random(len(rows))
            copies = np.where(random.random(len(rows)) < 0.5, held, np.minimum(held, 1))
            lists[rows, out] -= copies * (way > 0.1)
            lists[rows, np.take(liked, ranks, mode="clip")] += copies * (way < 0.9)
        return lists[lists.any(axis=1)]
