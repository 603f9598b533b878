"""The requests of the catalog's page."""

import hashlib
from typing import Annotated, Any, Literal

from pydantic import Field

from advisor.base.errors import InputError
from advisor.cards import edits
from advisor.cards.box import Box
from advisor.cards.proof import MAX_PASTE, Choice, Proof, Row
from advisor.cards.values import Value, count_confirmed
from advisor.games.owners_catalog import OwnersCatalog
from advisor.web.messages import Body, Call, Text


class _Change(Body):
    action: Literal["set", "confirm", "reset"]
    key: Text
    was: Text | None = None  # the line of the card or value that was touched; none for a new card
    text: Text = ""


class _Choice(Body):
    text: Text | None = None
    section: Text | None = None
    flavour: tuple[Text, ...] = ()
    out: bool = False


class _Paste(Body):
    """The page holds the text and the owner's choices, and sends them whole each time."""

    text: Annotated[str, Field(max_length=MAX_PASTE)]
    choices: dict[int, _Choice] = Field(default_factory=dict)
    anew: bool = False
    save: bool = False


class _Undo(Body):
    version: Text


def listing(call: Call) -> dict[str, Any]:
    owner = OwnersCatalog(call.values["game"], call.rooms.catalog)
    box = owner.read()
    confirmed, total = count_confirmed(box.listing)
    values = [
        {key: getattr(value, key) for key in ("key", "label", "text", "line", "source", "topic", "name", "copies")}
        | {"words": box.words(value)}
        for value in box.listing
    ]
    return {
        "values": values,
        "decks": dict(box.decks),
        "confirmed": confirmed,
        "total": total,
        "editable": bool(owner.path),
        "version": _version(box),
    }


def change(call: Call) -> dict[str, Any]:
    body = call.read(_Change)
    before, after = OwnersCatalog(call.values["game"], call.rooms.catalog).edit(lambda box: _changed(box, body))
    gained, lost = [*edits.gains(before, after)], [*edits.gains(after, before)]
    same = "No longer yours" if body.action == "reset" else "Now yours"
    told = [f"{same if each in lost else 'In'}: {each}." for each in gained]
    told += [f"Out: {each}." for each in lost if each not in gained]
    return listing(call) | {"changed": before.own != after.own, "told": told}


def read(call: Call) -> dict[str, Any]:
    """The table of a pasted box; or the catalog, once that is saved."""
    body, owner = call.read(_Paste), OwnersCatalog(call.values["game"], call.rooms.catalog)
    choices = {index: Choice(**dict(choice)) for index, choice in body.choices.items()}
    proof = Proof(owner.read_to_edit(), body.text, choices, body.anew)
    if body.save:
        before, after = owner.edit(proof.saved_in)
        return listing(call) | {"changed": before.own != after.own}
    return {
        "rows": [_row(proof, row) for row in proof.in_order],
        "notes": list(proof.notes()),
        "sections": list(proof.before.schema.parts),
        "earlier": proof.has_earlier,
    }


def _row(proof: Proof, row: Row) -> dict[str, Any]:
    names = ("key", "state", "name", "reason", "stories", "assumed")
    return {name: getattr(row, name) for name in names} | {
        "card": row.card._asdict() | {"source": row.card.source},
        "words": proof.words(row) if row.is_read else "",
        "set_aside": row.reading.set_aside,
        "by_hand": proof.by_hand(row),
    }


def undo(call: Call) -> dict[str, Any]:
    """Only of the edit that this page saw, so that a second tap does not bring it back."""
    owner = OwnersCatalog(call.values["game"], call.rooms.catalog)
    if call.read(_Undo).version != _version(owner.read()):
        raise InputError("the catalog has changed since then, so nothing was undone")
    owner.undo()
    return listing(call)


def _version(box: Box) -> str:
    return hashlib.sha256(repr(box.overlay()).encode()).hexdigest()


def _changed(box: Box, body: _Change) -> Box:
    if (key := box.key(body.key)) is None:
        raise InputError("the catalog has no such key")
    touched: list[Value] = [value for value in box.listing if (value.key, value.line) == (key, body.was)][:1]
    if body.was is not None and not touched:
        raise InputError("the catalog has changed since this page showed it; look again")
    if body.action == "set":
        is_card = touched and key in box.decks
        return edits.correct(box, touched[0], body.text) if is_card else edits.enter(box, key, body.text)
    return (edits.confirm if body.action == "confirm" else edits.reset)(box, touched)
