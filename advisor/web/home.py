"""The requests of the home screen: the saved games, and starting another."""

from contextlib import suppress
from itertools import islice
from typing import Annotated, Any, Literal

import segno
from pydantic import Field

from advisor.base.errors import InputError
from advisor.base.seeds import seed_or_random
from advisor.companion.history import History
from advisor.companion.opening import Request, begin, open_game
from advisor.games import DEFAULT_GAME, GAME_NAMES, get_game
from advisor.games.players import game_for
from advisor.protocol import NamedChoices, PlayerCount
from advisor.web.messages import Body, Call, Text

LISTED = 12  # saved games; each is read through to find where it stands
MOST_PLAYERS = 8
_Names = Annotated[list[Text], Field(max_length=16)]


class _NewGame(Body):
    game: Text
    mode: Literal["new", "join", "practice"]
    crew: _Names = []  # this one and the rest for a practice game
    difficulty: Text | None = None
    variant: _Names = []
    layout: Text | None = None
    players: Annotated[int | None, Field(strict=False)] = None


def home(call: Call) -> dict[str, Any]:
    saved, problems = [], []
    for name, path in islice(call.rooms.files().items(), LISTED):
        try:
            saved.append({"name": name} | _standing(History.open(path)))
        except InputError as error:
            problems.append(str(error))
    return {"games": sorted(GAME_NAMES, key=lambda name: name != DEFAULT_GAME), "saved": saved, "problems": problems}


def _standing(history: History) -> dict[str, Any]:
    header, begun = history.log.header, bool(history.timeline)
    return {
        "game": header.game,
        "practice": header.mode == "practice",
        "began": header.began,
        "title": history.companion.title(history.position) if begun else "",
        "turn": history.now.entry.turn if begun else 0,
        "result": history.now.entry.result if begun else "playing",
    }


def choices(call: Call) -> dict[str, Any]:
    """What a practice game may be dealt with."""
    game = get_game(call.values["game"])
    named = game.choices(call.rooms.catalog) if isinstance(game, NamedChoices) else {}
    offered = {key: [*map(str, names)] for key, names in named.items() if key in _NewGame.model_fields}
    for count in range(1, MOST_PLAYERS + 1) if isinstance(game, PlayerCount) else ():
        with suppress(InputError):
            game_for(game.name, count)
            offered.setdefault("players", []).append(str(count))
    return offered


def start(call: Call) -> dict[str, str]:
    body, rooms = call.read(_NewGame), call.rooms
    if body.mode == "practice":
        seed = seed_or_random(rooms.effort.seed)
        position = game_for(body.game, body.players).new(
            seed=seed,
            crew=body.crew or None,
            difficulty=body.difficulty,
            variants=body.variant,
            layout=body.layout,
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
