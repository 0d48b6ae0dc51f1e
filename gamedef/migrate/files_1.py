"""The files that a format 1 save embeds, read with the meaning that they had when it was written.

YAML is rewritten so that it says that meaning outright, and is then read as any is. Sheets and typed deck lists
are read by frozen readers.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

import msgspec
import yaml

from gamedef.definitions.assembly.assembler import Assembly
from gamedef.definitions.assembly.content import ContentReader
from gamedef.definitions.assembly.decklists import ListReader, WrittenList
from gamedef.definitions.files.bundles import Bundle
from gamedef.definitions.files.schema_check import check_node
from gamedef.definitions.files.schemas import checking_schema
from gamedef.definitions.files.sources import Sources
from gamedef.definitions.model import Card, Definition
from gamedef.definitions.option_text import BLANK
from gamedef.definitions.sections.cards import Author, Draft
from gamedef.definitions.sheets import spreadsheets
from gamedef.migrate import lists_1, names_1, sheets_1
from gamedef.source import limits
from gamedef.source.diagnostics import GameError, Report, UsageError, mistake, nearest
from gamedef.source.nodes import Entry, ListNode, Node, ScalarNode, quoted
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.typed_lists import Reading

_Index = Annotated[int, msgspec.Meta(ge=0)]


class _File(msgspec.Struct):
    name: str
    text: Annotated[str, msgspec.Meta(max_length=limits.FILE_BYTES)]
    links: dict[str, _Index]
    markdown: bool = False


class _Files(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]
    files: Annotated[list[_File], msgspec.Meta(max_length=limits.FILES)]
    game: _Index
    packs: list[_Index]
    options: dict[str, Any]
    deck: _Index | None = None
    decklists: list[_Index] = []
    players: int | None = None
    sheets: int = 1
    """The release whose rules read them."""


def definition_of(bundle: Mapping[str, object]) -> Definition:
    """Its `bundle` is empty, as no files of today's need give this definition."""
    stored = _checked(bundle)
    documents = _documents(stored)
    spare = names_1.spare_names(file.text for file in stored.files)
    for file in documents:
        file.text = _without_traps(file.text)
    for file, text in zip(
        documents, names_1.with_families_renamed([f.text for f in documents], spare), strict=True
    ):
        file.text = text
    sources = _Stored(stored)
    try:
        definition = _Assembly(sources.request, sources).finished(stored.players, stored.options)
    except UsageError as error:
        raise _damaged(error.message.rstrip(".")) from None
    return replace(names_1.renamed(definition, spare), bundle={}, warnings=())


def _checked(bundle: Mapping[str, object]) -> _Files:
    if type(version := bundle.get("version")) is int and version > 1:
        raise mistake("newer-format", "This game was stored by a newer gamedef.", None, "Upgrade gamedef.")
    try:
        stored = msgspec.convert(bundle, _Files)
    except msgspec.ValidationError as error:
        raise _damaged(str(error)) from None
    if sum(len(file.text) for file in stored.files) > limits.SAVED_CHARACTERS + limits.FILE_BYTES:
        raise _damaged("it is too large")
    links = (number for file in stored.files for number in file.links.values())
    if max(stored.game, stored.deck or 0, *stored.packs, *stored.decklists, *links) >= len(stored.files):
        raise _damaged("one of its files is missing")
    return stored


def _damaged(reason: str) -> GameError:
    message = f"The stored copy of the game is damaged: {reason}."
    return mistake("damaged-bundle", message, None, "Use an earlier copy, or start a new game.")


def _documents(stored: _Files) -> list[_File]:
    """Those in YAML: all but the sheets and the typed deck lists."""
    links = [(key.split(" ")[0], number) for file in stored.files for key, number in file.links.items()]
    lists = [*stored.decklists, *(number for kind, number in links if kind == "list")]
    others = {number for kind, number in links if kind == "csv"}
    others |= {
        number for number in lists if not stored.files[number].name.lower().endswith((".yaml", ".yml"))
    }
    return [file for number, file in enumerate(stored.files) if number not in others]


def _without_traps(text: str) -> str:
    """Words after ` #` were a comment, and a first `&word` an anchor, however much they looked like text."""
    starts = [*SourceFile("", text).line_starts, len(text)]
    spaces, unused = names_1.Edits(), dict[str, tuple[int, int]]()
    with suppress(yaml.YAMLError):  # The reader will say what is wrong.
        for event in yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.AliasEvent) and event.anchor in unused:
                del unused[event.anchor]
            elif isinstance(event, yaml.ScalarEvent) and not event.style:
                marks: tuple[Any, Any] = event.start_mark, event.end_mark
                start, end = (starts[mark.line] + mark.column for mark in marks)
                if event.anchor and (anchor := re.compile(r"&[\w-]+ *").search(text, start, end)):
                    unused[event.anchor] = anchor.span()
                if text.startswith(("#", " #"), end):
                    spaces[end, end] = "  "
    return names_1.edited(text, spaces | dict.fromkeys(unused.values(), ""))


class _Stored(Bundle):
    def __init__(self, stored: _Files) -> None:
        super().__init__(msgspec.to_builtins(stored))
        self.stored = stored


class _Content(ContentReader):
    def _drafts(self, node: Node | None, author: Author) -> tuple[list[Draft], list[Draft]]:
        """A count of 0 took away no other card."""
        return super()._drafts(node, author)[0], []

    def _read_sheet(self, sheet: spreadsheets.Sheet, key: str) -> Node:
        assert isinstance(self.sources, _Stored)
        stored, form = self.sources.stored, self.cards.form
        is_markdown = stored.files[self.sources.rank(sheet.file)[0]].markdown
        old = sheets_1.Sheet(
            sheet.file, stored.sheets, is_markdown, sheet.how, [*form.fields, *sorted(form.ignored)]
        )
        try:
            if key == "cards":
                rows = cards = old.cards()
            else:
                mould = self.moulds[key]
                rows = old.groups(mould.family.each.value, [*mould.form.fields, *sorted(mould.form.ignored)])
                cards = [card for group in rows for card in group.maps("cards")]
        except (LookupError, ValueError, StopIteration, RecursionError):
            raise _damaged(f"{quoted(sheet.file.path)} cannot be read") from None
        for card in cards:
            if text := form.built_in(card).text("text"):
                plain = ScalarNode(self._with_braces_doubled(text, is_in_group=key != "cards"), "csv")
                card.entries["text"] = Entry(card.entries["text"].key, plain)
        schema = checking_schema("pack", self.game.vocabulary)["properties"][key]
        return check_node(ListNode([*rows], Span(sheet.file, 0, 1)), schema, key, self.report)

    def _with_braces_doubled(self, text: Text, is_in_group: bool) -> Text:
        """A misspelt `{blank}` in a sheet's text was shown as written."""
        own = {"name", *self.game.vocabulary.card_fields}
        of_groups = set(self._group_blanks())

        def doubled(found: re.Match[str]) -> str:
            is_filled = found[2] in (None, *own, *self.cards.options)
            is_filled = is_filled or (found[2] in of_groups and (is_in_group or not nearest(found[2], own)))
            return found[0] if is_filled else f"{{{found[0]}}}"

        value = BLANK.sub(doubled, text.value)
        return text if value == text.value else Text(value, text.span, [text.span.start] * len(value))

    def _group_blanks(self) -> Iterator[str]:
        for family, fields in self.game.vocabulary.families:
            each = self.game.root.map("groups").map(family).string("each")
            yield from (each, *(f"{each}.{key}" for key in ("name", *fields)))


class _Lists(ListReader):
    def _check_game(self, written: Text | None, sources: Sources) -> None:
        """It was checked when the list was first read."""

    def _typed(self, file: SourceFile, report: Report) -> WrittenList:
        settings, lines = lists_1.typed_list(file, self.collection.has, self._fields)
        stem = re.sub("[,_\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", file.path.rpartition(".")[0])
        stem = stem.strip() or "List"
        name = settings.pop("name", Text(stem[0].upper() + stem[1:], Span(file, 0, len(file.line_text(1)))))
        fields = {self._fields[key]: Entry(text, ScalarNode(text, "csv")) for key, text in settings.items()}
        written = WrittenList(name, fields)
        for line in lines:
            self._take(Reading(*line), written.cards, report)
        return written

    def _take(self, line: Reading | Text, into: list[tuple[Card, int, Span]] | None, report: Report) -> None:
        """A list in YAML may hold typed lines too."""
        if isinstance(line, Text):
            line = Reading(*(lists_1.card_on(line, self.collection.has) or (line, 1, "")))
        super()._take(line, into, report)


class _Assembly(Assembly):
    content_reader = _Content
    list_reader = _Lists
