"""Looks for a deck list that a game's `checks` accept, for a starter or for trial games.

Checks are scripts, so this tries the usual shapes: the sizes that the rules mention, a few copies of each card,
and cards that agree in one field, as those of a faction do. A card that a check objects to is dropped.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from gamedef.definitions.assembly.decklists import ListReader
from gamedef.definitions.assembly.list_tables import lists_of, only_lists
from gamedef.definitions.model import Card, Definition, Group
from gamedef.runtime.content import check_lists
from gamedef.source.diagnostics import Diagnostic, Report
from gamedef.source.positions import SourceFile

_ROUNDS = 4
_SHAPES = 48
_USUAL_SIZE = 20


@dataclass(frozen=True)
class SampleList:
    settings: dict[str, str]
    """A value for each field that the family requires."""
    counts: dict[str, int]
    group: Group | None
    mistakes: tuple[Diagnostic, ...]
    """Empty if the game accepts it."""


def sample_list(definition: Definition, reader: ListReader, wanted: Sequence[Card] = ()) -> SampleList:
    """The first that is accepted, or else the nearest miss. It holds the `wanted` cards."""
    shapes = list(islice(_shapes(definition, reader, wanted), _SHAPES))
    refused: dict[int, set[str]] = {number: set() for number in range(len(shapes))}
    tried: list[SampleList] = []
    # Most games take the first, which is then all that is compiled.
    for numbers in ([0], *[list(refused)] * _ROUNDS):
        made = {n: _sample(definition, reader, f"sample-{n}.txt", *shapes[n], refused[n]) for n in numbers}
        lists = [sample.group for sample in made.values() if sample.group]
        if not lists:
            return made[0]
        found = check_lists(only_lists(definition, lists), lists)
        for number, sample in made.items():
            if group := sample.group:
                own = tuple(d for d in found if d.span and d.span.file.path == group.span.file.path)
                if not own:
                    return sample
                blamed = {str(each.span) for each in own}
                refused[number] |= {card.name for card in group.cards if str(card.span) in blamed}
                refused[number] -= {card.name for card in wanted}
                tried.append(SampleList(sample.settings, sample.counts, group, own))
    return min(tried, key=lambda sample: len(sample.mistakes))


def _shapes(
    definition: Definition, reader: ListReader, wanted: Sequence[Card]
) -> Iterator[tuple[Sequence[Card], int, int]]:
    """The cards to take from, the size of the list, and the copies of each."""
    game, collection = definition.modules[0], reader.collection
    words = " ".join(text.value for check in game.checks for text in (check.require, check.why))
    words += " ".join(f" {each.script}" for each in game.defines if each.signature.value in words)
    words += " ".join(f" {each.value}" for each in game.options if each.field.name.value in words)
    numbers = list(dict.fromkeys(int(number) for number in re.findall(r"\b\d{1,3}\b", words)))
    sizes = [number for number in numbers if 4 < number <= 100] or [_USUAL_SIZE, *filter(None, numbers)]
    copies = dict.fromkeys([*sorted((number for number in numbers if 0 < number <= 4), reverse=True), 2, 1])
    # Tokens and heroes are usually a supply of several, or the game's own cards.
    cards = sorted(
        lists_of(definition).collection, key=lambda card: (card.copies > 1, card.module == game.name)
    )
    cards = list({card.name: card for card in cards if collection.is_plain(card)}.values())
    alike = [
        [card for card in cards if card.fields[field.name.value] == value]
        for field in definition.card_fields
        for value in (field.one_of if wanted else field.one_of[:2])
        if all(card.fields[field.name.value] == value for card in wanted[:1])
    ]
    pools = ([*dict.fromkeys([*wanted, *pool])] for pool in [cards, *filter(None, alike)])
    return product(pools, sizes, copies)


def _sample(
    definition: Definition,
    reader: ListReader,
    path: str,
    cards: Sequence[Card],
    size: int,
    most: int,
    refused: set[str],
) -> SampleList:
    blank, counts = lists_of(definition).blank, dict[str, int]()
    size -= sum(card.copies for card in blank.cards)
    for card in (card for card in cards if card.name not in refused):
        if (room := size - sum(counts.values())) <= 0:
            break
        counts[card.name] = min(most, room)
    # A field of the list, such as its faction, goes with its first card.
    theme = [value for card in cards[:1] for value in card.fields.values()]
    settings = {
        name: next((value for value in field.one_of if value in theme), str(blank.fields[name]) or "Mine")
        for name, field in reader.mould.form.fields.items()
        if field.is_required
    }
    lines = ["name: Sample", *(f"{key}: {value}" for key, value in settings.items())]
    lines += [f"{count} {name}" for name, count in counts.items()]
    report = Report()
    group = reader.read(SourceFile(path, "\n".join(lines)), report)
    return SampleList(settings, counts, group, () if group else report.diagnostics)
