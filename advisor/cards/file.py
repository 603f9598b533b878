"""Finding and reading the owner's catalog file."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from advisor.base.errors import Fault, InputError
from advisor.base.faces import worded
from advisor.base.names import fold
from advisor.base.printing import quoted
from advisor.base.storage import backup_path, data_folder, exists
from advisor.base.toml_text import parse_toml, read_text
from advisor.cards.values import Overlay, key_form
from advisor.protocol import DEFAULT_GAME, CatalogChoice

T = TypeVar("T")

REFERENCE = "reference"
FORMAT = 1


def catalog_path(game: str, choice: CatalogChoice) -> Path | None:
    """The file that holds the overlay; None for the reference alone."""
    if choice is None:
        return data_folder() / "catalogs" / f"{game}.toml"
    return None if isinstance(choice, str) and fold(choice) == REFERENCE else Path(choice)


def is_owners(choice: object) -> bool:
    """Whether a choice of catalog is a real box's: the owner's or a file, and not the reference or one in memory."""
    return choice is None or isinstance(choice, Path) or (isinstance(choice, str) and fold(choice) != REFERENCE)


def catalog_option(choice: CatalogChoice) -> str:
    """What a command needs in order to edit this catalog."""
    return "" if choice is None or fold(str(choice)) == REFERENCE else f" --catalog {quoted(str(choice))}"


def game_option(game: str) -> str:
    """Without it, a command that we suggest would edit the default game's catalog."""
    return "" if game == DEFAULT_GAME else f" --game {game}"


def read_catalog(game: str, choice: CatalogChoice, build: Callable[[Overlay], T]) -> T:
    """Builds a catalog from the chosen overlay. Each fault names the file, and the last gives a way back."""
    path = catalog_path(game, choice)
    if path is None or (choice is None and not exists(path)):
        return build({})
    try:
        overlay = parse_toml(read_text(path))
        if not overlay:
            raise InputError("the file is empty")
        return build(overlay)
    except InputError as error:
        faults = [Fault(str(path), fault.message if fault.key == str(path) else str(fault)) for fault in error.faults]
    if os.path.lexists(path):
        options = game_option(game) + catalog_option(choice)
        undo = f"`advisor cards undo{options}` brings back the version before the last edit; "
        way_back = undo * os.path.lexists(backup_path(path)) + f"`--catalog {REFERENCE}` plays without it"
        way_on = "Mend it in an editor, or move it away" + worded(f"; {way_back}")
        faults.append(Fault("", f"the catalog was not changed. {way_on}"))
    raise InputError(faults)


def header(game: str) -> dict[str, Any]:
    return {"game": game, "format": FORMAT}


def header_faults(game: str, key: str, value: object) -> list[Fault]:
    """What is wrong with the value of ``game`` or ``format``."""
    if key == "game" and fold(str(value)) != fold(game):
        return [Fault(key, f'this catalog is for "{str(value)[:60]}", not "{game}"')]
    if key == "format" and str(value) != str(FORMAT):
        return [Fault(key, f"this version of advisor reads format {FORMAT}, not {str(value)[:60]}")]
    return []


def leaves(table: Overlay, is_leaf: Callable[[str], bool], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each dotted key as it was typed, with its value. ``is_leaf`` picks the key forms whose value may be a table."""
    for name, value in table.items():
        key = f"{prefix}{name}"
        if isinstance(value, Mapping) and not is_leaf(key_form(key)) and key.count(".") < 3:
            yield from leaves(value, is_leaf, f"{key}.")
        else:
            yield key, value


def nested(flat: Mapping[str, Any]) -> dict[str, Any]:
    """The tables that dotted keys stand for."""
    tables: dict[str, Any] = {}
    for key, value in flat.items():
        *parents, last = key.split(".")
        table = tables
        for parent in parents:
            table = table.setdefault(parent, {})
        table[last] = value
    return tables
