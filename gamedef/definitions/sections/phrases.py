"""Reads the `phrases` of a game or a pack. `definitions/phrases/` checks them, and reads cards by them."""

from __future__ import annotations

from gamedef.definitions.model import SENTENCE, Phrase
from gamedef.source.nodes import ListNode, MapNode, Node, ScalarNode, fold_key, tidy


def read_phrases(root: MapNode) -> tuple[Phrase, ...]:
    return tuple(
        Phrase(
            says=spec.texts("says"),
            sort=fold_key(spec.string("is", SENTENCE)),
            reminder=tidy(spec.string("reminder")),
            meaning={
                key: _written(entry.value)
                for key, entry in spec.entries.items()
                if key not in ("says", "is", "reminder", "not_for", "why")
            },
            spec=spec,
        )
        for spec in root.maps("phrases")
        if spec.texts("says")
    )


def _written(node: Node) -> str:
    match node:
        case ScalarNode():
            return node.text.value
        case ListNode():
            return "\n".join(map(_written, node.items))
        case MapNode():
            return "\n".join(f"{key}: {_written(entry.value)}" for key, entry in node.entries.items())
    return ""
