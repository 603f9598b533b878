"""From a snapshot to a position file's keys, in one spelling."""

from typing import Any

from advisor.base.toml_text import unless_empty
from advisor.gamekit.keys import FORMAT
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.catalog.box import GAME
from advisor.games.insecta.codes import GOODS, NONE, Deck, Do, Outcome, Terrain
from advisor.games.insecta.file.reading import FROM_A_SKULL, OF_A_GOOD, ON_A_PATH, PEAK, UNKNOWN
from advisor.games.insecta.model.grid import NAMES, name, paths
from advisor.games.insecta.model.snapshot import FULL_BOAT, Snapshot


def backpack(now: Snapshot) -> list[str]:
    return [f"{now.pack[good]} {NAMES[good]}" for good in range(GOODS) if now.pack[good] and good != Terrain.WATER]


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
        "boat": [NAMES[good] for good in paths(now.boat)] if now.boat != FULL_BOAT else [],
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
    optional = {
        "insecticide": now.boat == FULL_BOAT,
        "distracted": bool(now.distracted),
        "threats": catalog.names(now.held & catalog.decks[Deck.THREATS]),
        "destiny": catalog.names(now.held & catalog.decks[Deck.DESTINY]),
        "discards": catalog.names(now.drawn & ~now.held & ~sum(1 << card for card in face_up if card != NONE)),
        "exhausted": catalog.names(now.exhausted),
        "shelters": [name(path) for path in paths(now.shelters)],
        "sheltered": bool(now.sheltered),
        "fire": bool(now.fire),
        "guess": now.guess != NONE and NAMES[now.guess],
        "scouting": bool(now.scouting),
        "pending": [_operation(catalog, *each) for each in now.operations],
        "outcome": now.outcome and Outcome(now.outcome).name.lower(),
        "explored": {name(path): face for path, face in faces.items() if now.explored >> path & 1},
        "seen": {name(path): face for path, face in faces.items() if not now.explored >> path & 1},
    }
    return always | unless_empty(optional) | {"crew": members}


def _operation(catalog: Catalog, do: Do, what: int) -> str:
    verb = do.name.lower().replace("_", "-")
    if do in ON_A_PATH or (do in FROM_A_SKULL and what):
        return f"{verb} {name(what - (do in FROM_A_SKULL))}"
    if do in OF_A_GOOD:
        return f"{verb} {NAMES[what]}"
    return f"{verb} {catalog.cards[what].name}" if do == Do.STRIKE else verb
