"""A group's language, kept in the data folder from one of its games to the next."""

import json
import re
from collections.abc import Callable, Collection, Container
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, TypeAdapter

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.base.options import SEEDS
from advisor.base.storage import backup_path, data_folder, exists, locked, read_start, write_atomically
from advisor.base.toml_text import format_toml, parse_toml, read_text, unless_empty
from advisor.gamekit.keys import Count, Faults, Keys, Names, Section
from advisor.games.alien_transmission.codes import SYMBOLS
from advisor.games.alien_transmission.file.writing import write_symbols
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.scenario.vocabulary import MOST_STATED
from advisor.games.alien_transmission.steps.meanings import (
    LEARNED,
    STATED,
    Wordings,
    read_language,
    read_meanings,
    read_wordings,
    wordings_of,
    write_wordings,
)
from advisor.games.alien_transmission.steps.notation import Notation, check_names

MAX_NAME = 30
MOST_CHANGES = 200  # that can be undone
UNNAMED = check_names(())
_SUFFIX = "-group.toml"
_SYMBOL = "symbol"  # with its number, a key of each change by which a game has stated or inferred something of it


_Flat = dict[str, Any]  # a Language, with a key for each thing in it that can change by itself
Sheet = Annotated[Count | None, Field(lt=SEEDS)]


class _Change(NamedTuple):
    entry: str
    was: _Flat
    became: _Flat
    keys: list[str]  # those that it changed, or stated as they were; none once it is taken back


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

    def restated(self, rules: Rules, symbols: tuple[int, ...], meaning: str | None) -> Self:
        """A symbol's phrases go if they were built on its former meaning, or deny the new.

        None forgets the word, and a symbol's every phrase with it.
        """
        former = self.stated.get(symbols) or self.learned.get(symbols) or ""
        given_up = set(fold(former).split()) - set((meaning or "").split())

        def stays(phrase: tuple[int, ...], text: str) -> bool:
            if len(symbols) > 1 or symbols[0] not in phrase or phrase == symbols:
                return phrase != symbols
            return meaning is not None and not (given_up & set(fold(text).split()) or differ(rules, meaning, text))

        stated, learned = (
            {phrase: text for phrase, text in each.items() if stays(phrase, text)}
            for each in (self.stated, self.learned)
        )
        return replace(self, stated=stated | ({symbols: meaning} if meaning else {}), learned=learned)


def differ(rules: Rules, one: str, other: str) -> bool:
    """Whether both speak of one topic, and say different things of it."""
    with suppress(InputError):  # it may name a card of another catalog
        pairs = zip(read_meanings(rules, one), read_meanings(rules, other), strict=True)
        return any(None not in pair and pair[0] != pair[1] for pair in pairs)
    return False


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
    return _read(notation, str(path), read_text(path))


def _read(notation: Notation, name: str, text: str) -> Language:
    faults = Faults()
    with faults.at(name):
        within = Faults()
        keys = within.check(GroupKeys, parse_toml(text))
        notation = replace(notation, names=check_names(keys.symbols))
        stated = read_wordings(notation, STATED, keys.language, within)
        learned = read_wordings(notation, LEARNED, keys.learned, within)
        within.raise_any()
    faults.raise_any()
    return Language(notation.names, keys.sheet, stated, learned)


def received(notation: Notation, name: str, text: str) -> tuple[str, Callable[[], Language] | None]:
    """A group's file from elsewhere joins the group of its name; or if they disagree, one with a number after it."""
    theirs, group = _read(notation, "", text), check_group(name.removesuffix(_SUFFIX))

    def joined(own: Language) -> Language:
        if own == Language():
            return theirs
        return replace(own, stated=theirs.stated | own.stated, learned=theirs.learned | own.learned)

    for number in count(1):
        home = replace(notation, group=f"{group[: MAX_NAME - 4].strip()} {number}" if number > 1 else group)
        after = joined(own := saved(home))
        if (after.names, after.sheet) == (theirs.names, theirs.sheet) and theirs.stated.items() <= after.stated.items():
            break
    is_new = after != own or not exists(_path(home.group))
    outcome = "it adds to what you have" if is_new and exists(_path(home.group)) else "new" if is_new else "nothing new"
    if home.group != group and is_new:
        outcome = f'it disagrees with yours, so it is kept as the group "{home.group}"'
    return f'The language of the group "{group}": {outcome}.', partial(update, home, joined) if is_new else None


def recall(notation: Notation) -> Notation:
    """With the symbols and the meanings that its group has kept."""
    faults, language = Faults(), saved(notation)
    with faults.at(str(_path(notation.group))):
        within, notation = Faults(), replace(notation, names=language.names, sheet=language.sheet)
        notation = read_language(notation, {LEARNED: {}} | language.keys(notation), within)
        within.raise_any()
    faults.raise_any()
    return notation


def update(
    notation: Notation,
    change: Callable[[Language], Language],
    entry: str = "",
    said: Collection[tuple[int, ...]] = (),
    ahead_of: Container[str] = (),
) -> Language:
    """Changes the group's file as it is now, with a backup if anything stated goes. Returns what it then holds.

    The change of an ``entry`` is noted for ``take_change``, with the words that it has ``said``.
    It counts as made just before those entries that it is ``ahead_of``, so what has been spoken of since them stays.
    """
    with locked(path := _path(notation.group)):
        after = change(before := saved(notation))
        after = replace(after, learned=dict([*after.learned.items()][-MOST_STATED:]))
        was, became = _flat(before), _flat(after)
        keys = {key for key in was | became if was.get(key) != became.get(key)}
        keys |= {_key(STATED, at) for at in said} | {_key(_SYMBOL, (symbol,)) for at in said for symbol in at}
        changes = _changes(notation.group) if keys and entry else None
        if changes is not None:
            places = {each.entry: at for at, each in enumerate(changes) if each.entry in ahead_of}
            place = min(places.values(), default=len(changes))
            for key, later in (overruled := _first_on(keys, changes[place:])).items():
                was[key], later.was[key] = later.was.get(key), became.get(key)
            changes.insert(place, _Change(entry, was, became, sorted(keys)))
            after = _unflattened(became | {key: _flat(before).get(key) for key in overruled})
        if len(after.stated) > MOST_STATED:
            raise InputError(f"a language has at most {MOST_STATED} stated meanings")
        if before.stated.items() - after.stated.items() or before.names not in (UNNAMED, after.names):
            write_atomically(backup_path(path), read_text(path))
        if changes:
            _write_changes(notation.group, changes)
        if after != before or not exists(path):
            write_atomically(path, format_toml(after.keys(notation)))
    return after


def take_change(group: str, entry: str) -> tuple[Language, Language] | None:
    """The language before and after the entry's last change, of which only the place then stays noted.

    What a later change has spoken of stays, and undoing that one will go back to what was before both.
    """
    with locked(_path(group)):
        changes = _changes(group)
        if not (places := [at for at, each in enumerate(changes) if each.entry == entry and each.keys]):
            return None
        _, was, became, keys = changes[last := places[-1]]
        changes[last] = changes[last]._replace(keys=[])
        for key, later in _first_on(keys, changes[last:]).items():
            if later.was.get(key) == became.get(key):
                later.was[key] = was.get(key)
            was[key] = became.get(key)
        _write_changes(group, changes)
    return _unflattened(was), _unflattened(became)


def taken_over(group: str, game: str, symbols: Collection[int]) -> set[int]:
    """Notes that this game's rounds bear on these symbols. Returns those of its symbols that another took up later."""
    with locked(_path(group)):
        changes, keys = _changes(group), {_key(_SYMBOL, (symbol,)): symbol for symbol in range(SYMBOLS)}
        own = {key for each in changes if each.entry == game for key in each.keys}
        if new := [key for key, symbol in keys.items() if symbol in symbols and key not in own]:
            changes.append(_Change(game, _flat(Language()), _flat(Language()), new))
            _write_changes(group, changes)
    return {keys[key] for key, last in _first_on(own, changes[::-1]).items() if not last.entry.startswith(game)}


def _first_on(keys: Container[str], changes: list[_Change]) -> dict[str, _Change]:
    return {key: change for change in reversed(changes) for key in change.keys if key in keys}


def _key(table: str, symbols: tuple[int, ...]) -> str:
    return " ".join([table, *map(str, symbols)])


def _flat(language: Language) -> _Flat:
    tables = ((STATED, language.stated), (LEARNED, language.learned))
    meanings = {_key(key, at): text for key, table in tables for at, text in table.items()}
    return {"names": list(language.names), "sheet": language.sheet, **meanings}


def _unflattened(flat: _Flat) -> Language:
    stated, learned = (
        {tuple(map(int, key.split()[1:])): text for key, text in flat.items() if text and key.startswith(table)}
        for table in (STATED, LEARNED)
    )
    return Language(tuple(flat["names"]), flat["sheet"], stated, learned)


def _changes(group: str) -> list[_Change]:
    """Only an undo needs them, so a file that is lost or damaged is passed over."""
    with suppress(InputError, ValueError, LookupError, TypeError):
        changes = TypeAdapter(list[_Change]).validate_json(read_start(_changes_path(group), 4 << 20))
        return [
            _Change(entry, _flat(_unflattened(was)), _flat(_unflattened(became)), keys)
            for entry, was, became, keys in changes
        ]
    return []


def _write_changes(group: str, changes: list[_Change]) -> None:
    write_atomically(_changes_path(group), json.dumps(changes[-MOST_CHANGES:]))


def _changes_path(group: str) -> Path:
    return _path(group).with_suffix(".changes.json")


def _path(group: str) -> Path:
    return data_folder() / "languages" / f"{group.replace(' ', '-')}{_SUFFIX}"
