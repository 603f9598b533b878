"""Reading a position file, whatever its game."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from advisor.base.errors import Fault, InputError
from advisor.base.names import fold
from advisor.base.storage import FileKind
from advisor.base.toml_text import decode, parse_toml, read_text
from advisor.cards.box import Box
from advisor.games import GAMES, game_name, get_game
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import CatalogChoice, Position


def read_position(document: Mapping[str, Any], catalog: CatalogChoice = None) -> Position:
    """The position that a file's keys describe, in the game that its ``game`` key names."""
    name = _game_key(document)
    try:
        game = get_game(name)
    except InputError as error:
        raise InputError(Fault("game", str(error))) from None
    try:
        position: Position = game.read(document, catalog)
    except InputError as error:
        if name is None and (strange := _unknown_keys(error)):
            fewest, other = min((_unknown_keys_in(other, document), other) for other in GAMES)
            if fewest < strange:
                message = f'is missing, and the other keys are those of {other}; make game = "{other}" the first line'
                raise InputError(Fault("game", message)) from None
        raise
    return position


def _unknown_keys(error: InputError) -> int:
    return sum(fault.message.startswith("unknown key") for fault in error.faults)


def _unknown_keys_in(game: str, document: Mapping[str, Any]) -> int:
    try:
        get_game(game).read(document, "reference")
    except InputError as error:
        return _unknown_keys(error)
    return 0


def parse_position(text: str, catalog: CatalogChoice = None) -> Position:
    return read_position(parse_toml(text), catalog)


def load_position(path: str | Path, catalog: CatalogChoice = None) -> Position:
    """Reads a position file, or standard input for ``-``. Raises ``InputError`` with all of its faults."""
    return parse_position(read_text(path), catalog)


def position_file(box: Box) -> FileKind:
    """For writing one. A file that is there already may name the cards of ``box``."""

    def recognizes(content: bytes) -> bool:
        with suppress(InputError):
            game = game_of(keys := parse_toml(decode(content)))
            owner = OwnersCatalog(game, None)
            get_game(game).read(keys, box if game == box.overlay()["game"] else owner.read())
            return not owner.holds_catalog(content)  # a blank one can pass for a table
        return False

    return FileKind("a position file", recognizes)


def game_of(document: Mapping[str, Any]) -> str:
    return game_name(_game_key(document))


def _game_key(document: Mapping[str, Any]) -> str | None:
    return next((str(value) for key, value in document.items() if fold(str(key)) == "game"), None)
