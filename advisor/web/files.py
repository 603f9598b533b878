"""The requests that carry a file out or in: a backup, a shared box or position, and whatever the owner opens."""

import base64
import binascii
import zlib
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from advisor.base.errors import InputError
from advisor.base.toml_text import MAX_FILE_BYTES, parse_toml
from advisor.cards.box import Box
from advisor.companion import backup
from advisor.companion.opening import begin
from advisor.companion.saved.history import restore
from advisor.companion.saved.records import KeptCatalog
from advisor.games import get_game, view_of
from advisor.games.loading import game_of
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import Position
from advisor.web.messages import Body, Call, Text
from advisor.web.playing import seen
from advisor.web.rooms import name_of

MAX_UPLOAD = backup.MAX_BYTES * 4 // 3 + (1 << 14)  # bytes of a request


class _Incoming(Body):
    name: Text  # of the file; empty for a link
    content: Annotated[str, Field(max_length=MAX_UPLOAD)]  # in base64
    save: bool = False


class _SharedPosition(Body):
    position: str  # its file
    catalog: KeptCatalog  # the cards that it is played with, which the receiver's own catalog may lack

    def read(self) -> tuple[Position, Box]:
        game = get_game(game_of(keys := parse_toml(self.position)))
        box = restore(self.catalog, game.load_catalog.reference)
        return game.read(keys, box), box


def _download(name: str, content: bytes) -> dict[str, str]:
    return {"name": name, "content": base64.b64encode(content).decode()}


def back_up(call: Call) -> dict[str, str]:
    return _download(f"advisor-{date.today()}.zip", backup.packed())


def printout(call: Call) -> dict[str, str]:
    position = seen(call, call.room())[1]
    if (picture := view_of(position).printout(position)) is None:
        raise InputError("this game has nothing to print")
    return _download("symbols.svg", picture.encode())


def shared_box(call: Call) -> str:
    owner = OwnersCatalog(call.values["game"], call.rooms.catalog)
    return _in_link(owner.exported(owner.read()))


def shared_position(call: Call) -> str:
    """As this device's seat sees it."""
    (view, position), box = seen(call, room := call.room()), room.session.history.now.box
    if view.seats and view.seat not in view.seats:
        raise InputError("take a seat first: a position is the table as one seat sees it")
    cards = KeptCatalog(own=box.overlay(), values={}, spared=box.spared)
    return _in_link(_SharedPosition(position=position.text(), catalog=cards).model_dump_json())


def _in_link(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def _from_link(text: str) -> bytes:
    unpacker = zlib.decompressobj()
    content = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MAX_FILE_BYTES + 1)
    if not unpacker.eof and len(content) <= MAX_FILE_BYTES:
        raise zlib.error
    return content


def take_in(call: Call) -> dict[str, Any]:
    """What a file or a link holds. Once it is saved, the game to open, if it is just one."""
    body, rooms = call.read(_Incoming), call.rooms
    try:
        content = base64.b64decode(body.content) if body.name else _from_link(body.content)
    except (binascii.Error, zlib.error, ValueError):
        raise InputError("the link is damaged or cut short; ask for it again, and copy all of it") from None
    is_shared_position = not body.name and content.startswith(b"{")
    found, box = (
        replace(call, body=content).read(_SharedPosition).read()
        if is_shared_position
        else (backup.read(body.name, content, rooms.catalog), None)
    )
    if isinstance(found, Position):
        if body.save:
            return {"name": rooms.add(begin(found, rooms.catalog, None, box)).name}
        view = view_of(found)
        return {"game": found.game, "title": view.title(found), "board": view.board(found), "notes": found.notes}
    if body.save:
        saved = [each.save() for each in found if each.save]
        return {"name": name_of(saved[0]) if len(found) == len(saved) == 1 and isinstance(saved[0], Path) else None}
    return {"arrivals": [{"words": each.words, "details": each.details, "new": bool(each.save)} for each in found]}
