"""Reads a player's deck list, in YAML, as text or in XML, into a group of the family that lists fill."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from gamedef.definitions.assembly.collection import BY_ID, Collection
from gamedef.definitions.assembly.content import ContentReader, Mould
from gamedef.definitions.assembly.list_lines import ListLines
from gamedef.definitions.assembly.packs import is_borrowed
from gamedef.definitions.assembly.sideboards import Doubt, chosen_readings
from gamedef.definitions.files.headers import YAML_SUFFIXES, open_document, peek_text
from gamedef.definitions.files.schema_check import check_document
from gamedef.definitions.files.sources import Sources, is_path
from gamedef.definitions.model import Card, Group
from gamedef.definitions.sections.cards import Author, refuse_twins
from gamedef.source import limits
from gamedef.source.characters import UNSAFE, refuse_unsafe
from gamedef.source.diagnostics import CappedReport, Diagnostic, Report, TooManyMistakes, suggest
from gamedef.source.nodes import (
    Entry,
    MapNode,
    Node,
    ScalarNode,
    as_list,
    fold,
    fold_key,
    listed,
    quoted,
    stripped,
)
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.typed_lists import Reading, TypedLine, likeliest, lines_of, readings, stated_game
from gamedef.source.xml_lists import IS_XML, xml_cards
from gamedef.source.yaml_reader import Document

_BAD_COUNT = re.compile(r"(-\d+|\d+ ?[-–.,/] ?\d+|\d+[.)+]|\d{10,})x?\s")
_SECOND_NAME = re.compile(r" // [A-Z][a-z]\S*( (of|the|[A-Z(\d]\S*))*")
_KEYS = ("gamedef", "decklist", "encoding", "for", "text", "cards", "sideboard")


@dataclass
class WrittenList:
    """What a list says, in either form."""

    name: Text
    settings: dict[str, Entry] = field(default_factory=dict)
    cards: list[tuple[Card, int, Span]] = field(default_factory=list)
    last_block: tuple[Span, int] | None = None
    """Where a block starts that may be a sideboard, and the number of entries before it."""


def stated_for(file: SourceFile) -> Text | None:
    """The game that a list says it is for."""
    return peek_text(open_document(file, "decklist").root, "for") if _is_yaml(file) else stated_game(file)


def _is_yaml(file: SourceFile) -> bool:
    return file.path.lower().endswith(YAML_SUFFIXES)


class ListReader:
    def __init__(self, reader: ContentReader, mould: Mould, collection: Collection, game: SourceFile) -> None:
        self.content, self.mould, self.collection = reader, mould, collection
        self._game_file = game
        self._fields = {fold_key(key): key for key in mould.form.fields}

    def read(self, file: SourceFile, report: Report) -> Group | None:
        """For a list that is read before there is a game to check it against."""
        return next(iter(chosen_readings([self.readings(file, report)], {}, None, report)), None)

    def readings(
        self, file: SourceFile, outer: Report, sources: Sources | None = None
    ) -> Group | Doubt | None:
        """Nothing if the list has a mistake. Each has its own limit on mistakes, and may have its own `sources`."""
        report = CappedReport()
        found: Group | Doubt | None = None
        with outer.catching(), suppress(TooManyMistakes):  # The report says so.
            self._check_game(stated_for(file), sources or self.content.sources)
            written = (self._yaml if _is_yaml(file) else self._typed)(file, report)
            found = whole = self.group(written, report)
            if written.last_block:
                block, before = written.last_block
                found = Doubt(
                    block, whole, self._made(replace(written, cards=written.cards[:before]), report)
                )
        outer.add(*report.diagnostics)
        return None if report.failed else found

    def blank(self) -> Group:
        """A list with no cards, for a seat that has none yet."""
        name = Text("(no list)", self.mould.family.name.span)
        return self._made(WrittenList(name), Report())

    def group(self, written: WrittenList, report: Report) -> Group:
        group = self._made(written, report)
        size = sum(card.copies for card in group.cards)
        if size > limits.CARDS // 2:
            message = f"This list has {size:,} cards, and a list may have {limits.CARDS // 2}."
            longest = max(group.cards, key=lambda card: card.copies)
            report.error("file-limit", message, longest.span, "Check the counts.")
        elif not written.cards and not report.failed:
            hint = "Give a line to each card, with its count, as in `2 Wolf`."
            report.error("missing-value", "This list has no cards.", group.span, hint)
        refuse_twins(list(group.cards), report)
        return group

    def _made(self, written: WrittenList, report: Report) -> Group:
        counts: dict[Card, tuple[int, Span]] = {}
        for card, count, span in written.cards:
            counts[card] = counts.get(card, (0, span))[0] + count, span
        spec = MapNode(
            written.settings | {"name": Entry(written.name, ScalarNode(written.name))}, written.name.span
        )
        drafts = [self.collection.stand_in(card) for card in counts]
        offer = self.content.reporting_to(report).offer(
            self.mould, spec, drafts, Author(self.content.game.name)
        )
        assert offer
        given = offer.group.cards[: len(self.mould.given)]
        own = (
            replace(card, copies=count, span=span, back=made.back if self.mould.back else card.back)
            for (card, (count, span)), (made, _) in zip(counts.items(), offer.own, strict=True)
            if count
        )
        return replace(offer.group, cards=(*given, *own), is_list=True)

    def _check_game(self, written: Text | None, sources: Sources) -> None:
        """A path that ends in the game's name isn't followed: lists get passed around without their game."""
        if written is None:
            return
        named = written.value.replace("\\", "/")
        names = (self.content.game.name, PurePath(self._game_file.path).stem)
        if not is_path(named) or fold(PurePath(named).stem) not in map(fold, names):
            root = MapNode({"for": Entry(written, ScalarNode(written))}, written.span)
            is_borrowed(Document(written.span.file, root, ()), self.content.game, sources)

    # In YAML.

    def _yaml(self, file: SourceFile, report: Report) -> WrittenList:
        root = check_document(open_document(file, "decklist"), "decklist", None).reported(report)
        written = WrittenList(root.text("decklist") or _named_after(file))
        for key, entry in root.entries.items():
            if fold_key(key) in self._fields or key == "text":
                written.settings[self._fields.get(fold_key(key), key)] = entry
            elif key not in _KEYS:
                known = [*_KEYS, *self._fields.values()]
                hint = suggest(key, known, f"Its keys are {listed(known, 'and')}.")
                report.error("unknown-key", f"A deck list has no key {quoted(key)}.", entry.key.span, hint)
        for found in self._entries(root.get("cards")):
            self._take(found, written.cards, report)
        for found in self._entries(root.get("sideboard")):
            self._take(found, None, report)
        return written

    def _entries(self, node: Node | None) -> Iterator[Reading | Text]:
        """Each card, or its line if it is written as in a text list."""
        if isinstance(node, MapNode):
            for name, entry in node.entries.items():
                if (count := node.number(name)) is not None:
                    yield Reading(entry.key, count)
            return
        for item in as_list(node):
            if isinstance(item, ScalarNode):
                for line in re.finditer(r"(?m)^\s*(?!#|//)\S.*", item.text.value):
                    yield stripped(item.text.part(*line.span()))
            elif isinstance(item, MapNode) and (card := item.text("card")):
                yield Reading(card, item.number("copies"))

    def _take(self, line: Reading | Text, into: list[tuple[Card, int, Span]] | None, report: Report) -> None:
        """Cards of a sideboard go nowhere, and a wrong name there is only a warning."""
        way = line if isinstance(line, Reading) else self.collection.card_on(line) or line
        found = self._unknown(way) if isinstance(way, Text) else self.collection.card(way.name, way.printing)
        if not isinstance(found, Card):
            report.add(replace(found, severity="warning") if into is None else found)
        elif isinstance(way, Reading) and into is not None:
            into.append((found, 1 if way.count is None else way.count, way.name.span))
            if _SECOND_NAME.fullmatch(way.after):
                message = f"This looks like one name, but may be {quoted(found.name)} and a remark."
                tell = report.error if self.collection.has_split_cards else report.warn
                tell("unknown-name", message, way.name.span, "Start a remark with `#`.")

    def _unknown(self, line: Text) -> Diagnostic:
        meant = likeliest(line)
        found = self.collection.unknown(meant.name)
        if way := next(filter(self.collection.has_suffix, readings(line, self.collection.has)), None):
            name, meant_set = f"{way.name} {way.printing}", f"{way.name} ({way.printing})"
            message = f"There is no card called {quoted(name)}."
            hint = f"Check its name. If `{way.printing}` is the set's code, write `{meant_set}`."
            return Diagnostic("unknown-name", message, line.span, hint)
        if self.collection.has(meant.name.value):
            message = f"{quoted(line.value)} may be {quoted(meant.name.value)}, or may be another card."
            hint = "Write the count and then the card's exact name. Start a remark with `#`."
            return Diagnostic("unknown-name", message, line.span, hint)
        if _BAD_COUNT.match(line.value):
            return replace(found, hint="A count is one whole number of copies, as in `2 Wolf`.")
        heading = "" if meant.style == "counted" else " If this is a heading, end it with a colon."
        return replace(found, hint=found.hint + heading)

    # As text, or in XML.

    def _typed(self, file: SourceFile, report: Report) -> WrittenList:
        refuse_unsafe(file)
        written = WrittenList(_named_after(file))
        if IS_XML.match(file.text):
            for reading, plays in xml_cards(file):
                self._take(reading, written.cards if plays else None, report)
            return written
        is_ydk = file.path.lower().endswith(".ydk") or bool(re.search(r"(?m)^#main *\n\d+ *$", file.text))
        lines, previous = [], ""
        for line in lines_of(file):
            is_id = is_ydk and line.whole.value.isdecimal()
            card = Reading(line.whole, 1, BY_ID) if is_id else self.collection.card_on(line.whole)
            if card or not self._setting(line, previous, written):
                lines.append((line, card))
            previous = fold(line.text.value)
        sorts = {fold(value) for field in self.content.cards.form.fields.values() for value in field.one_of}
        parts = ListLines(lines, self.collection, sorts, report)
        for found, plays in parts.cards(is_ydk):
            self._take(found, written.cards if plays else None, report)
        written.last_block = parts.last_block
        return written

    def _setting(self, line: TypedLine, previous: str, written: WrittenList) -> bool:
        """Takes `name: Swarm` or a field of the family; and Arena's `About`, then `Name Swarm`."""
        text = line.text
        if previous == "about" and text.value.startswith("Name "):
            written.name = stripped(text.part(5, len(text.value)))
            return True
        if not (setting := line.setting()):
            return False
        key, value = setting
        if (wanted := fold_key(key.value)) in self._fields:
            written.settings[self._fields[wanted]] = Entry(key, ScalarNode(value, "csv"))
        elif wanted in ("name", "decklist"):
            written.name = value
        return wanted in (*self._fields, "name", "decklist", "for", "encoding")


def _named_after(file: SourceFile) -> Text:
    """`fortress.txt` is Fortress. A comma or a slash would keep it from being picked by name."""
    stem = re.sub(rf"[,_]|{UNSAFE.pattern}", " ", PurePath(file.path).stem).strip() or "List"
    return Text(stem[0].upper() + stem[1:], Span(file, 0, len(file.line_text(1))))
