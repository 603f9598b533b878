"""The requests of the catalog's page."""

from dataclasses import replace
from typing import Any, Literal

from advisor.base.errors import InputError
from advisor.cards import edits
from advisor.cards.box import Box
from advisor.cards.values import Value, count_confirmed
from advisor.games.owners_catalog import OwnersCatalog
from advisor.web.messages import Body, Call, Text


class _Change(Body):
    action: Literal["set", "confirm", "reset"]
    key: Text
    was: Text | None = None  # the line of the card or value that was touched; none for a new card
    text: Text = ""


def listing(call: Call) -> dict[str, Any]:
    owner = OwnersCatalog(call.values["game"], call.rooms.catalog)
    box = owner.read()
    confirmed, total = count_confirmed(box.listing)
    values = [
        {key: getattr(value, key) for key in ("key", "label", "text", "line", "source", "topic", "name", "copies")}
        for value in box.listing
    ]
    return {
        "values": values,
        "decks": dict(box.decks),
        "confirmed": confirmed,
        "total": total,
        "editable": bool(owner.path),
    }


def change(call: Call) -> dict[str, Any]:
    body = call.read(_Change)
    OwnersCatalog(call.values["game"], call.rooms.catalog).edit(lambda box: _changed(box, body))
    return listing(call)


def _changed(box: Box, body: _Change) -> Box:
    """A card of the owner's that is set anew is taken out first, so that it is corrected and not doubled."""
    if (key := box.key(body.key)) is None:
        raise InputError("the catalog has no such key")
    touched: list[Value] = [value for value in box.listing if (value.key, value.line) == (key, body.was)][:1]
    if body.was is not None and not touched:
        raise InputError("the catalog has changed since this page showed it; look again")
    if body.action == "set":
        one = [replace(value, copies=1) for value in touched if key in box.decks]
        return edits.enter(edits.reset(box, one), key, body.text)
    return (edits.confirm if body.action == "confirm" else edits.reset)(box, touched)
