"""Copies of a game's own groups, under new names. A copy is the one thing sure to suit the game's checks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.definitions.model import Card, Definition, Family, Group, Value
from gamedef.source.nodes import ListNode, MapNode, Node, ScalarNode, as_list, as_map, fold, fold_key
from gamedef.source.positions import Text
from gamedef.source.yaml_reader import read_yaml
from gamedef.starters.yaml_text import Data, as_data

_TRIED = 4
"""How many groups of a family are worth trying."""
_RULES = ("options", "zones", "variables", "define", "actions")


@dataclass(frozen=True)
class Sample:
    family: Family
    original: Group
    name: str
    group: dict[str, Data]
    rules: dict[str, Data]
    """What the original's pack declares, where the copy can't do without it."""


def samples(definition: Definition) -> Iterator[Sample]:
    """The simplest first."""
    for family in sorted(definition.families, key=lambda family: not family.per_player):
        taken = {fold(group.path[-1]) for group in family.pool}
        base = f"My {family.each.value.replace('_', ' ').title()}"
        names = (base, *(f"{base} {number}" for number in range(2, len(taken) + 2)))
        name = next(name for name in names if fold(name) not in taken)
        copies = [(group, _copy(group) | {"name": name}) for group in family.pool if not group.is_list]
        for original, group in sorted(copies, key=lambda copy: len(str(copy[1])))[:_TRIED]:
            yield Sample(family, original, name, _renamed(group), {})
            rules = _pack_rules(original) if original.module != definition.modules[0].name else {}
            yield Sample(family, original, name, group, rules)


def _copy(group: Group) -> dict[str, Data]:
    """As it was written; whatever came from a spreadsheet is written out."""
    written = _mapping(group.spec) if group.spec and _is_yaml(group) else None
    copy = {"name": group.name} | (written or _filled({"text": group.text, **group.fields}))
    if not isinstance(copy.get("cards"), list):
        copy["cards"] = [
            _filled({"name": card.name, "text": card.text, "copies": card.copies, **_own_fields(card)})
            for card in group.cards
            if not _is_yaml(card)
        ]
    return copy


def _own_fields(card: Card) -> dict[str, Value]:
    """Without the scripts that come from its text, or from a field's default."""
    return {
        key: value
        for key, value in card.fields.items()
        if not isinstance(value, Text) or (not value.is_from_phrases and value.span.file is card.span.file)
    }


def _is_yaml(holder: Card | Group) -> bool:
    return holder.span.file.path.lower().endswith(YAML_SUFFIXES)


def _pack_rules(group: Group) -> dict[str, Data]:
    root = _mapping(as_map(read_yaml(group.span.file).root)) if _is_yaml(group) else {}
    return {key: value for key, value in root.items() if key in _RULES}


def _renamed(group: dict[str, Data]) -> dict[str, Data]:
    """Its cards get names of their own too, in the scripts that mention them as well."""
    cards = [card for card in group["cards"] if isinstance(card, dict)]
    names = [str(card.get("name")) for card in cards]

    def rename(data: Data) -> Data:
        if isinstance(data, list):
            return list(map(rename, data))
        if isinstance(data, dict):
            return {key: rename(value) for key, value in data.items()}
        for name in names:
            data = data.replace(f'"{name}"', f'"{_mine(name)}"')
        return data

    group = group | {"cards": [card | {"name": _mine(str(card.get("name")))} for card in cards]}
    return {key: rename(value) for key, value in group.items()}


def _mine(name: str) -> str:
    return f"My {name.removeprefix('The ')}"


def _filled(values: Mapping[str, Value]) -> dict[str, Data]:
    return {key: as_data(value) for key, value in values.items() if value not in (None, "", ())}


def _mapping(node: MapNode) -> dict[str, Data]:
    """Without `art`, whose path would lead nowhere from the new file."""
    return {key: _data(entry.value) for key, entry in node.entries.items() if fold_key(key) != "art"}


def _data(node: Node) -> Data:
    if isinstance(node, ListNode):
        return list(map(_data, as_list(node)))
    if isinstance(node, ScalarNode) and not node.blank:
        return node.text.value
    return _mapping(as_map(node))  # An empty one is written as a key with nothing after it.
