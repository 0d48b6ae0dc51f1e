"""A `Definition` as the JSON data that a save holds, and back.

Each record of `model` is an object with its fields, less those that are empty by default. So the model's names are
part of the format: a field can be added if it has a default, and any other change needs a migration.
A script or a name is `{"text": ..., "at": "game.yaml:57:9"}`, so that a fault in a resumed game still has a place.
One that phrases made has, in place of `at`, its number among such scripts and the origin of each part.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from types import NoneType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

import msgspec

from gamedef.definitions import model
from gamedef.definitions.assembly.list_tables import quoted_in_rules
from gamedef.source import limits
from gamedef.source.characters import UNSAFE
from gamedef.source.nodes import fold
from gamedef.source.positions import Expansion, Origin, SourceFile, Span, Text

_LEFT_OUT: dict[type, dict[str, object]] = {
    model.Definition: {"bundle": {}, "warnings": (), "spec": ()},
    model.Module: {"tests": ()},
    model.Lists: {"collection": (), "library": (), "whole": None},
    model.Field: {"spec": None},
    model.Phrase: {"spec": None},
    model.LookUp: {"table": {}},
    model.Group: {"spec": None},
    model.Card: {"spec": None, "art": None, "back_art": None},
    model.Asset: {"path": None},
}
"""What play has no use for, and paths on the author's machine, each with what stands in for it."""
_MAX_CHARACTERS = 50_000_000
"""Of the files that are laid out again."""

_Piece = tuple[str, str]
"""A place, and the text that stands there."""


def stored(definition: model.Definition) -> dict[str, Any]:
    names: dict[SourceFile, str] = {}
    groups: dict[model.Group, int] = {}
    expansions: dict[Expansion, int] = {}

    def place(span: Span) -> str:
        if (span := span.written).file not in names:
            name = os.path.basename(span.file.path) + (
                f":{span.cell.rpartition('!')[0]}" if span.cell else ""
            )
            names[span.file] = f"{name} ({len(names)})" if name in names.values() else name
        return f"{names[span.file]}:{span.line}:{span.column}"

    def plain(value: Any) -> Any:
        match value:
            case Text(span=Span(file=Expansion() as file)) if value.value == file.text:
                origins = [
                    [start, place(sentence), place(phrase)] for start, sentence, phrase in file.origins
                ]
                return {
                    "text": file.text,
                    "made": expansions.setdefault(file, len(expansions)),
                    "from": origins,
                }
            case Text():
                return {"text": value.value, "at": place(value.at(0, 1))}
            case Span():
                return place(value)
            case model.Group() if value in groups:
                return groups[value]  # a seated deck list is the very group that is in the pool
            case Mapping():
                return {key: plain(item) for key, item in value.items()}
            case tuple() | list():
                return list(map(plain, value))
            case str() | int() | float() | None:
                return value
            case model.Group():
                groups[value] = len(groups)
        held = ((name, getattr(value, name), default) for name, _, default in _fields(value.__class__))
        return {name: plain(item) for name, item, default in held if item or item != default}

    quoted = quoted_in_rules(definition) if definition.left_out else set()
    named = tuple(name for name in definition.left_out if fold(name) in quoted)
    data: dict[str, Any] = plain(replace(definition, left_out=named))
    return data


def restored(data: Mapping[str, Any]) -> model.Definition:
    """Raises `ValueError` where the data is not of this shape. The cards come back without pictures."""
    # The first reading only finds the texts, from which the files that they point into are made.
    first = _Reader({})
    first.read(data, model.Definition, "definition")
    definition: model.Definition = _Reader(_laid_out(first.pieces)).read(data, model.Definition, "definition")
    _check_limits(definition)
    return replace(definition, bundle={"stored": data})


def _check_limits(definition: model.Definition) -> None:
    """Those that the compiler takes on trust."""
    counts = [zone.count for module in definition.modules for zone in module.zones]
    counts += [variable.count for module in definition.modules for variable in module.variables]
    if not (
        1 <= definition.min_players <= definition.players <= definition.max_players <= limits.PLAYERS
        and all(0 <= card.copies <= limits.CARDS for card in model.all_kinds(definition))
        and 0 <= (definition.max_copies or 0) <= limits.COPIES
        and all(0 <= (family.draw or 0) <= len(family.pool) for family in definition.families)
        and all(0 <= (count or 0) <= limits.MEMBERS for count in counts)
    ):
        raise ValueError("a number in its rules is out of range")


class _Reader:
    def __init__(self, texts: Mapping[_Piece, Text]) -> None:
        self.pieces: set[_Piece] = set()
        self._texts = texts
        self._groups: list[model.Group] = []
        self._expansions: dict[tuple[int, str], Expansion] = {}

    def read(self, data: Any, kind: Any, key: str) -> Any:
        """`key` is where the data stands, for a message."""
        origin, args = get_origin(kind), get_args(kind)
        match data:
            case str() if UNSAFE.search(data):
                raise ValueError(f"`{key}` has a control character")
            case str() if kind is Span:
                return self._text(data, "").span
            case {"text": text, "at": str() as place} if kind is Text:
                return self._text(place, self.read(text, str, key))
            case {"text": text, "made": int() as number, "from": [_, *_] as origins} if kind is Text:
                parts = [
                    Origin(*each) for each in self.read(origins, tuple[tuple[int, Span, Span], ...], key)
                ]
                made = Expansion(self.read(text, str, key), parts)
                return self._expansions.setdefault((number, made.text), made).script()
            case int() if kind is model.Group and 0 <= data < len(self._groups):
                return self._groups[data]
            case dict() if origin in (Mapping, dict):
                return {self.read(k, str, key): self.read(item, args[1], key) for k, item in data.items()}
            case dict() if is_typeddict(kind):
                hints = _hints(kind)
                return {k: self.read(item, hints[k], k) for k, item in data.items() if k in hints}
            case dict() if is_dataclass(kind) and kind not in (Text, Span):
                return self._record(data, kind, key)
            case list() if origin is tuple and (... in args or len(args) == len(data)):
                kinds = [args[0]] * len(data) if ... in args else args
                return tuple(self.read(item, each, key) for item, each in zip(data, kinds, strict=True))
            case _ if origin in (Union, type(int | str)):
                return self.read(data, next((each for each in args if _fits(data, each)), NoneType), key)
            case str() | int() | float() | None if not (
                is_dataclass(kind) or origin in (tuple, Mapping, dict)
            ):
                try:
                    return msgspec.convert(data, kind)
                except msgspec.ValidationError:
                    pass
        raise ValueError(f"`{key}` is missing or wrong")

    def _record(self, data: dict[str, Any], kind: Any, key: str) -> Any:
        if strange := data.keys() - {name for name, _, _ in _fields(kind)}:
            raise ValueError(f"`{key}` has an unknown key, {ascii(min(strange))}")
        values = {
            name: self.read(data.get(name), hint, name)
            for name, hint, default in _fields(kind)
            if name in data or default is MISSING
        }
        record = kind(**values, **_LEFT_OUT.get(kind, {}))
        if kind is model.Group:
            self._groups.append(record)
        return record

    def _text(self, place: str, text: str) -> Text:
        self.pieces.add((place, text))
        return self._texts.get((place, text)) or Text.typed(text, place)


def _fits(data: object, kind: Any) -> bool:
    """Whether this member of a union is the one that such data stands for."""
    shape = get_origin(kind) or kind
    if isinstance(data, dict):
        return kind is not Span and (is_dataclass(kind) or shape in (Mapping, dict))
    return shape is (tuple if isinstance(data, list) else type(data)) or (kind is Span and type(data) is str)


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


@cache
def _fields(kind: Any) -> list[tuple[str, Any, object]]:
    """Those that are stored, each with its type and its default."""
    return [
        (
            each.name,
            _hints(kind)[each.name],
            each.default_factory() if callable(each.default_factory) else each.default,
        )
        for each in fields(kind)
        if each.name not in _LEFT_OUT.get(kind, {})
    ]


def _laid_out(pieces: set[_Piece]) -> dict[_Piece, Text]:
    """Each text in a file that is blank but for such texts, at the line and column where its author wrote it."""
    by_file = defaultdict(list)
    for place, text in pieces:
        name, _, column = place.rpartition(":")
        name, _, line = name.rpartition(":")
        if UNSAFE.search(name) or not (line.isdecimal() and column.isdecimal()):
            raise ValueError(f"{ascii(place)} is no place in a file")
        by_file[name].append((int(line), int(column), text, place))
    texts: dict[_Piece, Text] = {}
    room = _MAX_CHARACTERS
    for name, entries in by_file.items():
        room -= max(entries)[0] + sum(column * (text.count("\n") + 1) for _, column, text, _ in entries)
        if room < 0:
            raise ValueError("its rules are too large")
        texts |= _file_of(name, sorted(entries))
    return texts


def _file_of(name: str, entries: list[tuple[int, int, str, str]]) -> dict[_Piece, Text]:
    parts: list[str] = []
    found = []
    size, line, line_start = 0, 1, 0
    for wanted_line, column, text, place in entries:
        if wanted_line > line:
            parts.append("\n" * (wanted_line - line))
            line_start = size = size + wanted_line - line
            line = wanted_line
        gap = column - 1 - (size - line_start)
        parts.append(" " * (gap if gap >= 0 else 1))
        start = size = size + len(parts[-1])
        indent, offsets = " " * (column - 1), list[int]()
        for number, row in enumerate(text.split("\n")):
            if number:
                line, line_start, size = line + 1, size + 1, size + 1 + len(indent)
            offsets += range(size, size + len(row) + 1)
            size += len(row)
        parts.append(text.replace("\n", "\n" + indent))
        found.append((place, text, start, size, offsets[:-1] if "\n" in text else None))
    file = SourceFile(name, "".join(parts))
    return {(place, text): Text(text, Span(file, start, end), at) for place, text, start, end, at in found}
