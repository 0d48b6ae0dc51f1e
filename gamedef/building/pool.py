"""What a deck list may be made of, and whether the game's `checks` accept one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle
from math import ceil
from typing import NamedTuple

from gamedef.definitions.assembly.decklists import ListReader, WrittenList
from gamedef.definitions.assembly.list_tables import list_family, lists_of
from gamedef.definitions.model import Card, Definition, Group, Value
from gamedef.definitions.option_text import as_text
from gamedef.runtime.content import mistakes_of_each
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import Entry, ScalarNode, fold
from gamedef.source.positions import SourceFile, Span, Text

Settings = tuple[tuple[str, Value], ...]
Objections = dict[str, list[str]]
"""For each check that refuses a list, the cards that it points at, if any."""


class Candidate(NamedTuple):
    """A deck list. Equal lists are equal tuples."""

    cards: tuple[tuple[str, int], ...]
    settings: Settings = ()
    """The fields of its family that it fills in."""

    @classmethod
    def of(cls, cards: Mapping[str, int], settings: Mapping[str, Value]) -> Candidate:
        return cls(tuple(sorted(each for each in cards.items() if each[1])), tuple(sorted(settings.items())))


class Pool:
    def __init__(self, definition: Definition, reader: ListReader) -> None:
        self.definition, self.reader = definition, reader
        self.cards = reader.collection.by_shortest_name()
        family, lists = list_family(definition), lists_of(definition)
        self.opponents = lists.seated or tuple(g for g in family.pool if g.is_list and not lists.waiting)
        """The lists that were named, or else the game's own."""
        self.choices: dict[str, tuple[Value, ...]] = {
            each.name.value: each.one_of or (False, True)
            for each in family.fields
            if (each.one_of or each.type.value == "truth") and not (each.is_list or each.look_up)
        }
        """What a list chooses besides its cards, such as a hero."""
        self._objections: dict[Candidate, Objections] = {}

    def candidate(self, group: Group) -> Candidate:
        cards = Counter[str]()
        for card in group.cards[len(self.reader.mould.given) :]:
            cards[self._name_of(card)] += card.copies
        settings = {
            key: value
            for key, value in group.fields.items()
            if key in self.choices or (group.spec and key in group.spec)
            if value is not None and not isinstance(value, Text)
        }
        return Candidate.of(cards, settings)

    def catalogue(self, model: Candidate) -> tuple[Candidate, ...]:
        """Lists with the counts of the model that between them hold every card. They need not be legal."""
        names, counts = cycle(self.cards), [copies for _, copies in model.cards]
        return tuple(
            Candidate.of({next(names): copies for copies in counts}, dict(model.settings))
            for _ in range(ceil(len(self.cards) / len(counts)))
        )

    def _name_of(self, card: Card) -> str:
        """The pool's name for a list's copy of a card. Several cards may share a name."""
        alike = {name: each for name, each in self.cards.items() if fold(each.name) == fold(card.name)}
        return max(
            alike, key=lambda name: (alike[name].fields == card.fields, alike[name].module == card.module)
        )

    def group(self, candidate: Candidate, number: int) -> Group | None:
        """As if it had been read from a file; or None, if such a file would be refused."""
        # The checks point at a card by its line, so each has one.
        file = SourceFile(f"Candidate {number}", "\n" * (len(candidate.cards) + 1))
        head, *lines = (Span(file, at, at) for at in range(len(file.text)))
        written = WrittenList(Text(file.path, head))
        for key, value in candidate.settings:
            written.settings[key] = Entry(Text(key, head), ScalarNode(Text(as_text(value), head), "csv"))
        for (name, copies), line in zip(candidate.cards, lines, strict=True):
            written.cards.append((self.cards[name], copies, line))
        group = self.reader.group(written, report := Report())
        return None if report.failed else group

    def objections(self, candidates: Sequence[Candidate]) -> list[Objections]:
        new = [each for each in dict.fromkeys(candidates) if each not in self._objections]
        groups = {each: group for number, each in enumerate(new) if (group := self.group(each, number))}
        self._objections |= {each: {} if each in groups else {"unreadable": []} for each in new}
        for each, mistakes in zip(groups, mistakes_of_each(self.definition, [*groups.values()]), strict=True):
            for mistake in mistakes:
                blamed, span = self._objections[each].setdefault(mistake.hint, []), mistake.span
                if span and span.file is groups[each].span.file and span.start:
                    blamed.append(each.cards[span.start - 1][0])
        return [self._objections[each] for each in candidates]
