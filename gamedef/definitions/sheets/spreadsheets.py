"""Turns the rows of a sheet into the lists of cards or groups that YAML would have given."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise

from gamedef.definitions.sections.cards import Form
from gamedef.definitions.sheets import rows
from gamedef.definitions.sheets.columns import (
    BUILT_IN,
    RARE,
    SYNONYMS,
    TAB,
    Columns,
    Source,
    lacking,
)
from gamedef.definitions.sheets.doubts import refuse_unread_counts
from gamedef.definitions.sheets.tangles import lists_in
from gamedef.definitions.sheets.unseen import tell_what_is_left_out
from gamedef.source.characters import refuse_unsafe
from gamedef.source.diagnostics import GameError, Report, mistake, suggest
from gamedef.source.nodes import (
    BadNode,
    Entry,
    ListNode,
    MapNode,
    Node,
    ScalarNode,
    fold,
    fold_key,
    listed,
    quoted,
)
from gamedef.source.positions import SourceFile, Span, Tab, Text
from gamedef.source.tables import Row, Table, header_text, span_of, words_of
from gamedef.source.workbooks.tabs import MERGED_DOWN, is_marked

GUESSED = ".guessed.yaml"
"""Ends the name of the game that stands in for a sheet alone."""
_HIDDEN = ("skip", "read", "read columns")


@dataclass(frozen=True)
class Sheet:
    file: SourceFile
    how: MapNode
    """What stands beside `from`."""

    @property
    def is_alone(self) -> bool:
        return self.how.span.file.path.endswith(GUESSED)

    @property
    def hidden(self) -> str:
        written = self.how.text("hidden")
        if written and fold(written.value) not in _HIDDEN:
            hint = suggest(written.value, _HIDDEN, f"Use {listed(_HIDDEN)}.")
            raise mistake("bad-value", f"`hidden` cannot be {quoted(written.value)}.", written.span, hint)
        return fold(self.how.string("hidden"))


def card_rows(sheet: Sheet, cards: Form, report: Report) -> ListNode:
    return ListNode([*_rows(sheet, cards, [], None, report)], Span(sheet.file, 0, 1))


def group_rows(sheet: Sheet, cards: Form, each: str, groups: Form, report: Report) -> ListNode:
    """The column named `each` gathers rows into groups. A group's field may stand on any of its rows."""
    card_columns = {*BUILT_IN, *RARE, *cards.fields, *cards.ignored}
    # Where a card has a column of the same name, the group's is written as `villain.text`.
    fields = {
        f"{each}.{key}" if key in card_columns else key: key
        for key in [*groups.fields, *sorted(groups.ignored), "text"]
    }
    found: dict[str, MapNode] = {}
    members: dict[str, list[Node]] = {}
    numbers = [
        column
        for column, key in fields.items()
        if key in groups.fields and groups.fields[key].type.value == "number"
    ]
    records = _rows(sheet, cards, [each, *fields], each, report, numbers)
    benched = {row for row in records if "name" in row and cards.built_in(row).number("copies") == 0}
    for row in (row for row in records if row not in benched):
        name = row.text(each)
        if name is None:
            hint = f"Fill in `{each}` on every row; merged cells are saved as empty ones."
            report.error(
                "missing-value", f"This row does not say which {each} it belongs to.", row.span, hint
            )
            continue
        key = fold(name.value)
        if key not in found:
            listing = Entry(Text("cards", row.span), ListNode(members.setdefault(key, []), row.span))
            found[key] = MapNode({"name": row.entries[each], "cards": listing}, row.span)
        for column in fields.keys() & row.entries.keys():
            first = found[key].entries.setdefault(fields[column], row.entries[column])
            if fold(found[key].string(fields[column])) != fold(row.string(column)):
                message = f"{quoted(name.value)} has another `{column}` on line {first.value.span.line}."
                hint = f"A {each} has one `{column}`: make them agree, or fill it in once."
                report.error("bad-value", message, row.entries[column].value.span, hint)
        card = {column: entry for column, entry in row.entries.items() if column in card_columns}
        if card.keys() - {each}:
            members[key].append(MapNode(card, row.span))
    for row in benched:
        members.get(fold(row.string(each)), []).append(
            MapNode({key: row.entries[key] for key in ("name", "copies")}, row.span)
        )
    return ListNode([*found.values()], Span(sheet.file, 0, 1))


def _rows(
    sheet: Sheet,
    cards: Form,
    more: Collection[str],
    each: str | None,
    report: Report,
    more_numbers: Collection[str] = (),
) -> list[MapNode]:
    fields = [*cards.fields, *sorted(cards.ignored)]
    keys = list(dict.fromkeys([*more, *BUILT_IN, *fields]))
    given = sheet.how.map("columns")
    columns = Columns(
        keys,
        {key: words for key, words in (SYNONYMS | RARE).items() if key not in fields},
        {
            _key(entry.key, [*dict.fromkeys([*keys, *RARE])]): given.texts(name)
            for name, entry in given.entries.items()
        },
    )
    headings = fold(sheet.how.string("headings"))
    if (written := sheet.how.text("headings")) and headings not in ("skip", "cards"):
        headings = _key(written, [*keys, "skip", "cards"])
    required = [key for key, field in cards.fields.items() if field.is_required]
    found: list[MapNode] = []
    numbers = ["copies", *(key for key, field in cards.fields.items() if field.type.value == "number")]
    tables = _without_scratch(_tables(sheet, columns, report), sheet, columns, required, report)
    for tab in dict.fromkeys(table.header[0].span.file for table in tables):
        if isinstance(tab, Tab):
            refuse_unsafe(tab)
            tell_what_is_left_out(tab, sheet.hidden, sheet.is_alone, report)
    for table in tables:
        sources = columns.sources(table)
        places = {
            rows.column_of(sources[key])
            for key in (*numbers, *more_numbers)
            if len(sources.get(key, ())) == 1
        }
        table = replace(table, rows=rows.with_numbers(table.rows, places))
        if not sheet.is_alone:
            refuse_unread_counts(table, sources, columns.given, "copies" not in (*sources, *fields), report)
        unused = columns.account_for_the_rest(table, sources, report)
        if each and table.name and each not in (*sources, headings):
            sources[each] = (TAB,)
        if "name" not in sources and not (unused or report.failed or sources.keys() & {"text", "art"}):
            _ask_for_names(table, sources, fields)
        needed = [key for key in (each, "name", *required) if key and key != headings]
        if missing := [key for key in needed if key not in sources]:
            raise GameError(lacking(table, missing, unused))
        found += _records(table, sources, headings, sheet, report)
    only_with = sheet.how.text("only_with")
    found = _without_unfinished(found, _key(only_with, keys) if only_with else None, more, report)
    for row in found:  # Only now, since formulas are filled down beside rows that are unfinished.
        rows.refuse_failed_formulas(row, report)
    if not found and not report.failed:
        hint = "Put each card on a row below the header."
        raise mistake("bad-csv", "This file has a header but no cards.", Span(sheet.file, 0, 1), hint)
    if "copies" not in fields:
        found = rows.counted_up(found, report, [key for key in RARE if key not in fields])
    for row in found:
        if "name" not in row and row.entries.keys() - set(more):
            hint = (
                "Fill in `name`. To leave such rows out, name the sheet as `{from: FILE, only_with: name}`."
            )
            report.error("missing-value", "The card on this row has no name.", row.span, hint)
            row.entries["name"] = Entry(Text("name", row.span), BadNode(row.span))
    return found


def _without_unfinished(
    found: list[MapNode], needed: str | None, of_groups: Collection[str], report: Report
) -> list[MapNode]:
    """Unless the file says what a card needs, a row is unfinished that has no name, text or count."""
    signs = (
        {needed}
        if needed
        else {"name", "text", "copies", *(key for key in of_groups if key != next(iter(of_groups)))}
    )
    unfinished = dict.fromkeys(
        row for row in found if not signs & row.entries.keys() and row.entries.keys() - {*of_groups}
    )
    if not needed and len(unfinished) == len(found):
        return found  # Each is then a mistake, which says more than that there are no cards.
    for file in dict.fromkeys(row.span.file for row in unfinished):
        spans = [row.span for row in unfinished if row.span.file is file]
        message = f"Unfinished rows are left out: {listed([str(span.line) for span in spans], 'and')}."
        report.warn("not-used", message, spans[0], f"They have no {(needed or 'name').replace('_', ' ')}.")
    return [row for row in found if row not in unfinished]


def _without_scratch(
    tables: list[Table], sheet: Sheet, columns: Columns, required: list[str], report: Report
) -> list[Table]:
    """A tab of workings has names and columns of its own, but nothing else of a card's, and can't be read as cards."""

    def is_scratch(table: Table) -> bool:
        keys = columns.sources(table).keys()
        if not table.name or len(words_of(table.header)) <= len(keys) or keys - {"name", "copies"}:
            return False
        has_failed = any(rows.has_failed(cell) for row in table.rows for cell in row)
        return bool(required) or (has_failed and "copies" not in keys)

    kept = [table for table in tables if "sheet" in sheet.how or not is_scratch(table)]
    for table in (table for table in tables if kept and table not in kept):
        message = f"The tab {quoted(table.name)} has none of this game's fields, so it is left out."
        hint = "List the tabs to read, as in `{from: FILE, sheet: [Spells, Items]}`."
        report.warn("not-used", message, span_of(table.header), hint)
    return kept or tables


def _key(written: Text, keys: list[str]) -> str:
    if key := next((key for key in keys if fold_key(key) == fold_key(written.value)), None):
        return key
    hint = suggest(written.value, keys, f"Use {listed(keys)}, or declare it under `card`.")
    raise mistake("unknown-key", f"A card has no {quoted(written.value)}.", written.span, hint)


def _tables(sheet: Sheet, columns: Columns, report: Report) -> list[Table]:
    """The tabs that `sheet` names, or else all the visible ones that list cards."""
    tables = lists_in(sheet.file, columns.score, sheet.hidden, report)
    by_name = {fold(table.name): table for table in tables if table.name}
    for name in (name for name in sheet.how.texts("sheet") if fold(name.value) not in by_name):
        names = [table.name for table in by_name.values()]
        hint = suggest(
            name.value, names, f"Its tabs are {listed(names, 'and')}." if names else "Remove `sheet`."
        )
        raise mistake("unknown-name", f"No tab called {quoted(name.value)} holds anything.", name.span, hint)
    wanted = dict.fromkeys(fold(name.value) for name in sheet.how.texts("sheet"))
    asked = [table for name in wanted for table in tables if fold(table.name) == name]
    tables = asked or [table for table in tables if not table.is_hidden]
    columns.check_given(tables)
    named = [table for table in tables if "name" in columns.sources(table)]
    # A tab that is asked for is read, but among the lists on one tab, a summary has no names.
    tabs = {table.name for table in named}
    chosen = [table for table in tables if table in named or (asked and table.name not in tabs)]
    for table in tables:
        if chosen and table not in chosen and table.rows and table.header[1:]:
            _leave_out(table, columns, report)
    if not (chosen := chosen or [table for table in tables if table.is_known]):
        hint = (
            f"The first row names the columns: {listed(list(columns.keys), 'and')}. For headers of your own, "
            "write `{from: FILE, columns: {name: HEADER}}`."
        )
        message = "This file has no header row that this game knows."
        raise mistake(
            "bad-csv", message, span_of(tables[0].header) if tables else Span(sheet.file, 0, 1), hint
        )
    return chosen


def _leave_out(table: Table, columns: Columns, report: Report) -> None:
    """A glossary has text and a summary has counts, but only cards have both."""
    which = f"This list on the tab {quoted(table.name)}" if table.name else "This list"
    hint = "Call a column `Name`, or list the tabs to read, as in `{from: FILE, sheet: [Spells, Items]}`."
    if columns.sources(table).keys() >= {"text", "copies"}:
        report.error("missing-key", f"{which} has no column of names.", span_of(table.header), hint)
    else:
        message = f"{which} has no column of names, so it is left out."
        report.warn("not-used", message, span_of(table.header), hint)


def _ask_for_names(table: Table, sources: dict[str, Source], fields: list[str]) -> None:
    places = sorted(at for key in fields if (at := rows.column_of(sources.get(key))) is not None)
    if places:
        pattern = " ".join(f"{{{header_text(table.header[at])}}}" for at in places)
        hint = f'Add a column `Name`, or make names from the others: `{{from: FILE, columns: {{name: "{pattern}"}}}}`.'
        raise mistake("missing-key", "No column holds the cards' names.", span_of(table.header), hint)


def _records(
    table: Table, sources: dict[str, Source], headings: str, sheet: Sheet, report: Report
) -> list[MapNode]:
    name, copies = (rows.column_of(sources.get(key)) for key in ("name", "copies"))
    copies = None if copies == name else copies
    body = rows.without_totals(rows.body(table, name), name, copies)
    titles = {} if headings == "cards" else rows.headings(body, name, copies)
    if not headings:
        is_json = sheet.file.path.lower().endswith(".json")  # Each of its objects is a card.
        headings, titles = "skip", {} if is_json else _unstated_headings(body, titles, name, report)
    above, under = None, []
    for at in range(len(body)):
        above = titles.get(at, above)
        under += [] if at in titles else [(body[at], above)]
    found = []
    records = rows.records(table, [row for row, _ in under], sources, report, is_strict=not sheet.how.entries)
    for record, (_, title) in zip(records, under, strict=True):
        if record:
            if title and headings != "skip":
                record.entries.setdefault(
                    headings, Entry(Text(headings, title.span), ScalarNode(title, "csv"))
                )
            found.append(record)
    if copies is not None:
        _refuse_split_cards([row for row, _ in under], copies, rows.column_of(sources.get("text")), report)
    return found


def _unstated_headings(
    body: list[Row], titles: dict[int, Text], name: int | None, report: Report
) -> dict[int, Text]:
    """A row that is merged or ruled off is no card. Another may be one that is unfinished, or has only a name."""
    plain = {at: cell for at, cell in titles.items() if rows.is_plainly_heading(body[at])}
    named = {
        at: cell for at, cell in titles.items() if name is not None and cell in body[at][name : name + 1]
    }
    if doubtful := [cell for at, cell in sorted(named.items()) if at not in plain]:
        what = (
            "may be cards, or headings or totals"
            if doubtful[1:]
            else "may be a card, or a heading or a total"
        )
        message = f"{listed([cell.value for cell in doubtful], 'and')} {what}."
        hint = (
            "Name the sheet as `{from: FILE, headings: skip}` to leave such rows out, "
            "or as `{from: FILE, headings: cards}` to keep them."
        )
        report.error("sheet-heading", message, doubtful[0].span, hint)
    return plain | named


def _refuse_split_cards(body: list[Row], copies: int, text: int | None, report: Report) -> None:
    """A name and a count may be merged down beside two rows of text."""
    for above, row in pairwise(body):
        differing = [
            at for at, cells in enumerate(zip(above, row, strict=False)) if cells[0].value != cells[1].value
        ]
        if differing == [text] and row[copies:] and is_marked(row[copies], MERGED_DOWN):
            message = "This row shares its count with the one above, so they may be one card or two."
            hint = "Put one card's text in one cell, or give each row a count of its own."
            report.error("sheet-guess", message, span_of(row), hint)
