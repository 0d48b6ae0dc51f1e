"""Turns the rows of a CSV file into the lists of cards or groups that YAML would have given."""

from __future__ import annotations

from collections.abc import Collection

from gamedef.definitions.cards import Form
from gamedef.source.csv_reader import read_csv
from gamedef.source.diagnostics import Diagnostic, GameError, Report
from gamedef.source.nodes import BadNode, Entry, ListNode, MapNode, Node, fold, quoted
from gamedef.source.positions import SourceFile, Span, Text

_BUILT_IN = ("name", "copies", "text", "back", "art")


def card_rows(file: SourceFile, cards: Form, report: Report) -> ListNode:
    return ListNode([*_rows(file, cards, [], [], report)], Span(file, 0, 1))


def group_rows(file: SourceFile, cards: Form, each: str, groups: Form, report: Report) -> ListNode:
    """The column named `each` gathers rows into groups. A group's field may stand on any of its rows."""
    card_columns = {*_BUILT_IN, *cards.fields, *cards.ignored}
    # Where a card has a column of the same name, the group's is written as `villain.text`.
    fields = {
        f"{each}.{key}" if key in card_columns else key: key
        for key in [*groups.fields, *sorted(groups.ignored), "text"]
    }
    found: dict[str, MapNode] = {}
    members: dict[str, list[Node]] = {}
    for row in _rows(file, cards, [each, *fields], [each], report):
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
    return ListNode([*found.values()], Span(file, 0, 1))


def _rows(
    file: SourceFile, cards: Form, more: Collection[str], needed: Collection[str], report: Report
) -> list[MapNode]:
    columns = dict.fromkeys([*more, *_BUILT_IN, *cards.fields, *sorted(cards.ignored)])
    required = [key for key, field in cards.fields.items() if field.default is None and not field.optional]
    rows = read_csv(file, columns, [*needed, "name", *required], report)
    if not rows and not report.failed:
        hint = "Put each card on a row below the header."
        raise GameError(Diagnostic("bad-csv", "This file has a header but no cards.", Span(file, 0, 1), hint))
    for row in rows:
        if "name" not in row and row.entries.keys() - set(more):
            report.error("missing-value", "The card on this row has no name.", row.span, "Fill in `name`.")
            row.entries["name"] = Entry(Text("name", row.span), BadNode(row.span))
    return rows
