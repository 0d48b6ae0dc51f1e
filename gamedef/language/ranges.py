"""The ends of a range, wherever one may be written."""

from __future__ import annotations

import re

from gamedef.language.names import Names
from gamedef.language.syntax import Node

_WRITTEN_OUT = re.compile(r"-?[0-9]{1,12}")


def range_ends(names: Names, node: Node) -> tuple[Node, ...]:
    """Of `a..b`, both; of anything else, itself. Ends that are worked out may cross, as in `1..count(hand)`."""
    if node.kind != "range":
        return (node,)
    low, high = (end.source for end in node.children)
    if _WRITTEN_OUT.fullmatch(low) and _WRITTEN_OUT.fullmatch(high) and int(low) > int(high):
        hint = (
            f"Ranges run upwards: write `{high}..{low}`. To count down, write `sorted({high}..{low}, -it)`."
        )
        names.mistake("empty-range", "This range holds nothing.", node.span, hint)
    return node.children
