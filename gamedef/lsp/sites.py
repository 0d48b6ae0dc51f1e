"""Finds the key or the value at a place in a file, and the keys that lead to it. The file may be half typed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.definitions.model import Card
from gamedef.lsp.buffers import moved
from gamedef.lsp.mending import mended
from gamedef.source.csv_reader import csv_rows, delimiters, with_markdown_noted
from gamedef.source.diagnostics import GameError
from gamedef.source.nodes import ListNode, MapNode, Node, ScalarNode, fold_key
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.yaml_reader import read_yaml

_CURSOR = "thecursorishere"
_HEADER_ROWS = 20
_COLON_AHEAD = re.compile(r"[^\n,{}]*?:(\s|$)")

Step = tuple[MapNode | ListNode, str | int]


@dataclass(frozen=True)
class Site:
    steps: tuple[Step, ...]
    """Each mapping or list from the top, with the way on from it. A key's end with its own mapping."""
    text: Text
    style: str
    """A scalar's. In a sheet it is `csv` between quotes, and else `cell`; in a typed list, `line`."""
    at: int = 0
    """The place in the text's value."""
    is_key: bool = False
    has_colon: bool = False
    """Of a key: whether that has been typed."""

    @property
    def is_in_brackets(self) -> bool:
        return any(node.span.source.startswith(("[", "{")) for node, _ in self.steps)

    def offset(self, index: int) -> int:
        """Of a character of the value, in the text's own file."""
        return self.text.span.start + index if self.text.offsets is None else self.text.offsets[index]


def site_at(file: SourceFile, offset: int, is_list: bool, cards: Sequence[Card]) -> Site | None:
    """`cards` tell which of a sheet's columns is which."""
    if file.path.lower().endswith(YAML_SUFFIXES):
        whole = SourceFile(file.path, mended(file.text))
        offset = moved(offset, file, whole)
        site = around(read_yaml.__wrapped__(whole).root, offset, offset)  # No later reading is of this text.
    else:
        site = _in_list(file, offset) if is_list else _in_sheet(file, offset, cards)
    if site is None:
        return None
    at = sum(site.offset(index) < offset for index in range(len(site.text.value)))
    return replace(site, at=at)


def site_of_cursor(
    file: SourceFile, offset: int, is_list: bool, cards: Sequence[Card]
) -> tuple[Site, list[int]] | None:
    """Also where nothing is typed yet. With it comes how far before the cursor each character up to there stands."""
    has_colon = bool(_COLON_AHEAD.match(file.text, offset))
    # In braces, a key without its colon is taken for the rest of the text before it.
    for ending in ("", ": "):
        marked = SourceFile(file.path, file.text[:offset] + _CURSOR + ending + file.text[offset:])
        if (site := site_at(marked, offset, is_list, cards)) and (at := site.text.value.find(_CURSOR)) >= 0:
            distances = [site.offset(at) - site.offset(index) for index in range(at + 1)]
            text = Text.typed(site.text.value.replace(_CURSOR, "", 1), "")
            return replace(site, text=text, at=at, has_colon=has_colon or site.has_colon), distances
    return None


def around(node: Node, start: int, end: int, steps: tuple[Step, ...] = ()) -> Site | None:
    """The key or scalar that holds these characters."""

    def holds(span: Span) -> bool:
        return span.start <= start and end <= span.end

    ways: Iterable[tuple[str | int, Node]] = ()
    if isinstance(node, MapNode):
        if key := next((each.key for each in node.entries.values() if holds(each.key.span)), None):
            quote = key.span.source[:1] if key.span.source.startswith(("'", '"')) else ""
            return Site((*steps, (node, key.value)), key, quote, is_key=True)
        ways = ((key, entry.value) for key, entry in node.entries.items())
    elif isinstance(node, ListNode):
        ways = enumerate(node.items)
    for step, child in ways:
        if holds(child.span) and isinstance(node, MapNode | ListNode):
            return around(child, start, end, (*steps, (node, step)))
    return Site(steps, node.text, node.style) if isinstance(node, ScalarNode) and holds(node.span) else None


def _under(text: Text, style: str, *route: str | int) -> Site:
    """As if it stood at this route in YAML."""
    nowhere = MapNode({}, Span(text.span.file, 0, 0))
    return Site(tuple((nowhere, step) for step in route), text, style)


def _in_list(file: SourceFile, offset: int) -> Site | None:
    start = file.text.rfind("\n", 0, offset) + 1
    line = file.text[start:].partition("\n")[0]
    is_card = not re.match(r"\s*(//|#|for *:)", line)
    return _under(Text(line, Span(file, start, start + len(line))), "line", "cards", 0) if is_card else None


def _in_sheet(file: SourceFile, offset: int, cards: Sequence[Card]) -> Site | None:
    """A column's key is that of the cards that were read from it, or else its header."""
    keys = {
        entry.key.value: key
        for card in cards
        if card.spec and card.span.file.path == file.path
        for key, entry in card.spec.entries.items()
    }
    end = offset + len(file.text[offset:].partition("\n")[0])
    closer = '"' * (file.text.count('"', 0, end) % 2)
    upper = with_markdown_noted(SourceFile(file.path, f"{file.text[:end]}{closer}\n"))
    delimiter = max(delimiters(upper), key="".join(upper.text.split("\n")[:_HEADER_ROWS]).count)
    with suppress(GameError):
        *above, row = [list[Text](), *csv_rows(upper, delimiter)]
        header = max(reversed(above or [[]]), key=lambda cells: len(_known(cells, keys)))
        header = header if _known(header, keys) else next(filter(None, above), [])
        if not any(above) and (
            cell := next((each for each in row if each.span.start <= offset <= each.span.end), None)
        ):
            return replace(_under(cell, "cell", "cards", 0, cell.value), is_key=True, has_colon=True)
        for title, cell in zip(header, row, strict=False):
            if cell.span.start <= offset <= cell.span.end:
                style = "csv" if upper.text.count('"', 0, offset) % 2 else "cell"
                return _under(cell, style, "cards", 0, keys.get(title.value) or fold_key(title.value))
    return None


def _known(cells: list[Text], keys: dict[str, str]) -> list[Text]:
    return [cell for cell in cells if cell.value in keys]
