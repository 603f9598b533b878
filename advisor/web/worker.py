"""The page's requests with no server, as a Web Worker answers them. The app carries them here and back."""

import json
import re
import traceback
from collections.abc import Callable
from contextvars import copy_context
from typing import NamedTuple
from urllib.parse import unquote

from advisor.base import scheduling
from advisor.base.faces import ON_PAGE
from advisor.base.scheduling import Later, Slices
from advisor.search.budget import Budget
from advisor.web import home
from advisor.web.api import API
from advisor.web.messages import Call, Handler, answer
from advisor.web.rooms import NoSuchGameError, Room, Rooms
from advisor.web.state import state

DEVICE = "this device"
LISTING = 0  # in place of a request's number: the home screen's list, which the page keeps for its next start
_ROUTES = [(method, re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", path)), handler) for method, path, handler in API]


class Request(NamedTuple):
    number: int
    method: str  # WATCH is answered again whenever its game changes, until the next WATCH
    path: str
    query: dict[str, str]
    body: str


class Worker:
    def __init__(self, take: Callable[[bool], str], send: Callable[[int, int, str], bool], budget: Budget) -> None:
        """``take`` gives the new requests, as JSON. It is told whether a job is waiting, and then may let that rest.

        ``send`` takes a request's number, a status and an answer, and tells whether a saved game has changed.
        """
        self._take, self._send = take, send
        scheduling.current = self._slices = Slices(lambda: self._serve(True))
        self._rooms = Rooms(budget, None, DEVICE)
        self._put_off: list[Request] = []
        self._watched: tuple[int, Room, int] | None = None  # the request, its game, and the revision last sent
        self._is_listed = False

    def work(self) -> None:
        """Until there is nothing left to do."""
        copy_context().run(self._serve, False)  # the page's wording ends with it

    def _serve(self, in_job: bool) -> None:
        """Answers the requests, and runs every job that is more urgent than those beneath."""
        ON_PAGE.set(True)
        requests = [Request(**each) for each in json.loads(self._take(in_job))]
        while True:
            for request in requests:
                self._answer(request)
            self._tell()
            if not self._slices.run_next() and (in_job or not self._put_off):
                return
            requests, self._put_off = self._put_off, []

    def _answer(self, request: Request) -> None:
        handler, values = self._route(request)
        try:
            status, text = answer(handler, Call(self._rooms, DEVICE, request.query | values, request.body.encode()))
        except Later:
            self._put_off.append(request)
            return
        except Exception:  # as a server would, it goes on to the next
            traceback.print_exc()
            status, text = 500, b'{"error": "the advisor has a fault, and could not do that"}'
        self._is_listed &= not self._send(request.number, status, text.decode())

    def _route(self, request: Request) -> tuple[Handler, dict[str, str]]:
        def watch(call: Call) -> bytes | None:
            self._watched = None
            if "name" not in call.values:
                return None
            self._watched = request.number, (room := call.room()), room.revision
            return state(room, DEVICE)

        def unknown(call: Call) -> None:
            raise NoSuchGameError("there is no such page")

        is_watch = request.method == "WATCH"
        for method, pattern, handler in _ROUTES:
            if (found := pattern.fullmatch(request.path)) and (is_watch or method == request.method):
                return watch if is_watch else handler, {key: unquote(each) for key, each in found.groupdict().items()}
        return watch if is_watch else unknown, {}

    def _tell(self) -> None:
        if self._watched and (room := self._watched[1]).revision != self._watched[2] and not room.closed:
            self._answer(Request(self._watched[0], "WATCH", f"/games/{room.name}", {}, ""))
        if not self._is_listed:
            status, text = answer(home.home, Call(self._rooms, DEVICE, {}, b""))
            self._send(LISTING, status, text.decode())
            self._is_listed = True
