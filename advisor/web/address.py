"""Where the page is served, and the key that lets a device in."""

import hashlib
import re
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.storage import data_folder, exists, locked, read_start, write_atomically

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642  # the same each time, so that open pages find a server that was started again
_NOT_THE_TABLES = re.compile("(?i)tun|tap|wg|ppp|ipsec|zt|vpn|tailscale|wireguard|docker|br-|veth|vir|vbox|vm")


@dataclass
class Address:
    host: str  # on the network; the server answers on the loopback too
    port: int
    key: str
    lan: bool = False
    open_to: Callable[[str], None] = lambda _: None  # starts listening on another of this computer's addresses

    @property
    def hosts(self) -> set[str]:
        """The Host headers that mean this server. Any other name may be a stranger's site that points here."""
        names = {self.host, LOOPBACK, "localhost"}
        return {f"{name}:{self.port}" for name in names} | (names if self.port == 80 else set())

    @property
    def door(self) -> str:
        """It changes whenever the browsers that knew this server would be strangers to it, or shut out."""
        return hashlib.sha256(f"{self.host} {self.key}".encode()).hexdigest()[:16]

    def link(self, path: str = "/", host: str | None = None) -> str:
        return f"http://{host or self.host}:{self.port}{path}?key={self.key}"

    def open_to_network(self) -> None:
        if not self.lan:
            self.open_to(host := network_address())
            self.host, self.lan = host, True


def network_address() -> str:
    """This computer's address on a home network. That of a VPN or of a virtual machine would not reach a phone."""
    found = [
        address
        for adapter in ifaddr.get_adapters()
        if not _NOT_THE_TABLES.search(f"{adapter.name} {adapter.nice_name}")
        for each in adapter.ips
        if isinstance(each.ip, str) and each.network_prefix < 32
        if not ((address := IPv4Address(each.ip)).is_loopback or address.is_link_local)
    ]
    if not found:
        raise InputError("this computer is on no network" + worded("; give its address with --address"))
    return str(min(found, key=lambda each: (not each.is_private, not str(each).startswith("192.168."))))


def listen(host: str, port: int | None) -> socket.socket:
    """With no port, the usual one, or any free one if that is taken."""
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT))
    try:
        return socket.create_server((host, port or 0))
    except OSError as error:
        raise InputError(
            f"cannot listen on {host}:{port or 0} ({error.strerror}); --port 0 takes any free port"
        ) from None


def read_key(renew: bool = False) -> str:
    """It is kept, so that the phones need no new code when the server starts again."""
    path = data_folder() / "page" / "key"
    with locked(path):
        key = "" if renew or not exists(path) else read_start(path, 64).decode("ascii", "replace").strip()
        if not re.fullmatch(r"[\w-]{22}", key):
            write_atomically(path, "")
            path.chmod(0o600)
            write_atomically(path, key := secrets.token_urlsafe(16))
    return key
