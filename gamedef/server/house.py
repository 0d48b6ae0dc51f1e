"""All of one server's tables, and what it was told on the command line."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gamedef.runtime.game import Backend
from gamedef.server.editions import Editions
from gamedef.server.game_menu import Files, GameMenu
from gamedef.server.requests import Refused
from gamedef.server.room import Room
from gamedef.server.store import Chair, Record, Store
from gamedef.server.table import Table
from gamedef.server.threads import in_thread
from gamedef.table.session import HUMAN, check_seats


@dataclass(frozen=True)
class Settings:
    folder: Path
    files: Files | None = None
    """The game on the command line. `seats` and `pick` are for its first table."""
    seats: tuple[str, ...] = ()
    pick: tuple[str, ...] = ()
    seed: int | None = None
    backend: Backend = "auto"
    pace: float = 0.7
    """Seconds before a bot's move, so that people can follow it."""
    max_tables: int = 100
    host: str = "127.0.0.1"
    port: int | None = None
    urls: tuple[str, ...] = ()
    """By which the server is reached through a tunnel or a proxy."""


class House:
    def __init__(self, settings: Settings) -> None:
        """A stored table is replayed when someone first comes back to it."""
        self.settings, self.editions, self.menu = (
            settings,
            Editions(settings.backend),
            GameMenu(settings.files),
        )
        self.store = Store(settings.folder)
        tables = (Table(record, self.store, self.editions) for record in self.store.records())
        self.rooms = {table.record.id: Room(table, settings.pace) for table in tables}

    def room(self, id: str) -> Room:
        if id in self.store.unreadable:
            hint = "Its file is left as it was. The host's terminal says what is wrong with it."
            raise Refused("no-table", "This table can't be opened.", hint)
        if id not in self.rooms:
            raise Refused("no-table", "There is no such table.", "Ask the host for a new link.")
        return self.rooms[id]

    async def first_room(self) -> Room | None:
        """For the game on the command line: the table that this command left unfinished, or else a new one."""
        settings = self.settings
        if not settings.files:
            return None
        table = await in_thread(partial(self._laid, settings.files, settings.seats, settings.pick))
        for room in reversed(self.rooms.values()):
            record = room.table.record
            if _terms(record) == _terms(table.record) and record.phase in ("lobby", "playing"):
                return room
        return await self._add(table)

    async def create(self, files: Files, seats: Sequence[str]) -> Room:
        return await self._add(await in_thread(partial(self._laid, files, seats)))

    async def close(self, room: Room) -> None:
        self.rooms.pop(room.table.record.id, None)
        await room.close()
        self.store.remove(room.table.record)
        for screen in room.screens:
            screen.send('{"type":"closed"}')

    def _laid(self, files: Files, seats: Sequence[str], pick: tuple[str, ...] = ()) -> Table:
        files = replace(
            files, players=files.players or files.load().players
        )  # the chairs stay, whatever the files come to say
        edition = self.editions.of(files.load())
        game, seats = edition.game, check_seats(edition.game, seats or [HUMAN])
        game.picks(pick)
        chairs = list(map(Chair, seats))
        record = Record(secrets.token_urlsafe(12), files, chairs, seats, game.title, self.settings.seed, pick)
        table = Table(record, self.store, self.editions)
        table.edition = edition
        return table

    async def _add(self, table: Table) -> Room:
        """At the limit, the oldest table whose game is over, and which everyone has left, makes room."""
        for room in list(self.rooms.values()):
            is_left = room.table.record.phase == "over" and not room.screens
            if is_left and len(self.rooms) >= self.settings.max_tables:
                await self.close(room)
        if len(self.rooms) >= self.settings.max_tables:
            hint = "Close one, or start the server with a larger --max-tables."
            raise Refused("too-many", f"There are {len(self.rooms)} tables already.", hint)
        self.store.write(table.record)
        room = self.rooms[table.record.id] = Room(table, self.settings.pace)
        return room


def _terms(record: Record) -> object:
    return record.files, record.seats, record.seed, record.pick
