"""The temporary file that `outputs` fills beside each file, and then renames.

Its writer holds a lock on it, which the system frees when a process dies. So a draft that can be locked is
abandoned, whichever program or container left it.
"""

from __future__ import annotations

import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

_NAME = re.compile(r"\.gamedef-[0-9a-f]{12}\.tmp")
_RENAMED_WITHIN = 60
"""Seconds. Windows renames only a file that is closed, so there a draft is judged by its age."""


@contextmanager
def draft_of(target: Path, data: bytes, is_private: bool) -> Iterator[Path]:
    """With `data` safely on the disk. It is removed unless the block renames it."""
    draft, stream = _new_draft(target.parent)
    try:
        with stream:
            with suppress(OSError):  # there may be no old file, and some disks have no permissions
                draft.chmod(0o600 if is_private else stat.S_IMODE(target.stat().st_mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
            if sys.platform == "win32":
                stream.close()
            yield draft
    finally:
        draft.unlink(missing_ok=True)


def clear_abandoned(folder: Path) -> None:
    """What can't be looked at, locked or removed is left."""
    with suppress(OSError):
        for name in filter(_NAME.fullmatch, os.listdir(folder)):
            with suppress(OSError):
                _remove_if_abandoned(folder / name)


def _new_draft(folder: Path) -> tuple[Path, BinaryIO]:
    while True:
        draft = folder / f".gamedef-{os.urandom(6).hex()}.tmp"
        stream = draft.open("xb")
        if sys.platform != "win32":
            with suppress(OSError):  # on a disk without locks, no draft is ever cleared
                fcntl.flock(stream, fcntl.LOCK_EX)
        # Until it was locked, it looked abandoned.
        if draft.exists():
            return draft, stream
        stream.close()


def _remove_if_abandoned(draft: Path) -> None:
    if not stat.S_ISREG((status := draft.lstat()).st_mode):
        return
    if sys.platform != "win32":
        with draft.open("rb") as stream:
            fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
            draft.unlink()
    elif time.time() - status.st_mtime > _RENAMED_WITHIN:
        draft.unlink()
