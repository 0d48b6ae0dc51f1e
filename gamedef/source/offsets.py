"""Finds where each character of a YAML scalar's value stands in the file."""

from __future__ import annotations

from collections.abc import Sequence

_ESCAPE_LENGTHS = {"x": 4, "u": 6, "U": 10}


def scalar_offsets(source: str, start: int, end: int, value: str, style: str) -> Sequence[int] | None:
    """Pairs the value with `source[start:end]`. Gives nothing when the two are the same."""
    if style in ("|", ">"):
        start = source.find("\n", start, end) + 1 or end
    elif style:
        start, end = start + 1, end - 1
    if source[start:end] == value:
        return range(start, end) if style else None

    offsets: list[int] = []
    at = start
    for index, character in enumerate(value):
        at = _next_written(source, at, end, character, style)
        if character not in " \t\n":
            # Indentation that is part of the value stands right before its line's first word.
            back = 1
            while back <= index and value[index - back] == " " == source[at - back]:
                offsets[index - back] = at - back
                back += 1
        offsets.append(min(at, max(end - 1, start)))
        if at >= end:
            at = end
        elif style == '"' and source[at] == "\\":
            at = min(at + _ESCAPE_LENGTHS.get(source[at + 1], 2), end)
        elif style == "'" and character == "'":
            at += 2
        elif source[at] == character:
            at += 1
    return offsets


def _next_written(source: str, at: int, end: int, character: str, style: str) -> int:
    """Skips the indentation and folded line ends that the value leaves out."""
    while at < end:
        if style == '"' and source.startswith("\\\n", at):
            at += 2
        elif source[at] in " \t\n" and source[at] != character != " ":
            at += 1
        else:
            break
    return min(at, len(source) - 1)
