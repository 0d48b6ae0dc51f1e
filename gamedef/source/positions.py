"""Where things stand in a designer's files."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

_ESCAPE = re.compile(r"""\\(?:x..|u.{4}|U.{8}|.)|''|"{2}""")


@dataclass(frozen=True, eq=False)
class SourceFile:
    """A decoded file whose lines end in a bare newline. `path` is the name to show."""

    path: str
    text: str = field(repr=False)
    is_markdown: bool = False
    """A sheet that is a Markdown table."""
    encoding: str = field(default="utf-8", compare=False)
    """What its bytes were read as."""

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def line_text(self, line: int) -> str:
        start = self.line_starts[line - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]


@dataclass(frozen=True, eq=False, kw_only=True)
class Tab(SourceFile):
    """One tab of a workbook: a line for each row, in which every cell follows a tab character."""

    name: str
    book: SourceFile
    is_hidden: bool
    hidden_rows: Sequence[int]
    hidden_columns: Sequence[int]
    """Those that hold something, counted from 1."""
    stray: str
    """The first cell that lies by itself beyond the last column that is read."""


def column_letters(column: int) -> str:
    """1 is A, and 27 is AA."""
    return column_letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column > 0 else ""


class Origin(NamedTuple):
    start: int
    sentence: Span
    phrase: Span


class Expansion(SourceFile):
    """A script that phrases made of a card's text. No file holds it, but it knows where each part came from."""

    def __init__(self, text: str, origins: Sequence[Origin]) -> None:
        super().__init__(origins[0].sentence.file.path, text)
        self.origins = origins

    @classmethod
    def joined(cls, pieces: Iterable[tuple[str, Span, Span]]) -> Text:
        """Each piece is some code, with its sentence and its phrase."""
        text, origins = "", list[Origin]()
        for code, sentence, phrase in pieces:
            if not origins or origins[-1].phrase is not phrase or origins[-1].sentence is not sentence:
                origins.append(Origin(len(text), sentence, phrase))
            text += code
        return cls(text, origins).script()

    def script(self) -> Text:
        return Text(self.text, Span(self, 0, len(self.text)))

    def origin(self, at: int) -> Origin:
        return self.origins[max(bisect_right(self.origins, at, key=lambda each: each.start) - 1, 0)]


@dataclass(frozen=True)
class Span:
    """The characters from `start` up to `end`. Lines and columns count from 1."""

    file: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect_right(self.file.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.file.line_starts[self.line - 1] + 1

    @property
    def source(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def cell(self) -> str | None:
        """In a workbook, the tab and the cell, as in `Spells!B4`."""
        if not isinstance(self.file, Tab):
            return None
        column = max(1, self.file.text.count("\t", self.file.line_starts[self.line - 1], self.start))
        return f"{self.file.name}!{column_letters(column)}{self.line}"

    @property
    def written(self) -> Span:
        """Itself; or for a script that phrases made, the words on the card that it comes from."""
        return self.file.origin(self.start).sentence if isinstance(self.file, Expansion) else self

    def __str__(self) -> str:
        if self.written is not self:
            return str(self.written)
        if self.cell:
            return f"{self.file.path}:{self.cell}"
        return f"{self.file.path}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Text:
    """A piece of text from a file that can say where each of its characters came from."""

    value: str
    span: Span
    offsets: Sequence[int] | None = field(default=None, repr=False, compare=False)
    """The file offset of each character, where quotes or a block scalar shift them."""

    @classmethod
    def typed(cls, value: str, origin: str) -> Text:
        """Text that comes from no file, such as a flag's value; `origin` stands for the path."""
        return cls(value, Span(SourceFile(origin, value), 0, len(value)))

    def at(self, start: int, end: int) -> Span:
        """The span of `value[start:end]` in the file."""
        if not self.value:
            return self.span
        start = min(start, len(self.value) - 1)
        last = min(max(end - 1, start), len(self.value) - 1)
        if self.offsets is None:
            return Span(self.span.file, self.span.start + start, self.span.start + last + 1)
        return Span(self.span.file, self.offsets[start], self._end_of(last, self.offsets))

    def _end_of(self, index: int, offsets: Sequence[int]) -> int:
        """A character may be written as an escape, or a quote as two."""
        source, at = self.span.file.text, offsets[index]
        if source[at : at + 1] in "\\'\"" and (escape := _ESCAPE.match(source, at, self.span.end)):
            if index + 1 == len(offsets) or offsets[index + 1] >= escape.end():
                return escape.end()
        return at + 1

    def part(self, start: int, end: int) -> Text:
        offsets = None if self.offsets is None else self.offsets[start:end]
        return Text(self.value[start:end], self.at(start, end), offsets)

    @property
    def is_from_phrases(self) -> bool:
        return isinstance(self.span.file, Expansion)

    def __str__(self) -> str:
        return self.value
