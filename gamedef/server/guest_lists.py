"""Checks a deck list that a guest has sent. It can name none of the host's files, and its messages name none."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from gamedef.checking.decklists import mistakes_of_lists
from gamedef.definitions.assembly.list_tables import list_family
from gamedef.definitions.assembly.sideboards import chosen_readings
from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.definitions.files.sources import Sources, Wanted
from gamedef.definitions.loading import load_for_lists
from gamedef.definitions.model import Group, all_groups
from gamedef.runtime.content import accepted_lists
from gamedef.server.game_menu import Files
from gamedef.server.requests import Refused
from gamedef.source.diagnostics import Diagnostic, Report, mistake
from gamedef.source.encodings import decode
from gamedef.source.nodes import fold, quoted
from gamedef.source.positions import SourceFile, Text
from gamedef.source.typed_lists import SUFFIXES as LIST_SUFFIXES

_LONGEST_STEM = 40
_FOR_THE_HOST = re.compile(r"`--|\S:\d")
"""A flag, or a place in a file."""


@dataclass(frozen=True)
class CheckedList:
    name: str
    file: SourceFile
    warnings: list[Diagnostic]


class _NoFiles(Sources):
    def _find(self, reference: Text, wanted: Wanted) -> SourceFile:
        message = f"This list is for {quoted(reference.value)}, which is not this table's game."
        raise mistake("wrong-game", message, reference.span, "If it is, remove this line.")

    def picture(self, reference: Text, report: Report, noun: str = "picture") -> None:
        return None

    def rank(self, file: SourceFile) -> tuple[Any, ...]:
        return ()


def checked_list(files: Files, sent_as: str, data: bytes, taken: Collection[str]) -> CheckedList:
    """Against the table's own packs and deck. `taken` are the names of the other guests' lists."""
    definition, reader = load_for_lists(
        files.game,
        packs=files.packs,
        deck=files.deck,
        players=files.players,
        options=files.options,
        decklists=files.decklists,
        judge=accepted_lists,
    )

    def read(file: SourceFile, report: Report) -> Group | None:
        readings = [reader.readings(file, report, _NoFiles())]
        return next(iter(chosen_readings(readings, {}, partial(accepted_lists, definition), report)), None)

    report, file, group = Report(), None, None
    with report.catching():
        file, guess = decode(data, _file_name(sent_as, data))
        report.add(*filter(None, [guess]))
        if group := read(file, report):
            report.add(*mistakes_of_lists(definition, [group]))
    found = [_for_the_guest(each, file) for each in report.diagnostics]
    if report.failed or not file or not group:
        raise Refused("bad-list", "This list can’t be played yet.", mistakes=found)
    groups = [*all_groups(definition), *list_family(definition).pool]
    names = {fold(name) for name in (*taken, *(each.path[-1] for each in groups))}
    if fold(group.name) not in names:
        return CheckedList(group.name, file, found)
    # Under the same name it would take the place of a list that someone else may have picked.
    name = next(each for number in count(2) if fold(each := f"{group.name} {number}") not in names)
    for renamed in _renamed(file, group, name):
        if (again := read(renamed, Report())) and again.name == name:
            return CheckedList(name, renamed, found)
    raise Refused("bad-list", f"A list here is called {group.name} already.", "Give yours another name.")


def _file_name(sent_as: str, data: bytes) -> str:
    """One that is safe to store. What is pasted has no suffix to tell its form by."""
    path = PurePosixPath(sent_as.replace("\\", "/"))
    suffix = path.suffix.lower()
    if suffix not in (*YAML_SUFFIXES, *LIST_SUFFIXES):
        suffix = ".yaml" if re.search(rb"""(?m)^\W{,4}(gamedef["']? *:|decklist *: *\S)""", data) else ".txt"
    return _stem(path.stem) + suffix


def _stem(name: str) -> str:
    return " ".join(re.sub(r"[^\w'’-]", " ", name).split())[:_LONGEST_STEM].strip() or "List"


def _renamed(file: SourceFile, group: Group, name: str) -> Iterator[SourceFile]:
    """A list is named after its file, or else by a line of its own."""
    yield SourceFile(_stem(name) + PurePosixPath(file.path).suffix, file.text)
    before, after = file.text[: group.span.start], file.text[group.span.start :]
    yield SourceFile(file.path, before + after.replace(group.name, name, 1))


def _for_the_guest(found: Diagnostic, own: SourceFile | None) -> Diagnostic:
    sentences = re.split(r"(?<=[.?])\s+", found.hint)
    found = replace(found, hint=" ".join(each for each in sentences if not _FOR_THE_HOST.search(each)))
    if not own or not found.span or found.span.file is own:
        return found
    if found.code == "failed-check":
        return replace(found, span=None)
    return Diagnostic(found.code, "The game's own rules failed on this list.", None, "Tell the host.")
