"""Keeps what was slow to work out, as bytes by key, in a folder that only this user can write.

Whatever goes wrong here only costs time: an entry that is damaged, unreadable or not the user's own is
simply missing. `GAMEDEF_CACHE` is `off`, or names another folder.
"""

from __future__ import annotations

import gc
import hashlib
import os
import re
import stat
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from gamedef.source.diagnostics import UsageError
from gamedef.source.outputs import FileKind, write_file

MAX_BYTES = 200_000_000
MAX_ENTRIES = 2_000
_OURS = re.compile(r"[0-9a-f]{64}\.gamedef")
"""The folder may be one that holds the user's own files too."""
_ENTRY = FileKind("a cache entry", "entry.gamedef", lambda path: True, streams=False, is_private=True)
_CHECKSUM_BYTES = 32
_unstored: deque[tuple[str, bytes]] = deque(maxlen=16)


def key(*parts: str | bytes) -> str:
    """`parts` must hold all that the entry depends on, besides gamedef's own code, which is added."""
    digest = hashlib.sha256(_own_code())
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        digest.update(b"%d:%b" % (len(data), data))
    return digest.hexdigest()


def get(key: str) -> bytes | None:
    with suppress(OSError):
        if path := _path(key):
            with path.open("rb") as stream:
                stored = stream.read(MAX_BYTES) if _is_private(os.fstat(stream.fileno())) else b""
            checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == _checksum(key, data):
                with suppress(OSError):  # a cache that can only be read is still of use
                    os.utime(path)
                return data
    return None


def put(key: str, data: bytes) -> None:
    """Other processes see the whole entry or none."""
    with suppress(OSError, UsageError):
        if path := _path(key):
            write_file(path, _checksum(key, data) + data, _ENTRY)
            _trim(path.parent)


def remembered(key: str, make: Callable[[], bytes]) -> bytes:
    """What could not be stored is kept in memory for a while, so that a sweep still compiles once."""
    if (data := get(key) or dict(_unstored.copy()).get(key)) is None:
        put(key, data := _uncollected(make))
        if get(key) is None:
            _unstored.append((key, data))
    return data


def _uncollected(make: Callable[[], bytes]) -> bytes:
    """Compiling makes many objects and little garbage, so looking for that meanwhile only wastes time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return make()
    finally:
        if was_collecting:
            gc.enable()


def _path(key: str) -> Path | None:
    """Entries hold machine code, so a folder in which others can write is not used at all."""
    chosen = os.environ.get("GAMEDEF_CACHE", "")
    if chosen.lower() == "off":
        return None
    if chosen:
        folder = Path(os.path.expanduser(chosen))
    else:
        from platformdirs import user_cache_path

        folder = user_cache_path("gamedef") / "compiled"
        if not folder.is_absolute():  # there is no home, and the current folder may be a stranger's
            return None
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder / f"{key}.gamedef" if _is_private(folder.stat()) else None


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True  # these bits mean nothing there, and the user's profile is private
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _checksum(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()


def _trim(folder: Path) -> None:
    """Removes the entries that were used longest ago."""
    entries = []
    for entry in list(os.scandir(folder)):
        with suppress(OSError):  # another process may be trimming too
            if _OURS.fullmatch(entry.name):
                entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
    total = 0
    for count, (_, size, path) in enumerate(sorted(entries, reverse=True), 1):
        total += size
        if total > MAX_BYTES or count > MAX_ENTRIES:
            with suppress(OSError):
                os.unlink(path)


@cache
def _own_code() -> bytes:
    """The code itself and not its version, which stays the same while someone works on it."""
    digest = hashlib.sha256(sys.version.encode())
    for folder, inner, names in os.walk(os.path.dirname(__file__)):
        inner[:] = sorted(set(inner) - {"__pycache__", "games"})
        for name in sorted(names):
            if name.endswith((".py", ".lark")):
                with open(os.path.join(folder, name), "rb", buffering=0) as stream:
                    digest.update(stream.read())
    return digest.digest()
