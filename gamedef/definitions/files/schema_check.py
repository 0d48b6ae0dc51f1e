"""Checks nodes against a JSON Schema and says what is wrong in a designer's words.

What comes out has its keys and choices spelled as the schema spells them, and a `BadNode` in place
of each value that was refused, so later stages never meet a surprise and never repeat a message.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from gamedef import cache
from gamedef.definitions.files.editor_schema import Schema, types_of
from gamedef.definitions.files.schemas import Vocabulary, checking_schema
from gamedef.definitions.values import as_script, not_one_value
from gamedef.source.diagnostics import (
    CappedReport,
    Diagnostic,
    Report,
    TooManyMistakes,
    nearest,
    rewrite,
    suggest,
)
from gamedef.source.folders import is_editing
from gamedef.source.nodes import (
    BadNode,
    Entry,
    ListNode,
    MapNode,
    Node,
    ScalarNode,
    as_map,
    fold_key,
    listed,
    quoted,
    truth,
    whole_number,
)
from gamedef.source.positions import Span, Text
from gamedef.source.yaml_reader import Document, duplicate_key

if TYPE_CHECKING:
    from jsonschema import ValidationError

Route = tuple[str | int, ...]
_FORMS = {
    "string": "text",
    "integer": "a whole number",
    "boolean": "`true` or `false`",
    "object": "keys with values",
    "array": "a list",
}


@dataclass(frozen=True)
class Checked:
    root: MapNode
    diagnostics: tuple[Diagnostic, ...]
    sound: bool
    """Whether the declarations are whole: any mistakes are in cards, groups or tests."""

    def reported(self, report: Report) -> MapNode:
        report.add(*self.diagnostics)
        return self.root


@lru_cache(maxsize=128)
def check_document(document: Document, kind: str, vocabulary: Vocabulary | None) -> Checked:
    report = CappedReport()
    checker = _Checker(report)
    try:
        report.add(*document.diagnostics)
        root = checker.check(document.root, checking_schema(kind, vocabulary), "this file")
    except TooManyMistakes:
        return Checked(MapNode({}, document.root.span), report.diagnostics, sound=False)
    content = {"cards", "tests", *(name for name, _ in (vocabulary.families if vocabulary else ()))}
    sound = all(
        route and (route[0] in content or route[:3:2] == ("groups", "cards")) for route in checker.flawed
    )
    return Checked(as_map(root), report.diagnostics, sound)


def check_node(node: Node, schema: Schema, name: str, report: Report) -> Node:
    return _Checker(report).check(node, schema, name)


class _Checker:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.flawed: list[Route] = []

    def check(self, node: Node, schema: Schema, name: str) -> Node:
        node, data = self.conform(node, schema, ())
        top = MapNode({name: Entry(Text(name, node.span), node)}, node.span)
        for error in _errors(data, schema):
            self.refuse(top, name, error)
        return top.entries[name].value

    def conform(self, node: Node, schema: Schema, route: Route) -> tuple[Node, Any]:
        """The node as the schema spells it, and as JSON data of the types that the schema wants."""
        types = types_of(schema)
        if not types:
            return node, None
        if schema.get("title") == "script" and not (isinstance(node, ScalarNode) and node.blank):
            script = as_script(node, str(route[-1]), self.report)
            node = BadNode(node.span) if script is None else ScalarNode(script, "|")
        match node:
            case BadNode():
                self.flawed.append(route)
                return node, None
            case MapNode() if schema.get("title") == "a sheet" and not any(
                nearest(key, schema["properties"]) for key in node.entries
            ):
                return node, False  # A list whose dashes were forgotten, which is refused as that.
            case MapNode():
                return self.mapping(node, schema, route) if "object" in types else (node, {})
            case ListNode() if "array" in types:
                pairs = [
                    self.conform(item, schema["items"], (*route, at)) for at, item in enumerate(node.items)
                ]
                return ListNode([item for item, _ in pairs], node.span), [data for _, data in pairs]
            case ListNode():
                return node, []
        return _scalar(node, schema, types)

    def mapping(self, node: MapNode, schema: Schema, route: Route) -> tuple[Node, Any]:
        known = schema.get("properties", {})
        others = schema["additionalProperties"]
        if "x-opened-by" in schema and schema["x-opened-by"] not in map(fold_key, node.entries):
            others = False
        if len(route) == 1 and route != ("define",) and (stray := _stray_definition(node, str(route[0]))):
            self.report.add(stray)
            self.flawed.append(route)
            return BadNode(node.span), None
        entries: dict[str, Entry] = {}
        data, doubtful = {}, node.doubtful
        for written, entry in node.entries.items():
            key: str | None = written
            if written not in known:
                if "patternProperties" in schema and written.startswith("x-"):
                    continue
                key = next((name for name in known if fold_key(name) == fold_key(written)), None)
                key = key or (written if others else self.unknown(entry, node, schema, route))
                doubtful |= key is None
            if key in entries:
                self.report.add(duplicate_key(entry.key, entries[key].key))
            elif key is not None:
                value, data[key] = self.conform(entry.value, known.get(key, others), (*route, key))
                entries[key] = Entry(entry.key, value)
        return MapNode(entries, node.span, doubtful), data

    def unknown(self, entry: Entry, node: MapNode, schema: Schema, route: Route) -> str | None:
        """Reports a key, and gives the one that was probably meant so that checking can go on."""
        written = entry.key.value
        present = {fold_key(key) for key in node.entries}
        absent = [key for key in schema["properties"] if fold_key(key) not in present]
        meant, hint = nearest(written, absent), suggest(written, absent)
        if ":" in written:
            spaced = written.replace(":", ": ", 1)
            meant, hint = (
                None,
                rewrite(f"A colon needs a space after it: `{spaced}`.", entry.key.span, spaced, "yaml"),
            )
        elif meant is None:
            hint = f"Its keys are {listed(list(schema['properties']), 'and')}."
        message = f"{_sentence(schema['title'])} has no key {quoted(written)}."
        self.report.error("unknown-key", message, entry.key.span, hint)
        self.flawed.append((*route, meant or written))
        return meant

    def refuse(self, top: MapNode, name: str, error: ValidationError) -> None:
        route = tuple(error.absolute_path)
        schema: Any = error.schema
        parent: Node = top
        node: Node = top
        key = Text(name, top.span)
        for step in (name, *route):
            if isinstance(node, BadNode):
                return
            parent = node
            if isinstance(node, MapNode) and isinstance(step, str):
                key, node = node.entries[step].key, node.entries[step].value
            elif isinstance(node, ListNode) and isinstance(step, int):
                node = node.items[step]
        if isinstance(node, BadNode):
            return
        self.flawed.append(route)
        keyed = bool(route) and isinstance(parent, MapNode)
        if error.validator == "required" and isinstance(node, MapNode):
            if not node.doubtful:
                self.report.add(_missing(node, schema, key.span if keyed else None))
            return
        subject = f"an entry of {quoted(key.value)}" if isinstance(parent, ListNode) else quoted(key.value)
        self.report.add(_wrong(node, schema, str(error.validator), subject if route else name, key, keyed))
        if isinstance(parent, MapNode):
            parent.entries[str(step)] = Entry(key, BadNode(node.span))
        elif isinstance(parent, ListNode):
            parent.items[int(step)] = BadNode(node.span)


def _errors(data: object, schema: Schema) -> Iterator[ValidationError]:
    """jsonschema is slow to import and to run, so data that has passed once is not checked again."""
    key = cache.key("conforms", json.dumps([data, schema]))
    if cache.get(key) is None:
        from jsonschema import Draft7Validator

        conforms = True
        for error in Draft7Validator(schema).iter_errors(data):
            conforms = False
            yield error
        if conforms and not is_editing():  # or each keystroke would leave an entry
            cache.put(key, b"")


def _scalar(node: ScalarNode, schema: Schema, types: list[str]) -> tuple[Node, Any]:
    written = node.text.value
    if node.blank or (node.null and "null" in types):
        return ScalarNode(Text("", node.span)), None
    if "enum" in schema and fold_key(written) in schema["enum"]:
        return replace(node, text=Text(fold_key(written), node.span)), fold_key(written)
    if "string" in types:
        return node, written if written.strip() or "null" in types else None
    typed = whole_number(written) if "integer" in types else truth(written) if "boolean" in types else None
    return node, written if typed is None else typed


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]


def _stray_definition(section: MapNode, name: str) -> Diagnostic | None:
    """Without their `define:` line, definitions join the section above, where each would be a mistake."""
    for entry in section.entries.values():
        if re.fullmatch(r"\w+\(.*\)", entry.key.value) and isinstance(entry.value, ScalarNode):
            message = (
                f"{quoted(entry.key.value)} is written like a definition, but stands under {quoted(name)}."
            )
            hint = "Put the line `define:`, not indented, above the first definition."
            return Diagnostic("missing-key", message, entry.key.span, hint)
    return None


def _missing(node: MapNode, schema: Schema, key: Span | None) -> Diagnostic:
    absent = [name for name in schema["required"] if name not in node]
    first = next(iter(node.entries.values()), None)
    hint = "\n".join(f"Add `{name}:`. {schema['properties'][name].get('description', '')}" for name in absent)
    message = f"{_sentence(schema['title'])} needs {listed(absent, 'and')}."
    return Diagnostic("missing-key", message, key or (first.key.span if first else node.span), hint)


def _wrong(node: Node, schema: Schema, keyword: str, subject: str, key: Text, keyed: bool) -> Diagnostic:
    types = types_of(schema)
    subject, hint = _sentence(subject), schema["description"]
    written = node.text.value if isinstance(node, ScalarNode) else ""
    if keyword in ("maxItems", "maxProperties"):
        message = f"{subject} may have {schema[keyword]:,} entries."
        return Diagnostic("file-limit", message, key.span, "Split it over several files.")
    if keyword == "minItems" or (isinstance(node, ScalarNode) and not written.strip()):
        return Diagnostic("missing-value", f"{subject} has no value.", key.span if keyed else node.span, hint)
    if "enum" in schema:
        written = written or node.span.source
        hint = suggest(written, schema["enum"], f"Use {listed(schema['enum'])}.")
        return Diagnostic("bad-value", f"{subject} cannot be {quoted(written)}.", node.span, hint)
    if keyword in ("minimum", "maximum"):
        message = f"{subject} must be from {schema['minimum']:,} to {schema['maximum']:,}, not {written}."
        return Diagnostic("bad-value", message, node.span, hint)
    if isinstance(node, MapNode | ListNode) and "number" in types:
        return not_one_value(node, subject)
    if schema.get("title") == "a sheet":
        types.remove("object")
    forms = [
        form for name, form in _FORMS.items() if name in types and (name != "boolean" or len(types) == 1)
    ]
    found = quoted(written) if written else _FORMS["object" if isinstance(node, MapNode) else "array"]
    if "array" in types:
        hint = "Start each entry of the list with `- `."
    elif "object" in types and isinstance(node, ListNode):
        hint = "Leave out the dashes, and write each entry as `name: value`."
    elif "integer" in types and "object" not in types and written:
        hint = "Write it in digits, with no fraction or unit."
    elif "name" in schema.get("required", ()):
        hint = f"Write `- name: {written}`."
        if written and re.search(
            r"(?m)^ *- +\Z", node.span.file.line_text(node.span.line)[: node.span.column - 1]
        ):
            hint = rewrite(hint, node.span, f"name: {node.span.source}", "yaml")
    elif "properties" in schema and "integer" not in types:
        hint = f"Its keys are {listed(list(schema['properties']), 'and')}."
    return Diagnostic("bad-value", f"{subject} must be {' or '.join(forms)}, not {found}.", node.span, hint)
