"""The routes. Every screen is the same HTML frame, which its script fills from the JSON under ``/api``."""

from collections.abc import Awaitable, Callable
from mimetypes import add_type
from typing import Any

import segno
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from advisor.base.errors import InputError
from advisor.web.address import Address
from advisor.web.api import API
from advisor.web.frame import STATIC, frame
from advisor.web.guard import Guard
from advisor.web.messages import Call, Handler, answer, refusal
from advisor.web.rooms import Rooms
from advisor.web.stream import stream

SCREENS = ("/", "/games/{name}", "/games/{name}/review", "/catalog/{name}", "/open")


def application(rooms: Rooms, address: Address) -> ASGIApp:
    add_type("text/javascript", ".js")  # Windows may have it as plain text, which a browser will not run
    page = frame("/static")

    async def show(request: Request) -> Response:
        return HTMLResponse(page)

    async def watch(request: Request) -> Response:
        try:
            room = await run_in_threadpool(rooms.get, request.path_params["name"])
        except InputError as error:
            return _response(*refusal(error))
        return StreamingResponse(stream(rooms, room, request.state.device), media_type="text/event-stream")

    def invitation(call: Call) -> dict[str, Any]:
        """The link for another device, with its QR code as rows of 0 and 1."""
        link = address.link(f"/games/{call.room().name}")
        return {"lan": address.lan, "link": link, "code": [list(row) for row in segno.make_qr(link).matrix]}

    api = [
        *API,
        ("GET", "/games/{name}/invitation", invitation),
        ("POST", "/network", lambda _: address.open_to_network()),
    ]
    routes = [
        *(Route(path, show) for path in SCREENS),
        *(Route(f"/api{path}", _endpoint(handler, rooms), methods=[method]) for method, path, handler in api),
        Route("/api/games/{name}/stream", watch),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Guard(Starlette(routes=routes), address)


def _endpoint(handler: Handler, rooms: Rooms) -> Callable[[Request], Awaitable[Response]]:
    """The handler runs on a thread of its own, so it may wait for the disk or the search."""

    async def respond(request: Request) -> Response:
        try:
            body = await request.body()
        except ClientDisconnect:
            return Response(status_code=400)
        call = Call(rooms, request.state.device, {**request.query_params, **request.path_params}, body)
        return _response(*await run_in_threadpool(answer, handler, call))

    return respond


def _response(status: int, content: bytes) -> Response:
    return Response(content, status, media_type="application/json")
