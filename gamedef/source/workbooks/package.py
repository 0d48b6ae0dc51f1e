"""The zip file that a workbook is, and the tabs read from it, both held to the limits."""

from __future__ import annotations

import json
import re
import zipfile
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from gamedef.source import limits
from gamedef.source.characters import UNSAFE, normalized
from gamedef.source.nodes import tidy, whole_number
from gamedef.source.positions import column_letters
from gamedef.source.workbooks.tabs import MERGED, MERGED_DOWN, NEWLINE, NUMBER, STRUCK


class TooLarge(Exception):
    """Says what there is too much of."""


class Allowance:
    def __init__(self, most: int, noun: str) -> None:
        self.left, self.refusal = most, f"has more than {most:,} {noun}"

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise TooLarge(self.refusal)


class _WithoutEntities(TreeBuilder):
    def doctype(self, *_: object) -> None:
        raise ValueError


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._parts = {_part_name(part.filename): part for part in archive.infolist()}
        self._bytes = Allowance(limits.UNPACKED_BYTES, "bytes once it is unpacked")
        self.cells = Allowance(limits.VALUES, "cells")
        self.characters = Allowance(limits.FILE_BYTES, "characters")

    def __contains__(self, name: str) -> bool:
        return _part_name(name) in self._parts

    def tree(self, name: str) -> Element:
        part = self._parts[_part_name(name)]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError  # The other methods unpack without a limit.
        self._bytes.spend(part.file_size)
        with self._archive.open(part) as stream:
            data = stream.read(part.file_size)
        elements = max(data.count(b"<") - data.count(b"</"), data.count(b"=") // 3)
        Allowance(limits.XML_ELEMENTS, "cells and formats in one part").spend(elements)
        parser = XMLParser(target=_WithoutEntities())
        parser.feed(data)
        root: Element = parser.close()
        return root


def _part_name(name: str) -> str:
    return unquote(name).replace("\\", "/").lstrip("/").lower()


@dataclass
class Grid:
    """One tab. Rows and columns count from 1."""

    package: Package
    name: str
    is_hidden: bool
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Left, top, right and bottom."""
    _cells: dict[tuple[int, int], str] = field(default_factory=dict)
    _stray: str = ""

    def put(self, row: int, column: int, value: str) -> None:
        # A vertical tab is how a word processor breaks a line.
        if not (value := normalized(value.replace("\v", "\n")).strip()):
            return
        self.package.cells.spend(1)
        is_far = column > limits.CSV_COLUMNS
        if not (column > 0 < row < limits.FILE_BYTES) or (is_far and (row, column - 1) in self._cells):
            raise TooLarge(f"reaches too far, to {self._place(row, column)}")
        if len(value) > limits.TEXT_CHARACTERS:
            raise TooLarge(f"has too long a text in {self._place(row, column)}")
        if is_far:
            self._stray = self._stray or self._place(row, column)
        else:
            self.package.characters.spend(len(value))
            self._cells[row, column] = value.replace("\n", NEWLINE).replace("\t", " ")

    def _place(self, row: int, column: int) -> str:
        return f"{self.name}!{column_letters(column)}{row}"

    def lines(self) -> Iterator[str]:
        """A merged cell gives its value to each row that has something of its own."""
        cells, rows = self._cells, sorted({row for row, _ in self._cells})
        for left, top, right, bottom in self.merges:
            if (top, left) in cells:
                for row in rows[bisect_right(rows, top) : bisect_right(rows, bottom)]:
                    self.put(row, left, MERGED_DOWN + cells[top, left])
                if left < min(right, limits.CSV_COLUMNS):
                    self.put(top, left + 1, MERGED)
        widths, columns = dict(sorted(cells)), sorted({column for _, column in cells})
        notes = {
            "is_hidden": self.is_hidden,
            "hidden_rows": _among(rows, self.hidden_rows),
            "hidden_columns": _among(columns, self.hidden_columns),
            "stray": self._stray,
        }
        heading = f"{tidy(UNSAFE.sub(' ', normalized(self.name))) or 'Sheet'}\t{json.dumps(notes)}\n"
        self.package.characters.spend(max(rows, default=0) + sum(widths.values()) + len(heading))
        yield heading
        for row in range(1, max(rows, default=0) + 1):
            yield "".join(f"\t{cells.get((row, at + 1), '')}" for at in range(widths.get(row, 0))) + "\n"


def _among(places: list[int], ranges: list[range]) -> list[int]:
    found, at = list[int](), 0
    for each in sorted(ranges, key=lambda each: each.start):
        start = max(at, bisect_right(places, each.start - 1))
        at = max(start, bisect_right(places, each.stop - 1))
        found += places[start:at]
    return found


def unstruck(runs: list[tuple[str, bool]]) -> str:
    """The runs of a cell's text, each with whether it is struck out. What goes takes one of its spaces along."""
    if not any(text.strip() and is_struck for text, is_struck in runs):
        return "".join(text for text, _ in runs)
    marked = "".join(STRUCK if is_struck else text for text, is_struck in runs)
    closed = re.sub(f"(?<=\\s){STRUCK}++ | {STRUCK}++(?=[.,;:!?]|$)|(?<=\n){STRUCK}++\n", "", marked)
    return STRUCK + closed.replace(STRUCK, "").strip()


def with_number(shown: str, value: float) -> str:
    """`$5` and `1,000` are numbers still, to a game that wants one."""
    is_plain = whole_number(shown) is not None or "%" in shown or not abs(value) <= limits.NUMBER
    is_whole = not is_plain and (value % 1 == 0 or re.fullmatch(r"\D*\d+\D*", shown))
    return f"{shown.strip()}{NUMBER}{int(value + (0.5 if value > 0 else -0.5))}" if is_whole else shown
