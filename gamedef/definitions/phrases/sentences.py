"""Splits a card's text into its sentences, and says which of them count beside the card's own scripts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from gamedef.definitions.model import Phrase, Timing
from gamedef.definitions.phrases.matching import Chart, Reading
from gamedef.definitions.phrases.mistakes import ambiguous, unmatched
from gamedef.definitions.phrases.patterns import can_be_nested, spec_of
from gamedef.definitions.phrases.phrasebook import Phrasebook
from gamedef.definitions.phrases.words import Gap, Words
from gamedef.source.diagnostics import Report, mistake


@dataclass(frozen=True)
class OwnScripts:
    """What a card has written out for itself."""

    fields: frozenset[str]
    hooks: frozenset[str]


@dataclass(frozen=True)
class Sentence:
    reading: Reading
    field: str | None
    """The script that it joins, if any."""
    has_abilities: bool


def sentences(
    book: Phrasebook, words: Words, home: str | None, own: OwnScripts, report: Report
) -> Iterator[Sentence]:
    """`home` is the field that is `from: text`.

    A card's own script stands in for what the text would put in its field, or on its hook. One that is for none of
    the sentences, nor for any words that no phrase says, may be for any of them; so then only keywords count.
    """
    readings, has_prose = _readings(book, words, bool(own.fields or own.hooks), report)
    fields = {reading: _field(reading, home) for reading in readings}
    hooks = {reading: _hooks(reading.phrase) if own.hooks else set() for reading in readings}
    is_placed = has_prose or (own.fields <= {*fields.values()} and own.hooks <= set().union(*hooks.values()))
    for reading in readings:
        with report.catching():
            _check(book, words, reading)
        field = fields[reading] if is_placed and fields[reading] not in own.fields else None
        counts = _is_keyword(reading) or (is_placed and own.hooks.isdisjoint(hooks[reading]))
        yield Sentence(reading, field, counts and "abilities" in reading.phrase.meaning)


def _readings(book: Phrasebook, words: Words, has_script: bool, report: Report) -> tuple[list[Reading], bool]:
    """And whether any words are no phrase's. The rest of their line goes with those, but for its keywords."""
    chart, at = Chart(book.grammar, words), words.gap(0)[1]
    found: list[Reading] = []
    clauses: list[Reading] = []
    is_prose = has_prose = False
    while at < len(words.plain):
        reading = chart.longest(at)
        if reading is None:
            if not (has_script or is_prose):
                report.add(*unmatched(book, chart, at).diagnostics)
            clauses, is_prose, has_prose = list(filter(_is_keyword, clauses)), True, True
        elif not is_prose or _is_keyword(reading):
            clauses.append(reading)
        gap, at = words.gap(reading.end if reading else words.sentence_end(at))
        if gap is not Gap.COMMA:
            found += clauses
            clauses, is_prose = [], is_prose and gap is not Gap.LINE
    return found, has_prose


def _is_keyword(reading: Reading) -> bool:
    holds_sentences = any(part.meaning is None for part in reading.parts)
    return "sets" in reading.phrase.meaning or (bool(reading.phrase.reminder) and not holds_sentences)


def _field(reading: Reading, home: str | None) -> str | None:
    """A sentence such as "Choose a creature." does something though it has no script."""
    spec = spec_of(reading.phrase)
    does_something = "does" in spec or (reading.parts and can_be_nested(reading.phrase))
    return spec.string("into") or home if does_something else None


def _hooks(phrase: Phrase) -> set[str]:
    specs = spec_of(phrase).maps("abilities")
    return {
        text.value.strip() for spec in specs for timing in get_args(Timing) for text in spec.texts(timing)
    }


def _check(book: Phrasebook, words: Words, reading: Reading) -> None:
    for each in reading.walk():
        if each.rival:
            raise ambiguous(words, each)
        if book.hidden and each.meaning in book.hidden:
            name = book.hidden[each.phrase]
            message = f"The game's phrase for this uses the game's `{name}`, which this pack's own hides."
            hint = f"Rename the pack's `{name}`. The phrase is at {each.phrase.says[0].span}."
            raise mistake("duplicate-name", message, words.span(each.start, each.end), hint)
