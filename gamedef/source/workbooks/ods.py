"""Reads ods, which stores each cell as it is shown. Its libraries spell out every repeat of an empty row."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from gamedef.source.workbooks.package import Grid, Package, unstruck, with_number
from gamedef.source.workbooks.tabs import FAILED, PICTURE, STRUCK, UNCALCULATED

Struck = dict[str | None, bool]
"""For each style that says so, whether it strikes text out."""


def grids(package: Package) -> Iterator[Grid]:
    root = package.tree("content.xml")
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        # LibreOffice's own `value-type`, which alone tells of an error, comes after the standard one.
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    styles = {style.get("name"): style for style in root.iterfind("automatic-styles/style")}
    hidden = {name for name in styles if styles[name].find("table-properties[@display='false']") is not None}
    struck = {
        name: text.get("text-line-through-style") != "none"
        for name in styles
        for text in styles[name].iterfind("text-properties[@text-line-through-style]")
    }
    for table in root.iterfind("body/spreadsheet/table"):
        grid = Grid(package, table.get("name", ""), table.get("style-name") in hidden)
        columns = list(_placed(table.iter("table-column"), "columns"))
        grid.hidden_columns = [places for places, column in columns if _is_hidden(column)]
        struck_columns = [
            places for places, each in columns[:200] if struck.get(each.get("default-cell-style-name"))
        ]
        for rows, line in _placed(table.iter("table-row"), "rows"):
            grid.hidden_rows += [rows] if _is_hidden(line) else []
            for places, cell in _placed(iter(line), "columns"):
                if cell.tag != "table-cell" or not (
                    len(cell) or cell.attrib.keys() & {"value-type", "formula"}
                ):
                    continue
                inherited = "style-name" not in cell.attrib and any(
                    places[0] in each for each in struck_columns
                )
                if (value := _text(cell, struck, struck.get(cell.get("style-name"), inherited))).strip():
                    height, width = (int(cell.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
                    if height * width > 1:
                        grid.merges.append((places[0], rows[0], places[0] + width - 1, rows[0] + height - 1))
                    for row, column in ((row, column) for row in rows for column in places):
                        grid.put(row, column, value)
        yield grid


def _placed(elements: Iterator[Element], way: str) -> Iterator[tuple[range, Element]]:
    places = range(1)
    for element in elements:
        places = range(places.stop, places.stop + max(1, int(element.get(f"number-{way}-repeated", 1))))
        yield places, element


def _is_hidden(element: Element) -> bool:
    return element.get("visibility", "visible") != "visible"


def _runs(element: Element, struck: Struck, is_struck: bool) -> Iterator[tuple[str, bool]]:
    is_struck = struck.get(element.get("style-name"), is_struck)
    spaces = " " * min(int(element.get("c", 1)), 9) if element.tag == "s" else ""
    yield {"line-break": "\n", "tab": " "}.get(element.tag, spaces) + (element.text or ""), is_struck
    for child in element:
        yield from _runs(child, struck, is_struck)
        yield child.tail or "", is_struck


def _text(cell: Element, struck: Struck, is_struck: bool) -> str:
    runs = [run for line in cell.iterfind("p") for run in (("\n", False), *_runs(line, struck, is_struck))]
    shown, kind = unstruck([run for run in runs[1:] if run[0]]), cell.get("value-type")
    if shown.startswith(STRUCK):
        return shown
    if kind == "error":
        return FAILED + shown
    if kind == "boolean" or re.fullmatch(r"of:=(TRUE|FALSE)\(\)", cell.get("formula", "")):
        return cell.get("boolean-value") or str(cell.get("value") != "0").lower()
    if kind in ("float", "currency") and "value" in cell.attrib:
        value = float(cell.attrib["value"])
        return with_number(shown if runs else f"{value:.15g}", value)
    if not runs and not kind:
        return (
            FAILED + UNCALCULATED if "formula" in cell.attrib else PICTURE * (cell.find("frame") is not None)
        )
    return shown or cell.get("string-value") or cell.get("date-value") or cell.get("value") or ""
