"""A file as an editor holds it, and the way between the editor's positions and gamedef's.

gamedef reads a text with one form of line end and of accent, and no byte order mark; it counts characters.
An editor keeps the text as it is, and counts the units of an encoding.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from gamedef.source.characters import normalized
from gamedef.source.folders import real, shown
from gamedef.source.positions import SourceFile, Span, Tab

_LINE_END = re.compile(r"\r\n|[\r\n]")


@dataclass(frozen=True, eq=False)
class Buffer:
    uri: str
    path: Path
    """With its links followed."""
    text: str = field(repr=False)
    codec: PositionCodec
    version: int | None = None

    @cached_property
    def file(self) -> SourceFile:
        return SourceFile(shown(self.path), normalized(self.text))

    @cached_property
    def _lines(self) -> list[str]:
        return _LINE_END.split(self.text)

    @cached_property
    def _starts(self) -> list[int]:
        """Where each of the editor's lines starts in `file`, to which `\\r\\r\\n` is a single line end."""
        starts = [0]
        for line, end in zip(self._lines, _LINE_END.finditer(self.text), strict=False):
            starts.append(
                starts[-1] + len(normalized(line)) + (not self.text.startswith("\r\r\n", end.start()))
            )
        return starts

    def offset(self, position: types.Position) -> int:
        """In `file`. What is beyond the end of a line, or of the file, is at that end."""
        if position.line >= len(self._lines):
            return len(self.file.text)
        line, units = self._lines[position.line], self.codec.client_num_units
        column = bisect_left(range(len(line)), position.character, key=lambda end: units(line[:end]))
        return self._starts[position.line] + len(normalized(line[:column]))

    def position(self, offset: int) -> types.Position:
        number = bisect_right(self._starts, offset) - 1
        line, column = self._lines[number], offset - self._starts[number]
        if not line.isascii():
            column = bisect_right(
                range(1, len(line) + 1), column, key=lambda end: len(normalized(line[:end]))
            )
        return types.Position(number, self.codec.client_num_units(line[:column]))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def range_of(self, span: Span) -> types.Range:
        """The span may be of a mended copy, whose lines are these but may end differently."""
        return self.range(moved(span.start, span.file, self.file), moved(span.end, span.file, self.file))


def moved(offset: int, source: SourceFile, target: SourceFile) -> int:
    """The same line and column in another file."""
    here = Span(source, offset, offset)
    if here.line > len(target.line_starts):
        return len(target.text)
    return target.line_starts[here.line - 1] + min(here.column - 1, len(target.line_text(here.line)))


def path_of(file: SourceFile) -> Path:
    return real(Path(file.path))


def buffer_of(file: SourceFile, buffers: Mapping[Path, Buffer], codec: PositionCodec) -> Buffer | None:
    """The open one, or one as it would be opened. No editor opens a workbook."""
    path, text = path_of(file), file.text
    if isinstance(file, Tab) or path in buffers:
        return buffers.get(path)
    if text and path.is_file():  # An edit must count its accents as they are on disk.
        with suppress(OSError):
            text = path.read_bytes().decode(file.encoding, "replace").removeprefix("\ufeff")
    return Buffer(path.as_uri(), path, text, codec)
