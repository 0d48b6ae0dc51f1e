"""Finds the phrases that a sheet's sentences call for, so that a designer has only to say what each does."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from gamedef.definitions.phrases.words import NUMBER_WORDS, Words, plain_words
from gamedef.source.positions import Text

_ARTICLES = ("a", "an")
_AMOUNT = re.compile(rf"\b(\d+|{'|'.join(NUMBER_WORDS)})\b(?! of\b)(?: ([^\W\d]+))?", re.IGNORECASE)
"""A number, and the word that it counts."""
_BLANKS = "nmkji"


def wordings(texts: Iterable[str]) -> list[str]:
    """What phrases would say: one for all the sentences that differ only in their numbers."""
    alike: dict[str, list[str]] = {}
    for sentence in dict.fromkeys(sentence for text in texts for sentence in _sentences(text)):
        shape = _AMOUNT.sub(lambda found: f"0 {_singular(found[2] or '')}", sentence)
        alike.setdefault(plain_words(shape), []).append(sentence)
    return [_wording(sentences) for sentences in alike.values()]


def _sentences(text: str) -> Iterator[str]:
    words, start = Words.of(Text.typed(text, "")), 0
    while start < len(words.plain):
        end = min([words.sentence_end(start), *(at for at in words.breaks if at > start)])
        if end > start:
            yield words.typed(start, end)
        start = words.gap(end)[1]


def _wording(sentences: list[str]) -> str:
    amounts = zip(*map(_AMOUNT.findall, sentences), strict=False)
    blanks = iter(_BLANKS)

    def blank(found: re.Match[str]) -> str:
        numbers, nouns = zip(*next(amounts, [found.groups("")]), strict=True)
        if all(number.lower() in _ARTICLES for number in numbers) or not (name := next(blanks, "")):
            return found[0]
        is_plural = any(noun != _singular(noun) for noun in nouns) or (nouns[0] and {*numbers} == {"1"})
        return f"{{{name} as number}} {_singular(nouns[0])}{'(s)' if is_plural else ''}".strip()

    return _AMOUNT.sub(blank, sentences[0].replace("{", "{{").replace("}", "}}")) + "."


def _singular(noun: str) -> str:
    return re.sub(r"(?<=\w\w[^s])s$", "", noun)
