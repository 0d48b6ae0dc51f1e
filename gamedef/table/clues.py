"""What a seat has learned of the cards that it can't see, in a few words about their fields."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from gamedef.compiled.manifest import Manifest
from gamedef.runtime.pieces import Card, Value, Zone, spaced
from gamedef.table.catalogue import tokens, value_text

_Fields = Mapping[str, Value]
_GROUP = "(group)"


@lru_cache(maxsize=8)
def _kinds(manifest: Manifest) -> tuple[dict[str, _Fields], dict[str, int]]:
    """The fields of each kind of card, and its place among them."""
    fields: dict[str, _Fields] = {}
    for kind in manifest.kinds:
        group = None if kind.group is None else manifest.pool[kind.group].name
        plain = {name: value for name, value in kind.fields.items() if not isinstance(value, tuple)}
        fields[f"{group or kind.module}/{kind.name}"] = {_GROUP: group, **plain}
    return fields, {name: place for place, name in enumerate(fields)}


@lru_cache(maxsize=8)
def _copies(manifest: Manifest) -> Counter[str]:
    held = [*manifest.loose, *(kind for group in manifest.pool for kind in group.kinds)]
    kinds = (manifest.kinds[number] for number in held)
    return Counter(f"{k.module if k.group is None else manifest.pool[k.group].name}/{k.name}" for k in kinds)


@lru_cache(maxsize=8)
def _in_names(manifest: Manifest) -> set[str]:
    """The fields whose values every card's name tells."""
    kinds = _kinds(manifest)[0]
    return {_GROUP} | {
        name
        for name in manifest.field_types
        if all(
            set(tokens(value_text(fields[name]))) <= set(tokens(each))
            for each, fields in kinds.items()
            if name in fields
        )
    }


class Clues:
    """All that is said is true. What holds for every hidden card, wherever it lies, is no news and is left out."""

    def __init__(self, manifest: Manifest, zones: Iterable[Zone], shared: Iterable[str]) -> None:
        """`zones` are all of them, as the seat sees them. `shared` are the groups on the table."""
        self._fields, self._places = _kinds(manifest)
        zones = list(zones)
        self._in_sight = {(c.group, c.name) for zone in zones for c in zone.cards if c.seen}
        self._hidden = frozenset[str]().union(*{c.could_be for zone in zones for c in zone.cards})
        self._shared, self._copies = set(shared), _copies(manifest)
        self._names = [_GROUP, *manifest.field_types] if self._shared else list(manifest.field_types)
        self._in_names = _in_names(manifest)

    def of_card(self, card: Card) -> str:
        """As in `red, not 1`. What it is comes first, or a `not` would seem to cover that too."""
        told, others = [], self._like(card.could_be)
        for name in self._names if card.could_be else ():
            possible = self._values(name, card.could_be)
            if len(possible) == 1 and len(self._values(name, self._like(card.could_be, self._fields))) > 1:
                told += [self._words(name, possible)] if possible != [None] else []
            elif missing := [value for value in self._values(name, others) if value not in possible]:
                if None not in missing and (len(missing) < len(possible) or None in possible):
                    told.append(f"not {self._words(name, missing)}")
                elif None not in possible:
                    told.append(self._words(name, possible))
            # What follows from this field need not be said of the next.
            others = {each for each in others if self._fields[each].get(name) in possible}
        return ", ".join(sorted(told, key=lambda words: words.startswith("not ")))

    def of_zone(self, zone: Zone) -> str:
        """As in `no hearts`: what none of its cards is, though hidden cards elsewhere may be."""
        possible = frozenset[str]().union(*{card.could_be for card in zone.cards})
        # With no more candidates than cards, the hand is known, and what it lacks is no news.
        unseen = [e for e in possible if (self._fields[e][_GROUP], e.partition("/")[2]) not in self._in_sight]
        if len(unseen) <= len(zone.cards) and all(self._copies[each] == 1 for each in possible):
            return ""
        if not possible or not (unexplained := self._like(possible) - possible):
            return ""
        held = [self._fields[each] for each in possible]
        held += [{_GROUP: card.group, **card.fields} for card in zone.cards if card.name]
        told = []
        for name in self._coarsest_first:
            present = {None, *(fields.get(name) for fields in held)}
            if absent := [value for value in self._values(name, unexplained) if value not in present]:
                told.append(
                    f"all {spaced(name)}" if absent[0] is False else f"no {self._words(name, absent)}"
                )
                unexplained = {each for each in unexplained if self._fields[each].get(name) not in absent}
        return ", ".join(told)

    @cached_property
    def _coarsest_first(self) -> list[str]:
        """Less the numbers that cards aren't called by: "no cost 2/4/5" helps nobody."""
        values = {name: self._values(name, self._hidden) for name in self._names}
        names = (name for name in values if name in self._in_names or int not in map(type, values[name]))
        return sorted(names, key=lambda name: len(values[name]))

    def _like(self, kinds: frozenset[str], among: Iterable[str] | None = None) -> set[str]:
        """The hidden cards that these could be taken for: not those of another player's group."""
        groups = {self._fields[each][_GROUP] for each in kinds} | self._shared
        return {each for each in among or self._hidden if self._fields[each][_GROUP] in groups}

    def _values(self, name: str, kinds: frozenset[str] | set[str]) -> list[Value]:
        """Numbers rise. Other values are in the order in which the cards are declared."""
        values = {self._fields[each].get(name): None for each in sorted(kinds, key=self._places.__getitem__)}
        return sorted(values, key=lambda value: value if type(value) is int else 0)

    def _words(self, name: str, values: Sequence[Value]) -> str:
        if len(values) == 1 and isinstance(values[0], bool):
            return spaced(name) if values[0] else f"not {spaced(name)}"
        either = "/".join(map(value_text, values))
        is_clear = not any(map(str.isdigit, either)) or name in self._in_names
        return either if is_clear else f"{spaced(name)} {either}"
