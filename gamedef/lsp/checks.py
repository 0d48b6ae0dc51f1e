"""Checks one file among the unsaved ones, and notes what the answer depends on."""

from __future__ import annotations

import gc
import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from traceback import format_exc

from gamedef.checking.static import examined, late_mistakes
from gamedef.definitions.files.headers import YAML_SUFFIXES, file_kind, own_name
from gamedef.definitions.files.schema_check import check_document
from gamedef.definitions.files.sources import Disk
from gamedef.definitions.loading import game_named_by, load_for_lists
from gamedef.lsp.buffers import Buffer
from gamedef.lsp.tables import Table, table_of
from gamedef.source.diagnostics import Diagnostic, GameError, Report, UsageError, capped
from gamedef.source.folders import Folders, as_edited, decoded, paths_asked_for, real
from gamedef.source.typed_lists import stated_game
from gamedef.source.yaml_reader import read_yaml

Buffers = Mapping[Path, Buffer]
_FOLDERS_ABOVE = 3
_CLOCK_SLACK = 0.02


@dataclass
class Check:
    path: Path
    kind: str | None = None
    """Nothing for a sheet, or a file that isn't gamedef's."""
    diagnostics: tuple[Diagnostic, ...] = ()
    stamps: dict[Path, object] = field(default_factory=dict)
    """Each file that it looked for, as it then was."""
    owner: Path | None = None
    """Of a part or a sheet: a file nearby that names it."""
    is_lost: bool = False
    """Whether it missed a game or a part, which any other file may turn into."""
    table: Table | None = None
    """The last that could be made of it."""
    crash: str = ""

    @property
    def is_table(self) -> bool:
        return self.kind not in (None, "part")

    def is_current(self, buffers: Buffers) -> bool:
        return all(stamp(path, buffers) == then for path, then in self.stamps.items())


def stamp(path: Path, buffers: Buffers, began: float = float("inf")) -> object:
    """Differs once the file does. One that was written since a check `began` may have been read before that."""
    if path in buffers:
        return buffers[path]
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    is_doubtful = began - _CLOCK_SLACK <= status.st_mtime <= time.time()
    return object() if is_doubtful else (status.st_mtime_ns, status.st_size, status.st_ino)


def forget_old_versions() -> None:
    """Each version of a file would stay in these for long. Checked programs are full of cycles, and pile up too."""
    for reader in (decoded, read_yaml, check_document):
        reader.cache_clear()
    gc.collect()


def check(path: Path, buffers: Buffers, last: Check | None) -> Check:
    found, began = Check(path, table=last.table if last else None), time.time()
    with as_edited({at: each.text for at, each in buffers.items()}), paths_asked_for() as asked:
        try:
            _fill(found, buffers, last)
        except Exception:  # A fault of gamedef's own must not end the checking of later edits.
            found.crash = format_exc()
    looked_at = {path, *(asked if found.is_table else ()), *(path.parents if found.is_lost else ())}
    found.stamps = {each: stamp(each, buffers, began) for each in looked_at}
    return found


def _fill(found: Check, buffers: Buffers, last: Check | None) -> None:
    path = found.path
    if not Folders([path]).allows(path):
        return
    is_yaml = path.suffix.lower() in YAML_SUFFIXES
    # Any notes may look like a deck list. One says what game it is for.
    if is_yaml or (path in buffers and stated_game(buffers[path].file)):
        found.kind = file_kind(path)
    if found.kind == "decklist":
        found.diagnostics = capped(_list_mistakes(found))
    elif found.kind:
        read = examined(path)
        found.diagnostics = capped([*read.diagnostics, *late_mistakes(read)])
        found.is_lost = not read.definition and any(each.code == "unknown-name" for each in read.diagnostics)
        if found.is_table:
            found.table = table_of(path, read, buffers) or found.table
    if found.kind == "part" or not (is_yaml or found.kind):
        found.owner = last.owner if last and last.kind == found.kind else _owner(path, is_yaml)


def _list_mistakes(found: Check) -> tuple[Diagnostic, ...]:
    report, disk = Report(), Disk([path := found.path])
    with report.catching():
        file = disk.open(path)
        try:
            definition, reader = load_for_lists(game_named_by(path))
            found.table = Table(definition)
            reader.readings(file, report, disk)
        except UsageError as error:
            report.error("wrong-game", error.message, None, error.hint)
    return report.diagnostics


def _owner(path: Path, is_part: bool) -> Path | None:
    """The first of gamedef's files, beside it or a little above, that includes this part or names this sheet."""
    disk, folders, mention = Disk([path]), Folders([path]), rf"(?<![\w.-]){re.escape(path.name)}\b"
    if is_part:
        with suppress(GameError):
            name = re.escape(own_name(read_yaml(disk.open(path))) or path.name)
            mention = rf"(?m)^include:(.|\n[ -])*?({mention}|(?<![\w-]){name}(?![\w-]))"
    for folder in filter(folders.allows, path.parents[: _FOLDERS_ABOVE + 1]):
        for other in sorted(real(each) for suffix in YAML_SUFFIXES for each in folder.glob(f"*{suffix}")):
            with suppress(GameError):
                if other != path and re.search(mention, disk.open(other).text) and file_kind(other):
                    return other
    return None
