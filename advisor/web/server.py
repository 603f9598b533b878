"""``advisor serve`` from end to end: listening, printing the link, and stopping."""

import socket
import sys
import webbrowser
from contextlib import ExitStack, suppress
from threading import Thread
from types import FrameType

import segno
import uvicorn

from advisor.base.errors import InputError
from advisor.companion.opening import Request, open_game
from advisor.games import GAMES
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import DEFAULT_GAME, CatalogChoice
from advisor.search.budget import Budget
from advisor.web.address import Address, listen, read_key
from advisor.web.app import application
from advisor.web.rooms import Rooms

SWITCH_INTERVAL = 0.001  # seconds; a tap passes between threads several times, and each wait for the GIL adds up


class _Server(uvicorn.Server):
    def __init__(self, rooms: Rooms, address: Address) -> None:
        app = application(rooms, address)
        super().__init__(
            uvicorn.Config(
                app, log_level="error", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
            )
        )
        self._rooms = rooms

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """The open streams would keep the server waiting."""
        self._rooms.closing = True
        super().handle_exit(sig, frame)


def serve(
    file: str | None,
    budget: Budget,
    catalog: CatalogChoice,
    *,
    host: str,
    port: int | None,
    lan: bool,
    new_key: bool,
    open_browser: bool,
) -> None:
    """Until Ctrl-C."""
    if catalog is not None and file is None:
        _check_catalog(catalog)
    with listen(host, port) as listener, ExitStack() as stack:
        # Or an answer's body waits some 40 ms for its head to be acknowledged. Each connection inherits this.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = Address(host, listener.getsockname()[1], read_key(new_key), lan)
        rooms = stack.enter_context(Rooms(budget, catalog, address.door))
        path = "/" if file is None else f"/games/{rooms.add(open_game(Request(file, catalog=catalog))[0]).name}"
        link = address.link(path)
        print(link)
        if lan:
            segno.make_qr(link).terminal()
            print("Scan the code with each phone. Anyone who has this link can change your games and your catalog.")
        print("Every entry is saved as it is made. Ctrl-C stops the server.", flush=True)
        if open_browser:
            Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        sys.setswitchinterval(SWITCH_INTERVAL)
        _Server(rooms, address).run([listener])


def _check_catalog(catalog: CatalogChoice) -> None:
    """It may be any game's. A file that is none's is told here, and not on the page."""
    for game in set(GAMES) - {DEFAULT_GAME}:
        with suppress(InputError):
            OwnersCatalog(game, catalog).read()
            return
    OwnersCatalog(DEFAULT_GAME, catalog).read()
