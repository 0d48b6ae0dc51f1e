"""The pieces that a rulebook is made of, and how words of the files become them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from gamedef.definitions.model import Definition
from gamedef.definitions.option_text import BLANK, as_text, option_values
from gamedef.definitions.sections.prose import ITEM, cells_of, headings_of
from gamedef.printing.faces import Face
from gamedef.printing.looks import Looks, Owner
from gamedef.printing.markup import Run, Words, plain
from gamedef.printing.rulebook.glossary import Entry
from gamedef.source.positions import Span

_MOST_COLUMNS = 8
_NAMED = re.compile(r"^[^\W\d][\w-]*(?: [\w-]+)?:(?= )")


@dataclass(frozen=True)
class Block:
    kind: str
    """The name of what draws it in `rulebook.typ`, which is given the `words` in order."""
    words: Sequence[Words]
    owner: Owner
    color: str = ""
    card: Face | None = None


class Writer:
    def __init__(self, looks: Looks) -> None:
        self.looks, self.game = looks, looks.definition.name
        self.rules = Entry("rules", looks.definition.rules, _rules_span(looks.definition))

    def says(self, kind: str, *texts: str) -> Block:
        """Without markup."""
        return Block(kind, list(map(plain, texts)), self.rules)

    def headed(self, title: str, blocks: Iterable[Block], kind: str = "chapter") -> list[Block]:
        return [self.says(kind, title), *blocks] if (blocks := list(blocks)) else []

    def words(self, rules: str) -> Words:
        return self.looks.words(rules.strip(), self.looks.layout(self.game), self.rules)

    def entry(self, entry: Entry, module: str) -> Block:
        layout, owner = self.looks.layout(module), replace(entry, name=entry.name or module)
        values = option_values(self.looks.definition, module)
        text = BLANK.sub(lambda found: as_text(values.get(found[2], found[0])), entry.meaning)
        name, meaning = (
            self.looks.words(" ".join(each.split()), layout, owner) for each in (entry.name, text)
        )
        return Block("entry", [joined([bold(name), meaning], "\u2002")], owner)

    def entries(self, entries: Iterable[Entry], module: str) -> list[Block]:
        return [self.entry(entry, module) for entry in entries]

    def prose(self, lines: Sequence[str]) -> Iterator[Block]:
        headed = zip(lines, headings_of(lines), strict=True)
        for is_list, run in groupby(list(headed), lambda pair: bool(ITEM.match(pair[0]))):
            own = list(run)
            yield from (
                self._items([line for line, _ in own]) if is_list else (self._line(*pair) for pair in own)
            )

    def _line(self, line: str, heading: str) -> Block:
        if heading:
            return Block(
                "section" if line.startswith("###") else "chapter", [self.words(heading)], self.rules
            )
        if 0 < len(cells := cells_of(line)) <= _MOST_COLUMNS:
            return Block("row", list(map(self.words, cells)), self.rules)
        return Block("paragraph", [self.words(line)], self.rules)

    def _items(self, lines: Sequence[str]) -> Iterator[Block]:
        """If each starts with a name and a colon, those are bold."""
        items = [ITEM.split(line, maxsplit=1)[1:] for line in lines]
        are_named = all(_NAMED.match(text) for _, _, text in items)
        for indent, marker, text in items:
            words = self.words(_NAMED.sub(r"**\g<0>**", text) if are_named else text)
            kind = "subitem" if len(indent) > len(items[0][0]) else "item"
            yield Block(kind, [plain(marker if marker[0].isdigit() else "•"), words], self.rules)


def _rules_span(definition: Definition) -> Span:
    file = definition.span.file
    found = re.search(r"^rules(?= *:)", file.text, re.MULTILINE | re.IGNORECASE)
    return Span(file, *found.span()) if found else definition.span


def bold(words: Words) -> Words:
    return tuple(replace(run, bold=True) for run in words)


def joined(parts: Iterable[Words], gap: str) -> Words:
    return tuple(run for part in parts if part for run in (Run(gap), *part))[1:]
