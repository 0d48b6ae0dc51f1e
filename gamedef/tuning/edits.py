"""Puts new numbers into a table's text: in its bundle to try them, and in its files to keep them."""

from __future__ import annotations

import codecs
import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamedef.definitions.loading import load_bundle
from gamedef.definitions.model import Definition
from gamedef.source.characters import normalized
from gamedef.source.diagnostics import UsageError
from gamedef.source.folders import real, shipped_folder
from gamedef.source.outputs import FileKind, write_file, write_together
from gamedef.source.positions import SourceFile, Span, Tab

_SOURCE = FileKind("a game's file", "my-game.yaml", lambda path: True, streams=False)


@dataclass(frozen=True)
class Edit:
    span: Span
    text: str


def edited(definition: Definition, edits: Sequence[Edit]) -> Definition:
    """The definition with these edits. It is read again from its text, so what is tried is what would be written."""
    bundle: dict[str, Any] = dict(definition.bundle)
    files = bundle["files"] = list(bundle["files"])
    for file, own in _by_file(map(_in_its_book, edits)).items():
        for number, stored in enumerate(files):
            if (stored["name"], stored["text"]) == (os.path.basename(file.path), file.text):
                files[number] = stored | {"text": _changed(file, own)}
    return load_bundle(bundle)


def check_writable(file: SourceFile) -> None:
    """Raises `UsageError` unless `write` could change it. Asked first, so that nobody waits for a search in vain."""
    path, by_hand = real(Path(file.path)), "Leave out --write, and change the number yourself."
    if path.is_relative_to(real(shipped_folder("games"))):
        hint = "Tune a copy of it; or leave out --write, and put the options in a deck file."
        raise UsageError(f"`{file.path}` is shipped with gamedef, so it is not changed.", hint)
    if isinstance(file, Tab):
        raise UsageError(f"`{file.path}` is a workbook, which can't be changed one cell at a time.", by_hand)
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise UsageError(f"`{file.path}` or its folder is read-only.", by_hand)


def places(edits: Sequence[Edit]) -> list[str]:
    """Each as `file:line`, or a workbook's cell."""
    return list(dict.fromkeys(f"{each.span.file.path}:{each.span.cell or each.span.line}" for each in edits))


def write(edits: Sequence[Edit]) -> list[str]:
    """Changes all the files or none, and gives their names.

    Only a process that is killed between two renames leaves some changed, each of them whole. Mending that
    would have the next command, even one that only reads, edit files that may have been changed since.
    """
    contents = {}
    for file, own in _by_file(edits).items():
        check_writable(file)
        old = Path(file.path).read_bytes()
        contents[file.path] = old, _rewritten(file, old, own)
    try:
        write_together({path: new for path, (_, new) in contents.items()}, _SOURCE)
    except BaseException:
        for path, (old, new) in contents.items():
            if Path(path).read_bytes() == new:
                write_file(path, old, _SOURCE)
        raise
    return list(contents)


def _in_its_book(edit: Edit) -> Edit:
    """A bundle holds a workbook as one text, so an edit of a tab is moved to its place in that."""
    tab = edit.span.file
    if not isinstance(tab, Tab):
        return edit
    heading = re.search(rf"^{re.escape(tab.name)}\t.*\n", tab.book.text, re.MULTILINE)
    assert heading
    return Edit(Span(tab.book, heading.end() + edit.span.start, heading.end() + edit.span.end), edit.text)


def _by_file(edits: Iterable[Edit]) -> Mapping[SourceFile, list[Edit]]:
    """Each file's edits from the last to the first, so that none moves the next."""
    found: dict[SourceFile, list[Edit]] = {}
    for edit in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end), reverse=True):
        found.setdefault(edit.span.file, []).append(edit)
    return found


def _changed(file: SourceFile, edits: Sequence[Edit]) -> str:
    text = file.text
    for edit in edits:
        text = text[: edit.span.start] + edit.text + text[edit.span.end :]
    return text


def _rewritten(file: SourceFile, data: bytes, edits: Sequence[Edit]) -> bytes:
    """The file's bytes with the edits made in them, which keeps its line ends, byte order mark and accents."""
    encoding = file.encoding
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    raw = data.decode(encoding, errors="replace")
    if normalized(raw) != file.text:
        raise UsageError(f"`{file.path}` has changed since it was read, so nothing was written.")

    def offset(at: int) -> int:
        return len(normalized(raw[:at]))

    places = range(len(raw) + 1)
    line_end = next(iter(re.findall(r"\r*\n|\r", raw)), "\n")
    for edit in edits:
        start = bisect_right(places, edit.span.start, key=offset) - 1
        end = max(start, bisect_left(places, edit.span.end, key=offset))
        first, last = (len(raw[:at].encode(encoding)) for at in (start, end))
        data = data[:first] + edit.text.replace("\n", line_end).encode(encoding, "replace") + data[last:]
    if normalized(data.decode(encoding, errors="replace")) != _changed(file, edits):
        message = f"`{file.path}` can't be changed in its encoding, so nothing was written."
        raise UsageError(message, "Save it as UTF-8, or change the numbers yourself.")
    return data
