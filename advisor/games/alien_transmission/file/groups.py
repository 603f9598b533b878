"""A group's language, kept in the data folder from one of its games to the next."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.base.seeds import SEEDS
from advisor.base.storage import data_folder, exists, write_atomically
from advisor.base.toml_text import format_toml, parse_toml, read_text
from advisor.gamekit.keys import Count, Faults, Keys, Names, Section
from advisor.games.alien_transmission.file.writing import write_symbols
from advisor.games.alien_transmission.scenario.vocabulary import Statement
from advisor.games.alien_transmission.steps.meanings import read_language, write_language
from advisor.games.alien_transmission.steps.notation import Notation, check_names

MAX_NAME = 30
_SUFFIX = "-group.toml"


Sheet = Annotated[Count | None, Field(lt=SEEDS)]


class GroupKeys(Keys):
    symbols: Names = []
    sheet: Sheet = None
    language: Section = {}


def check_group(name: str) -> str:
    if not re.fullmatch(rf"[\w ']{{0,{MAX_NAME}}}", fold(name)):
        raise InputError(f"a group's name has up to {MAX_NAME} letters, digits and spaces")
    return fold(name)


def known_groups() -> list[str]:
    return sorted(fold(path.name.removesuffix(_SUFFIX)) for path in _path("").parent.glob(f"*{_SUFFIX}"))


def recall(notation: Notation) -> Notation:
    """With the symbols and the meanings that its group has kept; as it is, for a group's first game."""
    if not exists(path := _path(notation.group)):
        return notation
    faults, text = Faults(), read_text(path)
    with faults.at(str(path)):
        within = Faults()
        keys = within.check(GroupKeys, parse_toml(text))
        notation = replace(notation, names=check_names(keys.symbols), sheet=keys.sheet)
        notation = read_language(notation, keys.language, within)
        within.raise_any()
    faults.raise_any()
    return notation


def keep(notation: Notation, language: Iterable[Statement]) -> None:
    keys = write_symbols(notation) | {"language": write_language(notation, language)}
    write_atomically(_path(notation.group), format_toml(keys))


def _path(group: str) -> Path:
    return data_folder() / "languages" / f"{group.replace(' ', '-')}{_SUFFIX}"
