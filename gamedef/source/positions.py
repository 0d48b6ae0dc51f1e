"""Where things stand in a designer's files."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property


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
    is_hidden: bool
    book: SourceFile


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
        first, last = divmod(column - 1, 26)
        return f"{self.file.name}!{chr(64 + first) if first else ''}{chr(65 + last)}{self.line}"

    def __str__(self) -> str:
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
        return Span(self.span.file, self.offsets[start], self.offsets[last] + 1)

    def part(self, start: int, end: int) -> Text:
        offsets = None if self.offsets is None else self.offsets[start:end]
        return Text(self.value[start:end], self.at(start, end), offsets)

    def __str__(self) -> str:
        return self.value
