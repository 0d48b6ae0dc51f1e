"""Finds the header and the rows in a sheet of any kind: CSV, each tab of a workbook, or a JSON list."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

from gamedef.source.characters import refuse_unsafe
from gamedef.source.csv_reader import csv_rows, delimiters
from gamedef.source.diagnostics import GameError
from gamedef.source.folders import WORKBOOK_SUFFIXES
from gamedef.source.json_reader import json_tables
from gamedef.source.nodes import fold_key, whole_number
from gamedef.source.positions import SourceFile, Span, Tab, Text
from gamedef.source.workbooks.tabs import tab_rows, tabs_of

Row = list[Text]
Scorer = Callable[[Row], float]
"""How many of a row's cells are headers that the reader knows."""
_TITLE_ROWS = 30
_AROUND_A_COUNT = re.compile(r"^[x×] ?| ?([x×]|cop(y|ies)|cards?|pcs)$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    """Its tab's; empty in a file that has none."""
    header: Row
    rows: list[Row]
    is_known: bool = True
    """Whether the header was told by its words, and not only by its shape."""
    is_hidden: bool = False
    delimiter: str = ""
    halves: Sequence[Row] = ()
    """The header as it is written, in one row or two."""

    def part(self, start: int, end: int | None) -> Table:
        """These columns as a table of their own."""
        halves, rows = ([row[start:end] for row in each] for each in (self.halves, self.rows))
        return replace(self, header=_joined(halves), rows=[*filter(words_of, rows)], halves=halves)


def span_of(row: Row) -> Span:
    return Span(row[0].span.file, row[0].span.start, max(cell.span.end for cell in row))


def header_text(cell: Text) -> str:
    return cell.value.strip("*`") if cell.span.file.is_markdown else cell.value


def tables_of(file: SourceFile, score: Scorer, hidden: str = "") -> list[Table]:
    """Those that hold anything. `hidden` may be `read` or `read columns`."""
    if file.path.lower().endswith(WORKBOOK_SUFFIXES):
        return [
            replace(table, name=tab.name, is_known=bool(score(table.header)), is_hidden=tab.is_hidden)
            for tab in tabs_of(file)
            for table in _blocks(_seen(tab, hidden), score)
        ]
    refuse_unsafe(file)
    if file.path.lower().endswith(".json"):
        return [Table(name, rows[0], rows[1:]) for name, rows in json_tables(file).items() if rows[0]]
    starts = {delimiter: _start(csv_rows(file, delimiter)) for delimiter in delimiters(file)}
    known = {mark: max(map(score, rows), default=0) for mark, rows in starts.items()}
    delimiter = max(starts, key=lambda mark: (known[mark], 0 if known[mark] else _regularity(starts[mark])))
    tables = _blocks(list(csv_rows(file, delimiter)), score)
    return [replace(table, is_known=bool(known[delimiter]), delimiter=delimiter) for table in tables]


def _seen(tab: Tab, hidden: str) -> list[Row]:
    lines = set(() if hidden == "read" else tab.hidden_rows)
    columns = set(() if hidden.startswith("read") else tab.hidden_columns)
    rows = (row for row in tab_rows(tab) if row[0].span.line not in lines)
    seen = ([cell for at, cell in enumerate(row, 1) if at not in columns] for row in rows)
    return list(filter(words_of, seen))


def cell_at(row: Row, column: int | None) -> str:
    """Empty past the end of the row, or for no column."""
    return row[column].value if column is not None and column < len(row) else ""


def words_of(row: Row) -> list[str]:
    return [cell.value for cell in row if cell.value]


def follows_a_gap(above: Row, row: Row) -> bool:
    span = span_of(above)
    if isinstance(span.file, Tab):  # where a hidden row is no gap
        return "\n\n" in span.file.text[span.end : row[0].span.start]
    return span.file.text.count("\n", span.end, row[0].span.start) > 1


def _blocks(rows: list[Row], score: Scorer) -> list[Table]:
    """Each header with its rows: lists of different kinds of card often stand one below another."""
    best = _header(rows, score) if rows else 0
    blocks: list[tuple[list[Row], list[Row]]] = []
    for at, row in enumerate(rows):
        is_set_apart = at == 0 or not words_of(rows[at - 1])[1:] or follows_a_gap(rows[at - 1], row)
        # Above the cards, pairs such as `Title, My Game` are about the sheet, unless numbers follow.
        has_numbers = sum(any(map(str.isdigit, words_of(each))) for each in rows[at + 1 : at + 3]) == 2
        may_be_pair = at < best and not has_numbers
        if at == best or (is_set_apart and _is_header_too(row, rows[best], may_be_pair, score)):
            if not blocks or words_of(row) not in map(words_of, blocks[-1][0]):
                has_upper = at > 0 and _is_upper_half(rows[at - 1], row, score)
                if has_upper and blocks and blocks[-1][1]:
                    blocks[-1][1].pop()
                blocks.append((rows[at - has_upper : at + 1], []))
                continue
        if blocks:
            halves, body = blocks[-1]
            is_half = not (body or halves[1:]) and _is_lower_half(row, halves[0], score)
            (halves if is_half else body).append(row)
    tables = [Table("", _joined(halves), body, halves=halves) for halves, body in blocks]
    return [table for table in tables if table.rows or not tables[1:]] or tables[-1:]


def _joined(halves: list[Row]) -> Row:
    """Columns of one name are told apart by the word above them, as `Needs Wood`, or else as `Wood (2)`."""
    pairs = list(zip_longest(halves[0], halves[-1]))
    header: Row = [low if low and (low.value or not high) else high for high, low in pairs]
    times = Counter(fold_key(cell.value) for cell in header if cell.value)
    starts = [at for at, (high, low) in enumerate(pairs) if high and high.value and halves[1:]]
    for start, end in zip(starts, [*starts[1:], len(header)], strict=False):
        last = max((at for at in range(start, end) if times[fold_key(header[at].value)] > 1), default=-1)
        for at in range(start, last + 1):
            if header[at].value not in ("", above := pairs[start][0].value):
                header[at] = _reworded(header[at], f"{above} {header[at].value}")
    times.clear()
    for at, cell in enumerate(header):
        times[key := fold_key(cell.value)] += 1
        if key and times[key] > 1:
            header[at] = _reworded(cell, f"{cell.value} ({times[key]})")
    return header


def _reworded(cell: Text, value: str) -> Text:
    return Text(value, cell.span, [cell.span.start] * len(value))


def _is_upper_half(row: Row, header: Row, score: Scorer) -> bool:
    """Above `Name, Wood, Iron, Wood, Iron` the wider names `, Makes, , Needs,`."""
    if follows_a_gap(row, header) or any(map(str.isdigit, words_of(row))):
        return False
    words, is_title = words_of(header), bool(row[0].value) and not words_of(row)[1:]
    has_holes = any(cell.value and not cell_at(header, at) for at, cell in enumerate(row))
    return not is_title and (
        len(set(words)) < len(words) or (has_holes and _is_lower_half(header, row, score))
    )


def _is_header_too(row: Row, header: Row, may_be_pair: bool, score: Scorer) -> bool:
    words = words_of(row)
    shared = {*words} & {*words_of(header)}
    if not (shared and words[1:]) or any(map(str.isdigit, words)) or not score(row):
        return False
    is_in_line = any(one.value == other.value != "" for one, other in zip(row, header, strict=False))
    return len(shared) > 1 or (is_in_line and (not may_be_pair or len(words) > 2 or score(row) >= 2))


def _is_lower_half(row: Row, header: Row, score: Scorer) -> bool:
    """Under `Name, Stats, ,` the finer names `, Attack, Health`. A cell merged down repeats its word."""
    if any(map(str.isdigit, words_of(row))) or not words_of(row)[1:]:
        return False
    pairs = [(low.value if low else "", high.value if high else "") for low, high in zip_longest(row, header)]
    if isinstance(row[0].span.file, Tab) and 0 < score(header) == score(row):
        return True
    spans = {at - 1 for at, (low, high) in enumerate(pairs) if low and not high and at}
    others = (low in ("", high) for at, (low, high) in enumerate(pairs) if high and at not in spans)
    return bool(spans) and all(others) and next(low for low, high in pairs if high) in ("", *words_of(header))


def _start(rows: Iterable[Row]) -> list[Row]:
    start: list[Row] = []
    try:
        start.extend(islice(rows, _TITLE_ROWS))
    except GameError:
        pass  # Quotes only make sense with the right delimiter; its own reading reports them.
    return start


def _regularity(rows: list[Row]) -> tuple[int, int]:
    widths = Counter(len(row) for row in rows if row[1:])
    return max(((count, width) for width, count in widths.items() if 2 * count > len(rows)), default=(0, 0))


def _header(rows: list[Row], score: Scorer) -> int:
    """The row that scores most, or else the first that is as wide as the rest."""
    start = rows[:_TITLE_ROWS]
    if any(scores := [score(row) for row in start]):
        return scores.index(max(scores))
    # The corner above the names is often left empty.
    widths = [len(words_of(row)) + (not row[0].value and bool(cell_at(row, 1))) for row in start]
    return next(at for at, width in enumerate(widths) if 2 * width > max(widths) or not any(widths))


def count_in(cell: str) -> int | None:
    """`3`, or `3x`, `x3` or `3 copies`."""
    return whole_number(_AROUND_A_COUNT.sub("", cell, count=1)) if cell else None
