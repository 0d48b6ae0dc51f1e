"""The routes, and the server's life from listening to stopping."""

from __future__ import annotations

import asyncio
import gzip
import io
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import segno
from aiohttp import WSCloseCode, web

from gamedef.server.addresses import Addresses
from gamedef.server.connection import Connection
from gamedef.server.house import House, Settings
from gamedef.server.ports import listen
from gamedef.server.requests import MAX_BYTES, Refused, diagnostic_json
from gamedef.server.threads import in_thread
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.limits import FILE_BYTES

MAX_SOCKETS = 900
"""Below the 1,024 files that a process may usually hold open."""
_STATIC = Path(__file__).with_name("static")
# Not left to the system, since some Windows machines call JavaScript plain text, and modules then fail to load.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_PICTURE_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox"
_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Server:
    def __init__(self, house: House, addresses: Addresses) -> None:
        self.house, self.addresses = house, addresses
        self.table: str | None = None
        """The one for the game on the command line."""
        self._sockets: set[web.WebSocketResponse] = set()

    @property
    def host_link(self) -> str:
        """The token is in the fragment, which a browser sends to no server, proxy or log."""
        path = f"/t/{self.table}" if self.table else "/"
        return f"{self.addresses.own}{path}#host={self.house.store.host_token}"

    def application(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: _Handler) -> web.StreamResponse:
            host = request.headers.get("Host", "")
            if not self.addresses.allows_host(host) or not self.addresses.allows_origin(
                request.headers.get("Origin"), host
            ):
                text = "This server is not known by that name. Its host can allow the name with `gamedef serve --url`."
                raise web.HTTPForbidden(text=text)
            return await handler(request)

        app = web.Application(middlewares=[guard], client_max_size=FILE_BYTES + 1)
        app.add_routes(
            web.get(path, self._static) for path in ("/", "/cards", "/t/{table}", "/static/{file:.+}")
        )
        app.router.add_get("/ws", self._socket)
        app.router.add_get("/faces/{edition}/{name}.svg", self._face)
        app.router.add_get("/t/{table}/qr.svg", self._qr_code)
        app.router.add_post("/t/{table}/decklist", self._deck_list)
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._hang_up)
        return app

    async def _static(self, request: web.Request) -> web.StreamResponse:
        files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*.*")}
        if not (path := files.get(request.match_info.get("file", "index.html"))):
            raise web.HTTPNotFound
        kind = {"Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8"} if path.suffix in _TYPES else {}
        return web.FileResponse(path, headers={"Cache-Control": "no-cache", **kind})

    async def _face(self, request: web.Request) -> web.Response:
        edition = self.house.editions.by_key.get(request.match_info["edition"])
        if not edition or not (picture := (await edition.faces()).get(request.match_info["name"])):
            raise web.HTTPNotFound
        headers = {"Cache-Control": "private, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return _picture(picture, headers | {"Content-Encoding": "gzip"})
        return _picture(gzip.decompress(picture), headers)

    async def _qr_code(self, request: web.Request) -> web.Response:
        if (table := request.match_info["table"]) not in self.house.rooms:
            raise web.HTTPNotFound
        picture = io.BytesIO()
        await in_thread(
            lambda: segno.make_qr(self.addresses.link(table)).save(
                picture, kind="svg", light="white", omitsize=True
            )
        )
        return _picture(picture.getvalue(), {"Cache-Control": "no-store"})

    async def _deck_list(self, request: web.Request) -> web.Response:
        """The body is the file as it was saved, which may be far larger than a message."""
        try:
            room, token = self.house.room(request.match_info["table"]), request.headers.get("Seat-Token", "")
            warnings = await room.bring_list(token, request.query.get("name", ""), partial(_body, request))
        except Refused as refusal:
            return web.json_response(refusal.answer)
        except (GameError, UsageError):
            hint = "The host can see it on the page of the cards."
            return web.json_response(
                Refused("bad-game", "There is a mistake in the game's files.", hint).answer
            )
        return web.json_response({"type": "ok", "diagnostics": list(map(diagnostic_json, warnings))})

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._sockets) >= MAX_SOCKETS:
            raise web.HTTPServiceUnavailable(text=f"This server has {MAX_SOCKETS} browsers at it already.")
        # A message a little too large is refused in words; one far too large ends the connection unread.
        socket = web.WebSocketResponse(max_msg_size=8 * MAX_BYTES, compress=False, heartbeat=20, timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await Connection(socket, self.house, self.addresses).serve()
        finally:
            self._sockets.remove(socket)
        return socket

    async def _hang_up(self, app: web.Application) -> None:
        await asyncio.gather(*(room.close() for room in self.house.rooms.values()))
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets))


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Server]:
    addresses = Addresses(settings.host, settings.urls)
    server = Server(House(settings), addresses)
    runner = web.AppRunner(server.application(), access_log=None, shutdown_timeout=1)
    interval = sys.getswitchinterval()
    try:
        # A thread that runs the interpreter holds up each of the others for this long, every time that one wakes.
        sys.setswitchinterval(0.001)
        await runner.setup()
        server.addresses.port = await listen(runner, addresses, settings.port)
        room = await server.house.first_room()
        server.table = room.table.record.id if room else None
        yield server
    finally:
        sys.setswitchinterval(interval)
        await runner.cleanup()
        server.house.store.close()


async def _body(request: web.Request) -> bytes:
    with suppress(web.HTTPRequestEntityTooLarge):
        if len(data := await request.read()) <= FILE_BYTES:
            return data
    raise Refused("too-large", f"A deck list may have {FILE_BYTES:,} bytes.", "Is this the right file?")


def _picture(svg: bytes, headers: dict[str, str]) -> web.Response:
    headers = {**headers, "Content-Security-Policy": _PICTURE_POLICY}
    return web.Response(body=svg, content_type="image/svg+xml", headers=headers)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.setdefault("Content-Security-Policy", _PAGE_POLICY)
    response.headers.update({"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"})
