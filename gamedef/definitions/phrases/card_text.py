"""Gives a card what its text says: its scripts, its abilities, the fields that keywords set, and reminders."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from gamedef.definitions.model import Ability, Card, Field, Phrase, Value
from gamedef.definitions.option_text import BLANK, FULL_STOP, LINE_BREAK, OPTION, as_text
from gamedef.definitions.phrases.exclusions import check_exclusions, exclusion
from gamedef.definitions.phrases.matching import Reading
from gamedef.definitions.phrases.mistakes import is_like_rules
from gamedef.definitions.phrases.patterns import spec_of
from gamedef.definitions.phrases.phrasebook import Phrasebook
from gamedef.definitions.phrases.scripts import Writer, any_of_each, write
from gamedef.definitions.phrases.sentences import OwnScripts, sentences
from gamedef.definitions.phrases.words import Words
from gamedef.definitions.sections.cards import CardReader, Draft
from gamedef.definitions.sections.rules import read_abilities
from gamedef.definitions.values import is_nothing, typed_value
from gamedef.source.diagnostics import Diagnostic, Report, mistake
from gamedef.source.nodes import Entry, ListNode, MapNode, Node, ScalarNode, fold, quoted
from gamedef.source.positions import Text


@dataclass
class _Meaning:
    """What one text says. Cards that share the text share this, and so their scripts."""

    scripts: dict[str, Text] = field(default_factory=dict)
    abilities: list[Ability] = field(default_factory=list)
    sets: list[tuple[str, Value, Text, bool]] = field(default_factory=list)
    """A field, its value, the words that give it, and whether those are just that value."""
    reminders: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Each with its line, and how many sentences follow it there."""
    """By line."""
    choosy: list[tuple[MapNode, Text]] = field(default_factory=list)
    """The phrases that are `not_for` some cards, each with its words."""


class TextReader:
    def __init__(self, fields: Mapping[str, Field], books: Mapping[str, Phrasebook], report: Report) -> None:
        """`books` are by module. The cards of any other have text for people only."""
        self.fields, self.books = fields, books
        self._scripts = [name for name, each in fields.items() if each.type.value == "script"]
        self._home = next((name for name in self._scripts if fields[name].source == "text"), None)
        self._prose = [each.spec.map("prose") for each in fields.values() if each.allows_prose and each.spec]
        for spec in self._prose:
            check_exclusions(spec, fields, report)
        self._known: dict[object, _Meaning] = {}
        self._in_prose: dict[str, str] = {}
        """The packs whose text is for people, each with its own rules, in which a card may be named."""

    def allow_prose(self, reader: CardReader, module: str, pack: MapNode, drafts: Iterable[Draft]) -> None:
        """Leaves a pack's text to people, unless one of its cards gets all that it does from phrases."""
        specs = (*pack.maps("abilities"), pack.map("define"))
        rules = fold(
            " ".join(text.value for spec in specs for key in spec.entries for text in spec.texts(key))
        )
        for draft in drafts:
            if draft.text and not self._has_rules(draft.card, draft.name.value, rules):
                read, mistakes = self._tried(reader, draft.card, draft.text, draft.blanks)
                if not mistakes and (read.fields, read.abilities) != (draft.card.fields, ()):
                    return
        self._in_prose[module] = rules

    def __call__(
        self,
        reader: CardReader,
        card: Card,
        text: Text,
        blanks: Mapping[str, Value],
        changed: Collection[str],
    ) -> tuple[Card, Text]:
        """The card and its text, which shows the new values of the fields that were `changed` from outside."""
        book = self.books.get(card.module)
        if book is None or not book.is_sound:
            return card, text
        if card.module in self._in_prose:
            with reader.report.catching():
                self._check_prose(reader, card, text, blanks)
            return card, text
        with reader.report.catching():
            meaning = self._meaning(reader, book, card, filled_in(text, blanks, reader.options))
            if (edited := _showing(text, meaning, card, changed)) is not text:
                text = edited
                meaning = self._meaning(reader, book, card, filled_in(text, blanks, reader.options))
            card = self._applied(reader, card, meaning, changed)
            for spec, said in meaning.choosy:
                if sort := exclusion(spec, card):
                    hint = spec.string("why") or "Reword it, or put it on another sort of card."
                    reader.report.error("no-phrase", f"This does nothing on {sort}.", said.span, hint)
        return card, text

    def _tried(
        self, reader: CardReader, card: Card, text: Text, blanks: Mapping[str, Value]
    ) -> tuple[Card, Sequence[Diagnostic]]:
        """What phrases would make of the card, and the mistakes that they would find."""
        book = self.books[card.module]
        with reader.quietly():
            with reader.report.catching():
                if book.is_sound:
                    meaning = self._meaning(reader, book, card, filled_in(text, blanks, reader.options))
                    card = self._applied(reader, card, meaning, ())
            return card, reader.report.diagnostics

    def _check_prose(self, reader: CardReader, card: Card, text: Text, blanks: Mapping[str, Value]) -> None:
        """Where its author may be counting on phrases: for a card with no other rules, and for a keyword."""
        book, (read, mistakes) = self.books[card.module], self._tried(reader, card, text, blanks)
        if mistakes and not self._has_rules(card, str(blanks["name"]), self._in_prose[card.module]):
            first = mistakes[0]
            hint = f"{first.hint}\nIf the words are only for people, write them `*(like this)*`."
            if (
                read.fields != card.fields
                or any(exclusion(spec, card) for spec in self._prose)
                or is_like_rules(book, Words.of(filled_in(text, blanks, reader.options), book.reminders))
            ):
                raise mistake(first.code, first.message, first.span, hint)
            reader.report.warn(first.code, f"{first.message} So this text does nothing.", first.span, hint)
        for name in (each for each in card.fields if each not in self._scripts):
            if read.fields[name] != card.fields[name]:
                message = f"This text doesn't set `{name}`, as no card of its pack is made of phrases alone."
                hint = "If it should, add the line `phrases: []` to the pack."
                reader.report.warn("text-differs", message, text.span, hint)
                break

    def _has_rules(self, card: Card, name: str, rules: str) -> bool:
        own = self._own_scripts(card)
        return bool(own.fields or own.hooks) or any(f"{mark}{fold(name)}{mark}" in rules for mark in "\"'")

    def _own_scripts(self, card: Card) -> OwnScripts:
        assert card.spec
        given = (name for name in self._scripts if not is_nothing(self.fields[name], card.spec.get(name)))
        return OwnScripts(frozenset(given), frozenset(each.target.value for each in card.abilities))

    def _meaning(self, reader: CardReader, book: Phrasebook, card: Card, text: Text) -> _Meaning:
        own = self._own_scripts(card)
        if (key := (text, card.module, own)) in self._known:
            return self._known[key]
        found, meaning, words = Report(), _Meaning(), Words.of(text, book.reminders)
        by_field: dict[str, list[Reading]] = {}
        for sentence in sentences(book, words, self._home, own, found):
            with found.catching():
                meaning.sets += self._sets(words, sentence.reading, found)
                _remind(words, sentence.reading, meaning.reminders)
                # A script of the card's own may take it to where the words do work.
                if "not_for" in (spec := spec_of(sentence.reading.phrase)) and not (own.fields or own.hooks):
                    said = words.source.part(*words.extent(sentence.reading.start, sentence.reading.end))
                    meaning.choosy.append((spec, said))
                if sentence.has_abilities:
                    meaning.abilities += abilities_of(book, words, sentence.reading, card.module, found)
                if sentence.field:
                    by_field.setdefault(sentence.field, []).append(sentence.reading)
        for name, readings in by_field.items():
            with found.catching():
                self._write(book, words, name, readings, meaning.scripts)
        reader.report.add(*found.diagnostics)
        made = [*meaning.scripts.values(), *(ability.script for ability in meaning.abilities)]
        reader.spend(0, sum(len(script.value) for script in made), text.span)
        meaning.scripts = {name: script for name, script in meaning.scripts.items() if name not in own.fields}
        if not found.failed:
            self._known[key] = meaning
        return meaning

    def _write(
        self, book: Phrasebook, words: Words, name: str, readings: list[Reading], scripts: dict[str, Text]
    ) -> None:
        def in_order(writer: Writer) -> None:
            for reading in readings:
                writer.sentence(reading, spec_of(reading.phrase).text("does"))

        writer = write(book.dialect, words, in_order)
        if script := writer.text():
            scripts[name] = script
        if name == self._home and writer.first_choices:
            for test in (each for each in self._scripts if self.fields[each].source == "targets"):
                scripts[test] = any_of_each(writer.first_choices)

    def _sets(
        self, words: Words, reading: Reading, report: Report
    ) -> Iterator[tuple[str, Value, Text, bool]]:
        for name, entry in spec_of(reading.phrase).map("sets").entries.items():
            node, said = entry.value, words.source.part(*words.extent(reading.start, reading.end))
            written = node.text.value.strip() if isinstance(node, ScalarNode) else ""
            if blank := reading.blanks.get(written.lstrip("+-")):
                said = words.source.part(*words.extent(blank.start, blank.end))
                value = "-" * written.startswith("-") + _constant(words, blank, name)
                node = ScalarNode(Text(value, said.span), '"')
            yield name, typed_value(self.fields[name], node, report), said, written in reading.blanks

    def _applied(self, reader: CardReader, card: Card, meaning: _Meaning, changed: Collection[str]) -> Card:
        assert card.spec
        spec, fields, new = card.spec, {**card.fields, **meaning.scripts}, dict[str, Value]()
        entries = {}
        for name, value, said, is_alone in meaning.sets:
            old = new.get(name, fields[name])
            is_given = name in spec.map("for_each") or not is_nothing(self.fields[name], spec.get(name))
            if isinstance(old, tuple) and isinstance(value, tuple):
                new[name] = tuple(dict.fromkeys([*old, *value]))
            elif name in changed:
                continue
            elif (is_given or name in new) and old != value:
                message = (
                    f"This makes `{name}` {as_text(value)}, but the card also says {as_text(old) or 'none'}."
                )
                raise mistake("text-differs", message, said.span, f"Say it once: the text can set `{name}`.")
            else:
                new[name] = value
                if is_alone and not is_given:  # That is where `tune` finds the number.
                    entries[name] = Entry(Text(name, said.span), ScalarNode(said, '"'))
        if entries:
            spec = replace(spec, entries=spec.entries | entries)
        return replace(
            card,
            fields=reader.form.changed(fields, new, spec, reader.report) if new else fields,
            abilities=(*card.abilities, *meaning.abilities),
            reminders=_by_line(meaning.reminders),
            spec=spec,
        )


def filled_in(text: Text, blanks: Mapping[str, Value], options: Collection[str]) -> Text:
    """As a card shows it, but each character still knows its place, and an option keeps its name."""
    for found in reversed([*BLANK.finditer(text.value)]) if "{" in text.value else ():
        if found[2] is None or found[2] in blanks or found[2] in options:
            is_option = found[2] and found[2] not in blanks
            filling = (
                f"{OPTION}{found[2]}{OPTION}" if is_option else as_text(blanks.get(found[2], found[0][1:-1]))
            )
            text = _edited(text, *found.span(), filling)
    return text


def _edited(text: Text, start: int, end: int, new: str) -> Text:
    offsets = text.offsets or range(text.span.start, text.span.start + len(text.value))
    moved = [*offsets[:start], *[offsets[start]] * len(new), *offsets[end:]]
    return Text(text.value[:start] + new + text.value[end:], text.span, moved)


def _showing(text: Text, meaning: _Meaning, card: Card, changed: Collection[str]) -> Text:
    for name, value, said, is_alone in reversed(meaning.sets) if changed else ():
        if name in changed and is_alone and isinstance(value, int) and value != card.fields[name]:
            inside = [
                at
                for at in range(len(text.value))
                if said.span.start <= text.at(at, at).start < said.span.end
            ]
            text = _edited(text, inside[0], inside[-1] + 1, as_text(card.fields[name]))
    return text


def _constant(words: Words, reading: Reading, name: str) -> str:
    """What a blank gives a field."""
    value = reading.meaning
    if isinstance(value, Phrase):
        value = spec_of(value).string("means").strip("\"'")
        if inner := reading.blanks.get(value.lstrip("-")):
            return "-" * value.startswith("-") + _constant(words, inner, name)
    if not value or value.startswith(OPTION):
        message = f"{quoted(words.typed(reading.start, reading.end))} is not fixed, so it can't set `{name}`."
        hint = "A card's fields are the same at every table. Write the value itself."
        raise mistake("bad-value", message, words.span(reading.start, reading.end), hint)
    return value


def _remind(words: Words, sentence: Reading, reminders: dict[str, tuple[int, int]]) -> None:
    """After each keyword's sentence, unless the designer has typed a reminder on its line."""

    def line_at(place: int) -> int:
        return len(LINE_BREAK.findall(words.source.value, 0, place))

    def shown(reading: Reading, found: re.Match[str]) -> str:
        blank = reading.blanks.get(found[1])
        return words.typed(blank.start, blank.end) if blank else found[0]

    for reading in sentence.walk():
        if isinstance(reading.meaning, Phrase) and reading.meaning.reminder:
            end = words.extent(reading.start, reading.end)[1]
            reminder = re.sub(r"\{ *(\w+)(?: as \w+)? *\}", partial(shown, reading), reading.meaning.reminder)
            if line_at(end) not in map(line_at, words.notes):
                rest = LINE_BREAK.split(words.source.value[end - 1 :])[0]
                reminders.setdefault(" ".join(reminder.split()), (line_at(end), len(FULL_STOP.findall(rest))))


def _by_line(reminders: Mapping[str, tuple[int, int]]) -> tuple[str, ...]:
    """As a `Card` holds them."""
    lines = [[""] for _ in range(max((line + 1 for line, _ in reminders.values()), default=0))]
    for reminder, (line, later) in reminders.items():
        lines[line] += [""] * (later + 1 - len(lines[line]))
        lines[line][later] += f" {reminder}"
    return tuple("\n".join(each.strip() for each in reversed(line)) for line in lines)


def abilities_of(
    book: Phrasebook, words: Words, reading: Reading, module: str, report: Report
) -> Iterator[Ability]:
    """Each is read as if the card had it written out, so it may have any key that an ability can."""
    for spec in spec_of(reading.phrase).maps("abilities"):
        entries = {
            key: Entry(entry.key, _written_out(book, words, reading, key, entry.value))
            for key, entry in spec.entries.items()
        }
        if not entries.keys() & {"in", "was_in"} and re.search(r"\bthis\b", spec.string("if")):
            # It is about this very card, wherever that is.
            zones = ListNode([ScalarNode(Text(name, spec.span)) for name in book.zones], spec.span)
            entries["in"] = Entry(Text("in", spec.span), zones)
        listing = Entry(Text("abilities", spec.span), ListNode([replace(spec, entries=entries)], spec.span))
        yield from read_abilities(MapNode({"abilities": listing}, spec.span), module, report, on_card=True)


def _written_out(book: Phrasebook, words: Words, reading: Reading, key: str, node: Node) -> Node:
    """One key of a phrase's ability, with the blanks filled."""
    if isinstance(node, ListNode):
        return ListNode([_written_out(book, words, reading, key, item) for item in node.items], node.span)
    if not isinstance(node, ScalarNode) or node.blank or key == "text":
        return node
    if key not in ("do", "to", "if") and set(reading.names).isdisjoint(re.findall(r"\w+", node.text.value)):
        return node
    how = Writer.sentence if key == "do" else Writer.formula
    script = write(book.dialect, words, lambda writer: how(writer, reading, node.text)).text()
    return ScalarNode(script, "|") if script else node
