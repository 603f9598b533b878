"""``set KEY VALUE``, on the keys of a position file."""

from copy import deepcopy
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, split_first, split_list
from advisor.games.alien_transmission.companion import secrets
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.steps.meanings import read_meanings, read_symbols
from advisor.games.alien_transmission.steps.notation import SILENCE, Notation, check_names

EXAMPLES = {
    "planet": "5 2 fortified",
    "ships": "red 3",
    "left": "14",
    "deck": "16",
    "lookout": "blue",
    "seat": "green",
    "storm": "1",
    "symbols": "fish crown star",
    "variants": "all-sectors-standing",
    "seen": "Armada, Static",
    "players": "yellow red blue",
    "sheet": "7",
    "language": "fish = pandemic",
    "group": "friday",
}


def edited(document: dict[str, Any], text: str) -> dict[str, Any]:
    document = deepcopy(document)
    typed, value = split_first(text)
    key = look_up("key", typed, {name: name for name in EXAMPLES} | {"planets": "planet"})
    if not value or (key in ("planet", "ships") and len(value.split()) < 2):
        raise InputError(f'give its value, as in "set {key} {EXAMPLES[key]}"')
    if key in ("planet", "ships"):
        which, value = value.split(maxsplit=1)
        document.setdefault("planets" if key == "planet" else key, {})[fold(which).lstrip("#")] = value
    elif fold(value) == SILENCE:
        document.pop(key, None)
    else:
        document[key] = value.replace(",", " ").split() if key == "symbols" else value
    if key == "group" and not document.get("language"):
        document.pop("language", None)  # so that the group's own is fetched
    if key == "seen" and key in document:
        document[key] = split_list(value, ",")
    return document


def corrected(position: Position, text: str) -> dict[str, Any]:
    """Symbols go by number for the while, so that renaming them keeps the history."""
    typed, value = split_first(text)
    key, position = fold(typed), secrets.before_correcting(position, typed)
    document = position.with_names(()).document()
    document = _restated(position.notation, document, value) if key == "language" and value else edited(document, text)
    if key != "symbols" and position.notation.names != check_names(()):
        document["symbols"] = list(position.notation.names)
    if key == "deck" and str(document.get("deck")).isdecimal():
        document["left"] += int(document["deck"][:3]) - position.snapshot.size
    return document


def _restated(notation: Notation, document: dict[str, Any], text: str) -> dict[str, Any]:
    """From "SYMBOLS = MEANING", where one symbol needs no "=". "none" forgets a meaning, or all of them."""
    if fold(text) == SILENCE:
        return document | {"language": {}}
    symbols, meaning = text.split("=", 1) if "=" in text else split_first(text)
    key = " ".join(str(1 + symbol) for symbol in read_symbols(notation, symbols))
    language = {other: stated for other, stated in document.get("language", {}).items() if other != key}
    if fold(meaning) != SILENCE:
        read_meanings(notation.rules, meaning := meaning.strip(' "'))
        language[key] = meaning
    return document | {"language": language}
