"""Turns an xlsx or ods workbook into text, which is what errors point into.

A tab is a line with its name, then a line for each row, in which every cell follows a tab character.

The XML is read here because the libraries for it give a formula that was never calculated, or that failed, as
an empty cell, don't see merged cells in ods, and fill memory with the empty cells between two far corners.
"""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from gamedef.source import limits
from gamedef.source.characters import normalized
from gamedef.source.diagnostics import mistake
from gamedef.source.nodes import stripped, tidy
from gamedef.source.positions import SourceFile, Span, Tab, Text

MERGED = "\N{OPEN BOX}"
"""Stands in a cell that is merged with the one on its left."""
_MERGED_DOWN = "\N{SYMBOL FOR VERTICAL TABULATION}"
"""Stands before the value of a cell that is merged with the one above."""
UNCALCULATED = "#UNCALCULATED!"
_NEWLINE = "\N{SYMBOL FOR NEWLINE}"
_DATE_FORMATS = {*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59)}


class _TooLarge(Exception):
    pass


@dataclass
class _Grid:
    name: str
    is_hidden: bool
    cells: dict[tuple[int, int], str] = field(default_factory=dict)
    merges: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Row, column, height and width."""


def workbook_text(data: bytes, path: str) -> SourceFile:
    span = Span(SourceFile(path, ""), 0, 0)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            book = _Book(archive)
            grids = book.ods() if "content.xml" in archive.namelist() else book.xlsx()
            text = normalized("".join(line for grid in grids for line in book.lines(grid)))
    except _TooLarge:
        message = (
            f"A workbook may hold {limits.VALUES:,} cells in {limits.CSV_COLUMNS} columns, with "
            f"{limits.FILE_BYTES:,} characters, and may unpack to {limits.UNPACKED_BYTES:,} bytes."
        )
        raise mistake("file-limit", message, span, "Keep the cards in a workbook of their own.") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        ParseError,
        LookupError,
        ValueError,
        ArithmeticError,
        RuntimeError,
        EOFError,
        OSError,
    ):
        message = (
            "This workbook is damaged, is locked with a password, or is of another kind than its name says."
        )
        hint = "Open it, and save it again as .xlsx, .ods or CSV, without a password."
        raise mistake("unreadable-file", message, span, hint) from None
    return SourceFile(path, text)


@lru_cache(maxsize=16)
def tabs_of(book: SourceFile) -> list[Tab]:
    tabs = re.findall(r"^([^\t\n]+)(\thidden)?\n((?:(?:\t.*)?\n)*+)", book.text, re.MULTILINE)
    return [Tab(book.path, text, name=name, is_hidden=bool(hidden), book=book) for name, hidden, text in tabs]


def tab_rows(tab: Tab) -> Iterator[list[Text]]:
    for line in re.finditer(r"\t.*", tab.text):
        cells = (
            Span(tab, line.start() + cell.start(1), line.start() + cell.end())
            for cell in re.finditer(rf"\t{_MERGED_DOWN}*([^\t]*)", line[0])
        )
        yield [
            stripped(Text("" if span.source == MERGED else span.source.replace(_NEWLINE, "\n"), span))
            for span in cells
        ]


def is_merged_down(cell: Text) -> bool:
    return cell.span.file.text.endswith(_MERGED_DOWN, 0, cell.span.start)


class _Tree(TreeBuilder):
    """Without namespaces, which differ between programs, and without entities, which can swell."""

    elements = 0

    def start(self, tag: str, attrs: dict[str, str]) -> Element:
        self.elements += 1
        if self.elements > 10 * limits.VALUES:
            raise _TooLarge
        return super().start(
            tag.rpartition("}")[2], {key.rpartition("}")[2]: value for key, value in attrs.items()}
        )

    def doctype(self, *_: object) -> None:
        raise ValueError


class _Book:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.left = {"bytes": limits.UNPACKED_BYTES, "cells": limits.VALUES, "characters": limits.FILE_BYTES}

    def spend(self, what: str, amount: int) -> None:
        self.left[what] -= amount
        if self.left[what] < 0:
            raise _TooLarge

    def part(self, name: str) -> Element:
        if self.archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError  # The other methods unpack without a limit.
        with self.archive.open(name) as stream:
            data = stream.read(self.left["bytes"] + 1)
        self.spend("bytes", len(data))
        parser = XMLParser(target=_Tree())
        parser.feed(data)
        root: Element = parser.close()
        return root

    def put(self, grid: _Grid, row: int, column: int, value: str) -> None:
        self.spend("cells", 1)
        if (
            not (0 <= column < limits.CSV_COLUMNS and 0 <= row < limits.FILE_BYTES)
            or len(value) > limits.TEXT_CHARACTERS
        ):
            raise _TooLarge
        self.spend("characters", len(value))
        grid.cells[row, column] = normalized(value).replace("\n", _NEWLINE).replace("\t", " ")

    def lines(self, grid: _Grid) -> Iterator[str]:
        """A merged cell gives its value to each row that has something of its own."""
        rows = sorted({row for row, _ in grid.cells})
        for top, left, height, width in grid.merges:
            if (top, left) in grid.cells:
                for row in rows[bisect_right(rows, top) : bisect_right(rows, top + height - 1)]:
                    self.put(grid, row, left, _MERGED_DOWN + grid.cells[top, left].lstrip())
                if width > 1 and (top, left + 1) not in grid.cells:
                    self.put(grid, top, left + 1, MERGED)
        widths = {row: column + 1 for row, column in sorted(grid.cells)}
        self.spend("characters", max(rows, default=0) + sum(widths.values()) + len(grid.name) + 9)
        yield (tidy(normalized(grid.name)) or "Sheet") + ("\thidden\n" if grid.is_hidden else "\n")
        for row in range(max(rows, default=-1) + 1):
            cells = (grid.cells.get((row, column), "") for column in range(widths.get(row, 0)))
            yield "".join(f"\t{cell}" for cell in cells) + "\n"

    def xlsx(self) -> Iterator[_Grid]:
        book, links = self.part("xl/workbook.xml"), self.part("xl/_rels/workbook.xml.rels")
        paths = {
            link.attrib["Id"]: posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:]
            for link in links
        }
        parts = {link.attrib["Type"].rpartition("/")[2]: paths[link.attrib["Id"]] for link in links}
        parts = {kind: path for kind, path in parts.items() if path in self.archive.NameToInfo}
        strings = (
            [_string(item) for item in self.part(parts["sharedStrings"])] if "sharedStrings" in parts else []
        )
        styles = self.part(parts["styles"]) if "styles" in parts else Element("none")
        codes = {9: "0%", 10: "0.00%", 2: "0.00"} | dict.fromkeys(_DATE_FORMATS, "d")
        codes |= {
            int(each.attrib["numFmtId"]): each.get("formatCode", "")[:200]
            for each in styles.iterfind("numFmts/numFmt")
        }
        formats = dict(
            enumerate(codes.get(int(each.get("numFmtId", 0)), "") for each in styles.iterfind("cellXfs/xf"))
        )
        is_1904 = any(each.get("date1904") in ("1", "true") for each in book.iter("workbookPr"))
        epoch = datetime(1904, 1, 1) if is_1904 else datetime(1899, 12, 30)
        is_stale = book.find("calcPr[@fullCalcOnLoad='1']") is not None
        for sheet in book.iterfind("sheets/sheet"):
            grid = _Grid(sheet.attrib["name"], "hidden" in sheet.get("state", "").lower())
            root, row = self.part(paths[sheet.attrib["id"]]), -1
            # A program that writes formulas without calculating them stores nothing, or 0 for every one.
            results = root.findall("sheetData/row/c[f]/v")
            for result in results if is_stale and all(each.text == "0" for each in results) else ():
                result.text = None
            for line in root.iterfind("sheetData/row"):
                row, column = int(line.get("r", row + 2)) - 1, -1
                for cell in line.iterfind("c"):
                    column = _place(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                    value, kind = cell.findtext("v", ""), cell.get("t", "n")
                    if kind == "inlineStr":
                        value = "".join(map(_string, cell.iterfind("is")))
                    elif not value:
                        value = UNCALCULATED if cell.find("f") is not None and kind != "str" else ""
                    elif kind == "n":
                        value = _number(float(value), formats.get(int(cell.get("s", 0)), ""), epoch)
                    elif kind in ("s", "b"):
                        value = (strings if kind == "s" else ["false", "true"])[int(value)]
                    if value and not value.isspace():
                        self.put(grid, row, column, value)
            for merge in root.iterfind("mergeCells/mergeCell"):
                first, _, last = merge.attrib["ref"].partition(":")
                (top, left), (bottom, right) = _place(first), _place(last or first)
                grid.merges.append((top, left, bottom - top + 1, right - left + 1))
            yield grid

    def ods(self) -> Iterator[_Grid]:
        root = self.part("content.xml")
        hidden = {
            style.get("name")
            for style in root.iterfind("automatic-styles/style")
            if style.find("table-properties[@display='false']") is not None
        }
        for table in root.iterfind("body/spreadsheet/table"):
            grid, row = _Grid(table.get("name", ""), table.get("style-name") in hidden), 0
            for line in table.iter("table-row"):
                rows, column = int(line.get("number-rows-repeated", 1)), 0
                for cell in line:
                    columns = max(1, int(cell.get("number-columns-repeated", 1)))
                    if cell.tag == "table-cell" and (value := _ods_value(cell)).strip():
                        height, width = (
                            int(cell.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns")
                        )
                        grid.merges += [(row, column, height, width)] if height * width > 1 else []
                        for down in range(rows):
                            for across in range(columns):
                                self.put(grid, row + down, column + across, value)
                    column += columns
                row += rows
            yield grid


def _place(reference: str) -> tuple[int, int]:
    letters = reference.rstrip("0123456789")
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1][:4]))
    return int(reference[len(letters) :]) - 1, column - 1


def _string(item: Element) -> str:
    """Without the reading aids of Japanese text, and with escapes such as `_x000D_` undone."""
    text = "".join(each.text or "" for each in (*item.iterfind("t"), *item.iterfind("r/t")))
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)), text)


def _number(value: float, code: str, epoch: datetime) -> str:
    """A date, a percentage, a plus sign and leading zeros are kept; other formats only adorn the number."""
    code = re.sub(r'"[^"]*"|\[[^]]*]|[_*].|\\[^+]|general', "", code.partition(";")[0].lower()).replace(
        "\\", ""
    )
    if re.search("[dmyhs]", code) and 0 <= value < 2_000_000:
        moment = epoch + timedelta(seconds=round(value * 86_400))
        return f"{moment:%H:%M}" if value < 1 else f"{moment:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    if "%" in code:
        return f"{value * 100:.12g}%"
    sign = "+" if code.startswith("+") and value > 0 else ""
    return sign + f"{value:.15g}".zfill(len(code) if set(code) == {"0"} else 0)


def _ods_value(cell: Element) -> str:
    def text(element: Element) -> str:
        spaces = " " * min(int(element.get("c", 1)), 9) if element.tag == "s" else ""
        own = {"line-break": "\n", "tab": " "}.get(element.tag, spaces) + (element.text or "")
        return own + "".join(text(child) + (child.tail or "") for child in element)

    shown, kind = "\n".join(map(text, cell.iterfind("p"))), cell.get("value-type")
    if kind in ("float", "currency") and "value" in cell.attrib and not re.fullmatch(r"[+0]\d+", shown):
        return f"{float(cell.attrib['value']):.15g}"
    stored = (
        cell.get("boolean-value")
        or shown
        or cell.get("string-value")
        or cell.get("date-value")
        or cell.get("value")
    )
    return stored or (
        UNCALCULATED if "formula" in cell.attrib and cell.find("p") is None and not kind else ""
    )
