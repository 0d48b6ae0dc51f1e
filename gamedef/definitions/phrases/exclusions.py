"""`not_for`: the cards on which some words would do nothing, and which therefore may not have them."""

from __future__ import annotations

from collections.abc import Mapping

from gamedef.definitions.model import Card, Field
from gamedef.source.diagnostics import Report, suggest
from gamedef.source.nodes import MapNode, fold_key, listed, quoted


def check_exclusions(spec: MapNode, fields: Mapping[str, Field], report: Report) -> None:
    section = spec.map("not_for")
    for name, entry in section.entries.items():
        if name not in fields or not (known := fields[name].one_of):
            hint = suggest(name, (each for each in fields if fields[each].one_of), "Name a `one_of` field.")
            report.error("unknown-name", f"A card has no `one_of` {quoted(name)}.", entry.key.span, hint)
            continue
        for value in section.texts(name):
            if fold_key(value.value) not in map(fold_key, known):
                hint = suggest(value.value, known, f"Use {listed(list(known))}.")
                report.error("bad-value", f"No `{name}` is {quoted(value.value)}.", value.span, hint)


def exclusion(spec: MapNode, card: Card) -> str:
    """What rules the card out, if anything does. A card with any other value, such as one that a pack adds, passes."""
    section = spec.map("not_for")
    for name in section.entries:
        value, barred = card.fields.get(name), {fold_key(each.value) for each in section.texts(name)}
        own = [str(each) for each in (value if isinstance(value, tuple) else [value]) if each]
        if own and barred.issuperset(map(fold_key, own)):
            return f"a card whose `{name}` is {', '.join(own)}"
    return ""
