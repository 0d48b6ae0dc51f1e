"""Finds where a printed character was written, since a card also shows words that are not its own."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gamedef.definitions.model import Definition, all_groups
from gamedef.printing.faces import Face
from gamedef.printing.looks import Owner
from gamedef.source.nodes import ListNode, MapNode, Node, ScalarNode, fold, quoted
from gamedef.source.positions import Span, Text


class Origin(NamedTuple):
    where: str
    """Such as "in `title`"."""
    span: Span
    words: str


def origin_of(char: str, printed: str, owner: Owner, definition: Definition) -> Origin:
    """The text that holds it. A card's own words come first, and whatever can't be found is the owner's."""
    around, folded = re.compile(rf'[\w "]{{,40}}{re.escape(char)}[\w "]{{,40}}'), fold(printed)
    own = Origin(f"on {quoted(owner.name)}", owner.span, printed)

    def places(node: Node | None) -> Iterator[Origin]:
        # Its neighbours must be printed too, or it could be in a script or another text.
        for key, text in _texts(node, ""):
            if char in text.value and any(fold(each) in folded for each in around.findall(text.value)):
                at = text.value.index(char)
                yield Origin(f"in {quoted(key)}", text.at(at, at + 1), text.value)

    if isinstance(owner, Face) and owner.card and any(places(owner.card.spec)):
        return own._replace(words="".join(text.value for _, text in _texts(owner.card.spec, "")))
    for group in all_groups(definition):
        if char in group.name and fold(group.name) in folded:
            return Origin(f"in the name {quoted(group.name)}", group.span, group.name)
    return next((place for spec in definition.spec for place in places(spec)), own)


def _texts(node: Node | None, key: str) -> Iterator[tuple[str, Text]]:
    """Every key and value, with the key that it stands under."""
    match node:
        case ScalarNode():
            yield key, node.text
        case ListNode():
            yield from (found for item in node.items for found in _texts(item, key))
        case MapNode():
            for name, entry in node.entries.items():
                yield key, entry.key
                yield from _texts(entry.value, name)
