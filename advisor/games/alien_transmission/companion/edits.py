"""``set KEY VALUE``, on the keys of a position file."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, split_first, split_list
from advisor.games.alien_transmission.companion import group, secrets
from advisor.games.alien_transmission.file.groups import UNNAMED, Language
from advisor.games.alien_transmission.file.reading import read_document
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.steps.meanings import LEARNED
from advisor.games.alien_transmission.steps.notation import SILENCE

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
    if key == "seen" and key in document:
        document[key] = split_list(value, ",")
    return document


def corrected(position: Position, text: str) -> dict[str, Any]:
    """Symbols go by number for the while, so that renaming them keeps the history."""
    typed, value = split_first(text)
    key, notation = fold(typed), position.notation
    secrets.check_correction(position, key)
    document, language = position.with_names(()).document(), Language.of(notation)
    if key == "language" and value:
        forgotten = replace(language, stated={}, learned={})
        language = forgotten if fold(value) == SILENCE else language.restated(*group.read_statement(notation, value))
    elif key == "group" and fold(value) not in ("", SILENCE):
        document["group"], language = group.joined(notation, value)
    else:
        document = edited(document, text)
    if key in ("language", "group"):
        document = document | {LEARNED: {}} | replace(language, names=UNNAMED).keys(notation)
    if key != "symbols" and language.names != UNNAMED:
        document["symbols"] = list(language.names)
    if key == "deck" and str(document.get("deck")).isdecimal():
        document["left"] += int(document["deck"][:3]) - position.snapshot.size
    if key in secrets.FIXED_IN_A_ROUND and read_document(position.game, position.rules, document).notes:
        raise InputError(
            f'this round has cards entered that the seat could not have seen; "undo" them, and then set "{key}"'
        )
    if secrets.lies_face_down(position) and document["round"].pop("actions", None):
        bare = read_document(position.game, position.rules, document)
        document["round"]["actions"] = secrets.standing_actions(position, bare)
    return document
