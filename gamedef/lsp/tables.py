"""What is known of a file's table, however broken the file: its cards, its keys and the names in its scripts."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gamedef.checking.static import Examined, examined
from gamedef.compiler import Review
from gamedef.definitions.files.authorship import Authorship
from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.definitions.files.schemas import Vocabulary
from gamedef.definitions.loading import game_named_by, load_file
from gamedef.definitions.model import Card, Definition, Group, Module, all_groups, all_kinds
from gamedef.definitions.phrases.phrasebook import Binder, Phrasebook
from gamedef.language.guide.scripts import Guide
from gamedef.language.guide.symbols import Symbol
from gamedef.lsp.buffers import Buffer
from gamedef.lsp.mending import mended
from gamedef.source.diagnostics import GameError, Report, UsageError
from gamedef.source.folders import as_edited
from gamedef.source.nodes import Entry, ListNode, MapNode
from gamedef.source.positions import SourceFile, Text


@dataclass
class Table:
    definition: Definition
    own: Module | None = None
    guide: Guide | None = None
    whole: Definition | None = None
    """Of a deck: its game, with all that the deck leaves out."""
    _books: dict[Module, Phrasebook] = field(default_factory=dict)

    @property
    def vocabulary(self) -> Vocabulary:
        families = (
            (each.name.value, tuple(own.name.value for own in each.fields))
            for each in self.definition.families
        )
        return Vocabulary(tuple(each.name.value for each in self.definition.card_fields), tuple(families))

    @property
    def kinds(self) -> list[Card]:
        lists = self.definition.lists
        return [
            *(lists.collection if lists else ()),
            *all_kinds(self.whole or self.definition),
            *all_kinds(self.definition),
        ]

    def cards(self) -> list[Symbol]:
        return [_holder(card, "card") for card in self.kinds]

    def groups(self) -> list[Symbol]:
        groups = [*all_groups(self.whole or self.definition), *all_groups(self.definition)]
        return [_holder(group, "group") for group in groups if not group.is_list]

    def module_of(self, file: SourceFile) -> Module:
        """The one whose names and phrases the file may use."""
        modules = self.definition.modules
        authors = {card.span.file.path: card.module for card in self.kinds}
        name = (authors | {each.span.file.path: each.name for each in modules}).get(file.path)
        library = self.definition.lists.library if self.definition.lists else ()
        return next((each for each in (*modules, *library) if each.name == name), self.own or modules[0])

    def phrasebook(self, module: Module) -> Phrasebook:
        def section(owner: Module) -> MapNode:
            specs = ListNode([each.spec for each in owner.phrases if each.spec], owner.span)
            return MapNode({"phrases": Entry(Text("phrases", owner.span), specs)}, owner.span)

        if module not in self._books:
            game = self.definition.modules[0]
            fields = {each.name.value: each for each in self.definition.card_fields}
            others = [each for family in self.definition.families for each in family.fields]
            binder = Binder(
                section(game), fields, others, lambda: (card.name for card in self.kinds), Report()
            )
            self._books[module] = binder.book(None if module is game else section(module))
        return self._books[module]


def _holder(holder: Card | Group, kind: str) -> Symbol:
    values = (f"{name} {value}" for name, value in holder.fields.items() if type(value) in (int, str))
    return Symbol(holder.name, kind, ", ".join(values) or f"a {kind}", holder.text, holder.span)


def _readable(buffer: Buffer) -> str:
    is_ours = buffer.path.suffix.lower() in YAML_SUFFIXES and "gamedef" in buffer.text
    return mended(buffer.file.text) if is_ours else buffer.text


def table_of(path: Path, found: Examined, buffers: Mapping[Path, Buffer]) -> Table | None:
    """If the files can't be read as they are, they are mended; and a pack that still can't be has its game's."""
    with suppress(GameError, UsageError):
        if not found.definition:
            with as_edited({at: _readable(each) for at, each in buffers.items()}):
                found = examined(path)
                found = found if found.definition else examined(game_named_by(path))
        if definition := found.definition:
            table = Table(definition, found.module)
            table.guide = Guide((found.review or Review(definition, (), Authorship(None))).checker)
            with suppress(GameError):
                table.whole = load_file(definition.span.file.path) if definition.deck_span else None
            return table
    return None
