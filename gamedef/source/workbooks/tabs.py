"""A workbook as text, which is what errors point into.

A tab is a line with its name and what is hidden, then a line for each row, in which every cell follows a tab
character. A cell starts with any of the marks below, and a number that is adorned ends with its value: `$5␟5`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from gamedef.source.positions import SourceFile, Span, Tab, Text

MERGED = "\N{OPEN BOX}"
"""The cell is merged with the one on its left."""
MERGED_DOWN = "\N{SYMBOL FOR VERTICAL TABULATION}"
STRUCK = "\N{SYMBOL FOR DELETE}"
"""Some or all of its text is struck out, and is not here."""
FAILED = "\N{SYMBOL FOR CANCEL}"
PICTURE = "\N{SYMBOL FOR SUBSTITUTE}"
NUMBER = "\N{SYMBOL FOR UNIT SEPARATOR}"
NEWLINE = "\N{SYMBOL FOR NEWLINE}"
UNCALCULATED = "#UNCALCULATED!"
_CELL = re.compile(
    rf"\t([{MERGED}{MERGED_DOWN}{STRUCK}{FAILED}{PICTURE}]*+)([^\t]*?)(?:{NUMBER}(-?\d{{1,30}}))?(?=\t|$)"
)


@dataclass(frozen=True)
class Cell(Text):
    marks: str = ""
    number: Text | None = None
    """The whole number behind `$5` or `1,000`."""


def is_marked(cell: Text, mark: str) -> bool:
    return isinstance(cell, Cell) and mark in cell.marks


def unmarked(line: str) -> str:
    """A row as its owner sees it."""
    return re.sub(rf"[{MERGED}{MERGED_DOWN}{STRUCK}{FAILED}{PICTURE}]|{NUMBER}-?\d*", "", line)


@lru_cache(maxsize=16)
def tabs_of(book: SourceFile) -> list[Tab]:
    tabs = re.findall(r"^([^\t\n]+)\t(.*)\n((?:(?:\t.*)?\n)*)", book.text, re.MULTILINE)
    return [Tab(book.path, text, name=name, book=book, **json.loads(notes)) for name, notes, text in tabs]


def tab_rows(tab: Tab) -> Iterator[list[Text]]:
    for line in re.finditer(r"\t.*", tab.text):
        yield [
            Cell(
                found[2].replace(NEWLINE, "\n"),
                Span(tab, *found.span(2)),
                marks=found[1],
                number=Text(found[3], Span(tab, *found.span(3))) if found[3] else None,
            )
            for found in _CELL.finditer(tab.text, *line.span())
        ]
