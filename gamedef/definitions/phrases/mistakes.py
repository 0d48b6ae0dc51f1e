"""Says why a sentence can't be read, and what it is nearest to."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from heapq import nlargest

from gamedef.definitions.model import SENTENCE, Phrase
from gamedef.definitions.phrases.matching import Chart, Reading
from gamedef.definitions.phrases.patterns import can_be_nested, without_blanks
from gamedef.definitions.phrases.phrasebook import Phrasebook
from gamedef.definitions.phrases.words import Words
from gamedef.source.diagnostics import GameError, mistake, rewrite
from gamedef.source.nodes import quoted, tidy
from gamedef.source.positions import Span, Text

_COMPARED = 120
"""Characters of a sentence."""
_SHORTLIST = 8
_MOST_COMPARED = 2000
"""Words that could come next."""
_ALIKE = 0.7
_MISSPELT = 0.8
_TAIL = 40


def unmatched(book: Phrasebook, chart: Chart, start: int) -> GameError:
    """The error is at the innermost sentence that fails, such as the one after a trigger."""
    words = chart.words
    end = words.sentence_end(start)
    asked = [(at, sort) for sort, at in chart.found if start <= at < end]
    inner = max(at for at, sort in [*asked, (start, SENTENCE)] if sort == SENTENCE)
    if whole := next((each for each in chart.found[SENTENCE, inner].values() if each.end == end), None):
        if not can_be_nested(whole.phrase):
            message = f"{quoted(words.typed(inner, end))} can't be part of another sentence."
            hint = f"{_named(whole.phrase)} is about the card itself. Give it a line of its own."
            return mistake("no-phrase", message, words.span(inner, end), hint)
        inner = start
    said = words.typed(inner, end)
    hints = [_where_it_stops(chart, inner, end)]
    if near := _nearest(said, (phrase for phrase in book.phrases if phrase.sort == SENTENCE)):
        hints.append(f"The nearest phrase is `{tidy(near.value)}` ({near.span}).")
    hints.append(
        "Reword it, declare it under `phrases`, or give the card a script. `gamedef show` lists the phrases."
    )
    hint = "\n".join(filter(None, hints))
    if slip := _slip(chart, start, inner, end):
        hint = rewrite(hint if any(hints[:-1]) else f"Did you mean `{slip[1]}`? {hint}", *slip, "word")
    return mistake("no-phrase", f"No phrase says {quoted(said)}.", words.span(inner, end), hint)


def _word_at(words: Words, at: int, end: int) -> str:
    return words.plain[at : next((each for each in range(at + 1, end) if words.is_between_words(each)), end)]


def _slip(chart: Chart, start: int, inner: int, end: int) -> tuple[Span, str] | None:
    """One misspelt word and its right spelling, if that is all that keeps the sentence from being read."""
    words, (at, going_on, fresh) = chart.words, chart.stuck(inner, end)
    if not (wrong := _word_at(words, at, end)[:_COMPARED]):
        return None
    (first, last), text = words.extent(at, at + len(wrong)), words.source.value
    for word in get_close_matches(wrong, sorted({*going_on, *fresh})[:_MOST_COMPARED], cutoff=_ALIKE):
        word = word.capitalize() if text[first].isupper() else word
        sentence = text[words.extent(start, at)[0] : first] + word + text[last : words.extent(start, end)[1]]
        if Chart(chart.grammar, Words.of(Text.typed(sentence, ""))).longest(0):
            return words.source.at(first, last), word
    return None


def is_like_rules(book: Phrasebook, words: Words) -> bool:
    """Whether a text that can't be read was meant to be: flavour is not in the game's own words.

    That is so if a clause is a sentence, or nearly one; or if reading gets past a trigger or a number.
    A keyword is no sign, since it may only tell of a field.
    """
    chart, plain = Chart(book.grammar, words), words.plain
    starts = {0, *words.breaks, *(sign.end() for sign in re.finditer("[.:,]", plain))} - {len(plain)}

    def is_rule(start: int) -> bool:
        if reading := chart.longest(start):
            return "sets" not in reading.phrase.meaning
        end, phrases = words.sentence_end(start), (each for each in book.phrases if each.sort == SENTENCE)
        read = plain[start : chart.stuck(start, end)[0]]
        return bool(re.search(r"[\d:,]", read) or _nearest(f"{plain[start:end]}.", phrases, _MISSPELT))

    return any(map(is_rule, sorted(starts)[:_SHORTLIST]))


def _where_it_stops(chart: Chart, start: int, end: int) -> str:
    """Names the first word that no phrase has in its place, and those that would do, the likeliest first."""
    at, going_on, fresh = chart.stuck(start, end)
    if at == start:
        return ""
    words = chart.words
    wrong = _word_at(words, at, end)

    def likeness(word: str) -> float:
        ratio = SequenceMatcher(None, wrong[:_COMPARED], word).ratio()
        return ratio + (1 if ratio >= _ALIKE else 0) + (1 if word in going_on else 0)

    known = sorted({*going_on, *fresh})[:_MOST_COMPARED]
    options = [quoted(word) for word in nlargest(_SHORTLIST, known, key=likeness)]
    if ("number", at) in chart.found:
        options.insert(0, "a number")
    if not options:
        return f"It reads as far as {quoted(_tail(words.typed(start, at)))}."
    more = " and others" if len(known) > _SHORTLIST else ""
    found = f"not {quoted(words.typed(at, at + len(wrong)))}" if wrong else "and it can't end there"
    return f"After {quoted(_tail(words.typed(start, at)))} can come {', '.join(options)}{more}; {found}."


def _tail(said: str) -> str:
    return said if len(said) <= _TAIL else "..." + said[-_TAIL:].split(" ", 1)[-1]


def ambiguous(words: Words, reading: Reading) -> GameError:
    assert reading.rival
    said, span = quoted(words.typed(reading.start, reading.end)), words.span(reading.start, reading.end)
    if reading.meaning is reading.rival.meaning:
        ways = (
            " + ".join(quoted(words.typed(part.start, part.end)) for part in each.parts)
            for each in (reading, reading.rival)
        )
        hint = f"The blanks of {_named(reading.phrase)} may be {', or '.join(ways)}. Reword it."
        return mistake("two-phrases", f"{said} can be read in two ways.", span, hint)
    meanings = (reading.meaning, reading.rival.meaning)
    both = sorted(_named(each) if isinstance(each, Phrase) else quoted(str(each)) for each in meanings)
    hint = f"It is both {both[0]} and {both[1]}. Reword or remove one of them."
    return mistake("two-phrases", f"{said} matches two phrases.", span, hint)


def _named(phrase: Phrase) -> str:
    return f"{quoted(phrase.says[0].value)} ({phrase.says[0].span})"


def _nearest(said: str, phrases: Iterable[Phrase], least: float = _ALIKE) -> Text | None:
    """The wording that is most like it, if any is. Comparing closely is slow, so few are."""
    said = said.casefold()[:_COMPARED]
    pairs = _pairs(said)
    bare = {
        says: tidy(without_blanks(says.value)).casefold()[:_COMPARED]
        for each in phrases
        for says in each.says
    }

    def shared(says: Text) -> float:
        return len(pairs & (own := _pairs(bare[says]))) / (len(pairs) + len(own) + 1)

    close = {
        says: SequenceMatcher(None, said, bare[says]).ratio()
        for says in nlargest(_SHORTLIST, bare, key=shared)
    }
    return max((says for says in close if close[says] >= least), key=close.__getitem__, default=None)


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(zip(text, text[1:], strict=False))
