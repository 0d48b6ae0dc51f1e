"""Reads a JSON list of cards as rows under a header. `json` checks the file, but cannot say where a value stands."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from gamedef.source import limits
from gamedef.source.characters import UNSAFE, normalized, unsafe_character
from gamedef.source.diagnostics import GameError, mistake
from gamedef.source.nodes import Entry, ListNode, MapNode, Node, ScalarNode, as_map
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.shell import command_line

_STRING = r'"(?:[^"\\]++|\\.)*"?'
_TOKEN = re.compile(rf"{_STRING}|[][{{}}]|[^][{{}},:\s]+")
_COMMENT = re.compile(rf"({_STRING})|//.*|^```.*", re.MULTILINE)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[]}}])")


@dataclass(frozen=True)
class Several(Text):
    """A cell that was a list, whose items may hold commas."""

    items: tuple[Text, ...] = ()


def refuse_save(file: SourceFile) -> None:
    """A save ends in `.json` as a sheet may, and is easily given where a game is wanted."""
    if re.match(r'\s*\{\s*"gamedef_save"\s*:', file.text):
        resume = command_line("gamedef", "run", "--resume", file.path)
        hint = f"To play on: {resume}\nTo watch it: {command_line('gamedef', 'replay', file.path)}"
        raise mistake("wrong-kind", "This is a saved game.", Span(file, 0, 1), hint)


def json_tables(file: SourceFile) -> dict[str, list[list[Text]]]:
    """A list of cards, cards by name or number, or either of those under each of several headings."""
    refuse_save(file)
    text = _TRAILING_COMMA.sub(_blanked, _COMMENT.sub(_blanked, file.text))
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        message = f"This is not JSON: {error.msg.removesuffix(' at').lower()}."
        hint = "Check the commas, quotes and brackets here."
        raise mistake("bad-csv", message, Span(file, error.pos, error.pos + 1), hint) from None
    except RecursionError:
        raise _too_much(Span(file, 0, 1)) from None
    tokens = [Span(file, *found.span()) for found in _TOKEN.finditer(text)]
    if len(tokens) > 3 * limits.VALUES:
        raise _too_much(Span(file, 0, 1))
    root = _node(tokens[0], iter(tokens[1:]), 0)
    parts = as_map(root).entries.items()
    tables = {key: cards for key, part in parts if (cards := _cards(part.value))} or {"": _cards(root)}
    if not all(tables.values()):
        hint = 'Write it as [{"name": "Apple", "copies": 2}, {"name": "Wasp"}].'
        raise mistake("bad-csv", "This file is not a list of cards.", root.span, hint)
    return {key: _rows(cards) for key, cards in tables.items()}


def _blanked(found: re.Match[str]) -> str:
    """What people add to JSON by hand becomes spaces, so that the rest stays in its place."""
    return found[1] or " " * len(found[0])


def _too_much(span: Span) -> GameError:
    message = (
        f"A file may have {limits.VALUES:,} values of {limits.TEXT_CHARACTERS:,} characters, "
        f"under {limits.CSV_COLUMNS} keys, {limits.NESTING} levels deep."
    )
    return mistake("file-limit", message, span, "Split it into several packs.")


def _node(span: Span, rest: Iterator[Span], depth: int) -> Node:
    token = span.source
    if depth > limits.NESTING or len(token) > limits.TEXT_CHARACTERS:
        raise _too_much(span)
    if token not in ("[", "{"):
        value = normalized(json.loads(token)) if token[0] == '"' else "" if token == "null" else token
        if unsafe := UNSAFE.search(value):
            raise GameError(unsafe_character(unsafe[0], span))
        return ScalarNode(Text(value.strip(), span, [span.start] * len(value)))
    items = []
    while (after := next(rest)).source not in ("]", "}"):
        items.append(_node(after, rest, depth + 1))
    if token == "[":
        return ListNode(items, span)
    entries: dict[str, Entry] = {}
    for key, item in zip(items[::2], items[1::2], strict=True):
        assert isinstance(key, ScalarNode)
        if entries.setdefault(key.text.value, Entry(key.text, item)).value is not item:
            raise mistake("duplicate-key", f"{key.span.source} is here twice.", key.span, "Keep one.")
    return MapNode(entries, span)


def _cards(node: Node) -> list[dict[str, tuple[Text, Text]]]:
    """Each card's keys and values. A card that has no name is called by the key that it stands under."""
    keyed = [(entry.key, entry.value) for entry in node.entries.values()] if isinstance(node, MapNode) else []
    items = [(None, item) for item in node.items] if isinstance(node, ListNode) else keyed
    cards = []
    for key, item in items:
        if not isinstance(item, MapNode):
            return []
        cards.append(dict(_flat(item, "")))
        if (
            key
            and not key.value.isdigit()
            and not any(re.search("name|title", each, re.I) for each in item.entries)
        ):
            cards[-1] = {"name": (Text("name", key.span), key)} | cards[-1]
    return cards


def _flat(card: MapNode, prefix: str) -> Iterator[tuple[str, tuple[Text, Text]]]:
    for name, entry in card.entries.items():
        key, node = Text(prefix + name, entry.key.span), entry.value
        if isinstance(node, MapNode):
            yield from _flat(node, f"{key.value[: limits.NAME_CHARACTERS]} ")
        else:
            yield key.value, (key, _cell(node))


def _cell(node: Node) -> Text:
    if isinstance(node, ScalarNode):
        return node.text
    inner = node.items if isinstance(node, ListNode) else as_map(node).values()
    items = tuple(cell for cell in map(_cell, inner) if cell.value)
    value = ", ".join(item.value for item in items)
    return Several(value, node.span, [node.span.start] * len(value), items)


def _rows(cards: list[dict[str, tuple[Text, Text]]]) -> list[list[Text]]:
    header: dict[str, Text] = {}
    for card in cards:
        header |= {name: key for name, (key, _) in card.items() if name not in header}
    first = next(iter(header.values()), None)
    if first and (len(header) > limits.CSV_COLUMNS or len(header) * len(cards) > 10 * limits.VALUES):
        raise _too_much(first.span)
    rows = [list(header.values())]
    for card in filter(None, cards):
        blank = Text("", next(iter(card.values()))[0].span)
        rows.append([card[name][1] if name in card else blank for name in header])
    return rows
