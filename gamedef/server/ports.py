"""Finds a port on which every link that the server prints leads to it."""

from __future__ import annotations

import errno
import socket

from aiohttp import web

from gamedef.server.addresses import Addresses
from gamedef.source.diagnostics import UsageError

USUAL_PORTS = (*range(8000, 8020), *range(8100, 9000, 100))
"""Always in one order, so that links last from one start to the next. Hyper-V reserves a hundred at a time."""


async def listen(runner: web.AppRunner, addresses: Addresses, wanted: int | None) -> int:
    for port in USUAL_PORTS if wanted is None else [wanted]:
        try:
            return await _listen_on(runner, addresses, port)
        except OSError as error:
            for site in runner.sites:
                await site.stop()
            is_reserved = error.errno == errno.EACCES and wanted is None
            if error.errno != errno.EADDRINUSE and not is_reserved:
                hint = "Use --host 0.0.0.0 for every network that this computer is on, or another --port."
                message = f"Can't listen on {addresses.hosts[0]}, port {port}: {error.strerror}."
                raise UsageError(message, hint) from None
    raise UsageError(f"Port {wanted or USUAL_PORTS[0]} is in use.", "Name another with --port.")


async def _listen_on(runner: web.AppRunner, addresses: Addresses, port: int) -> int:
    # Windows and macOS grant every network's port while another program has it on one address, and keeps that.
    for name in addresses.linked if port else ():
        family = socket.AF_INET6 if ":" in name else socket.AF_INET
        socket.create_server((name, port), family=family).close()
    for host in addresses.hosts:
        await web.TCPSite(runner, host, port).start()
        port = int(runner.addresses[0][1])
    return port
