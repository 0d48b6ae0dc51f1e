"""The ends of a range, wherever one may be written."""

from __future__ import annotations

import re

from gamedef.language.checking.names import Names
from gamedef.language.syntax.nodes import Node
from gamedef.source.diagnostics import rewrite

_WRITTEN_OUT = re.compile(r"-?[0-9]{1,12}")


def is_backwards(node: Node) -> bool:
    """Ends that are worked out may cross, as in `1..count(hand)`; only those that are written out can't."""
    ends = [end.source for end in node.children] if node.kind == "range" else []
    return bool(ends) and all(map(_WRITTEN_OUT.fullmatch, ends)) and int(ends[0]) > int(ends[1])


def range_ends(names: Names, node: Node) -> tuple[Node, ...]:
    """Of `a..b`, both; of anything else, itself."""
    if is_backwards(node):
        upwards = f"{node.children[1].source}..{node.children[0].source}"
        hint = f"Ranges run upwards: write `{upwards}`. To count down, write `sorted({upwards}, -it)`."
        names.mistake(
            "empty-range", "This range holds nothing.", node.span, rewrite(hint, node.span, upwards)
        )
    return node.children if node.kind == "range" else (node,)
