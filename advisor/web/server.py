"""``advisor serve`` from end to end: listening, printing the link, and stopping."""

import socket
import sys
import webbrowser
from contextlib import ExitStack, suppress
from io import StringIO
from threading import Thread
from types import FrameType

import segno
import uvicorn
from rich.console import Console
from starlette.types import ASGIApp

from advisor.base.errors import InputError
from advisor.companion.opening import Request, open_game
from advisor.games import GAMES
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import DEFAULT_GAME, CatalogChoice
from advisor.search.budget import Budget
from advisor.web.address import LOOPBACK, Address, listen, read_key
from advisor.web.app import application
from advisor.web.rooms import Rooms

SWITCH_INTERVAL = 0.001  # seconds; a tap passes between threads several times, and each wait for the GIL adds up


class _Server(uvicorn.Server):
    def __init__(self, rooms: Rooms, app: ASGIApp) -> None:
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
    with ExitStack() as stack:

        def listening(on: str, number: int | None) -> socket.socket:
            listener = stack.enter_context(listen(on, number))
            # Or an answer's body waits some 40 ms for its head to be acknowledged. Each connection inherits this.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener

        def open_to(other: str) -> None:
            Thread(target=_Server(rooms, app).run, args=([listening(other, address.port)],), daemon=True).start()

        listeners = [listening(host, port)]
        address = Address(host, listeners[0].getsockname()[1], read_key(new_key), lan, open_to)
        listeners += [] if host == LOOPBACK else [listening(LOOPBACK, address.port)]
        rooms = stack.enter_context(Rooms(budget, catalog, address.door))
        app = application(rooms, address)
        path = "/" if file is None else f"/games/{rooms.add(open_game(Request(file, catalog=catalog))[0]).name}"
        print(link := address.link(path))
        if lan:
            _print_code(link)
            print("Scan the code with each phone. Anyone who has this link can change your games and your catalog.")
        print("Every entry is saved as it is made. Ctrl-C stops the server.", flush=True)
        if open_browser:
            Thread(target=webbrowser.open, args=(address.link(path, LOOPBACK),), daemon=True).start()
        sys.setswitchinterval(SWITCH_INTERVAL)
        _Server(rooms, app).run(listeners)


def _print_code(link: str) -> None:
    """Half the height, and in colours of its own, so that it fits 80 by 24 and a light background cannot invert it."""
    segno.make_qr(link, error="l").terminal(out := StringIO(), border=2, compact=True)
    Console(highlight=False).print(out.getvalue().rstrip("\n"), style="bright_white on black")


def _check_catalog(catalog: CatalogChoice) -> None:
    """It may be any game's. A file that is none's is told here, and not on the page."""
    for game in set(GAMES) - {DEFAULT_GAME}:
        with suppress(InputError):
            OwnersCatalog(game, catalog).read()
            return
    OwnersCatalog(DEFAULT_GAME, catalog).read()
