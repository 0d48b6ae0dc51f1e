"""Reads the declared type of a card field, a group field, an option or a variable."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from gamedef.definitions.model import Field
from gamedef.definitions.values import is_nothing, nearest_zero, spread, typed_value
from gamedef.source import limits
from gamedef.source.diagnostics import Report, mistake, suggest
from gamedef.source.nodes import (
    BadNode,
    Entry,
    ListNode,
    MapNode,
    Node,
    ScalarNode,
    as_list,
    as_map,
    fold,
    listed,
    quoted,
    stripped,
    tidy,
    whole_number,
)
from gamedef.source.positions import Text

Role = Literal["field", "option", "variable"]
FIELD_KEYS = ("type", "one_of", "min", "max", "list", "optional", "default", "help", "takes", "gives")
_TYPES = ("number", "truth", "text", "enum", "script")
_ELSEWHERE = {"int": "number", "integer": "number", "bool": "truth", "boolean": "truth", "string": "text"}


def declared_name(name: Text, report: Report) -> Text:
    """A name that scripts will use, so it has to be one word."""
    name = stripped(name)
    if not name.value.isidentifier() or len(name.value) > limits.NAME_CHARACTERS:
        better = tidy("".join(letter if letter.isalnum() else " " for letter in name.value)).replace(" ", "_")
        example = f", such as {quoted(better)}" if better.isidentifier() and better != name.value else ""
        hint = f"Use one short word of letters, digits and `_` that starts with a letter{example}."
        report.error(
            "bad-name", f"{quoted(name.value)} cannot be used as a name in scripts.", name.span, hint
        )
    return name


def read_field(entry: Entry, role: Role, report: Report, samples: Node | None = None) -> Field | None:
    """Gives nothing when the declaration is too wrong to judge any value by.

    Without a `type`, that follows from `samples` of its values, or else from its default.
    """
    spec, found = as_map(entry.value), Report()
    name = declared_name(entry.key, report)
    if spec.doubtful or any(isinstance(node, BadNode) for node in (entry.value, *spec.values())):
        return None
    field = Field(
        name=name,
        type=_type(spec, name, role, samples or spec.get("default"), found),
        one_of=_choices(spec, found),
        min=spec.number("min"),
        max=spec.number("max"),
        is_list=spec.flag("list", role != "variable" and isinstance(spec.get("default"), ListNode)),
        optional=spec.flag("optional"),
        takes=spec.texts("takes"),
        gives=spec.text("gives"),
        help=spec.string("help"),
        is_price=spec.flag("price") if "price" in spec and "by" not in spec else None,
        source="" if "by" in spec else fold(spec.string("from")),
        allows_prose="by" not in spec and spec.flag("prose", "not_for" in spec.map("prose")),
        spec=spec,
    )
    if role == "variable" and field.type.value in _TYPES and isinstance(spec.get("default"), ListNode):
        field = replace(field, is_list=spec.flag("list", True))
    if not found.failed:
        _check_agreement(field, spec, found)
    report.add(*found.diagnostics)
    return None if found.failed else _with_default(field, spec, role, report)


def _type(spec: MapNode, name: Text, role: Role, samples: Node | None, report: Report) -> Text:
    written = spec.text("type")
    if written is None:
        return Text(_inferred(spec, role, samples), name.span)
    word = "text" if fold(written.value) == "label" else fold(written.value)
    allowed = _TYPES if role == "field" else _TYPES[:-1]
    if word in allowed:
        return Text("enum" if word == "text" and "one_of" in spec else word, stripped(written).span)
    if role != "variable":
        hint = suggest(_ELSEWHERE.get(word, word), allowed, f"Use {listed(allowed)}.")
        if word == "list":
            hint = "Write `list: true`, beside the type of its values."
        owner = "A field" if role == "field" else "An option"
        report.error("bad-field", f"{owner} cannot have the type {quoted(word)}.", written.span, hint)
    return stripped(written)


def _inferred(spec: MapNode, role: Role, values: Node | None) -> str:
    for keys, kind in ((["one_of"], "enum"), (["min", "max"], "number"), (["takes", "gives"], "script")):
        if any(key in spec for key in keys):
            return kind
    if "from" in spec and "by" not in spec:
        return "script"
    samples = [node for node in as_list(values) if isinstance(node, ScalarNode) and not node.null]
    if not samples:
        return "number" if role == "variable" else "text"
    words = [node.text.value.strip().lower() for node in samples]
    if all(word in ("true", "false", "yes", "no") for word in words):
        return "truth"
    # `007` is a name; nobody writes the number 7 that way.
    if all(whole_number(word) is not None and not (word[0] == "0" and word[1:2].isdigit()) for word in words):
        return "number"
    return "text"


def _choices(spec: MapNode, report: Report) -> tuple[str, ...]:
    choices: dict[str, str] = {}
    with report.catching():
        for written in spec.texts("one_of"):
            for text in spread(written):
                if fold(text.value) in choices:
                    raise mistake(
                        "duplicate-name", f"{quoted(text.value)} is listed twice.", text.span, "Keep one."
                    )
                choices[fold(text.value)] = tidy(text.value)
            if len(choices) > limits.CARDS or len(written.value) > limits.NAME_CHARACTERS:
                message = f"`one_of` may have {limits.CARDS} values, each a short name."
                raise mistake("file-limit", message, written.span, "Shorten it.")
    return tuple(choices.values())


def _check_agreement(field: Field, spec: MapNode, report: Report) -> None:
    kind = field.type.value
    needs = {"one_of": "enum", "min": "number", "max": "number", "takes": "script", "gives": "script"}
    needs |= {"price": "number"} if field.is_price else {}
    if odd := next((key for key in needs if key in spec and needs[key] != kind), None):
        message = f"`{odd}` does not go with the type `{kind}`."
        report.error("bad-field", message, spec.entries[odd].key.span, "Remove it, or change the type.")
    elif kind == "enum" and "one_of" not in spec:
        report.error("bad-field", "An enum needs its values.", field.type.span, "Add `one_of: [...]`.")
    elif field.source and (kind, field.source) not in (("script", "text"), ("script", "targets")):
        hint = "Write `{type: script, from: text}`, or `{from: targets, gives: truth}`."
        report.error("bad-field", "This can't come `from` there.", spec.entries["from"].key.span, hint)
    elif field.allows_prose and field.source != "text":
        message = "`prose` is about a script that comes `from: text`."
        report.error("bad-field", message, spec.entries["prose"].key.span, "Remove it.")
    elif field.source == "targets" and (field.gives and field.gives.value) != "truth":
        message = "A script `from: targets` says whether there is anything to choose."
        report.error("bad-field", message, spec.entries["from"].key.span, "Add `gives: truth`.")
    elif kind == "script" and field.is_list:
        report.error("bad-field", "A field holds one script, not a list.", field.name.span, "Remove `list`.")
    elif field.min is not None and field.max is not None and field.min > field.max:
        report.error("bad-field", "`min` is above `max`.", spec.entries["min"].value.span, "Swap them.")


def _with_default(field: Field, spec: MapNode, role: Role, report: Report) -> Field:
    node, kind = spec.get("default"), field.type.value
    if node is not None and not is_nothing(field, node):
        # Only the language knows whether a type such as `cards` is a list.
        shaped = field if kind in _TYPES else replace(field, is_list=isinstance(node, ListNode))
        return replace(field, default=typed_value(shaped, node, report))
    if field.source == "targets":
        return replace(field, default=Text("true", field.name.span, [field.name.span.start] * 4))
    if field.source:
        return replace(field, optional=True)
    if field.is_list:
        return replace(field, default=())
    if kind == "truth":
        return replace(field, default=False)
    if role == "variable" and kind == "number" and not field.optional:
        return replace(field, default=nearest_zero(field))
    if role == "option" and not field.optional:
        hint = "Add `default:`, the value for a table that does not set it."
        report.error("missing-key", f"The option `{field.name}` needs a `default`.", field.name.span, hint)
    return field
