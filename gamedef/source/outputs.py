"""The one way in which gamedef writes a file: whole or not at all, and never over someone's work."""

from __future__ import annotations

import os
import re
import stat
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from gamedef.source.diagnostics import UsageError
from gamedef.source.drafts import clear_abandoned, draft_of

_SOURCE_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods")
_SAMPLE_BYTES = 1_000_000
_PAUSES = (0.02, 0.05, 0.1, 0.3, 0.5, 1)


class WrongFile(UsageError):
    """The name is that of an input, or of something that this output must not replace."""


class Unwritable(UsageError):
    """No file can be put there."""


@dataclass(frozen=True)
class FileKind:
    name: str
    example: str
    may_replace: Callable[[Path], bool]
    """Judges an ordinary file by what it holds."""
    makes_folders: bool = False
    streams: bool = True
    """Whether it may go to a pipe or a terminal."""
    is_private: bool = False
    """Whether only its owner may read and write it."""


def _empty_or(signature: bytes) -> Callable[[Path], bool]:
    """An empty file has nothing to lose, and is what `mktemp` gives."""

    def may_replace(path: Path) -> bool:
        with path.open("rb") as stream:
            start = stream.read(_SAMPLE_BYTES)
            stream.seek(max(len(start), path.stat().st_size - _SAMPLE_BYTES))
            return not start or bool(re.match(signature, start + stream.read(_SAMPLE_BYTES), re.DOTALL))

    return may_replace


# Each signature must go on matching what every earlier release wrote.
JUNIT = FileKind(
    "a JUnit report", "junit.xml", _empty_or(rb"(<\?xml[^>]*>)?\s*<testsuites?[\s/>]"), makes_folders=True
)
PAGE = FileKind("a playtest report", "report.html", _empty_or(rb"<!doctype html>.{,999}<title>Playtest of "))
CARDS = FileKind(
    "a PDF that gamedef printed", "cards.pdf", _empty_or(rb"%PDF-.*/(Creator |Keywords ?)\(gamedef\)")
)
# An editor that saves a picture again moves or drops the mark, so that a retouched card is not replaced.
_MARKS = rb'\x89PNG.{33}tEXtSoftware\0gamedef|<svg data-by="gamedef"|\{\s*"Note": "Made by gamedef'
CARD_FILE = FileKind(
    "a file that gamedef printed", "cards", _empty_or(_MARKS), makes_folders=True, streams=False
)
SCHEMA = FileKind("a schema", "game.schema.json", _empty_or(rb'\{.{,20}"\$schema"'))
SCRATCH = FileKind("a temporary file", "job.json", lambda path: True, makes_folders=True, streams=False)
KEPT_TEST = FileKind("a new file", "move.test.yaml", lambda path: False, streams=False)
STARTER = FileKind("a new file", "my-game.yaml", lambda path: False, makes_folders=True, streams=False)


def check_output(path: str | Path, kind: FileKind, inputs: Iterable[str | Path] = ()) -> None:
    """Raises `WrongFile` or `Unwritable` where `write_file` would, so that long work needn't start."""
    try:
        _check(Path(path), kind, inputs)
    except UsageError:
        raise
    except (OSError, ValueError) as error:
        raise _unwritable(path, getattr(error, "strerror", None) or str(error)) from None


def write_file(path: str | Path, data: bytes, kind: FileKind) -> None:
    """The file holds the old content or the new, whenever the process dies. An `OSError` names `path`."""
    write_together({str(path): data}, kind)


def write_together(contents: Mapping[str, bytes], kind: FileKind) -> None:
    """A few files. All are on the disk before the first takes its place, so they change within an instant."""
    for path in contents:
        check_output(path, kind)
    with ExitStack() as stack:
        renames = []
        for path, data in contents.items():
            with _naming(path):
                if os.path.exists(path) and _is_stream(status := os.stat(path)):
                    # Our own output is written where it has got to; opening it afresh would start a file again.
                    own = _own_stream(status)
                    with open(own or path, "wb", closefd=not own) as stream:
                        stream.write(data)
                else:
                    target = Path(os.path.realpath(path))
                    target.parent.mkdir(parents=True, exist_ok=True)
                    clear_abandoned(target.parent)
                    renames.append(
                        (path, stack.enter_context(draft_of(target, data, kind.is_private)), target)
                    )
        for path, draft, target in renames:
            with _naming(path):
                _replace(draft, target)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while another program has either open, as one that scans or syncs does for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    try:
        return os.replace(draft, target)
    except PermissionError as error:
        advice = "If it is open in another program, close it and try again"
        raise OSError(error.errno, f"{error.strerror or error}. {advice}") from None


def write_scratch(files: Mapping[Path, bytes], links: Mapping[Path, str]) -> None:
    """Into a new temporary folder. A name that this system can't hold is left for whoever needs it to miss."""
    for path, data in files.items():
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as stream:
                stream.write(data)
    # Last, so that nothing is written through one.
    for link, target in links.items():
        with suppress(OSError, ValueError):
            if Path(os.path.realpath(link.parent)) == link.parent:
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(target)


def _check(path: Path, kind: FileKind, inputs: Iterable[str | Path]) -> None:
    another = f"Choose another name, such as {kind.example}."
    target = Path(os.path.realpath(path))
    try:
        status = path.stat()
    except FileNotFoundError:
        status = None
    if status:
        if any(os.path.exists(each) and path.samefile(each) for each in inputs):
            raise WrongFile(f"`{path}` is a file that this command reads, so it was left alone.", another)
        if kind.streams and _is_stream(status):
            return
        if not (stat.S_ISREG(status.st_mode) and kind.may_replace(path)):
            raise WrongFile(f"`{path}` exists and is not {kind.name}, so it was left alone.", another)
        if not os.access(path, os.W_OK):
            raise _unwritable(path, "it is read-only")
    for suffix in () if status and status.st_size else (path.suffix, target.suffix):
        if suffix.lower() in _SOURCE_SUFFIXES and not kind.example.endswith(_SOURCE_SUFFIXES):
            raise WrongFile(f"`{path}` would be taken for a game or a sheet of cards.", another)
    folder = next(each for each in target.parents if each.exists() or not kind.makes_folders)
    if not folder.is_dir():
        raise _unwritable(path, f"there is no folder `{folder if path.is_symlink() else path.parent}`")
    if not os.access(folder, os.W_OK):
        raise _unwritable(path, "its folder is read-only")


def _unwritable(path: str | Path, reason: str) -> Unwritable:
    return Unwritable(f"`{path}` can't be written: {reason}.", "Choose another place.")


def _is_stream(status: os.stat_result) -> bool:
    return stat.S_ISFIFO(status.st_mode) or stat.S_ISCHR(status.st_mode) or bool(_own_stream(status))


def _own_stream(status: os.stat_result) -> int | None:
    """`/dev/stdout` is an ordinary file while output is redirected to one."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), path) from None
