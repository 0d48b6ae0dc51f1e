"""Reads a git revision's files, without touching the checkout or running its hooks and filters."""

from __future__ import annotations

import os
import subprocess
from io import BytesIO
from pathlib import Path

from gamedef.definitions.files.headers import YAML_SUFFIXES
from gamedef.source import limits
from gamedef.source.diagnostics import UsageError
from gamedef.source.folders import LFS_POINTER, SHEET_SUFFIXES, WORKBOOK_SUFFIXES, real
from gamedef.source.outputs import write_scratch
from gamedef.source.typed_lists import SUFFIXES as LIST_SUFFIXES

_LINK = b"120000"


def _git(folder: Path, *words: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *words], cwd=folder, input=given, capture_output=True)
    except OSError:
        hint = "Install it, or give the path of an earlier copy: --baseline old.yaml."
        raise UsageError("A baseline from git needs the program `git`.", hint) from None


def _complaint(answer: subprocess.CompletedProcess[bytes]) -> str:
    return "git says: " + " ".join(answer.stderr.decode(errors="replace").split())


def checkout_of(file: Path) -> Path:
    """The top of the checkout that holds it."""
    found = _git(file.parent, "rev-parse", "--show-toplevel")
    if found.returncode:
        hint = f"Give the path of an earlier copy instead, as in --baseline old.yaml. ({_complaint(found)})"
        raise UsageError(f"`{file.name}` is not in a git checkout.", hint)
    return real(Path(os.fsdecode(found.stdout.rstrip(b"\r\n"))))


def write_revision(top: Path, revision: str, folder: Path) -> None:
    """Everything that a table could read is written into `folder`, which then counts as a checkout."""
    entries = _entries(top, _commit(top, revision))
    read = _git(top, "cat-file", "--batch", given=b"".join(name + b"\n" for _, name, _ in entries))
    stream, files, links = BytesIO(read.stdout), {}, {}
    for mode, _, path in entries:
        if len(header := stream.readline().split()) != 3:
            raise UsageError(f"`{path}` can't be read at `{revision}`.", _complaint(read))
        data = stream.read(int(header[2]) + 1)[:-1]
        if mode == _LINK:
            links[folder / path] = os.fsdecode(data)
        else:
            files[folder / path] = _from_lfs(top, data)
    (folder / ".git").mkdir()
    write_scratch(files, links)


def _from_lfs(top: Path, data: bytes) -> bytes:
    """What a pointer stands for, if that has been fetched. If not, reading the pointer says so."""
    if pointer := LFS_POINTER.match(data):
        name, store = pointer[1].decode(), _git(top, "rev-parse", "--git-common-dir").stdout.rstrip(b"\r\n")
        file = top / os.fsdecode(store) / "lfs/objects" / name[:2] / name[2:4] / name
        if file.is_file():
            with file.open("rb") as stream:
                return stream.read(limits.WORKBOOK_BYTES + 1)
    return data


def _commit(top: Path, revision: str) -> str:
    if revision.strip() and not revision.startswith("-"):
        # In two steps, since `:/text` would take the suffix for more of its text.
        name = _git(top, "rev-parse", "--verify", "--quiet", revision).stdout.decode(errors="replace").strip()
        found = _git(top, "rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")
        if not found.returncode and found.stdout.strip().isalnum():
            return found.stdout.decode().strip()
    hint = "Name a branch, a tag or a commit, as in git:main or git:HEAD~1."
    if _git(top, "rev-parse", "--is-shallow-repository").stdout.strip() == b"true":
        hint += " This clone is shallow: fetch the rest, or in GitHub Actions set `fetch-depth: 0`."
    raise UsageError(f"git knows no revision `{revision}`.", hint)


def _entries(top: Path, commit: str) -> list[tuple[bytes, bytes, Path]]:
    """Each file's mode, object and path."""
    listing, found = _git(top, "ls-tree", "-r", "-l", "-z", commit), []
    if listing.returncode:
        raise UsageError("The baseline's files can't be listed.", _complaint(listing))
    for line in filter(None, listing.stdout.split(b"\0")):
        about, _, written = line.partition(b"\t")
        (mode, sort, name, size), path = about.split(), Path(os.fsdecode(written))
        is_read = mode == _LINK or path.suffix.lower() in (*YAML_SUFFIXES, *SHEET_SUFFIXES, *LIST_SUFFIXES)
        most = limits.WORKBOOK_BYTES if path.suffix.lower() in WORKBOOK_SUFFIXES else limits.FILE_BYTES
        is_inside = not path.anchor and {"..", ".git"}.isdisjoint(part.lower() for part in path.parts)
        if sort == b"blob" and is_read and is_inside and size.isdigit() and int(size) <= most:
            found.append((mode, name, path))
    return found
