"""The requests of the home screen: the saved games, and starting another."""

from itertools import islice
from typing import Annotated, Any, Literal

import segno
from pydantic import Field

from advisor.base.errors import InputError
from advisor.base.options import seed_or_random
from advisor.companion.opening import Request, begin, open_game
from advisor.companion.saved.history import History
from advisor.games import get_game
from advisor.web.messages import Body, Call, Text

LISTED = 12  # saved games; each is read through to find where it stands
_Names = Annotated[list[Text], Field(max_length=16)]


class _NewGame(Body):
    game: Text
    mode: Literal["new", "join", "practice"]
    crew: _Names = []  # this one and the rest for a practice game
    difficulty: Text | None = None
    variants: _Names = []
    layout: Text | None = None
    players: Annotated[int | None, Field(strict=False)] = None


def home(call: Call) -> dict[str, Any]:
    saved, problems = [], []
    for name, path in islice(call.rooms.files().items(), LISTED):
        try:
            saved.append({"name": name} | _standing(History.open(path)))
        except InputError as error:
            problems.append(str(error))
    return {"saved": saved, "problems": problems}


def _standing(history: History) -> dict[str, Any]:
    header, begun = history.log.header, bool(history.timeline)
    return {
        "game": header.game,
        "practice": header.mode == "practice",
        "began": header.began,
        "title": history.game.view.title(history.position) if begun else "",
        "turn": history.now.entry.turn if begun else 0,
        "result": history.now.entry.result if begun else "playing",
    }


def choices(call: Call) -> dict[str, Any]:
    """What a practice game may be dealt with."""
    return {key: names for key, names in get_game(call.values["game"]).options(call.rooms.catalog).items() if names}


def start(call: Call) -> dict[str, str]:
    body, rooms = call.read(_NewGame), call.rooms
    if body.mode == "practice":
        seed = seed_or_random(rooms.budget.seed)
        position = get_game(body.game).new(
            seed=seed,
            crew=body.crew or None,
            difficulty=body.difficulty,
            variants=body.variants,
            layout=body.layout,
            players=body.players,
            setup=True,
            catalog=rooms.catalog,
        )
        history = begin(position, rooms.catalog, seed)
    else:
        history, _ = open_game(Request(mode=body.mode, game=body.game, catalog=rooms.catalog))
    return {"name": rooms.add(history).name}


def invitation(call: Call) -> dict[str, Any]:
    """The link for another device, with its QR code as rows of 0 and 1."""
    link = call.address.link(f"/games/{call.room().name}")
    return {"lan": call.address.lan, "link": link, "code": [list(row) for row in segno.make_qr(link).matrix]}
