"""Finds where each character of a YAML scalar's value stands in the file.

Quoting, folding and indentation change only the blanks, so the other characters pair up in order.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

_BLANKS = " \t\n"
_CHARACTER = re.compile(r"([^ \t\n])")
_QUOTED_CHARACTER = {
    "'": re.compile(r"(''|[^ \t\n])"),
    '"': re.compile(r"\\(?:[ \t\nnt]|(?:x|u00|U0{6})(?:20|09|0[aA]))|(\\(?:x..|u.{4}|U.{8}|.)|[^ \t\n])"),
}


def scalar_offsets(source: str, start: int, end: int, value: str, style: str) -> Sequence[int] | None:
    """Pairs the value with `source[start:end]`. Gives nothing when the two are the same."""
    if style in ("|", ">"):
        start = source.find("\n", start, end) + 1 or end
    elif style:
        start, end = start + 1, end - 1
    if source[start:end] == value:
        return range(start, end) if style else None

    pattern = _QUOTED_CHARACTER.get(style, _CHARACTER)
    written = (found.start() for found in pattern.finditer(source, start, end) if found[1])
    offsets: list[int] = []
    at = start - 1
    for index, character in enumerate(value):
        at = min(at + 1, end - 1) if character in _BLANKS else next(written, at)
        offsets.append(at)
        # Spaces before a word stand right before it, not at the end of the line above.
        back = 1
        while character not in _BLANKS and back <= index and value[index - back] == " " == source[at - back]:
            offsets[index - back] = at - back
            back += 1
    return offsets
