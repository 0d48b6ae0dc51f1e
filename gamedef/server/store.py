"""The folder in which tables outlive the server: an ordinary save for each game, and a record of each table."""

from __future__ import annotations

import logging
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from gamedef.server.game_menu import Files
from gamedef.server.match import Early
from gamedef.source.diagnostics import UsageError
from gamedef.source.outputs import FileKind, write_file
from gamedef.source.positions import SourceFile
from gamedef.table.saving import file_name_for
from gamedef.table.session import Session

KEPT_DAYS = 30
VERSION = 2
_RECORD = FileKind("a table", "table.json", lambda path: True, streams=False, is_private=True)
_LIST = FileKind("a deck list", "list.yaml", lambda path: False, streams=False, is_private=True)


class GuestList(Struct):
    name: str
    path: str
    """From the folder of the table's lists."""
    plays: bool = True
    """Unless its owner has picked another since."""


class Chair(Struct):
    player: str
    """`human`, or a bot's name. A bot in a chair that has a token stands in for its owner."""
    name: str | None = None
    token: str | None = None
    group: str | None = None
    wants_rematch: bool = False
    retractions: int = 0
    wants_back: bool = False
    decklist: GuestList | None = None


class Handover(Struct):
    """The end of someone's time in a seat."""

    seat: int
    name: str
    moves: int
    """How many the game had, as far as everyone knew."""


class ClosedVote(Struct):
    number: int
    seat: int
    outcome: Literal["allowed", "refused", "overtaken"]
    by: int
    """The seat that closed it."""


class Proposal(Struct):
    """To take back a move."""

    seat: int
    count: int
    """The move's number among that seat's."""
    agreed: list[int]


class Tryout(Struct):
    """Each game of its table starts where this card can be played."""

    card: str
    seat: int = 1
    count: int = 0
    """How many moves were made for that seat on the way."""
    note: str = ""


class Record(Struct):
    """All that a save doesn't say of a table."""

    id: str
    files: Files
    chairs: list[Chair]
    seats: tuple[str, ...]
    """The players that it was laid for."""
    title: str
    seed: int | None = None
    pick: tuple[str, ...] = ()
    game: int = 0
    """How many have been dealt."""
    save: str | None = None
    undos: int = 0
    early: Early = {}
    proposal: Proposal | None = None
    phase: str = "lobby"
    """For the host's list, which replays no game."""
    opened: float | None = None
    """In seconds since 1970."""
    handovers: tuple[Handover, ...] = ()
    last_vote: ClosedVote | None = None
    laid_open: int = 0
    """The last game of which the host has kept a test, and so seen hidden cards."""
    dealt_lists: tuple[str, ...] = ()
    """The names of the guests' lists in this game."""
    tryout: Tryout | None = None
    version: int = VERSION

    def copy(self) -> Record:
        return msgspec.json.decode(msgspec.json.encode(self), type=Record)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self._tables = folder, folder / "tables"
        # Saves and records give away every hand and every seat.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._tables.mkdir(mode=0o700, exist_ok=True)
        self._lock = FileLock(self._tables / "lock", thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            hint = "Stop it, or name another folder with --saves."
            raise UsageError(f"Another `gamedef serve` keeps its tables in `{folder}`.", hint) from None
        write_file(self._tables / ".gitignore", b"*\n", _RECORD)
        self.unreadable: set[str] = set()
        """The ids of the tables that `records` passed over."""
        key = self._tables / "host-token"
        if not key.exists() or not key.read_bytes().strip():
            write_file(key, new_token().encode(), _RECORD)
        self.host_token = key.read_text("ascii", errors="replace").strip()

    def close(self) -> None:
        self._lock.release()

    def records(self) -> Iterator[Record]:
        """A table at which nothing has happened for weeks is cleared away. Its saves stay."""
        for path in sorted(self._tables.glob("*.json"), key=lambda path: path.stat().st_mtime):
            try:
                record = self._read(path)
            except (OSError, ValueError, RecursionError) as error:
                self.unreadable.add(path.stem)
                logging.getLogger(__name__).warning("`%s` can't be read, and is left alone: %s", path, error)
                continue
            files = [path, self.folder / record.save] if record.save else [path]
            if time.time() - max(f.stat().st_mtime for f in files if f.exists()) > KEPT_DAYS * 86400:
                path.unlink()
                shutil.rmtree(self.lists_of(path.stem), ignore_errors=True)
            else:
                record.opened = record.opened or path.stat().st_mtime
                yield record

    def _read(self, path: Path) -> Record:
        """In today's version, whichever the file has. The file is left as it is."""
        data = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
        version = msgspec.convert(data.get("version"), int)
        if version > VERSION:
            raise ValueError("a newer gamedef stored it, so upgrade to open it")
        if version < VERSION:
            from gamedef.migrate.table_1 import migrated

            data = migrated(data, lambda save: Session.resume(self.folder / save, keep=False).state)
        return msgspec.json.decode(msgspec.json.encode(data), type=Record)

    def write(self, record: Record) -> None:
        write_file(self._tables / f"{record.id}.json", msgspec.json.encode(record), _RECORD)

    def remove(self, record: Record) -> None:
        (self._tables / f"{record.id}.json").unlink(missing_ok=True)
        shutil.rmtree(self.lists_of(record.id), ignore_errors=True)

    def lists_of(self, table: str) -> Path:
        return self._tables / f"{table}.lists"

    def write_list(self, record: Record, file: SourceFile) -> str:
        """In a folder of its own, since a list may be named after its file."""
        path = f"{secrets.token_hex(6)}/{file.path}"
        (target := self.lists_of(record.id) / path).parent.mkdir(mode=0o700, parents=True)
        write_file(target, file.text.encode(), _LIST)
        return path

    def remove_list(self, record: Record, path: str) -> None:
        shutil.rmtree((self.lists_of(record.id) / path).parent, ignore_errors=True)

    def new_save(self, game: str) -> str:
        """It doesn't hold the table's id, which is an invitation."""
        return f"{file_name_for(game)}-{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.save.json"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def is_same(token: str | None, known: str | None) -> bool:
    return bool(token and known and secrets.compare_digest(token.encode(), known.encode()))
