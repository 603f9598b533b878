"""A group's language, kept in the data folder from one of its games to the next."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.base.options import SEEDS
from advisor.base.storage import backup_path, data_folder, exists, locked, write_atomically
from advisor.base.toml_text import format_toml, parse_toml, read_text, unless_empty
from advisor.gamekit.keys import Count, Faults, Keys, Names, Section
from advisor.games.alien_transmission.file.writing import write_symbols
from advisor.games.alien_transmission.scenario.vocabulary import MOST_STATED
from advisor.games.alien_transmission.steps.meanings import (
    LEARNED,
    STATED,
    Wordings,
    read_language,
    read_wordings,
    wordings_of,
    write_wordings,
)
from advisor.games.alien_transmission.steps.notation import Notation, check_names

MAX_NAME = 30
UNNAMED = check_names(())
_SUFFIX = "-group.toml"


Sheet = Annotated[Count | None, Field(lt=SEEDS)]


class GroupKeys(Keys):
    symbols: Names = []
    sheet: Sheet = None
    language: Section = {}
    learned: Section = {}


@dataclass(frozen=True)
class Language:
    """Its meanings stay in words, so that one which names a card of another catalog is not lost."""

    names: tuple[str, ...] = UNNAMED
    sheet: int | None = None
    stated: Wordings = field(default_factory=dict)
    learned: Wordings = field(default_factory=dict)

    @classmethod
    def of(cls, notation: Notation) -> Self:
        rules = notation.rules
        return cls(notation.names, notation.sheet, wordings_of(rules, rules.stated), wordings_of(rules, rules.learned))

    def keys(self, notation: Notation) -> dict[str, Any]:
        """Those of a group's file, which a position file has too."""
        notation = replace(notation, names=self.names, sheet=self.sheet)
        stated, learned = (write_wordings(notation, each) for each in (self.stated, self.learned))
        return write_symbols(notation) | {STATED: stated} | unless_empty({LEARNED: learned})

    def restated(self, symbols: tuple[int, ...], meaning: str | None) -> Self:
        """None forgets the word. Phrases that were built on a symbol's former meaning go with it."""
        former = self.stated.get(symbols) or self.learned.get(symbols) or ""
        given_up = set(fold(former).split()) - set((meaning or "").split()) if len(symbols) == 1 else set()

        def stays(phrase: tuple[int, ...], text: str) -> bool:
            return phrase != symbols and not (symbols[0] in phrase and given_up & set(fold(text).split()))

        stated, learned = (
            {phrase: text for phrase, text in each.items() if stays(phrase, text)}
            for each in (self.stated, self.learned)
        )
        return replace(self, stated=stated | ({symbols: meaning} if meaning else {}), learned=learned)


def check_group(name: str) -> str:
    if not re.fullmatch(rf"[\w ']{{0,{MAX_NAME}}}", fold(name)):
        raise InputError(f"a group's name has up to {MAX_NAME} letters, digits and spaces")
    return fold(name)


def known_groups() -> list[str]:
    return sorted(fold(path.name.removesuffix(_SUFFIX)) for path in _path("").parent.glob(f"*{_SUFFIX}"))


def saved(notation: Notation) -> Language:
    """What its group has kept; nothing before the group's first game."""
    if not exists(path := _path(notation.group)):
        return Language()
    faults, text = Faults(), read_text(path)
    with faults.at(str(path)):
        within = Faults()
        keys = within.check(GroupKeys, parse_toml(text))
        notation = replace(notation, names=check_names(keys.symbols))
        stated = read_wordings(notation, STATED, keys.language, within)
        learned = read_wordings(notation, LEARNED, keys.learned, within)
        within.raise_any()
    faults.raise_any()
    return Language(notation.names, keys.sheet, stated, learned)


def recall(notation: Notation) -> Notation:
    """With the symbols and the meanings that its group has kept."""
    faults, language = Faults(), saved(notation)
    with faults.at(str(_path(notation.group))):
        within, notation = Faults(), replace(notation, names=language.names, sheet=language.sheet)
        notation = read_language(notation, {LEARNED: {}} | language.keys(notation), within)
        within.raise_any()
    faults.raise_any()
    return notation


def update(notation: Notation, change: Callable[[Language], Language]) -> tuple[Language, Language]:
    """Changes the group's file as it is now, with a backup if anything stated goes. Returns it before and after."""
    with locked(path := _path(notation.group)):
        after = change(before := saved(notation))
        if len(after.stated) > MOST_STATED:
            raise InputError(f"a language has at most {MOST_STATED} stated meanings")
        if before.stated.items() - after.stated.items() or before.names not in (UNNAMED, after.names):
            write_atomically(backup_path(path), read_text(path))
        if after != before or not exists(path):
            write_atomically(path, format_toml(after.keys(notation)))
    return before, after


def _path(group: str) -> Path:
    return data_folder() / "languages" / f"{group.replace(' ', '-')}{_SUFFIX}"
