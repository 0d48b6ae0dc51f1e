"""The phrases in a card's text: which could come next, and what a sentence stands for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from gamedef.definitions.model import SENTENCE, Module, Phrase
from gamedef.definitions.phrases.card_text import abilities_of, filled_in
from gamedef.definitions.phrases.matching import Chart, Reading
from gamedef.definitions.phrases.patterns import BLANK, CHOICE, can_be_nested, spec_of
from gamedef.definitions.phrases.phrasebook import Phrasebook
from gamedef.definitions.phrases.scripts import Writer, write
from gamedef.definitions.phrases.sentences import OwnScripts, Sentence, sentences
from gamedef.definitions.phrases.words import Words, plain_words
from gamedef.language.guide.symbols import Symbol
from gamedef.lsp.markup import snippet_choice, snippet_text
from gamedef.lsp.tables import Table
from gamedef.source.diagnostics import GameError, Report
from gamedef.source.nodes import MapNode, tidy
from gamedef.source.positions import Span, Text


@dataclass(frozen=True)
class Offer:
    symbol: Symbol
    start: int
    """Where in the value the words start that it replaces."""
    snippet: str = ""


def offers(book: Phrasebook, typed: str) -> Iterator[Offer]:
    """Whatever the matcher is looking for where the text stops, or in the words that lead up to there."""
    words = Words.of(Text.typed(typed, ""), book.reminders)
    chart, size = Chart(book.grammar, words), len(words.plain)
    is_at_word_start = bool(re.search(r"(\A|\s|<br>)[*_]*\Z", typed))

    def offered(at: int, candidates: Iterable[tuple[str, Symbol, str]]) -> Iterator[Offer]:
        for plain, symbol, snippet in candidates if at < size or is_at_word_start else ():
            if plain.startswith(words.plain[at:]):
                yield Offer(symbol, words.extent(at, at + 1)[0] if at < size else len(typed), snippet)

    @cache
    def fillers(sort: str, is_inner: bool) -> list[tuple[str, Symbol, str]]:
        return [(plain_words(each.name), each, snippet) for each, snippet in _fillers(book, sort, is_inner)]

    with suppress(GameError):
        start, at = 0, words.gap(0)[1]
        while at < size:
            start, reading = at, chart.longest(at)
            at = words.gap(reading.end if reading else words.sentence_end(at))[1]
        if not size or words.plain[-1] in ".," or typed.rstrip(" *_").endswith(("\n", "<br>")):
            yield from offered(size, fillers(SENTENCE, False))
        for sort, at in sorted(chart.found, key=lambda asked: asked[1]):
            yield from offered(at, fillers(sort, at > start)) if at >= start else ()
        word = size if is_at_word_start else max(filter(words.is_between_words, range(size)), default=0)
        at, going_on, _ = chart.stuck(start, word)
        yield from offered(at, ((word, Symbol(word, "keyword"), "") for word in going_on if word.isalpha()))


def _fillers(book: Phrasebook, sort: str, is_inner: bool) -> Iterator[tuple[Symbol, str]]:
    for phrase in book.phrases:
        if phrase.sort == sort and (can_be_nested(phrase) or not is_inner):
            for wording in (each for says in phrase.says for each in _beginnings(tidy(says.value))):
                label, snippet = _written(wording)
                yield _symbol(phrase, label), snippet
    if sort != "number":
        yield from (
            (Symbol(value, "card" if sort == "card" else "value", sort), "")
            for value in book.values.get(sort, ())
        )


def _beginnings(wording: str) -> list[str]:
    """One for each word that it can start with, since that is what a designer types to find it."""
    if first := CHOICE.match(wording):
        ways = first[1].split("|") if "|" in first[1] else [first[1], ""]
        return [(way + wording[first.end() :]).strip() for way in ways]
    return [wording]


def _written(wording: str) -> tuple[str, str]:
    """As it is listed, and as a snippet with a stop at each blank and each choice of words."""
    label, snippet, stops, is_plural = "", "", 0, False
    parts = BLANK.split(wording)
    for at in range(0, len(parts), 3):
        for index, piece in enumerate(CHOICE.split(re.sub(r"\{(\{[^{}]*\})\}", r"\1", parts[at]))):
            if index % 2 and "|" in piece:
                stops += 1
                label += piece.split("|")[0]
                snippet += snippet_choice(stops, piece.split("|"))
            # An ending, as in `card(s)`, is kept only after a number.
            elif not index % 2 or is_plural or not label[-1:].strip():
                label, snippet = label + piece, snippet + snippet_text(piece)
        if parts[at + 1 :]:
            sort, stops = parts[at + 2] or parts[at + 1], stops + 1
            is_plural, shown = sort == "number", "2" if sort == "number" else sort
            label, snippet = label + (shown if is_plural else f"{{{sort}}}"), f"{snippet}${{{stops}:{shown}}}"
    return label, snippet


def _symbol(phrase: Phrase, name: str, script: str | None = None) -> Symbol:
    meaning = "\n".join(text if key == "does" else f"{key}: {text}" for key, text in phrase.meaning.items())
    script = meaning if script is None else script
    return Symbol(name, "phrase", tidy(phrase.says[0].value), phrase.reminder, phrase.says[0].span, script)


def meaning(
    table: Table, module: Module, card: MapNode, text: Text, offset: int
) -> tuple[list[Symbol], Span] | None:
    """The sentence's phrase with the script that it makes, then the innermost phrase or card at this place."""
    book, definition = table.phrasebook(module), table.definition
    options = [option.field.name.value for each in (definition.modules[0], module) for option in each.options]
    words = Words.of(filled_in(text, {}, options), book.reminders)
    scripts = [each for each in definition.card_fields if each.type.value == "script"]
    home = next((each.name.value for each in scripts if each.source == "text"), None)
    own = OwnScripts(
        frozenset(each.name.value for each in scripts if card.text(each.name.value)), frozenset()
    )

    def is_here(reading: Reading) -> bool:
        span = words.span(reading.start, reading.end)
        return span.start <= offset <= span.end

    with suppress(GameError):
        found = list(sentences(book, words, home, own, Report()))
        if here := next((each for each in found if is_here(each.reading)), None):
            whole = here.reading
            symbols = [
                _symbol(whole.phrase, "", _script(book, words, found[: found.index(here) + 1], module))
            ]
            inner = [each for each in whole.walk() if each.meaning and each is not whole and is_here(each)]
            for part in inner[-1:]:
                named = (each for each in table.cards() if part.sort == "card" and each.name == part.meaning)
                symbols += [_symbol(part.meaning, "")] if isinstance(part.meaning, Phrase) else [*named][:1]
            return symbols, words.span(whole.start, whole.end)
    return None


def _script(book: Phrasebook, words: Words, so_far: list[Sentence], module: Module) -> str:
    """Of the last of these. One that speaks of an earlier target comes with the sentences before it."""
    last, lines = so_far[-1], list[str]()
    reading, spec = last.reading, spec_of(last.reading.phrase)

    def written(some: list[Sentence]) -> list[str]:
        def in_order(writer: Writer) -> None:
            for each in some:
                writer.sentence(each.reading, spec_of(each.reading.phrase).text("does"))

        return [script.value] if (script := write(book.dialect, words, in_order).text()) else []

    for name in spec.map("sets").entries:
        blank = reading.blanks.get(value := spec.map("sets").string(name))
        lines.append(f"{name}: {words.typed(blank.start, blank.end) if blank else value}")
    if last.field:
        try:
            lines += written([last])
        except GameError:
            lines += written([each for each in so_far if each.field == last.field])
    for ability in abilities_of(book, words, reading, module.name, Report()) if last.has_abilities else ():
        condition = f" if {ability.condition}" if ability.condition else ""
        lines += [
            f"{ability.timing} {ability.target}{condition}:",
            re.sub("(?m)^", "  ", ability.script.value.rstrip()),
        ]
    return "\n".join(lines)
