"""Changing a position file's keys by a line of text."""

import re
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, split_list
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.file.reading import FileKeys
from advisor.games.insecta.model.grid import NAMES, read_good
from advisor.games.insecta.scenario import member
from advisor.text.sentences import listing

EXAMPLES = {
    "B6": "mud",
    "seen": "B3 hill 2",
    "water": "4",
    "meat": "2",
    "backpack": "2 wood, food",
    "boat": "mud, water",
    "distracted": "yes",
    "insects": "C3, D5",
    "killed": "1",
    "day": "2",
    "challenges": "Ford, ?",
    "tokens": "1",
    "threats": "Feed the Beast",
    "destiny": "Crate",
    "crew": "Sacagawea + Spear, Charbonneau",
    "turn": "2",
}
NOTHING = "none"
_FIXED = ("game", "format", "map")


def edited(catalog: Catalog, document: dict[str, Any], text: str) -> dict[str, Any]:
    word, rest = (*re.split(r"[\s=]+", text.strip(), maxsplit=1), "")[:2]
    if re.fullmatch("[a-z][0-9]+", fold(word)):
        word, rest = "explored", f"{word} {rest}"
    key = look_up("key", word, {key: key for key in FileKeys.model_fields if key not in _FIXED})
    if not rest.strip():
        raise InputError(f'give the value too, or "{NOTHING}"')
    document = {name: value for name, value in document.items() if name != "outcome"}
    if key in ("explored", "seen"):
        for item in split_list(rest, ","):
            path, _, face = item.partition(" ")
            for table in ("explored", "seen"):
                document[table] = {at: was for at, was in document.get(table, {}).items() if at != path.upper()}
            if fold(face) != NOTHING:
                document[key][path.upper()] = face
    elif key == "crew":
        document[key] = [member(catalog, each) for each in split_list(rest, ",")]
        spent = document.get("exhausted", ())
        document["exhausted"] = [each for each in spent if fold(each).partition(",")[0] in _held(document)]
    elif fold(rest) == NOTHING:
        document.pop(key, None)
        if key in ("backpack", "water", "meat"):  # left out, these would be as at the start
            document[key] = "" if key == "backpack" else 0
    else:
        document[key] = rest.strip()
        _check_items(catalog, document, key)
    if key in ("turn", "crew"):
        document.pop("finishing", None)
    if key in ("insects", "pending"):
        document.pop("moved", None)
    if key == "boat":
        document.pop("insecticide", None)
    return document


def _check_items(catalog: Catalog, document: dict[str, Any], key: str) -> None:
    """The file's reader passes over these, since a change of crew or catalog can leave them behind."""
    if key == "exhausted":
        for name in split_list(document[key], ","):
            if fold(name) not in _held(document) and fold(name) in (fold(card.name) for card in catalog.cards):
                raise InputError(f'nobody in the crew has "{name}"; "set crew" says who has what')
    for name in split_list(document[key], ",") if key == "boat" else ():
        if read_good(name) not in catalog.boat:
            raise InputError(f"the boat takes only {listing([NAMES[good] for good in catalog.boat])}")


def _held(document: dict[str, Any]) -> set[str]:
    """The crew's Characters and Gear."""
    crew = document.get("crew", ())
    return {fold(name) for each in crew for name in (each.get("character", ""), *each.get("gear", ()))}
