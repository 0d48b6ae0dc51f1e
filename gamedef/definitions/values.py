"""Gives a scalar its type, once the field that it fills is known."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gamedef.definitions.model import Field, Scalar, Value
from gamedef.source import limits, yaml_traps
from gamedef.source.diagnostics import Diagnostic, GameError, Report, mistake, rewrite, suggest
from gamedef.source.nodes import (
    NOTHING,
    BadNode,
    ListNode,
    MapNode,
    Node,
    ScalarNode,
    fold,
    listed,
    quoted,
    stripped,
    tidy,
    truth,
    whole_number,
)
from gamedef.source.positions import Span, Text

_RANGE = re.compile(r"(-?\w+) *\.\. *(-?\w+)")


def is_nothing(field: Field, node: Node | None) -> bool:
    """Whether a value is left out. `null` and `none` are words where the field can hold those words."""
    if not isinstance(node, ScalarNode):
        return node is None
    word = fold(node.text.value)
    if field.type.value in ("number", "truth", "enum") and word in NOTHING:
        return word not in map(fold, field.one_of)
    return node.null and (node.blank or field.optional or field.is_list)


def typed_value(field: Field, node: Node, report: Report) -> Value:
    """The value for a field. After a mistake, which is reported, it is a stand-in of the right type."""
    if isinstance(node, BadNode):
        return stand_in(field)
    with report.catching():
        if field.type.value == "script":
            return as_script(node, field.name.value, report) or stand_in(field)
        if not field.is_list:
            return _scalar(field, node)
        items = _items(field, node)
        if len(items) > limits.CARDS:
            raise mistake("file-limit", f"A list may have {limits.CARDS} values.", node.span, "Shorten it.")
        return tuple(_scalar(field, item) for item in items if not isinstance(item, BadNode))
    return stand_in(field)


def stand_in(field: Field) -> Value:
    if not field.is_required:
        return field.default
    stand_ins: dict[str, Value] = {"number": nearest_zero(field), "text": ""}
    return field.one_of[0] if field.one_of else stand_ins.get(field.type.value)


def nearest_zero(field: Field) -> int:
    return min(max(0, field.min or 0), limits.NUMBER if field.max is None else field.max)


def as_script(node: Node, key: str, report: Report) -> Text | None:
    """A script's text. `[left, right]` is a list to YAML but an expression here: it is taken as written."""
    match node:
        case ScalarNode() if not yaml_traps.lines_run_together(node):
            return node.text
        case ListNode() if node.span.source.startswith("["):
            return Text(node.span.source, node.span)
        case MapNode() if node.span.source.startswith("{"):
            report.add(not_one_value(node, quoted(key)))
        case ScalarNode() | ListNode() | MapNode():
            report.add(yaml_traps.needs_bar(key, node.span))
    return None


def not_one_value(node: ListNode | MapNode, subject: str) -> Diagnostic:
    """Text that YAML read as a structure, because of a brace, a bracket or a colon."""
    source = node.span.source.strip()
    first = source.partition("\n")[0]
    if isinstance(node, MapNode) and first == source:
        cause = "its braces" if source.startswith("{") else "its `:`"
        message = f"{subject} should be text, but {cause} made YAML read it as keys with values."
        hint = yaml_traps.quote_it(Span(node.span.file, node.span.start, node.span.start + len(source)))
        return Diagnostic("text-needs-quotes", message, node.span, hint)
    found = "a list" if isinstance(node, ListNode) else "keys with values"
    hint = "Give one value. If this is text, put it in quotes, or after `|` when it has several lines."
    return Diagnostic("bad-value", f"{subject} must be one value, not {found}.", node.span, hint)


def spread(text: Text, order: Sequence[str] = ()) -> list[Text]:
    """The values of a range such as `1..6`, or `jack..ace` of an `order`; any other text is itself."""
    found = _RANGE.fullmatch(text.value.strip())
    if found is None:
        return [text]
    words = [fold(word) for word in order]
    first, last = whole_number(found[1]), whole_number(found[2])
    named = fold(found[1]) in words and fold(found[2]) in words
    if named:
        first, last = words.index(fold(found[1])), words.index(fold(found[2]))
    if first is None or last is None:
        return [text]
    if first > last:
        upwards = f"{found[2]}..{found[1]}"
        hint = rewrite(f"Write `{upwards}`.", text.at(0, len(text.value)), upwards)
        raise mistake("bad-value", "This range runs backwards.", text.span, hint)
    if last - first >= limits.CARDS:
        raise mistake("file-limit", f"A range may have {limits.CARDS} values.", text.span, "Shorten it.")
    return [Text(order[at] if named else str(at), text.span) for at in range(first, last + 1)]


def _items(field: Field, node: Node) -> list[Node]:
    if isinstance(node, ListNode):
        return node.items
    if isinstance(node, ScalarNode) and node.style == "csv":
        pieces = (
            stripped(node.text.part(*piece.span())) for piece in re.finditer(r"[^,;\n]+", node.text.value)
        )
        return [ScalarNode(piece, "csv") for piece in pieces if piece.value]
    if isinstance(node, ScalarNode) and not node.style and "," in node.text.value:
        hint = f"Write `[{node.text.value}]` for several values, or put one value in quotes."
        hint = rewrite(hint, node.span, f"[{node.span.source}]", "yaml")
        raise mistake(
            "bad-value", f"`{field.name}` is a list, and this could be one value or several.", node.span, hint
        )
    return [node]


def _scalar(field: Field, node: Node) -> Scalar:
    name = quoted(field.name.value)
    if isinstance(node, ListNode | MapNode):
        raise GameError(not_one_value(node, name))
    written = node.text.value.strip() if isinstance(node, ScalarNode) else ""
    if not written and (field.is_list or field.type.value != "text"):
        raise mistake("missing-value", f"{name} has no value here.", node.span, "Give it one.")
    match field.type.value:
        case "number":
            return _number(field, written, node.span)
        case "truth":
            if (answer := truth(written)) is None:
                raise mistake(
                    "bad-value", f"{name} cannot be {quoted(written)}.", node.span, "Write `true` or `false`."
                )
            return answer
        case "enum":
            if written in field.one_of:
                return written
            for spelling in (fold(written), str(whole_number(written))):
                if spelling != "None" and (same := [word for word in field.one_of if fold(word) == spelling]):
                    return same[0]
            hint = suggest(written, field.one_of, f"Use {listed(field.one_of)}.")
            raise mistake("bad-value", f"{name} cannot be {quoted(written)}.", node.span, hint)
    return written if "\n" in written and not field.is_list else tidy(written)


def _number(field: Field, written: str, span: Span) -> int:
    low = -limits.NUMBER if field.min is None else field.min
    high = limits.NUMBER if field.max is None else field.max
    number = whole_number(written)
    if number is None:
        hint = "Write digits only, without a fraction or a separator for thousands."
        raise mistake(
            "bad-value", f"`{field.name}` must be a whole number, not {quoted(written)}.", span, hint
        )
    if not low <= number <= high:
        bound = f"at least {low:,}" if number < low else f"at most {high:,}"
        hint = f"Use a number from {low:,} to {high:,}."
        raise mistake("bad-value", f"`{field.name}` must be {bound}, not {written}.", span, hint)
    return number
