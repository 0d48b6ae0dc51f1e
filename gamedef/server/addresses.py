"""The names by which the server may be reached, and the one to share.

A page on another site can make a browser call this server, even under that site's own name. So a request
must name the server by a number, as `localhost`, or as the host has allowed; and a socket must come from such a page.
"""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr
from yarl import URL

from gamedef.source.diagnostics import UsageError

_EVERY_NETWORK = ("0.0.0.0", "::", "")
_VIRTUAL = re.compile(
    r"^(virbr|vbox|vmnet|docker|podman|br-|veth|lx[cd]|cni|u?tun|tap|wg|zt|bridge\d{3})"
    r"|virtual|vmware|hyper-v|vpn|tailscale|zerotier|wireguard",
    re.IGNORECASE,
)
"""The names of adapters that lead to virtual machines, containers or a VPN, and not to the room."""


class Addresses:
    def __init__(self, host: str, urls: Sequence[str]) -> None:
        self._urls = list(map(_origin, urls))
        self._own = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
        self._shared = (_on_the_network() or self._own) if host in _EVERY_NETWORK else host
        self._names = {"localhost", _as_sent(host), *(urlsplit(url).hostname for url in self._urls)}
        self.hosts = [host, "0.0.0.0"] if host == "::" else [host]
        """To listen on. A socket for IPv6 takes nothing else, and the shared link is IPv4."""
        self.linked = list(dict.fromkeys([self._own, self._shared])) if host in _EVERY_NETWORK else []
        """The addresses that links name, where the server listens on more."""
        self.port = 0

    @property
    def own(self) -> str:
        """For the host's browser."""
        return self._url(self._own)

    @property
    def shared(self) -> str:
        return self._urls[0] if self._urls else self._url(self._shared)

    @property
    def is_local(self) -> bool:
        """Whether only this computer can follow the shared link."""
        number = _number(self._shared)
        return not self._urls and (self._shared == "localhost" or bool(number and number.is_loopback))

    def link(self, table: str) -> str:
        return f"{self.shared}/t/{table}"

    def allows_host(self, header: str) -> bool:
        with suppress(ValueError):
            name = urlsplit(f"//{header}").hostname or ""
            return name in self._names or _number(name) is not None
        return False

    def allows_origin(self, origin: str | None, host: str) -> bool:
        """Browsers always send one. Other programs need not, and can't be misled by a page."""
        return origin is None or origin.lower() in (f"http://{host.lower()}", *self._urls)

    def _url(self, name: str) -> str:
        return f"http://[{name}]:{self.port}" if ":" in name else f"http://{name}:{self.port}"


def _origin(url: str) -> str:
    """As a browser would send it."""
    with suppress(ValueError):
        parts = urlsplit((url if "://" in url else f"https://{url}").lower())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        if usual and parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            name = f"[{parts.hostname}]" if ":" in parts.hostname else _as_sent(parts.hostname)
            return f"{parts.scheme}://{name}" + ("" if parts.port in (None, usual) else f":{parts.port}")
    raise UsageError(
        f"`{url}` is not the address of a site.", "Write it as https://example.com, with no path."
    )


def _as_sent(name: str) -> str:
    """`würfel.example` is `xn--wrfel-kva.example`."""
    with suppress(ValueError):
        return URL.build(scheme="http", host=name).raw_host or name
    return name.lower()


def _number(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(name)
    return None


def _on_the_network() -> str | None:
    """This computer's likeliest address.

    One that ends in .1 is mostly on a network of its own making. Homes use 192.168, offices 10, containers 172.
    """
    ranks = {
        ip: (
            not _VIRTUAL.search(adapter.nice_name),
            not ip.endswith(".1"),
            *map(ip.startswith, ("192.168.", "10.")),
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(ip := each.ip, str) and not ip.startswith(("127.", "169.254."))
    }
    return max(ranks, key=ranks.__getitem__, default=None)
