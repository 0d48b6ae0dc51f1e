"""Gives a sheet's lists as they were meant: apart where they stand side by side, and whole where typing broke a row."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise, zip_longest

from gamedef.definitions.sheets.columns import SYNONYMS, loose_key
from gamedef.definitions.sheets.counts import Odds, odds_by_header
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import quoted, stripped
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.tables import Row, Scorer, Table, cell_at, span_of, tables_of

_STOPS = (".", "!", "?")


def lists_in(file: SourceFile, score: Scorer, hidden: str, report: Report) -> list[Table]:
    lists = []
    for table in tables_of(file, score, hidden):
        if table.delimiter:
            lines = (line for row in table.rows for line in _unswallowed(table, row, report))
            table = replace(table, rows=[_rejoined(table, line, report) for line in lines])
        parts = list(_side_by_side(table))
        # One who asks for a column `Name (2)` takes each row for one card.
        lost = {cell.value for cell in table.header} - {cell.value for part in parts for cell in part.header}
        lists += [table] if any(score([cell]) for cell in table.header if cell.value in lost) else parts
    return lists


def _keys(table: Table) -> list[str]:
    """Its headers before those of one name were told apart."""
    pairs = zip_longest(*table.halves[:1], *table.halves[-1:]) if table.halves else ()
    return [loose_key((low or high).value) for high, low in pairs]


def repeated_keys(table: Table) -> tuple[set[str], set[str]]:
    """The headers of names, and of counts, that it has more than once."""
    twice = {key for key, times in Counter(_keys(table)).items() if times > 1}
    return twice & {"name", *SYNONYMS["name"]}, {
        key for key in twice if odds_by_header(key, ["1"]) == Odds.SURE
    }


def _side_by_side(table: Table) -> Iterator[Table]:
    """Lists share the header of their names or their counts. Without counts, they may be two faces of one card."""
    keys, (names, counts) = _keys(table), repeated_keys(table)
    start = 0
    if names or counts:
        first = next(filter(None, keys))
        is_empty = [not (key or any(cell_at(row, at) for row in table.rows)) for at, key in enumerate(keys)]
        cuts = [at for at, key in enumerate(keys) if at and key and (is_empty[at - 1] or key == first)]
        for cut, end in pairwise([*cuts, len(keys)]):
            shared, left = {*keys[start:cut]} & {*keys[cut:end]}, table.part(start, cut)
            are_faces = table.halves[1:] and len(left.rows) == len(table.part(cut, end).rows)
            if (shared & counts and end - cut > 1) or (
                shared & names and is_empty[cut - 1] and not are_faces
            ):
                yield left
                start = cut
    yield table.part(start, None) if start else table


def _unswallowed(table: Table, row: Row, report: Report) -> list[Row]:
    """A quote that opens one cell and another that ends a later one make all between them a single cell."""
    mark, width = table.delimiter, len(table.header)
    for cell in (cell for cell in row if "\n" in cell.value and width > 1):
        marks = [len(re.findall(f"{re.escape(mark)}(?! )", line)) for line in cell.value.split("\n")]
        if max(marks) < width - 1 and sum(marks) < (width - 1) * len(marks[1:]):
            continue
        span = span_of(row)
        pieces = re.split(f"[{mark}\n]", span.source)
        starts = accumulate((len(piece) + 1 for piece in pieces), initial=span.start)
        cells = [stripped(_text(span.file, start, end - 1)) for start, end in pairwise(starts)]
        lines = [cells[at : at + width] for at in range(0, len(cells), width)]
        shapes = {tuple(each.value.isdigit() for each in line) for line in lines}
        is_even = all(line.count(mark) == width - 1 for line in span.source.split("\n"))
        are_cards = is_even and len(shapes) == 1 and any(*shapes) and span.source.count('"') == 2
        reading = "as cards" if are_cards else "as its text"
        message = f"The quotes of this cell run over lines that look like cards, which are read {reading}."
        hint = 'If they are cards, put each cell with a quote between quotes, and double it: "Move 6""".'
        report.warn("sheet-guess", message, cell.span, hint)
        return lines if are_cards else [row]
    return [row]


def _text(file: SourceFile, start: int, end: int) -> Text:
    return Text(file.text[start:end], Span(file, start, end))


def _rejoined(table: Table, row: Row, report: Report) -> Row:
    """In a file with no spaces after its commas, one that has a space is a sentence's."""
    comma, file = f"{table.delimiter} ", row[0].span.file
    if comma not in (", ", "; ") or comma not in span_of(row).source or comma in span_of(table.header).source:
        return row

    def goes_on(left: Text, right: Text) -> bool:
        is_bare = right.value and not (left.span.source.startswith('"') or right.span.source.startswith('"'))
        is_spaced = file.text[left.span.end : right.span.start] == comma
        return bool(is_bare) and is_spaced and not left.value.endswith(_STOPS)

    is_text = [loose_key(cell.value) in ("text", *SYNONYMS["text"]) for cell in table.header] + [False]
    for at in range(len(table.header)):
        end = next((end for end in range(at, len(row) - 1) if not goes_on(*row[end : end + 2])), len(row) - 1)
        if end <= at or not (is_text[at] or (at and row[at].value.count(" ") > 1 and not is_text[at + 1])):
            continue
        whole = _text(file, row[at].span.start, row[end].span.end)
        is_lower, has_stop = row[at + 1].value[0].islower(), whole.value.endswith(_STOPS)
        is_tidy = span_of(row).source.count(comma) < len(row) - 1
        is_too_wide = len(row) - (end - at) >= len(table.header)
        if (is_too_wide and (is_lower or has_stop)) or (is_text[at] and is_tidy and is_lower and has_stop):
            row = [*row[:at], whole, *row[end + 1 :]]
        elif is_lower or (is_text[at] and is_tidy and has_stop):
            message = f"{quoted(row[at + 1].value)} may be a cell of its own, or the end of the one before."
            hint = f"If it is one cell, put it between quotes. If not, remove the space after `{comma[0]}`."
            report.error("sheet-guess", message, whole.span, hint)
    return row
