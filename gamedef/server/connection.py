"""One browser's socket: who it is, how much it may ask, and where each request goes."""

from __future__ import annotations

import asyncio
import logging
import re
import time
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from gamedef.server import requests as ask
from gamedef.server.addresses import Addresses
from gamedef.server.designer import CardsPage
from gamedef.server.game_menu import form_of
from gamedef.server.house import House
from gamedef.server.requests import Json, Refused
from gamedef.server.room import Room
from gamedef.server.screens import Screen
from gamedef.server.store import is_same, new_token
from gamedef.server.threads import in_thread
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.table.tryout_tables import Unplayable

REQUESTS_A_SECOND = 30
BURST = 120
HELLO_SECONDS = 20
MAX_BACKLOG = 16_000_000
"""Characters that a browser may fall behind by. It is then dropped, and catches up when it comes back."""


class Connection:
    def __init__(self, socket: web.WebSocketResponse, house: House, addresses: Addresses) -> None:
        self._socket, self._house, self._addresses = socket, house, addresses
        self._is_greeted = self._is_host = False
        self._at: tuple[Room, Screen] | None = None
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._inbox: asyncio.Queue[ask.Request | tuple[int | None, Json]] = asyncio.Queue(BURST)
        """Requests, and the refusals of those that can't be read, to be answered in order."""
        self._backlog, self._allowance, self._last = 0, float(BURST), time.monotonic()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._cards: asyncio.Task[Any] | None = None

    async def serve(self) -> None:
        self._reading = self._start(self._read())
        for work in (self._write(), self._work(), self._expect_hello()):
            self._start(work)
        try:
            await asyncio.wait([self._reading])
        finally:
            for task in self._tasks:
                task.cancel()
            if self._at:
                with suppress(Refused):
                    await self._at[0].leave(self._at[1])

    def send(self, message: str) -> None:
        if self._backlog > MAX_BACKLOG:
            self._reading.cancel()
        else:
            self._backlog += len(message)
            self._outbox.put_nowait(message)

    def _start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while True:
                message = await self._outbox.get()
                await self._socket.send_str(message)
                self._backlog -= len(message)
                self._outbox.task_done()

    async def _expect_hello(self) -> None:
        await asyncio.sleep(HELLO_SECONDS)
        if not (self._is_greeted or self._at):
            self._reading.cancel()

    async def _read(self) -> None:
        """Goes on while a slow request is answered: a socket that isn't read seems dead, from either end."""
        async for message in self._socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                break
            await self._receive(message.data)
            if self._allowance <= -BURST:
                await self._inbox.join()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._outbox.join(), 1)
                await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Too many messages.")
                break
        await self._inbox.join()

    async def _receive(self, data: str | bytes) -> None:
        try:
            self._spend()
            request = ask.read_request(data)
        except Refused as refusal:
            await self._inbox.put((ask.id_of(data), refusal.answer))
            return
        if isinstance(request, ask.Ping):
            self._reply(request.id, {"type": "ok"})
        else:
            await self._inbox.put(request)

    async def _work(self) -> None:
        while True:
            match await self._inbox.get():
                case ask.Hint() | ask.Remedies() as request:
                    self._start(self._respond(request))  # so that the next needn't wait for it
                case ask.Request() as request:
                    await self._respond(request)
                case (id, refusal):
                    self._reply(id, refusal)
            self._inbox.task_done()

    def _spend(self) -> None:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._last) * REQUESTS_A_SECOND, BURST) - 1
        self._last = now
        if self._allowance < 0:
            raise Refused("too-fast", "That is too many messages at once.", "Wait a moment.")

    async def _respond(self, request: ask.Request) -> None:
        try:
            answer = {"type": "ok", **await self._answer(request)}
        except Refused as refusal:
            answer = refusal.answer
        except (GameError, UsageError) as error:
            answer = self._refusal(request, error).answer
        except Exception:
            logging.getLogger(__name__).exception("gamedef went wrong. Please report this.")
            answer = Refused("failed", "gamedef went wrong. The host's terminal says how.").answer
        self._reply(request.id, answer)

    def _refusal(self, request: ask.Request, error: GameError | UsageError) -> Refused:
        """Only the host is shown the files."""
        if isinstance(error, UsageError) and not isinstance(request, ask.Rematch):
            code = "bad-game" if isinstance(request, ask.HostRequest) else "illegal"
            return Refused(code, error.message, error.hint)
        if self._is_host and isinstance(error, Unplayable):
            return Refused("unplayable", error.diagnostics[0].message, error.diagnostics[0].hint)
        mistakes = error.diagnostics if self._is_host and isinstance(error, GameError) else ()
        hint = "" if mistakes else "The host can see what it is."
        return Refused("bad-game", "There is a mistake in the game's files.", hint, mistakes)

    def _reply(self, id: int | None, answer: Json) -> None:
        self.send(msgspec.json.encode(answer | {"id": id}).decode())

    async def _answer(self, request: ask.Request) -> Json:
        house, menu = self._house, self._house.menu
        if isinstance(request, ask.HostRequest) and not self._is_host:
            raise Refused("not-host", "Only the host can do that.")
        if isinstance(request, ask.Hello) == self._is_greeted:
            raise Refused("malformed", "Say `hello` first, and once.")
        match request:
            case ask.Hello():
                return await self._greet(request)
            case ask.Games():
                tables = list(map(self._summary, house.rooms.values()))
                return {
                    "games": await in_thread(menu.games),
                    "default": await in_thread(menu.default),
                    "tables": tables,
                }
            case ask.Describe(setup=setup):
                return await in_thread(lambda: form_of(house.edition_for(setup).game))
            case ask.Remedies(setup=setup):
                return {"remedies": await in_thread(partial(menu.remedies, setup))}
            case ask.Create(setup=setup, seats=seats):
                id = (await house.create(setup, seats)).table.record.id
                return {"table": id, "link": self._addresses.link(id)}
            case ask.Close(table=id):
                await house.close(house.room(id))
                return {}
            case ask.Try(setup=wanted, card=card, name=name):
                room, token = await house.try_card(await house.files_for(wanted), card, name)
                return {"table": room.table.record.id, "token": token}
            case ask.WatchCards(setup=wanted):
                page = CardsPage(await house.files_for(wanted), house.editions, house.last_proofs)
                if self._cards:
                    self._cards.cancel()
                self._cards = self._start(page.follow(self.send))
                return {}
        if not self._at:
            raise Refused("no-table", "You are not at a table.")
        if isinstance(request, ask.Keep):
            return await self._at[0].keep(request, self._at[1])
        return await self._at[0].answer(request, self._at[1].token)

    async def _greet(self, hello: ask.Hello) -> Json:
        is_host, token = is_same(hello.host, self._house.store.host_token), None
        if hello.table is not None:
            room, addresses = self._house.room(hello.table), self._addresses
            token = hello.token if hello.token and re.fullmatch(r"[\w-]{22}", hello.token) else new_token()
            screen = Screen(self.send, token, is_host, addresses.link(hello.table), addresses.is_local)
            self._at = room, screen
            try:
                await room.join(screen)
            except Refused:
                self._at = None
                raise
        self._is_host, self._is_greeted = is_host, is_host or token is not None
        return {"is_host": is_host, "token": token}

    def _summary(self, room: Room) -> Json:
        record = room.table.record
        return {
            **{name: getattr(record, name) for name in ("id", "title", "phase", "opened", "game")},
            "link": self._addresses.link(record.id),
            "names": [chair.name for chair in record.chairs if chair.name],
            "seats": len(record.chairs),
            "extras": [Path(each).stem for each in (*record.files.packs, record.files.deck) if each],
        }
