"""Fields whose value is looked up from another's, as in `pips: {by: rank, ace: 1, jack..king: 10}`."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace

from gamedef.definitions.model import Field, LookUp, Value
from gamedef.definitions.sections.fields import FIELD_KEYS, read_field
from gamedef.definitions.values import spread, stand_in, typed_value
from gamedef.source.diagnostics import Report, suggest
from gamedef.source.nodes import Entry, ListNode, ScalarNode, as_map, quoted, whole_number
from gamedef.source.positions import Text


def read_looked_up(entry: Entry, fields: Mapping[str, Field], report: Report) -> Field | None:
    """`fields` are those that it may be looked up from."""
    spec = as_map(entry.value)
    by = spec.text("by")
    if by is None:
        return None
    source = fields.get(by.value.strip())
    if source is None or source.is_list or source.type.value == "script":
        hint = suggest(by.value, fields, "Name a field that holds one value, and is not looked up itself.")
        report.error("unknown-name", f"There is no field {quoted(by.value)} to look up.", by.span, hint)
        return None
    rows = [row for key, row in spec.entries.items() if key not in FIELD_KEYS and key != "by"]
    # Its type follows from its values, as another field's does from its default.
    samples = ListNode([row.value for row in rows], spec.span)
    field = read_field(entry, "field", report, samples)
    if field is None:
        return None
    table: dict[Value, Value] = {}
    for row in rows:
        keys, found = [], Report()
        with report.catching():
            keys = spread(row.key, source.one_of)
        for key in dict.fromkeys(typed_value(source, ScalarNode(key), found) for key in keys):
            if key in table and not found.failed:
                found.error("duplicate-key", f"{quoted(str(key))} is given twice.", row.key.span, "Keep one.")
            table[key] = typed_value(field, row.value, report)
        report.add(*found.diagnostics[:1])
    return replace(field, look_up=LookUp(source.name.value, table, "default" in spec))


def with_looked_up(
    fields: Mapping[str, Field], values: dict[str, Value], given: Collection[str], report: Report
) -> dict[str, Value]:
    """A value that the card gives itself stands. A number that the table leaves out is its own value."""
    found = dict(values)
    for key, field in fields.items():
        if field.look_up is None or key in given:
            continue
        source = values[field.look_up.by]
        number = None if source is None else whole_number(str(source))
        if source in field.look_up.table:
            found[key] = field.look_up.table[source]
        elif (
            number is not None
            and field.type.value == "number"
            and not (field.look_up.has_default or field.is_list)
        ):
            found[key] = typed_value(field, ScalarNode(Text(str(number), field.name.span)), report)
        elif field.is_required:
            hint = f"Give the card its own `{key}`, or add `optional: true`."
            if source is not None:
                hint = f"Add `{source}:` to it, or a `default` for all that are left out."
            message = f"`{key}` has no value for a `{field.look_up.by}` of {source or 'none'}."
            report.error("missing-key", message, field.name.span, hint)
            found[key] = stand_in(field)
    return found
