"""Rewrites every script of a definition, by rules about the nodes of its syntax. Each character keeps its place."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from gamedef.definitions import model
from gamedef.language.syntax.nodes import Node
from gamedef.language.syntax.parser import parse, split_template
from gamedef.source.diagnostics import GameError
from gamedef.source.positions import Span, Text

Characters = list[tuple[str, int]]
"""Each with the offset in the file that it stands for."""
Rule = Callable[[Node, tuple[Node, ...], Characters], Characters]
"""From a node, those that it is inside (outermost first) and its text with the parts rewritten: its new text."""

_STARTS: dict[type, dict[str, str]] = {
    model.Definition: {"setup": "script", "flow": "script", "score": "script", "wins": "script"},
    model.Define: {"script": "script"},
    model.Action: {"choose": "expression", "do": "script", "label": "template"},
    model.Rule: {"rule": "expression", "why": "template"},
    model.Ability: {"script": "script", "condition": "expression"},
    model.Side: {"condition": "expression"},
    model.Check: {"loops": "loop", "require": "expression", "why": "template"},
    model.Strategy: {"scores": "script"},
    model.Field: {"default": "script"},
    model.LookUp: {"table": "script"},
    model.Card: {"fields": "script"},
    model.Group: {"fields": "script"},
}
"""Where scripts stand, and how each is read. Of a name and a script in a pair, the name comes first."""
_NOT_RULES = ("spec", "tests", "bundle", "warnings")


def with_scripts(definition: model.Definition, rule: Rule) -> model.Definition:
    """Records that were one object, such as a seated deck list and its group in the pool, still are."""
    records: dict[int, object] = {}
    scripts: dict[tuple[Text, str], Text] = {}

    def rebuilt(value: Any, start: str = "") -> Any:
        match value:
            case Text() if start:
                if (value, start) not in scripts:
                    scripts[value, start] = _text(value, _script(value, start, rule))
                return scripts[value, start]
            case Text() | Span():
                return value
            case (Text() as name, Text() as script) if start in ("script", "expression"):
                return name, rebuilt(script, start)
            case tuple():
                return tuple(rebuilt(item, start) for item in value)
            case Mapping() if start:
                return {key: rebuilt(item, start) for key, item in value.items()}
        if not is_dataclass(value) or isinstance(value, type):
            return value
        if id(value) not in records:
            starts, held = _STARTS.get(type(value), {}), (each.name for each in fields(value))
            parts = {
                key: rebuilt(getattr(value, key), starts.get(key, ""))
                for key in held
                if key not in _NOT_RULES
            }
            records[id(value)] = replace(value, **parts)
        return records[id(value)]

    rewritten: model.Definition = rebuilt(definition)
    return rewritten


def between(before: str, characters: Characters, after: str = "") -> Characters:
    first, last = characters[0][1], characters[-1][1]
    return [*((letter, first) for letter in before), *characters, *((letter, last) for letter in after)]


def _characters(text: Text, start: int, end: int) -> Characters:
    return [(text.value[at], text.at(at, at + 1).start) for at in range(start, end)]


def _text(old: Text, characters: Characters) -> Text:
    value = "".join(letter for letter, _ in characters)
    return old if value == old.value else Text(value, old.span, [offset for _, offset in characters])


def _script(text: Text, start: str, rule: Rule) -> Characters:
    """One that can't be read is left for the compiler to refuse."""
    if start == "template":
        return _template(text, rule)
    node, mistakes = parse(text, start)
    if node is None or mistakes or not node.children:
        return _characters(text, 0, len(text.value))
    return _joined(text, 0, len(text.value), [(node.start, node.end, _node(node, (), rule))])


def _template(text: Text, rule: Rule) -> Characters:
    # Offsets that count from 0 say where in the text each value stands.
    counted = replace(text, offsets=range(len(text.value)))
    try:
        places = [part.span for part in split_template(counted) if isinstance(part, Text)]
    except GameError:
        places = []
    values = [(at.start, at.end, _script(text.part(at.start, at.end), "expression", rule)) for at in places]
    return _joined(text, 0, len(text.value), values)


def _node(node: Node, outer: tuple[Node, ...], rule: Rule) -> Characters:
    if node.kind == "say":
        words = node.children[0]
        parts = [(words.start + 1, words.end - 1, _template(words.unquoted(), rule))]
    else:
        parts = [(child.start, child.end, _node(child, (*outer, node), rule)) for child in node.children]
    return rule(node, outer, _joined(node.text, node.start, node.end, parts))


def _joined(text: Text, start: int, end: int, parts: list[tuple[int, int, Characters]]) -> Characters:
    """This stretch of the text, with new characters for some parts of it."""
    joined: Characters = []
    for first, last, characters in parts:
        joined += _characters(text, start, first) + characters
        start = last
    return joined + _characters(text, start, end)
