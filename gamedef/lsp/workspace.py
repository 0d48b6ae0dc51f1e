"""The open files and their checks: which is to be checked next, and which speaks for a file."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from gamedef.lsp.buffers import Buffer
from gamedef.lsp.checks import Check


class Workspace:
    def __init__(self) -> None:
        self.buffers: dict[Path, Buffer] = {}
        """The last edited comes last."""
        self.checks: dict[Path, Check] = {}

    def edit(self, buffer: Buffer) -> None:
        self.buffers.pop(buffer.path, None)
        self.buffers[buffer.path] = buffer
        for check in self.checks.values():
            if check.is_lost:
                check.stamps.setdefault(buffer.path, None)

    def next_to_check(self) -> Path | None:
        """Also forgets the checks that no open file needs."""
        wanted = dict.fromkeys(each for path in reversed(self.buffers) for each in self._needed_for(path))
        self.checks = {path: check for path, check in self.checks.items() if path in wanted}
        return next((path for path in wanted if not self._is_checked(path)), None)

    def is_ready(self, path: Path) -> bool:
        """Whether all that is known of an open file is up to date."""
        return all(map(self._is_checked, self._needed_for(path)))

    def knows_all_but(self, buffer: Buffer, offset: int) -> bool:
        """Whether nothing but the line at this place has changed since the file was checked."""
        check = self.table_for(buffer.path)
        if not check or not isinstance(then := check.stamps[buffer.path], Buffer):
            return False
        text, old = buffer.file.text, then.file.text
        above, below = text[:offset].rpartition("\n")[0], text[offset:].partition("\n")[2]
        is_same = old.startswith(above.rstrip()) and old.rstrip().endswith(below.strip())
        return is_same and check.is_current(self.buffers | {buffer.path: then})

    def is_ours(self, path: Path) -> bool:
        return bool(path in self.checks and self.checks[path].kind or self.table_for(path))

    def table_for(self, path: Path) -> Check | None:
        """The check of the game, pack, deck or list that this file is, or is a piece of."""
        checks = (self.checks.get(each) for each in self._needed_for(path))
        return next((each for each in checks if each and each.is_table and path in each.stamps), None)

    def _is_checked(self, path: Path) -> bool:
        return path in self.checks and self.checks[path].is_current(self.buffers)

    def _needed_for(self, path: Path) -> Iterator[Path]:
        """A part or a sheet is checked with an open file that reads it, or else with one nearby that names it."""
        yield path
        check, seen = self.checks.get(path), {path}
        if check and not check.is_table:
            readers = [at for at, each in self.checks.items() if at in self.buffers and each.is_table]
            if reader := next((at for at in readers if path in self.checks[at].stamps), None):
                yield reader
                return
            yield from readers  # An edit that is not checked yet may have made one of them read it.
        while check and check.owner and check.owner not in seen:
            seen.add(check.owner)
            yield check.owner
            check = self.checks.get(check.owner)
