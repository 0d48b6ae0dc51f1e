"""Says why a sentence can't be read, and what it is nearest to."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import SequenceMatcher
from heapq import nlargest

from gamedef.definitions.model import SENTENCE, Phrase
from gamedef.definitions.phrases.matching import Chart, Reading
from gamedef.definitions.phrases.patterns import can_be_nested, without_blanks
from gamedef.definitions.phrases.phrasebook import Phrasebook
from gamedef.definitions.phrases.words import Words
from gamedef.source.diagnostics import GameError, mistake
from gamedef.source.nodes import quoted

_COMPARED = 120
"""Characters of a sentence."""
_SHORTLIST = 8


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
    sentences = {phrase: phrase.says for phrase in book.phrases if phrase.sort == SENTENCE}
    near = _nearest(said, ((says.value, phrase) for phrase, each in sentences.items() for says in each))
    hint = f"The nearest is {_named(near)}." if isinstance(near, Phrase) else "Declare it under `phrases`."
    if blank := _unfilled(book, chart, [(at, sort) for at, sort in asked if at > inner], end):
        hint = f"{hint} {blank}"
    hint += (
        "\nReword it, add a phrase, or give the card a script of its own. `gamedef show` lists the phrases."
    )
    return mistake("no-phrase", f"No phrase says {quoted(said)}.", words.span(inner, end), hint)


def _unfilled(book: Phrasebook, chart: Chart, asked: list[tuple[int, str]], end: int) -> str:
    """About the last blank that was reached, if nothing fills it."""
    sorts = {*book.values, *(phrase.sort for phrase in book.phrases)} - {SENTENCE}
    last = max((at for at, _ in asked), default=0)
    wanted = [sort for at, sort in asked if at == last and sort in sorts]
    ends = (each for sort in wanted for each in chart.found[sort, last])
    if not wanted or any(chart.words.is_between_words(each) for each in ends):
        return ""
    said = chart.words.typed(last, end)
    known: list[tuple[str, Phrase | str]] = [
        (word, word) for sort in wanted for word in book.values.get(sort, ())
    ]
    known += [
        (says.value, phrase) for phrase in book.phrases if phrase.sort in wanted for says in phrase.says
    ]
    near = _nearest(said, known)
    what = _named(near) if isinstance(near, Phrase) else quoted(near or "")
    if wanted == ["number"]:
        return f"A number is needed at {quoted(said)}."
    return f"No `{wanted[0]}` starts {quoted(said)}" + (f"; the nearest is {what}." if near else ".")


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


def _nearest(said: str, known: Iterable[tuple[str, Phrase | str]]) -> Phrase | str | None:
    """Comparing closely is slow, so only those that share the most pairs of letters are."""
    said = said.casefold()[:_COMPARED]
    pairs = _pairs(said)
    bare = ((without_blanks(words).casefold()[:_COMPARED], thing) for words, thing in known)

    def shared(each: tuple[str, object]) -> float:
        return len(pairs & (own := _pairs(each[0]))) / (len(pairs) + len(own) + 1)

    close = nlargest(_SHORTLIST, bare, key=shared)
    return max(close, key=lambda each: SequenceMatcher(None, said, each[0]).ratio())[1] if close else None


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(zip(text, text[1:], strict=False))
