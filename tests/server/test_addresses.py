"""Ports, the address to share, and sockets that must stay alive. Other systems and networks are mocked."""

import asyncio
import errno
import io
import socket
from types import SimpleNamespace

import ifaddr
import pytest
from aiohttp import web

from gamedef import UsageError
from gamedef.server import connection, ports
from gamedef.server.addresses import Addresses
from server.browsers import in_a_loop, site


def adapters(monkeypatch, found):
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)


@pytest.mark.parametrize(
    "other",
    [
        {"virbr0": "192.168.122.1"},
        {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"},
        {"Ethernet 3": "192.168.56.1"},
        {"tun0": "192.168.200.6"},
        {"docker0": "172.17.0.1"},
    ],
)
def test_the_link_has_the_address_that_phones_can_reach(monkeypatch, other):
    adapters(monkeypatch, {"lo": "127.0.0.1", **other, "wlan0": "10.0.0.7"})
    assert Addresses("0.0.0.0", []).shared == "http://10.0.0.7:0"


def test_a_name_with_accents_is_known_as_browsers_send_it():
    addresses = Addresses("127.0.0.1", ["https://Würfel.example:8443", "straße.example"])
    assert addresses.shared == "https://xn--wrfel-kva.example:8443"
    assert addresses.allows_host("xn--wrfel-kva.example:8443")
    assert addresses.allows_origin("https://xn--strae-oqa.example", "127.0.0.1:8000")


def listen_on_windows(monkeypatch, host, taken=(), reserved=(), wanted=None):
    """There a bind fails only for the very same address, or for a reserved port. Nothing is really bound."""
    adapters(monkeypatch, {"Wi-Fi": "10.0.0.7"})
    runner = SimpleNamespace(sites=[], addresses=[])

    def bind(address, family=None):
        if address in taken or address[1] in reserved:
            raise OSError(errno.EADDRINUSE if address in taken else errno.EACCES, "refused")
        return io.BytesIO()

    def tcp_site(runner, *address):
        async def start():
            bind(address)
            runner.addresses.append(address)

        return SimpleNamespace(start=start)

    monkeypatch.setattr(socket, "create_server", bind)
    monkeypatch.setattr(web, "TCPSite", tcp_site)
    asyncio.run(ports.listen(runner, Addresses(host, []), wanted))
    return runner.addresses


def test_a_port_is_passed_over_if_a_link_would_lead_to_another_program(monkeypatch):
    taken = [("127.0.0.1", 8000), ("10.0.0.7", 8001)]
    assert listen_on_windows(monkeypatch, "0.0.0.0", taken) == [("0.0.0.0", 8002)]
    with pytest.raises(UsageError, match="8000 is in use"):
        listen_on_windows(monkeypatch, "0.0.0.0", taken, wanted=8000)


def test_reserved_ports_are_passed_over(monkeypatch):
    assert listen_on_windows(monkeypatch, "127.0.0.1", reserved=range(7950, 8050)) == [("127.0.0.1", 8100)]


def test_every_network_includes_that_of_the_shared_link(monkeypatch):
    assert listen_on_windows(monkeypatch, "::") == [("::", 8000), ("0.0.0.0", 8000)]


@in_a_loop
async def test_a_port_that_is_really_taken_is_passed_over(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(ports, "USUAL_PORTS", (taken := other.getsockname()[1], 0))
        async with site(tmp_path, port=None) as served:
            assert served.server.addresses.port != taken and (await served.http.get(served.url)).status == 200


@in_a_loop
async def test_a_socket_is_read_while_a_slow_request_is_answered(tmp_path, ambush, monkeypatch):
    """So pongs are seen, whichever aiohttp it is, and the page's own pings are answered."""
    released, answer = asyncio.Event(), connection.Connection._answer

    async def slowly(self, request):
        await released.wait()
        return await answer(self, request)

    async with site(tmp_path, files=ambush) as served:
        guest = await served.visit(served.server.table)
        monkeypatch.setattr(connection.Connection, "_answer", slowly)
        for id, name in ((101, "Ann"), (102, "Bo")):
            await guest.socket.send_json({"type": "sit", "name": name, "id": id})
        await asyncio.wait_for(guest.do("ping"), 30)
        released.set()
        await guest.catch_up()
        assert guest.table["seats"][0]["name"] == "Bo"


@in_a_loop
async def test_a_socket_that_never_says_hello_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "HELLO_SECONDS", 0)
    async with site(tmp_path) as served:
        silent = await served.connect()
        await silent.socket.receive(timeout=30)
        assert silent.socket.closed
