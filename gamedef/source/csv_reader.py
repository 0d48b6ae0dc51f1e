"""Reads a spreadsheet's CSV into rows of positioned cells.

The standard `csv` module cannot say where a cell stands, so cells are matched by a pattern here.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import islice

from gamedef.source import limits
from gamedef.source.decoding import refuse_unsafe
from gamedef.source.diagnostics import Diagnostic, GameError, Report, nearest, suggest
from gamedef.source.nodes import Entry, MapNode, ScalarNode, fold_key, listed, quoted, stripped
from gamedef.source.positions import SourceFile, Span, Text

_DELIMITERS = ",;\t|"
_TITLE_ROWS = 30
_NOTES = re.compile(r"#.*|(.*_)?(notes?|comments?|remarks?)|unnamed:_\d+")


def read_csv(
    file: SourceFile, columns: Collection[str], needed: Collection[str], report: Report
) -> list[MapNode]:
    """Gives each row's filled cells, by column.

    The header is the row that names most of `columns`, whichever delimiter that takes.
    """
    refuse_unsafe(file)
    known = {fold_key(column): column for column in columns}
    delimiter, skip = _find_header(file, known)
    header, *rows = islice(_rows(file, delimiter), skip, None)
    names = _column_names(header, known, report)
    if missing := [column for column in needed if column not in names.values()]:
        span = Span(file, header[0].span.start, header[-1].span.end)
        message = f"The header has no column {listed(missing)}."
        raise GameError(Diagnostic("missing-key", message, span, "Add it, with a value on every row."))
    table = []
    for row in rows:
        if [cell.value for cell in row] == [cell.value for cell in header]:
            continue
        filled = [(index, cell) for index, cell in enumerate(row) if cell.value]
        if len(filled) == 1 and filled[0][0] == 0 and row[0].value.startswith(("# ", "```")):
            continue  # a comment, or the end of a table pasted from Markdown
        stray = [cell for index, cell in filled if index >= len(header) or not header[index].value]
        # A first column without a header is how data tools number their rows.
        stray = [cell for cell in stray if not (cell is row[0] and cell.value.isdigit())]
        if stray:
            hint = f"Name its column in the header, or put quotes around a cell that holds `{delimiter}`."
            report.error("bad-csv", f"{quoted(stray[0].value)} is under no header.", stray[0].span, hint)
            continue
        entries = {
            names[index]: Entry(header[index], ScalarNode(cell, "csv"))
            for index, cell in filled
            if index in names
        }
        if entries:
            table.append(MapNode(entries, Span(file, row[0].span.start, row[-1].span.end)))
    return table


def _find_header(file: SourceFile, known: dict[str, str]) -> tuple[str, int]:
    best, found = 0, (",", 0)
    for delimiter in _DELIMITERS:
        try:
            for index, row in enumerate(islice(_rows(file, delimiter), _TITLE_ROWS)):
                score = len({fold_key(cell.value) for cell in row} & known.keys())
                if score > best:
                    best, found = score, (delimiter, index)
        except GameError:
            continue  # Quotes only make sense with the right delimiter; its own reading reports them.
    if not best:
        hint = f"The first row names the columns: {listed(list(known.values()), 'and')}."
        raise GameError(Diagnostic("bad-csv", "This file has no header row.", Span(file, 0, 1), hint))
    return found


def _column_names(header: list[Text], known: dict[str, str], report: Report) -> dict[int, str]:
    names: dict[int, str] = {}
    written = {fold_key(cell.value) for cell in header}
    for index, cell in enumerate(header):
        key = fold_key(cell.value)
        if key in known and known[key] in names.values():
            report.error(
                "duplicate-key", f"There are two {quoted(cell.value)} columns.", cell.span, "Keep one."
            )
        elif key in known:
            names[index] = known[key]
        elif key and not _NOTES.fullmatch(key):
            absent = [name for folded, name in known.items() if folded not in written]
            message = f"This game has no use for a column {quoted(cell.value)}"
            if meant := nearest(key, absent):
                report.error("unknown-key", f"{message}.", cell.span, suggest(key, [meant]))
                names[index] = meant
            else:
                hint = "Call it `notes`, or start its header with `#`, to keep it for yourself."
                report.warn("not-used", f"{message}, so it is left out.", cell.span, hint)
    return names


def _rows(file: SourceFile, delimiter: str) -> Iterator[list[Text]]:
    text, mark = file.text, re.escape(delimiter)
    pattern = re.compile(rf' *+(?:"([^"]*+(?:""[^"]*+)*)" *+|(?!")([^{mark}\n]*))({mark}|\n|\Z)')
    # Spreadsheets save thousands of empty cells and rows below the last card.
    padding = re.compile(rf"[{mark} \n]*\n")
    rest_of_row = re.compile(rf"[{mark} ]*(?=\n|\Z)")
    at, cells = 0, 0
    row: list[Text] = []
    while at < len(text) or row:
        if not row and (empty := padding.match(text, at)):
            at = empty.end()
        elif len(row) == limits.CSV_COLUMNS:
            if (empty := rest_of_row.match(text, at)) is None:
                message = f"A file may have {limits.CSV_COLUMNS} columns."
                span = Span(file, at, at + 1)
                raise GameError(Diagnostic("file-limit", message, span, "Put each card on its own row."))
            at = empty.end()
        found = pattern.match(text, at)
        if found is None:
            hint = 'End the cell with a quote, and double each quote inside it: "The ""Boss""".'
            span = Span(file, at, at + 1)
            raise GameError(Diagnostic("bad-csv", "The quotes of this cell do not pair up.", span, hint))
        cell = _cell(file, found)
        cells += 1
        if cells > limits.VALUES or len(cell.value) > limits.TEXT_CHARACTERS:
            message = f"A file may have {limits.VALUES:,} cells of {limits.TEXT_CHARACTERS:,} characters."
            raise GameError(Diagnostic("file-limit", message, cell.span, "Split it into several packs."))
        row.append(cell)
        at = found.end()
        if found[3] != delimiter:
            if any(cell.value for cell in row):
                yield row
            row = []


def _cell(file: SourceFile, found: re.Match[str]) -> Text:
    if found[1] is None:
        return stripped(Text(found[2], Span(file, *found.span(2))))
    start, end = found.span(1)
    offsets = [start + piece.start() for piece in re.finditer(r'""|[^"]', found[1])]
    return stripped(Text(found[1].replace('""', '"'), Span(file, start - 1, end + 1), offsets))
