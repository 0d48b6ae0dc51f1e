"""Reduces a text to what it says: no markup, letter case, line breaks or spaces that make no difference."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Container
from dataclasses import dataclass, field
from enum import IntEnum

from gamedef.definitions.option_text import LINE_BREAK, OPTION
from gamedef.source.positions import Span, Text

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty".split()
    )
} | {"a": 1, "an": 1}
"""Those that every game has. A phrase that `is: number` adds another, or replaces one."""

_TOKEN = re.compile(
    rf"(?P<word>[^\W_]+)|(?P<line>{LINE_BREAK.pattern})|(?P<space>[^\S\n]+|_)|(?P<option>{OPTION}\w+{OPTION})"
    r"|(?P<aside>[(（][^()（）]*[)）])"
    r"|(?P<markup></?(?:b|strong|i|em|u)>|[*`\\()（）¡¿\xad\u200b-\u200f\ufe0e\ufe0f])"
    r"|(?:(?<![^\W\d])|(?<=\\n)):(?P<icon>[^\W\d][\w-]{,40}):|\{(?P<symbol>[\w/+-]{1,40})\}|.",
    re.IGNORECASE,
)
_ITALIC = re.compile(r"(?:(?<!\*)\*|_|<i>|<em>)[(（]|[(（](?:\*(?!\*)|_|<i>|<em>)", re.IGNORECASE)
_SIGNS = str.maketrans("‘’ʼ´“”„«»「」‐‑–—−。!।۔、،؛ı", '\'\'\'\'"""""""-----....,,;i', "\u0307")
_UNSPACED = (
    "\u0e00\u0eff",
    "\u1000\u109f",
    "\u1780\u17ff",
    "\u3040\u30ff",
    "\u3400\u9fff",
    "\U00020000\U0003ffff",
)
"""The first and last letters of Thai and Lao, Burmese, Khmer, kana and Chinese characters."""
_BETWEEN = re.compile(r"[ ,.;]*")


class Gap(IntEnum):
    """What stands between two sentences."""

    NONE = 0
    COMMA = 1
    STOP = 2
    LINE = 3


@dataclass
class Words:
    """A space is kept only between two numbers, or two words of a script that has spaces."""

    source: Text
    plain: str = ""
    breaks: set[int] = field(default_factory=set)
    """Where in `plain` a line starts."""
    notes: list[int] = field(default_factory=list)
    """Where in the source a reminder was typed out."""
    _starts: list[int] = field(default_factory=list)
    _places: list[tuple[int, int]] = field(default_factory=list)

    @classmethod
    def of(cls, source: Text, reminders: Container[str] = ()) -> Words:
        """A remark in brackets is left out if it is in italics, or if its `gist` is one of `reminders`."""
        words, value = cls(source), source.value
        parts: list[str] = []
        at, size, is_apart, is_new_line = 0, 0, False, False
        while found := _TOKEN.match(value, at):
            kind, start, at = found.lastgroup, found.start(), found.end()
            if kind == "aside":
                if _is_note(value, start, at, reminders):
                    words.notes.append(start)
                else:
                    at = start + 1
            elif kind in ("line", "space"):
                is_apart, is_new_line = True, is_new_line or kind == "line"
            elif kind != "markup" and (token := found[0] if kind == "option" else _folded(found[kind or 0])):
                is_picture = kind in ("icon", "symbol")
                if (is_apart or is_picture) and parts and _run_together(parts[-1][-1], token[0]):
                    parts.append(" ")
                    size += 1
                if is_new_line:
                    words.breaks.add(size)
                words._starts.append(size)
                words._places.append((start, at))
                parts.append(token)
                size, is_apart, is_new_line = size + len(token), is_picture, False
        words.plain = "".join(parts)
        return words

    def extent(self, start: int, end: int) -> tuple[int, int]:
        """Where `plain[start:end]` stands in the source."""
        first, last = (bisect_right(self._starts, at) - 1 for at in (start, max(start, end - 1)))
        # A script without spaces makes one word of a whole sentence.
        (left, right), skipped = self._places[first], start - self._starts[first]
        begin = left + skipped if self._is_letter_for_letter(first) else left
        (left, right), taken = self._places[last], end - self._starts[last]
        return begin, min(right, left + taken) if self._is_letter_for_letter(last) else right

    def _is_letter_for_letter(self, token: int) -> bool:
        return self.source.value[self._places[token][0]].isalnum()

    def span(self, start: int, end: int) -> Span:
        return self.source.at(*self.extent(start, end))

    def typed(self, start: int, end: int) -> str:
        """As the designer wrote it, on one line and without markup."""

        def shown(found: re.Match[str]) -> str:
            kind = found.lastgroup
            if kind == "option":
                return found[0].strip(OPTION)
            return {"line": " ", "markup": ""}.get(kind or "", found["icon"] or found[0])

        return " ".join(_TOKEN.sub(shown, self.source.value[slice(*self.extent(start, end))]).split())

    def gap(self, at: int) -> tuple[Gap, int]:
        """What follows a sentence that ends here, and where the next would start."""
        between = _BETWEEN.match(self.plain, at)
        assert between
        signs, after = between[0].strip(), between.end()
        if after == len(self.plain) or (after in self.breaks and not signs.endswith(",")):
            return Gap.LINE, after
        return Gap.STOP if signs.strip(",") else Gap.COMMA if signs else Gap.NONE, after

    def is_between_words(self, at: int) -> bool:
        return not (0 < at < len(self.plain) and _run_together(self.plain[at - 1], self.plain[at]))

    def can_part(self, at: int) -> bool:
        """Whether a phrase's space may fall here: between words, or in "another", which is "an other"."""
        return self.is_between_words(at) or (
            at >= 2 and self.plain.startswith("another", at - 2) and self.is_between_words(at - 2)
        )

    def says(self, other: str) -> bool:
        """Whether these words are among its own, and not just as a part of longer ones."""
        places = re.finditer(re.escape(plain_words(other).rstrip(".")), self.plain)
        return any(all(map(self.is_between_words, found.span())) for found in places)

    def sentence_end(self, start: int) -> int:
        stop = self.plain.find(".", start)
        return len(self.plain) if stop < 0 else stop


def plain_words(text: str) -> str:
    return Words.of(Text.typed(text, "")).plain


def gist(reminder: str) -> str:
    """Its letters, which are the same whatever numbers it is filled in with."""
    return "".join(filter(str.isalpha, plain_words(reminder)))


def _is_note(value: str, start: int, end: int, reminders: Container[str]) -> bool:
    inside = value[start + 1 : end - 1]
    if not any(map(str.isalpha, inside)):
        return False
    is_italic = _ITALIC.search(value, max(start - 4, 0), start + 1) or _ITALIC.match(value, start)
    return bool(is_italic) or (bool(reminders) and gist(inside) in reminders)


def _folded(token: str) -> str:
    if token.isascii():
        return "." if token == "!" else token.lower().replace("_", " ")
    return unicodedata.normalize("NFKC", token.translate(_SIGNS)).casefold().translate(_SIGNS)


def _run_together(left: str, right: str) -> bool:
    if left.isdecimal() or right.isdecimal():
        return left.isdecimal() and right.isdecimal()
    return all(map(_is_spaced_letter, (left, right)))


def _is_spaced_letter(letter: str) -> bool:
    return letter.isalpha() and (
        letter.isascii() or not any(a <= letter <= z for a, z in map(tuple, _UNSPACED))
    )
