"""All of one server's tables, and what it was told on the command line."""

from __future__ import annotations

import asyncio
import logging
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gamedef.runtime.game import Backend
from gamedef.server import seating
from gamedef.server.editions import Edition, Editions
from gamedef.server.game_menu import Files, GameMenu
from gamedef.server.requests import Refused, Setup, Start
from gamedef.server.room import Room
from gamedef.server.store import Chair, Record, Store, Tryout, new_token
from gamedef.server.table import Table, explained
from gamedef.server.threads import in_thread
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.positions import Span
from gamedef.table.session import HUMAN, SMART, check_seats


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
        self.last_proofs: dict[str, Edition] = {}
        """For the pages of cards, which outlast a reload."""
        self._trying = asyncio.Lock()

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
        try:
            table = await in_thread(partial(self._laid, settings.files, settings.seats, settings.pick))
        except (GameError, UsageError) as error:
            if not (playing := self._under_way(settings.files)):
                raise
            note = "%s\nThe game under way goes on with its own copy of the rules. Mend this before the next."
            logging.getLogger(__name__).warning(note, explained(error))
            return playing
        for room in reversed(self.rooms.values()):
            record = room.table.record
            if _terms(record) == _terms(table.record) and record.phase in ("lobby", "playing"):
                return room
        return await self._add(table)

    def _under_way(self, files: Files) -> Room | None:
        for room in reversed(self.rooms.values()):
            record = room.table.record
            is_same = record.files == replace(files, players=files.players or record.files.players)
            if is_same and record.phase == "playing" and not record.tryout:
                return room
        return None

    def edition_for(self, setup: Setup) -> Edition:
        """A table that is too large or small for its cards is no mistake in the files."""
        sizes: tuple[Span | None, ...] = ()
        try:
            definition = self.menu.files(setup).load(may_wait=True)
            sizes = definition.players_span, definition.deck_span
            edition = self.editions.of(definition)
            _ = edition.game  # which runs the game's checks
        except GameError as error:
            errors = [each for each in error.diagnostics if each.severity == "error"]
            if all(
                e.code == "too-few-groups" or (e.code == "failed-check" and e.span in sizes) for e in errors
            ):
                raise Refused(
                    "misfit", errors[0].message, "Change the players, the packs or the deck."
                ) from None
            raise
        return edition

    async def create(self, setup: Setup, seats: Sequence[str]) -> Room:
        def laid() -> Table:
            players = self.edition_for(setup).definition.players
            return self._laid(replace(self.menu.files(setup), players=players), seats)

        return await self._add(await in_thread(laid))

    async def files_for(self, wanted: Setup | str) -> Files:
        """Of the host's form, or of a table by its id."""
        if isinstance(wanted, str):
            return self.room(wanted).table.record.files
        return await in_thread(partial(self.menu.files, wanted))

    async def try_card(self, files: Files, card: str, name: str) -> tuple[Room, str]:
        """A new table, and the token of the seat that can play the card. One is looked for at a time."""

        def laid() -> Table:
            table = self._laid(files, ())
            table.record.chairs[1:] = [Chair(SMART) for _ in table.record.chairs[1:]]
            table.record.tryout = Tryout(card)
            seating.sit(table.record, token, name, 1, False)
            table.obey(Start(), token)
            return table

        async def added() -> Room:
            async with self._trying:
                await self._make_room()
                return self._opened(await in_thread(laid))

        if self._trying.locked():
            raise Refused(
                "too-fast", "A position for another card is still being looked for.", "Wait a moment."
            )
        token = new_token()
        return await asyncio.shield(added()), token  # Its thread goes on, whatever becomes of the asker.

    async def close(self, room: Room) -> None:
        self.rooms.pop(room.table.record.id, None)
        await room.close()
        self.store.remove(room.table.record)
        for screen in room.screens:
            screen.send('{"type":"closed"}')

    def _laid(self, files: Files, seats: Sequence[str], pick: tuple[str, ...] = ()) -> Table:
        files = replace(
            files, players=files.players or files.load(may_wait=True).players
        )  # the chairs stay, whatever the files come to say
        edition = self.editions.of(files.load(may_wait=True))
        game, seats = edition.game, check_seats(edition.game, seats or [HUMAN])
        game.picks(pick)
        chairs = list(map(Chair, seats))
        record = Record(secrets.token_urlsafe(12), files, chairs, seats, game.title, self.settings.seed, pick)
        record.opened = time.time()
        table = Table(record, self.store, self.editions)
        table.edition = edition
        return table

    async def _add(self, table: Table) -> Room:
        await self._make_room()
        self.store.write(table.record)
        return self._opened(table)

    async def _make_room(self) -> None:
        """At the limit, the oldest table whose game is over, and which everyone has left, makes room."""
        for room in list(self.rooms.values()):
            is_left = room.table.record.phase == "over" and not room.screens
            if is_left and len(self.rooms) >= self.settings.max_tables:
                await self.close(room)
        if len(self.rooms) >= self.settings.max_tables:
            hint = "Close one, or start the server with a larger --max-tables."
            raise Refused("too-many", f"There are {len(self.rooms)} tables already.", hint)

    def _opened(self, table: Table) -> Room:
        room = self.rooms[table.record.id] = Room(table, self.settings.pace)
        return room


def _terms(record: Record) -> object:
    return record.files, record.seats, record.seed, record.pick, record.tryout
