"""Sorts the rows of a sheet: cards, repeats of a card, benched cards, headings and totals."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from gamedef.definitions.sheets.columns import ROW, TAB, Source
from gamedef.source.diagnostics import Report
from gamedef.source.json_reader import Several
from gamedef.source.nodes import (
    BadNode,
    Entry,
    ListNode,
    MapNode,
    Node,
    ScalarNode,
    fold,
    quoted,
    stripped,
    tidy,
    truth,
    whole_number,
)
from gamedef.source.positions import Tab, Text
from gamedef.source.tables import Row, Table, cell_at, count_in, follows_a_gap, span_of, words_of
from gamedef.source.workbooks.tabs import FAILED, MERGED, STRUCK, UNCALCULATED, Cell, is_marked

_TOTALS = "((grand|sub)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt|итого|всего|合計|合计|总计)"
_TOTAL = re.compile(f"{_TOTALS}( cards)?:?", re.IGNORECASE)
_FIGURE = re.compile(f"{_TOTAL.pattern}|(average|avg|mean|median|deck size|card count)[.:]?", re.IGNORECASE)
_MAYBE_FIGURE = re.compile(rf"\b({_TOTALS}|average|avg)\b", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d]")
_RULED = re.compile(r"[-=~]{2}.*|.*(:|[-=~]{2})")
_DECORATED = re.compile(r"[-=*_~]{2}.*|.*(:|[-=*_~]{2}| cards)", re.IGNORECASE)
_COUNTED_NAME = re.compile(
    r"(?P<before>\d+ ?[x×] )?(?P<name>.+?)(?(before)| \(?(?P<after>[x×] ?\d+|\d+[x×])\)?)"
)
_FAILED = re.compile(r"#(REF!|DIV/0!|N/A|NAME\?|VALUE!|NUM!|NULL!|ERROR!|SPILL!|CALC!)|Err:\d+")


def body(table: Table, name: int | None = None) -> list[Row]:
    """Without comments, the header over again, unticked boxes below the cards, or cards with a struck-out name."""
    headers = [*map(words_of, (*table.halves, table.header))]
    return [
        row
        for row in table.rows
        if words_of(row) not in headers
        and not (row[0].value.startswith(("# ", "```")) and not any(cell.value for cell in row[1:]))
        and (cell_at(row, name) or not all(word.lower() == "false" for word in words_of(row)))
        and not (name is not None and row[name:] and is_marked(row[name], STRUCK) and not row[name].value)
    ]


def name_and_count(cell: Text) -> tuple[Text, Text]:
    """Of `Gull x2` or `2x Gull`. The count is empty if there is none."""
    if not (found := _COUNTED_NAME.fullmatch(cell.value)):
        return cell, Text("", cell.span)
    return cell.part(*found.span("name")), stripped(
        cell.part(*found.span("before" if found["before"] else "after"))
    )


def has_count(name: Text) -> bool:
    return bool(_COUNTED_NAME.fullmatch(name.value))


def with_numbers(rows: list[Row], columns: Collection[int | None]) -> list[Row]:
    """Where a number is wanted, `$5` is 5."""
    return [
        [(at in columns and isinstance(cell, Cell) and cell.number) or cell for at, cell in enumerate(row)]
        for row in rows
    ]


def without_totals(rows: list[Row], name: int | None, copies: int | None) -> list[Row]:
    """A row that is called `Total`, or nothing, and only adds up the counts above it."""
    if copies is None:
        return rows
    cards = _cards_called_like_figures(rows, copies)
    kept: list[Row] = []
    total = subtotal = 0
    for at, row in enumerate(rows):
        count, words = count_in(cell_at(row, copies)), _labels(row, copies)
        is_called_so = at not in cards and all(_TOTAL.fullmatch(word.value) for word in words)
        is_nameless = name is not None and not cell_at(row, name)
        # To equal the one count above it proves nothing, unless it is the last row.
        is_proof = count in (total, subtotal) and (len(kept) > 1 or at + 1 == len(rows))
        if kept and is_proof and is_called_so and (words or is_nameless):
            subtotal = 0
        else:
            kept.append(row)
            total, subtotal = total + (count or 0), subtotal + (count or 0)
    return kept


def _labels(row: Row, copies: int | None) -> Row:
    return [cell for at, cell in enumerate(row) if at != copies and _LETTER.search(cell.value)]


def _cards_called_like_figures(rows: list[Row], copies: int | None) -> set[int]:
    """A `Sum` or a `Mean` that stands once among the cards, and is filled in as they are."""
    labels = ([word.value for word in _labels(row, copies)] for row in rows)
    called = {
        at: fold(words[0]) for at, words in enumerate(labels) if words and all(map(_FIGURE.fullmatch, words))
    }
    others = [row for at, row in enumerate(rows) if at not in called and words_of(row)[1:]] if called else []
    counts = [count_in(cell_at(row, copies)) or 0 for row in rows]
    most = max((count_in(cell_at(row, copies)) or 0 for row in others), default=0)
    narrowest = min((len(words_of(row)) for row in others), default=0)

    def is_card(at: int, word: str) -> bool:
        if not others or len(words_of(rows[at])) < narrowest or [*called.values()].count(word) > 1:
            return False
        after = next((below for below in range(at + 1, len(rows)) if below not in called), None)
        is_amid = after is not None and bool(words_of(rows[after])[1:])
        is_amid = is_amid and not any(
            follows_a_gap(*pair) for pair in pairwise(rows[max(at - 1, 0) : (after or 0) + 1])
        )
        if word in ("sum", "summe", "mean", "median", "average") and is_amid:
            return True
        is_too_small = bool(_TOTAL.fullmatch(word)) and counts[at] != sum(counts[:at])
        return at > 0 and counts[at] <= most and (is_amid or is_too_small) and not word.startswith("sub")

    return {at for at, word in called.items() if len(called) < 10 and is_card(at, word)}


def _figures(rows: list[Row], copies: int | None) -> dict[int, Text]:
    """Rows about the cards that can't be proved to be, such as an average or a total that is out of date."""
    labels = [_labels(row, copies) for row in rows]
    counts = [count_in(cell_at(row, copies)) or 0 for row in rows]
    maybe = {at for at, words in enumerate(labels) if words and _MAYBE_FIGURE.search(words[0].value)}
    found = {
        at
        for at, words in enumerate(labels)
        if words and all(_FIGURE.fullmatch(word.value) for word in words)
    }
    if not (maybe or found):
        return {}
    cards = [at for at, row in enumerate(rows) if at not in maybe and at not in found and words_of(row)[1:]]
    cards_say_more = all(labels[at][1:] for at in cards)
    sums = [0, *accumulate(0 if at in maybe else count for at, count in enumerate(counts))]
    first_at = {total: at for at, total in reversed([*enumerate(sums)])}
    for at in maybe:
        adds_up = counts[at] and first_at.get(sums[at] - counts[at], at) < at - 1
        is_sum = adds_up and counts[at] > counts[at - 1]
        is_bare = not labels[at][1:]
        if (is_bare and cards_say_more) or (is_sum and (is_bare or _TOTAL.fullmatch(labels[at][0].value))):
            found.add(at)
    return {at: labels[at][0] for at in found - _cards_called_like_figures(rows, copies) if cards}


def _summary(rows: list[Row], copies: int | None) -> dict[int, Text]:
    """Last rows that stand apart, say less than any card and count the cards again, as `Birds, 2` and `Fish, 4` do."""
    end = max((at + 1 for at, row in enumerate(rows) if words_of(row)[2:]), default=0)
    if not 1 < end < len(rows) or not follows_a_gap(rows[end - 1], rows[end]):
        return {}
    counts = [count_in(cell_at(row, copies)) or 0 for row in rows]
    total = sum(counts[:end])
    found = {at: cell for at in range(end, len(rows)) for cell in _labels(rows[at], copies)}
    adds_up = 0 < total in accumulate(counts[end:]) and sum(counts) % total == 0
    # One row may be 20 coins beside 20 cards.
    is_sure = len(found) > 1 or any(re.search(r"(?i)\b(cards|deck)\b", cell.value) for cell in found.values())
    return found if adds_up and is_sure else {}


def cells_in(rows: list[Row], column: int | None) -> list[Text]:
    return [row[column] for row in rows if column is not None and cell_at(row, column)]


def by_column(table: Table) -> list[list[str]]:
    """The cells of the rows that are surely cards, once for each card."""
    rows = body(table)
    figures = _figures(rows, None)
    full = [row for at, row in enumerate(rows) if words_of(row)[1:] and at not in figures] or rows
    distinct = dict.fromkeys(tuple(cell.value for cell in row) for row in full)
    return [[row[at] if at < len(row) else "" for row in distinct] for at in range(len(table.header))]


def headings(rows: list[Row], name: int | None, copies: int | None) -> dict[int, Text]:
    """By place. A card may have nothing but a name, so a lone cell needs something more to be taken for one."""
    filled = [[at for at, cell in enumerate(row) if cell.value] for row in rows]
    figures = _figures(rows, copies) | _summary(rows, copies)
    full = [set(places) for at, places in enumerate(filled) if places[1:] and at not in figures]
    always = set.intersection(*full) - {name} if full else set()
    lone = {at: rows[at][places[0]] for at, places in enumerate(filled) if len(places) == 1}

    def is_heading(at: int) -> bool:
        is_set_apart = at > 0 and follows_a_gap(rows[at - 1], rows[at])
        return bool(
            is_marked(rows[at][-1], MERGED)
            or (name is not None and filled[at] != [name])
            or (always and (_DECORATED.fullmatch(lone[at].value) or is_set_apart))
            or copies in always
            or len(always) > 1
        )

    found = {at: cell for at, cell in lone.items() if is_heading(at)}
    return figures | found | ({0: lone[0]} if found and 0 in lone else {})


def is_plainly_heading(row: Row) -> bool:
    """Of a row that `headings` has found."""
    first, *others = words_of(row)
    return not others and (is_marked(row[-1], MERGED) or bool(_RULED.fullmatch(first)))


def column_of(source: Source | None) -> int | None:
    return next((piece for piece in source or () if isinstance(piece, int) and piece >= 0), None)


def records(
    table: Table, rows: list[Row], sources: Mapping[str, Source], report: Report, is_strict: bool
) -> Iterator[MapNode | None]:
    """Each row's filled cells by key. With `is_strict`, a cell under no header may be half of one with a comma."""
    header, told = table.header, set[int | str]()
    named = {piece for source in sources.values() for piece in source}
    named |= {at for at, cell in enumerate(header) if cell.value}
    name = column_of(sources.get("name"))
    for row in rows:
        count = None
        if (
            name is not None
            and sources.get("copies") == (name,)
            and count_in(cell_at(row, name) or "0") is None
        ):
            row = row.copy()
            row[name], count = name_and_count(row[name])
        stray = [(at, cell) for at, cell in enumerate(row) if cell.value and at not in named]
        # A first column without a header is how data tools number their rows.
        for at, cell in [(at, cell) for at, cell in stray if at or not cell.value.isdigit()][:1]:
            message = f"{quoted(cell.value)} is under no header."
            if table.delimiter and (is_strict or at >= len(header)):
                hint = f"Name its column in the header, or put quotes around a cell that holds `{table.delimiter}`."
                report.error("bad-csv", message, cell.span, hint)
                row = []
            elif at not in told:
                told.add(at)
                message = f"The column of {quoted(cell.value)} is left out, since it has no header."
                report.warn("not-used", message, cell.span, "Give it one; `notes` is skipped without a word.")
        entries = {}
        for key, source in sources.items() if row else ():
            cell = count if count and key == "copies" else _cell(table, row, source)
            if key == "art" and has_failed(cell):
                message = "A picture that a formula shows is not read."
                if key not in told:
                    report.warn("not-used", message, cell.span, "Save it as a file, and write its name here.")
                told.add(key)
            elif cell.value:
                titles = cells_in([header], column_of(source)) or [Text(key, cell.span)]
                entries[key] = Entry(titles[0], _node(cell, key))
        is_own = any(column_of(sources[key]) is not None for key in entries)
        yield MapNode(entries, span_of(row)) if is_own else None


def _cell(table: Table, row: Row, source: Source) -> Text:
    span = span_of(row)
    cells = [row[at] if row[at:] else Text("", span) for at in source if isinstance(at, int) and at >= 0]
    if cells and (len(source) == 1 or not any(cell.value for cell in cells)):
        return cells[0]
    if failed := [cell for cell in cells if has_failed(cell)]:
        return failed[0]
    extra = {TAB: table.name, ROW: str(span.line)}
    pieces = (at if isinstance(at, str) else extra[at] if at < 0 else cell_at(row, at) for at in source)
    value, span = tidy("".join(pieces)), cells[0].span if cells else span
    return Text(value, span, [span.start] * len(value))


def has_failed(cell: Text) -> bool:
    return is_marked(cell, FAILED) or (
        isinstance(cell.span.file, Tab) and bool(_FAILED.fullmatch(cell.value))
    )


def refuse_failed_formulas(row: MapNode, report: Report) -> None:
    for key, entry in row.entries.items():
        if isinstance(entry.value, ScalarNode) and has_failed(cell := entry.value.text):
            problem = "has never been calculated" if cell.value == UNCALCULATED else f"gives `{cell.value}`"
            hint = "Open the workbook in a spreadsheet program, mend the formula if it needs it, and save."
            report.error("bad-value", f"The formula in this cell {problem}.", cell.span, hint)
            row.entries[key] = Entry(entry.key, BadNode(cell.span))


def _node(cell: Text, key: str) -> Node:
    if isinstance(cell, Several) and key != "text" and any({*",;"} & {*item.value} for item in cell.items):
        return ListNode([ScalarNode(item, '"') for item in cell.items], cell.span)
    return ScalarNode(cell, "csv")


def counted_up(rows: list[MapNode], report: Report, uncounted: Sequence[str] = ()) -> list[MapNode]:
    """Rows that say the same are one card, and one with a count of 0 need not be finished.

    A row with one of the keys `uncounted`, as a token has, is given no count that it lacks.
    """
    first: dict[object, MapNode] = {}
    for row in rows:
        if "copies" not in row and any(truth(row.string(key, "no")) is not False for key in uncounted):
            first[row] = row
            continue
        count = count_in(row.string("copies", "1"))
        is_plain = all(isinstance(entry.value, ScalarNode) for entry in row.entries.values())
        if count is None and (cell := row.text("copies")):
            hint = (
                "Write the count in digits. If this column counts something else, start its header with `#`."
            )
            report.error(
                "bad-value", f"{quoted(cell.value)} is not a whole number of cards.", cell.span, hint
            )
            row.entries["copies"] = Entry(row.entries["copies"].key, BadNode(cell.span))
        if count is None or count < 0 or "name" not in row or (count and not is_plain):
            first[row] = row
        elif count == 0:
            plain = {key: entry for key, entry in row.entries.items() if isinstance(entry.value, ScalarNode)}
            first[row] = MapNode(plain | {"copies": _count(0, row)}, row.span)
        else:
            kept = first.setdefault(
                frozenset((key, row.string(key)) for key in row.entries if key != "copies"), row
            )
            count += 0 if kept is row else whole_number(kept.string("copies")) or 0
            kept.entries["copies"] = _count(count, row)
    return list(first.values())


def _count(count: int, row: MapNode) -> Entry:
    span = (row.text("copies") or Text("", row.span)).span
    return Entry(Text("copies", span), ScalarNode(Text(str(count), span), "csv"))
