"""Reads xlsx with openpyxl.

Its parsers are called part by part. `load_workbook` makes an object for every cell of a merged range, however
large, and refuses a book for a filter or a colour that it doesn't know; read-only, it tells nothing of what is hidden.
"""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, tostring

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.packaging.relationship import get_dependents
from openpyxl.reader.strings import read_rich_text
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import COL_TAG, FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from gamedef.source import limits
from gamedef.source.workbooks.number_formats import is_date, shown
from gamedef.source.workbooks.package import Allowance, Grid, Package, unstruck, with_number
from gamedef.source.workbooks.tabs import FAILED, PICTURE, STRUCK, UNCALCULATED

_NEEDED = {
    tag: attributes
    for tag, *attributes in map(
        str.split,
        "Relationship Id Type Target TargetMode, workbookPr date1904, calcPr fullCalcOnLoad calcOnSave, sheets, "
        "sheet name sheetId state, numFmts, numFmt numFmtId formatCode, fonts, font, strike val, cellXfs, "
        "xf numFmtId fontId, si, is, r, rPr, t, cols, col min max hidden width, sheetData, row r hidden ht, "
        "c r s t vm, f, v, mergeCells, mergeCell ref".split(","),
    )
}
"""The elements that bear on what a cell shows, with their attributes."""
# A date in the style of the owner's system, which the file doesn't record, is written year first.
_FORMATS = BUILTIN_FORMATS | dict.fromkeys([14, *range(27, 37), *range(50, 59)], "yyyy-mm-dd")
_FORMATS |= {22: "yyyy-mm-dd h:mm", 44: "$#,##0.00;$(#,##0.00);$-", 47: "mm:ss.0"}


class _Parts:
    """Stands for the zip file, and gives openpyxl only what is needed. What is slow to parse is counted first."""

    def __init__(self, package: Package) -> None:
        self.package = package
        self._values = Allowance(limits.VALUES, "cells")
        self._text = Allowance(limits.FILE_BYTES, "characters")
        self._formats = Allowance(limits.FORMATS, "formats")

    def read(self, name: str) -> bytes:
        data: bytes = tostring(self.tree(name), encoding="utf-8")
        return data

    def tree(self, name: str) -> Element:
        root = self.package.tree(name)
        own = root.tag[: root.tag.find("}") + 1]
        count = {tag: sum(1 for _ in root.iter(own + tag)) for tag in "v is si r xf font mergeCell".split()}
        Allowance(limits.VALUES, "texts").spend(count.pop("si"))
        self._values.spend(count.pop("v") + count.pop("is"))
        self._formats.spend(sum(count.values()))
        self._text.spend(sum(len(each.text or "") for each in root.iter(own + "t")))
        return _pruned(root)


@lru_cache(maxsize=256)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


@lru_cache(maxsize=256)
def _usual(tag: str) -> str:
    return f"{{{SHEET_MAIN_NS}}}{tag}"


def _pruned(element: Element) -> Element:
    """Also in the usual namespace, whichever the file has."""
    tag, given = _local(element.tag), element.attrib
    needed = (
        {key: value for key, value in given.items() if value and key in _NEEDED.get(tag, ())}
        if given
        else given
    )
    kept = Element(_usual(tag), needed)
    # openpyxl undoes one escape early, which spoils the others. An invisible mark hides it until then.
    kept.text = element.text and element.text.replace("x005F_", "x005F\ufeff_")
    if tag == "sheet":
        kept.set(f"{{{REL_NS}}}id", next(given[key] for key in given if key.endswith("}id")))
    elif tag == "calcPr":
        kept.attrib.setdefault("fullCalcOnLoad", "0")
    # Cells that have only a format can be most of a tab.
    is_sparse = tag == "row" and all("r" in cell.attrib for cell in element)
    for child in element:
        if _local(child.tag) in _NEEDED and (len(child) or not is_sparse):
            kept.append(_pruned(child))
    return kept


class _Cells(WorkSheetParser):  # type: ignore[misc]
    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        cell["is_formula"] = element.find(FORMULA_TAG) is not None and element.get("t", "n") == "n"
        cell["is_picture"] = "vm" in element.attrib
        return cell


def grids(package: Package) -> Iterator[Grid]:
    parts = _Parts(package)
    roots = get_dependents(parts, "_rels/.rels") if "_rels/.rels" in package else ()
    path = next((link.target for link in roots if link.Type.endswith("/officeDocument")), "xl/workbook.xml")
    book = WorkbookParser(parts, path.replace("\\", "/"), keep_links=False)
    book.parse()
    paths = {
        link.Type.rpartition("/")[2]: link.target for link in book.rels.values() if link.target in package
    }
    styles = Stylesheet.from_tree(parts.tree(paths["styles"])) if "styles" in paths else Stylesheet()
    strings = read_rich_text(BytesIO(parts.read(paths["sharedStrings"]))) if "sharedStrings" in paths else []
    formats, struck = (
        _FORMATS | styles.custom_formats,
        {at for at, font in enumerate(styles.fonts) if font.strike},
    )
    looks = {
        at: (formats.get(xf.numFmtId, ""), xf.fontId in struck) for at, xf in enumerate(styles.cellXfs.xf)
    }
    # A program that writes formulas without calculating them stores 0, and leaves one of these signs.
    calculation = book.wb.calculation
    is_stale = calculation is not None and (calculation.fullCalcOnLoad or calculation.calcOnSave is False)
    for sheet, link in book.find_sheets():
        grid, root = (
            Grid(package, _unescaped(sheet.name), sheet.state in ("hidden", "veryHidden")),
            parts.tree(link.target),
        )
        parser = _Cells(None, strings, data_only=True, rich_text=True)
        for cell in (cell for row in root.iter(ROW_TAG) for cell in parser.parse_row(row)[1]):
            if cell["is_formula"] and (cell["value"] is None or (is_stale and cell["value"] == 0)):
                cell.update(value=UNCALCULATED, data_type="e")
            look = looks.get(cell["style_id"], ("", False))
            grid.put(cell["row"], cell["column"], _text(cell, *look, book.wb.epoch))
        for row, size in parser.row_dimensions.items():
            grid.hidden_rows += [range(int(row), int(row) + 1)] if _is_hidden(size, "ht") else []
        for size in (column.attrib for column in root.iter(COL_TAG)):
            first, last = int(size["min"]), int(size.get("max", size["min"]))
            grid.hidden_columns += [range(first, last + 1)] if _is_hidden(size, "width") else []
        grid.merges = [CellRange(merge.get("ref")).bounds for merge in root.iterfind("{*}mergeCells/*")]
        del root  # before the next is parsed
        yield grid


def _is_hidden(size: dict[str, str], extent: str) -> bool:
    return size.get("hidden") in ("1", "true") or float(size.get(extent, 1)) == 0


def _text(cell: dict[str, Any], code: str, is_struck: bool, epoch: datetime) -> str:
    match value := cell["value"]:
        case None:
            return ""
        case str() if cell["data_type"] == "e":
            return STRUCK if is_struck else PICTURE if cell["is_picture"] else FAILED + value
        case str() | CellRichText():
            runs = [value] if isinstance(value, str) else value
            return unstruck(
                [
                    (_unescaped(str(run)), bool(run.font.strike) if isinstance(run, TextBlock) else is_struck)
                    for run in runs
                ]
            )
        case _ if is_struck:
            return STRUCK
        case bool():
            return str(value).lower()
        case int() | float():
            return _number(value, code, epoch)
    return shown(to_excel(value, epoch), code if is_date(code) else _FORMATS[14], epoch)


@lru_cache(maxsize=1024)
def _number(value: float, code: str, epoch: datetime) -> str:
    if code in ("General", "0") and isinstance(value, int):
        return str(value)
    text = shown(value, code, epoch)
    return text if is_date(code) else with_number(text, value)


def _unescaped(text: str) -> str:
    """An emoji is escaped as two halves."""
    if "_x" not in text:
        return text
    return (
        str(unescape(text.replace("\ufeff", "")))
        .encode("utf-16", "surrogatepass")
        .decode("utf-16", "replace")
    )
