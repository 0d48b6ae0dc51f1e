"""Diagnostics as text for people, as JSON for programs, and as GitHub annotations."""

from __future__ import annotations

import os
import re
from pathlib import Path

from gamedef.source.characters import UNSAFE
from gamedef.source.diagnostics import Diagnostic
from gamedef.source.positions import Span, Tab
from gamedef.source.workbooks.tabs import unmarked

_WIDTH = 100
_LEAD = 40
# GitHub obeys `::name` at the start of a line; it and other CI servers obey `##name[` anywhere.
_COMMAND = re.compile(r"^([^\S\n]*:)(?=:)|(#)(?=#\w*\[)", re.MULTILINE)


def plain(text: str) -> str:
    """Users' text made safe for a terminal or a CI log. Newlines and tabs are kept."""
    text = UNSAFE.sub("\ufffd", re.sub("\r\n|[\u2028\u2029]", "\n", text))
    return _COMMAND.sub(r"\g<0> ", text)


def render(diagnostic: Diagnostic) -> str:
    """The place and the message, the source line with carets under the mistake, and the hint."""
    span = diagnostic.span
    lines = [str(diagnostic)]
    margin = " " * (len(str(span.line)) + 1 if span else 1)
    if span and span.file.text:
        source, carets = _excerpt(span)
        lines += [f"{margin} |", f" {span.line} | {source}".rstrip(), f"{margin} | {carets}"]
    if diagnostic.hint:
        lines.append(f"{margin} = hint: " + diagnostic.hint.replace("\n", f"\n{margin}         "))
    return plain("\n".join(lines))


def to_json(diagnostic: Diagnostic) -> dict[str, str | int | None]:
    span = diagnostic.span
    return {
        "code": diagnostic.code,
        "severity": diagnostic.severity,
        "message": plain(diagnostic.message),
        "file": plain(span.file.path) if span else None,
        "line": span.line if span else None,
        "column": span.column if span else None,
        "hint": plain(diagnostic.hint),
        **({"cell": plain(span.cell)} if span and span.cell else {}),
    }


def to_github(diagnostic: Diagnostic) -> str:
    """One workflow command, which no text from a file can end or add to."""
    span = diagnostic.span
    place = {"file": _in_repository(span.file.path), "line": span.line, "col": span.column} if span else {}
    properties = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in {**place, "title": diagnostic.code}.items()
    )
    # GitHub shows ten annotations of a step, and its log has only the message, so that names the place too.
    lead = f"{span}: " if span else ""
    message = "\n".join(filter(None, [lead + diagnostic.message, diagnostic.hint]))
    return f"::{diagnostic.severity} {properties}::{_escaped(message)}"


def _in_repository(path: str) -> str:
    """GitHub takes a path to start from the top of the checkout, whatever folder the step runs in."""
    file = Path(os.path.abspath(path))
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", ""))
    top = next((each for each in file.parents if each == workspace or os.path.exists(each / ".git")), None)
    return (file.relative_to(top) if top and os.path.exists(file) else Path(path)).as_posix()


def _escaped(text: str) -> str:
    return plain(text).replace("%", "%25").replace("\n", "%0A")


def _excerpt(span: Span) -> tuple[str, str]:
    line = span.file.line_text(span.line)
    start = span.column - 1
    end = min(start + span.end - span.start, len(line))
    if isinstance(span.file, Tab):
        line, start, end = unmarked(line), len(unmarked(line[:start])), len(unmarked(line[:end]))
    if _clipped(line, _WIDTH) != line:
        cut = start - len(_clipped(line[:start][::-1], _LEAD))
        if cut > 3:
            line, start, end = "..." + line[cut:], start - cut + 3, end - cut + 3
        if (kept := _clipped(line, _WIDTH)) != line:
            line, end = kept + "...", min(end, len(kept))
    # Measured after `plain`, which may add a space, so that the carets stay under their text.
    left, right = terminal_width(_shown(line[:start])), terminal_width(_shown(line[:end]))
    return _shown(line), " " * left + "^" * max(right - left, 1)


def _shown(source: str) -> str:
    return plain("|" + source.replace("\t", "    "))[1:]


def _clipped(text: str, columns: int) -> str:
    text = text[: 3 * columns]  # Accents take no room, but a flood of them is clipped too.
    for index, character in enumerate(text):
        columns -= terminal_width(plain(character))
        if columns < 0:
            return text[:index]
    return text


def terminal_width(text: str) -> int:
    """The width in a terminal of text that `plain` has made safe."""
    if text.isascii():  # which spares most commands the import
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)
