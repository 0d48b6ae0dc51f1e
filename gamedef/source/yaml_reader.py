"""Reads YAML into nodes, from the parser's events, so that nothing is typed, dropped or run."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import yaml

from gamedef.source import limits, yaml_traps
from gamedef.source.characters import UNSAFE, refuse_unsafe, unsafe_character
from gamedef.source.diagnostics import (
    CappedReport,
    Diagnostic,
    GameError,
    Report,
    TooManyMistakes,
    mistake,
    suggest,
)
from gamedef.source.nodes import BadNode, Entry, ListNode, MapNode, Node, ScalarNode, quoted, stripped
from gamedef.source.offsets import scalar_offsets
from gamedef.source.positions import SourceFile, Span, Text

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PROPERTIES = re.compile(r"(?:[&!]\S*\s*)+")
_COLON = re.compile(r"\s*:")
_HARMLESS_TAGS = {f"tag:yaml.org,2002:{name}" for name in "str int float bool null map seq merge".split()}
_RETRIES = 12


@dataclass(frozen=True, eq=False)
class Document:
    file: SourceFile
    root: Node
    """A `BadNode` when the file could not be read to its end."""
    diagnostics: tuple[Diagnostic, ...]


@lru_cache(maxsize=128)
def read_yaml(file: SourceFile) -> Document:
    """Reads on past each mistake whose extent is plain, so that one run shows them all."""
    report = Report()
    text = file.text
    skipped: set[int] = set()
    root: Node = BadNode(Span(file, 0, 0))
    for _ in range(_RETRIES):
        builder = _Builder(file, skipped)
        try:
            refuse_unsafe(file)
            root = builder.build(text)
        except TooManyMistakes:
            pass  # Its report says so, and the root stays bad.
        except GameError as error:
            report.add(*error.diagnostics)
        except yaml.MarkedYAMLError as error:
            at = builder.offset(error.problem_mark)
            opened = builder.offset(error.context_mark or error.problem_mark)
            trap = yaml_traps.explain(file, error.problem or "", at, error.context or "", opened)
            report.add(trap.diagnostic)
            if trap.skip and (patched := _without(text, *trap.skip, skipped)) != text:
                text = patched
                continue
            break
        except yaml.YAMLError as error:
            report.error("yaml-syntax", f"This is not YAML: {str(error).splitlines()[0]}.", root.span)
        report.add(*builder.report.diagnostics)
        break
    return Document(file, root, report.diagnostics)


def _without(text: str, start: int, end: int, skipped: set[int]) -> str:
    """Puts one letter in place of a value, and keeps every other character where it was."""
    value = text[start:end]
    first = len(value) - len(value.lstrip())
    skipped.add(start + first)
    blanks = re.sub(r"[^\n]", " ", value)
    return text[:start] + blanks[:first] + "x" + blanks[first + 1 :] + text[end:] if value.strip() else text


@dataclass
class _Open:
    """A list or mapping whose end has not been reached."""

    event: Any
    values: int
    characters: int
    children: list[Node] = field(default_factory=list)

    @property
    def key(self) -> Node | None:
        """The one whose value comes next."""
        return (
            self.children[-1]
            if isinstance(self.event, yaml.MappingStartEvent) and len(self.children) % 2
            else None
        )


class _Builder:
    def __init__(self, file: SourceFile, skipped: set[int]) -> None:
        self.file = file
        self.skipped = skipped
        self.report = CappedReport()
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.unused: dict[str, Diagnostic] = {}
        """A mistake for each anchor that may be the first word of a text, until an alias uses it."""
        self.values = 0
        self.characters = 0

    def offset(self, mark: Any) -> int:
        starts = self.file.line_starts
        at = starts[mark.line] + mark.column if mark.line < len(starts) else len(self.file.text)
        return int(min(at, len(self.file.text)))

    def span(self, first: Any, last: Any) -> Span:
        return Span(self.file, self.offset(first.start_mark), self.offset(last.end_mark))

    def build(self, text: str) -> Node:
        stack = [_Open(None, 0, 0)]
        for event in yaml.parse(text, Loader=LOADER):
            node: Node
            if isinstance(event, yaml.ScalarEvent):
                node = self.scalar(event)
                self.count(1, len(event.value), node.span)
                if event.anchor:
                    self.anchors[event.anchor] = node, 1, len(event.value)
                    key = stack[-1].key
                    if not event.style and yaml_traps.is_prose(key):
                        self.unused[event.anchor] = yaml_traps.lost_word(self.span(event, event))
            elif isinstance(event, yaml.AliasEvent):
                node = self.alias(event)
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(stack) > limits.NESTING:
                    raise GameError(yaml_traps.too_deep(self.span(event, event)))
                stack.append(_Open(event, self.values, self.characters))
                continue
            elif isinstance(event, yaml.CollectionEndEvent):
                node = self.close(stack.pop(), event)
            else:
                continue
            stack[-1].children.append(node)
        self.report.add(*self.unused.values())
        documents = [node for node in stack[0].children if not (isinstance(node, ScalarNode) and node.blank)]
        if len(documents) > 1:
            hint = "Remove the `---` above it, or move this part to a file of its own."
            self.report.error("yaml-syntax", "A second YAML document starts here.", documents[1].span, hint)
        return documents[0] if documents else ScalarNode(Text("", Span(self.file, 0, 0)))

    def count(self, values: int, characters: int, span: Span) -> None:
        self.values += values
        self.characters += characters
        if self.values > limits.VALUES or self.characters > limits.EXPANDED_CHARACTERS:
            message = (
                f"With its aliases written out, this file passes {limits.VALUES:,} values "
                f"or {limits.EXPANDED_CHARACTERS:,} characters."
            )
            raise mistake("file-limit", message, span, "Split it into several packs.")

    def refuses_tag(self, event: Any, span: Span) -> bool:
        if event.tag is None or event.tag in _HARMLESS_TAGS:
            return False
        message = "YAML takes a value that starts with `!` for a tag, and gamedef has no tags."
        self.report.error("text-needs-quotes", message, span, "If it is text, put it in quotes.")
        return True

    def scalar(self, event: Any) -> Node:
        span, style, value = self.span(event, event), event.style or "", event.value
        if span.start in self.skipped or self.refuses_tag(event, span):
            return BadNode(span)
        if (event.anchor or event.tag) and (lead := _PROPERTIES.match(self.file.text, span.start, span.end)):
            span = Span(self.file, lead.end(), span.end)
        if len(value) > limits.TEXT_CHARACTERS:
            message = f"This has {len(value):,} characters; the limit is {limits.TEXT_CHARACTERS:,}."
            self.report.error("file-limit", message, span, "Split a long script with `define`.")
            return BadNode(span)
        text = Text(value, span, scalar_offsets(self.file.text, span.start, span.end, value, style))
        if style == '"' and (found := UNSAFE.search(value)):
            self.report.add(unsafe_character(found[0], text.at(*found.span())))
            return BadNode(span)
        return ScalarNode(text, style)

    def alias(self, event: Any) -> Node:
        span = self.span(event, event)
        if event.anchor not in self.anchors:
            otherwise = "If this is text that starts with `*`, put it in quotes."
            message = f"No anchor {quoted('&' + event.anchor)} is complete above this alias."
            self.report.error("yaml-syntax", message, span, suggest(event.anchor, self.anchors, otherwise))
            return BadNode(span)
        self.unused.pop(event.anchor, None)
        node, values, characters = self.anchors[event.anchor]
        self.count(values, characters, span)
        return node

    def close(self, opened: _Open, end: Any) -> Node:
        span = self.span(opened.event, end)
        node: Node
        if self.refuses_tag(opened.event, span):
            node = BadNode(span)
        elif isinstance(opened.event, yaml.MappingStartEvent):
            node = self.mapping(opened.children, span, opened.event.flow_style)
        else:
            node = ListNode([self.uncut("", item) for item in opened.children], span)
        self.count(1, 0, span)
        if opened.event.anchor:
            size = self.values - opened.values, self.characters - opened.characters
            self.anchors[opened.event.anchor] = node, *size
        return node

    def uncut(self, key: str, node: Node) -> Node:
        if isinstance(node, ScalarNode) and (cut := yaml_traps.cut_at_hash(key, node)):
            self.report.add(cut)
            return BadNode(node.span)
        return node

    def mapping(self, children: list[Node], span: Span, in_braces: bool | None) -> MapNode:
        entries: dict[str, Entry] = {}
        merged: dict[str, Entry] = {}
        pairs = list(zip(children[::2], children[1::2], strict=True))
        for key, value in self.rejoined(pairs) if in_braces else pairs:
            if not isinstance(key, ScalarNode):
                if not isinstance(key, BadNode):
                    hint = "If it is text that starts with a bracket, put it in quotes."
                    self.report.error("yaml-syntax", "A key must be a name.", key.span, hint)
                continue
            name = stripped(key.text)
            if not key.style and key.text.value[:1].isspace():
                raise GameError(yaml_traps.odd_space(key.text.at(0, 1)))
            if name.value == "<<" and not key.style:
                self.merge(value, merged)
            elif name.value in entries:
                self.report.add(duplicate_key(name, entries[name.value].key))
            else:
                entries[name.value] = Entry(name, self.uncut(name.value, value))
        return MapNode(merged | entries, span)

    def rejoined(self, pairs: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
        """Reports each text in braces that commas have cut into keys without colons."""
        kept: list[tuple[Node, Node]] = []
        cuts: dict[int, Span] = {}
        for key, value in pairs:
            lone = isinstance(key, ScalarNode) and ":" not in key.text.value
            lone = lone and isinstance(value, ScalarNode) and not _COLON.match(self.file.text, key.span.end)
            before = kept[-1][1] if kept else None
            if lone and isinstance(before, ScalarNode) and not before.style and not before.blank:
                cuts[len(kept) - 1] = Span(self.file, before.span.start, key.span.end)
            else:
                kept.append((key, value))
        for index, whole in cuts.items():
            key, value = kept[index]
            self.report.add(yaml_traps.cut_at_comma(value.span, whole))
            kept[index] = key, BadNode(whole)
        return kept

    def merge(self, value: Node, entries: dict[str, Entry]) -> None:
        for source in value.items if isinstance(value, ListNode) else [value]:
            if isinstance(source, MapNode):
                entries |= {key: entry for key, entry in source.entries.items() if key not in entries}
            elif not isinstance(source, BadNode):
                hint = "Write `<<: *name`, where `&name` marks keys with values."
                self.report.error("yaml-syntax", "`<<` can only merge keys with values.", source.span, hint)


def duplicate_key(again: Text, first: Text) -> Diagnostic:
    return Diagnostic(
        "duplicate-key",
        f"{quoted(again.value)} is given twice; it is already on line {first.span.line}.",
        again.span,
        "Keep one of them. If this starts a new entry of a list, put `- ` before it.",
    )
