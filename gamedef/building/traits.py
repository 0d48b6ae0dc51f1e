"""Deck lists as rows of numbers: the copies of each card, and the sorts of card that rules and ratings go by."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gamedef.building.pool import Candidate, Pool, Settings
from gamedef.definitions.model import Card, Value

Array = NDArray[np.float64]
MOST_VALUES = 24
"""A field with more values than this makes no sorts, unless they are its `one_of`."""
MOST_PAIRED = 10


class Traits:
    """A sort is the cards that share a value of a field, or a pack. The first sort is all of them."""

    def __init__(self, pool: Pool) -> None:
        self.names, cards = list(pool.cards), list(pool.cards.values())
        self._index = {name: at for at, name in enumerate(self.names)}
        fields = [field for field in pool.definition.card_fields if field.type.value != "script"]
        members: list[list[int]] = [list(range(len(cards)))]
        self.values: list[Value] = [None]
        """What each sort's cards share."""
        self.fields: list[list[int]] = []
        """The sorts of each field."""
        self.themes: list[list[int]] = []
        """Those of the fields whose values are words, as factions are."""
        for field in (*fields, None):
            found = _by_value(cards, field.name.value if field else None)
            if len(found) > MOST_VALUES and not (field and field.one_of):
                continue
            found = {value: each for value, each in found.items() if len(each) < len(cards)}
            self.fields.append(list(range(len(members), len(members) + len(found))))
            if found and all(isinstance(value, str | None) for value in found):
                self.themes.append(self.fields[-1])
            members += found.values()
            self.values += found
        self.sorts = _marked(members, len(cards))
        """Cards by sorts."""
        self.pairs = [
            two for each in self.themes if len(each) <= MOST_PAIRED for two in combinations(each, 2)
        ]
        self.sorts_by_field = _marked(self.fields, len(members))
        numbers = [each.name.value for each in fields if each.type.value == "number" and not each.is_list]
        self.numbers: Array = np.array(
            [[card.fields[name] or 0 for name in numbers] for card in cards], float
        )
        """Cards by the fields that are numbers."""
        self.settings = [(key, value) for key, values in pool.choices.items() for value in values]

    def counts(self, candidates: Iterable[Candidate]) -> Array:
        candidates = list(candidates)
        rows = np.zeros((len(candidates), len(self.names)))
        for row, candidate in zip(rows, candidates, strict=True):
            for name, copies in candidate.cards:
                row[self._index[name]] = copies
        return rows

    def chosen(self, settings: Iterable[Settings]) -> Array:
        return np.array([[each in own for each in self.settings] for own in settings], float)

    def candidate(self, counts: Array, settings: Settings) -> Candidate:
        return Candidate.of(
            {self.names[at]: int(counts[at]) for at in np.flatnonzero(counts)}, dict(settings)
        )


def _by_value(cards: Sequence[Card], field: str | None) -> dict[Value, list[int]]:
    """By pack, if there is no field."""
    found = defaultdict[Value, list[int]](list)
    for at, card in enumerate(cards):
        value = card.fields[field] if field else card.module
        for each in dict.fromkeys(value) if isinstance(value, tuple) else (value,):
            found[each].append(at)
    return found


def _marked(columns: Sequence[Sequence[int]], rows: int) -> Array:
    table = np.zeros((rows, len(columns)))
    for column, marked in enumerate(columns):
        table[marked, column] = 1
    return table
