"""Writing an overlay as TOML, changing only the entries that differ so that the owner's comments and spelling stay."""

from collections import Counter
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from advisor.base.errors import InputError
from advisor.base.toml_text import parse_toml, plain_toml
from advisor.cards.box import Box
from advisor.cards.edits import entries
from advisor.cards.file import header
from advisor.cards.schema import CardText
from advisor.cards.values import key_form

Table = MutableMapping[str, Any]


def blank(game: str) -> str:
    return "# Cards and numbers from a real copy of the game. See `advisor cards --help`.\n" + tomlkit.dumps(
        header(game)
    )


def rewrite(text: str, before: Box, after: Box) -> str:
    """The text of ``before``'s file, edited to give ``after``."""
    with suppress(TOMLKitError, InputError):
        edited = _edit(text, before, after)
        # TOML has many ways to spell a table, so the result is read back before it may replace the owner's file.
        if Counter(before.with_overlay(parse_toml(edited)).listing) == Counter(after.listing):
            return edited
    raise InputError("the catalog's layout does not allow this edit, so it was not changed; make it in an editor")


def _edit(text: str, before: Box, after: Box) -> str:
    document = tomlkit.parse(plain_toml(text))
    old, new = entries(before), entries(after)
    for key in new | old:
        if old.get(key) == new.get(key):
            continue
        table, name = next(_places(document, key, before), None) or _make_place(document, key)
        if key in before.decks:
            if name not in table:
                table[name] = tomlkit.array()
            _edit_deck(table[name], key, new.get(key, []), before)
        elif key in new:
            table[name] = new[key]
        else:
            del table[name]
    return tomlkit.dumps(document)


def _places(table: Table, key: str, box: Box, prefix: str = "") -> Iterator[tuple[Table, str]]:
    """The table that holds a key, however it is spelled, and its name there."""
    for name, value in table.items():
        if box.key(prefix + name) == key:
            yield table, name
        elif isinstance(value, MutableMapping):
            yield from _places(value, key, box, f"{prefix}{name}.")


def _make_place(table: Table, key: str) -> tuple[Table, str]:
    *parents, last = key.split(".")
    for parent in parents:
        name = next((name for name in table if key_form(name) == key_form(parent)), parent)
        if name not in table:
            table[name] = tomlkit.table()
        table = table[name]
    return table, last


def _edit_deck(array: Any, deck: str, lines: list[str], box: Box) -> None:
    wanted = Counter(lines)
    stale = []
    read: list[CardText] = []
    for index, line in enumerate(array.unwrap()):
        # A line may be several copies, or only the name of an earlier card.
        read += (copies := box.schema.cards(deck, line, [*read, *box.schema.shipped[1][deck]]))
        cards = Counter(map(str, copies))
        if cards <= wanted:
            wanted -= cards
        else:
            stale.append(index)
    missing = list(wanted.elements())
    for index in reversed(stale):
        if missing:
            array[index] = missing.pop()
        else:
            del array[index]
    array.extend(missing)
    array.multiline(True)
