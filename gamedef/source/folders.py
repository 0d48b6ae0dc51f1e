"""Reads files from disk, but only ordinary files of modest size inside the allowed folders."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

from gamedef.source import limits
from gamedef.source.diagnostics import Diagnostic, GameError, mistake, suggest
from gamedef.source.encodings import decode
from gamedef.source.nodes import quoted
from gamedef.source.positions import SourceFile, Span

CSV_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
SHEET_SUFFIXES = (*CSV_SUFFIXES, *WORKBOOK_SUFFIXES, ".json")
LFS_POINTER = re.compile(rb"version \S+git-lfs\S+\s+oid sha256:([0-9a-f]{64})")
_ASKED_FOR: ContextVar[set[Path]] = ContextVar("asked for")
_UNSAVED: ContextVar[Mapping[Path, str]] = ContextVar("unsaved")


@contextmanager
def paths_asked_for() -> Iterator[set[Path]]:
    """Every file that is looked for meanwhile, found or not: those to watch, even if loading fails."""
    token = _ASKED_FOR.set(paths := set[Path]())
    try:
        yield paths
    finally:
        _ASKED_FOR.reset(token)


@contextmanager
def as_edited(texts: Mapping[Path, str]) -> Iterator[None]:
    """Meanwhile these are read in place of the files at their real paths, which need not exist."""
    token = _UNSAVED.set(texts)
    try:
        yield
    finally:
        _UNSAVED.reset(token)


def is_editing() -> bool:
    return bool(_UNSAVED.get(None))


def unsaved_text(path: Path) -> str | None:
    return _UNSAVED.get().get(real(path)) if is_editing() else None


def shipped_folder(name: str) -> Path:
    """`games` or `schemas`: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def is_shipped(path: Path) -> bool:
    return real(path).is_relative_to(real(shipped_folder("games")))


def real(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except RecursionError:
        return Path(os.path.abspath(path))  # A chain of links so long that the system will not open it.


def shown(path: Path) -> str:
    """The name for messages: relative when the file is under the current folder."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


class Folders:
    """The shipped games, the current folder, and the folder or git checkout of each named file."""

    def __init__(self, named: Iterable[Path]) -> None:
        self._roots = {real(shipped_folder("games")), real(Path.cwd())}
        for folder in {path.absolute().parent for path in named}:
            folder = real(folder)
            checkouts = (above for above in (folder, *folder.parents) if os.path.exists(above / ".git"))
            self._roots.add(next(checkouts, folder))

    def allows(self, target: Path) -> bool:
        """`target` has its links followed already. A checkout's `.git` holds secrets, never cards."""
        inside = target in self._roots or not self._roots.isdisjoint(target.parents)
        # `realpath` stops following links once it meets a loop, so its answer is looked at again.
        return inside and real(target) == target and ".git" not in (part.lower() for part in target.parts)

    def resolve(self, path: Path, written: str, span: Span) -> Path:
        # On Windows, merely looking at `\\host\share` would call that host.
        remote = path.drive.startswith("\\") and not any(path.is_relative_to(root) for root in self._roots)
        if remote or not self.allows(target := real(path)):
            hint = (
                "Files are read only from the current folder, the shipped games, and the folder or git "
                "checkout of a file you name. Move it there, or run gamedef from a folder that holds both."
            )
            message = f"{quoted(written)} leads outside the folders that may be read."
            raise mistake("outside-folder", message, span, hint)
        _ASKED_FOR.get(set()).add(target)
        return target


def read_file(path: Path, written: str, span: Span) -> tuple[SourceFile, Diagnostic | None]:
    """The file, and any warning about its encoding. `written` and `span` say how it was asked for."""

    def refusal(code: str, problem: str, hint: str) -> GameError:
        return mistake(code, f"{quoted(written)} {problem}.", span, hint)

    most = limits.WORKBOOK_BYTES if path.suffix.lower() in WORKBOOK_SUFFIXES else limits.FILE_BYTES
    try:
        if (text := unsaved_text(path)) is not None:
            data = text.encode(errors="replace")
        # Looked at before it is opened, because opening a pipe or a device can wait for ever.
        elif not stat.S_ISREG(path.stat().st_mode):
            raise refusal("unreadable-file", "is not an ordinary file", "Name a YAML or CSV file.")
        else:
            with path.open("rb") as stream:
                data = stream.read(most + 1)
    except FileNotFoundError:
        hint = suggest(path.name, names_in(path.parent), "A path starts from the file that holds it.")
        raise refusal("unreadable-file", "does not exist", hint) from None
    except OSError as error:
        problem = f"cannot be read ({error.strerror})"
        raise refusal("unreadable-file", problem, "Check its path and permissions.") from None
    if len(data) > most:
        raise refusal("file-limit", f"is larger than {most:,} bytes", "Split it into several.")
    if LFS_POINTER.match(data):
        hint = "Fetch it with `git lfs pull`; for a baseline, with `git lfs fetch --all`."
        raise refusal("unreadable-file", "is kept in Git LFS, and has not been fetched", hint)
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        from gamedef.source.workbooks.reading import workbook_text

        return workbook_text(data, shown(path)), None
    is_sheet = path.suffix.lower() in SHEET_SUFFIXES and bool(span.file.text)
    return decoded(shown(path), data, span.file if is_sheet else None)


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))[: limits.FILES]
    except (OSError, ValueError):
        return []


@lru_cache(maxsize=128)
def decoded(path: str, data: bytes, owner: SourceFile | None) -> tuple[SourceFile, Diagnostic | None]:
    """The same bytes give the same object, which is what the later stages' caches go by."""
    return decode(data, path, owner)
