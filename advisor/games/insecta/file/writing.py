"""From a snapshot to a position file's keys, in one spelling."""

from typing import Any

from advisor.base.names import fold
from advisor.base.toml_text import unless_empty
from advisor.gamekit.keys import FORMAT
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.catalog.box import GAME
from advisor.games.insecta.codes import NONE, Deck, Outcome, Terrain
from advisor.games.insecta.file.agenda import write_operation
from advisor.games.insecta.model.grid import NAMES, RESOURCES, name, paths
from advisor.games.insecta.model.snapshot import FULL_BOAT, Snapshot

UNKNOWN = "?"
PEAK = "peak"


def backpack(now: Snapshot) -> list[str]:
    return [f"{now.pack[good]} {NAMES[good]}" for good in RESOURCES if now.pack[good]]


def write_document(catalog: Catalog, now: Snapshot) -> dict[str, Any]:
    face_up = now.challenges[now.slot :]
    always = {
        "game": GAME,
        "format": FORMAT,
        "start": now.start + 1,
        "day": now.day,
        "turn": now.turn + 1,
        "challenges": [UNKNOWN if card == NONE else catalog.cards[card].name for card in face_up],
        "tokens": now.tokens,
        "water": now.pack[Terrain.WATER],
        "meat": now.meat,
        "backpack": backpack(now),
        "boat": [NAMES[good] for good in catalog.boat if now.lacking and good not in now.lacking],
        "insects": [name(path) for path in paths(now.insects)],
        "killed": now.killed,
    }
    faces = {path: PEAK if path == now.peak else str(face) for path, face in now.entries}
    members = [
        {
            "character": "".join(catalog.names(own & catalog.decks[Deck.CHARACTERS])),
            "gear": catalog.names(own & catalog.decks[Deck.GEAR]),
        }
        for own in now.own[: now.crew]
    ]
    discards = now.drawn & ~now.held & ~sum(1 << card for card in face_up if card != NONE)
    optional = {
        "insecticide": now.boat == FULL_BOAT,
        "distracted": bool(now.distracted),
        "threats": catalog.names(now.held & catalog.decks[Deck.THREATS]),
        "destiny": catalog.names(now.held & catalog.decks[Deck.DESTINY]),
        "discards": _told_apart(catalog, now, discards, sum(catalog.decks[: Deck.CHARACTERS])),
        "exhausted": _told_apart(catalog, now, now.exhausted, sum(now.own)),
        "shelters": [name(path) for path in paths(now.shelters)],
        "sheltered": bool(now.sheltered),
        "fire": bool(now.fire),
        "guess": now.guess != NONE and NAMES[now.guess],
        "scouting": bool(now.scouting),
        "finishing": bool(now.finishing),
        "moved": [name(path) for path in paths(now.moved)],
        "pending": [write_operation(catalog, *each) for each in now.operations],
        "outcome": now.outcome and Outcome(now.outcome).name.lower(),
        "explored": {name(path): face for path, face in faces.items() if now.explored >> path & 1},
        "seen": {name(path): face for path, face in faces.items() if not now.explored >> path & 1},
    }
    return always | unless_empty(optional) | {"crew": members}


def _told_apart(catalog: Catalog, now: Snapshot, cards: int, among: int) -> list[str]:
    """Their names. Where a card of that name is also elsewhere ``among`` these, the holder follows."""
    names = []
    for card in paths(cards):
        name, holder = catalog.cards[card].name, catalog.holder(card, now)
        holders = {catalog.holder(each, now) for each in paths(among) if fold(catalog.cards[each].name) == fold(name)}
        names.append(f"{name}, {holder}" if holders - {holder} else name)
    return names
