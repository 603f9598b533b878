"""The routes. Every screen is the same HTML frame, which its script fills from the JSON under ``/api``."""

import json
from collections.abc import Awaitable, Callable
from mimetypes import add_type
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from advisor.base.errors import InputError
from advisor.games import GAMES, get_game
from advisor.protocol import DEFAULT_GAME
from advisor.web import amending, catalog, home, playing, replay, set_up
from advisor.web.address import Address
from advisor.web.guard import Guard
from advisor.web.messages import Handler, endpoint, refusal
from advisor.web.rooms import Rooms
from advisor.web.stream import stream

STATIC = Path(__file__).with_name("static")
SCREENS = {"/": "home", "/games/{name}": "game", "/games/{name}/review": "review", "/catalog/{name}": "catalog"}
API: list[tuple[str, str, Handler]] = [
    ("GET", "/home", home.home),
    ("GET", "/choices/{game}", home.choices),
    ("POST", "/games", home.start),
    ("GET", "/games/{name}", playing.look),
    ("GET", "/games/{name}/invitation", home.invitation),
    ("POST", "/games/{name}/deletion", home.delete),
    ("POST", "/games/{name}/restoration", home.restore),
    ("POST", "/network", home.open_to_network),
    ("GET", "/games/{name}/screen", set_up.screen),
    ("POST", "/games/{name}/answers", set_up.answer),
    ("POST", "/games/{name}/map", set_up.reshape),
    ("POST", "/games/{name}/map/name", set_up.keep_map),
    ("POST", "/games/{name}/alternatives", amending.alternatives),
    ("GET", "/games/{name}/printout", playing.printout),
    ("GET", "/games/{name}/steps", playing.steps),
    ("GET", "/games/{name}/corrections", playing.corrections),
    ("GET", "/games/{name}/cards", playing.cards_shown),
    ("POST", "/games/{name}/entries", playing.enter),
    ("POST", "/games/{name}/reading", playing.read_back),
    ("POST", "/games/{name}/rating", playing.rate),
    ("POST", "/games/{name}/why", playing.why),
    ("POST", "/games/{name}/game-plan", playing.game_plan),
    ("POST", "/games/{name}/thought", playing.think),
    ("POST", "/games/{name}/arrangement", playing.arrange),
    ("POST", "/games/{name}/seat", playing.sit),
    ("POST", "/games/{name}/pulse", playing.pulse),
    ("GET", "/games/{name}/review", replay.review),
    ("GET", "/games/{name}/moment", replay.moment),
    ("POST", "/games/{name}/retry", replay.retry),
    ("GET", "/catalog/{game}", catalog.listing),
    ("POST", "/catalog/{game}", catalog.change),
    ("POST", "/catalog/{game}/text", catalog.read),
    ("POST", "/catalog/{game}/undo", catalog.undo),
]


def application(rooms: Rooms, address: Address) -> ASGIApp:
    add_type("text/javascript", ".js")  # Windows may have it as plain text, which a browser will not run
    frame = Environment(loader=FileSystemLoader(STATIC.with_name("templates")), autoescape=True).get_template(
        "frame.html"
    )
    titles = json.dumps({name: get_game(name).title for name in sorted(GAMES, key=lambda name: name != DEFAULT_GAME)})
    sheets = sorted(path.name for path in STATIC.glob("css/*.css"))

    def screen(kind: str) -> Callable[[Request], Awaitable[Response]]:
        async def show(request: Request) -> Response:
            name = request.path_params.get("name", "")
            return HTMLResponse(frame.render(screen=kind, name=name, sheets=sheets, titles=titles))

        return show

    async def watch(request: Request) -> Response:
        try:
            room = await run_in_threadpool(rooms.get, request.path_params["name"])
        except InputError as error:
            return refusal(error)
        return StreamingResponse(stream(rooms, room, request.state.device), media_type="text/event-stream")

    routes = [
        *(Route(path, screen(kind)) for path, kind in SCREENS.items()),
        *(Route(f"/api{path}", endpoint(handler, rooms, address), methods=[method]) for method, path, handler in API),
        Route("/api/games/{name}/stream", watch),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Guard(Starlette(routes=routes), address)
