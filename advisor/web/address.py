"""Where the page is served, and the key that lets a device in."""

import hashlib
import re
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass

from advisor.base.errors import InputError
from advisor.base.storage import data_folder, exists, locked, read_start, write_atomically

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642  # the same each time, so that open pages find a server that was started again
_ELSEWHERE = ("192.0.2.1", 9)  # reserved for examples; a datagram socket finds its route without sending anything


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    key: str
    lan: bool = False

    @property
    def hosts(self) -> set[str]:
        """The Host headers that mean this server. Any other name may be a stranger's site that points here."""
        names = {self.host, "localhost"} if self.host == LOOPBACK else {self.host}
        return {f"{name}:{self.port}" for name in names} | (names if self.port == 80 else set())

    @property
    def door(self) -> str:
        """It changes whenever the browsers that knew this server would be strangers to it, or shut out."""
        return hashlib.sha256(f"{self.host} {self.key}".encode()).hexdigest()[:16]

    def link(self, path: str = "/") -> str:
        return f"http://{self.host}:{self.port}{path}?key={self.key}"


def network_address() -> str:
    """This computer's address on the network that it would use to reach others."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        raise InputError("this computer's network address was not found; give it with --address") from None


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
