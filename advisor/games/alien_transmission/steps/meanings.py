"""Stated meanings in words, both ways: ``fish = "pandemic"``, or ``"fish fish" = "pandemic outer"``."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold, unknown
from advisor.gamekit.keys import MAX_TEXT, Faults
from advisor.games.alien_transmission.codes import EVERYONE, Tag, Topic
from advisor.games.alien_transmission.model import split_message
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.scenario.vocabulary import MOST_STATED, Statement
from advisor.games.alien_transmission.steps.notation import Notation

STATED, LEARNED = "language", "learned"  # the two tables of a file

Wordings = dict[tuple[int, ...], str]  # meanings in words, by their symbols


def meaning_names(rules: Rules, topic: Topic) -> list[str]:
    if topic == Topic.WHAT:
        return [tag.name.lower() for tag in Tag if tag < Tag.INNER] + [fold(card.name) for card in rules.action_cards]
    return [tag.name.lower() for tag in Tag if Tag.INNER <= tag < Tag.FIRST_SEAT] + list(rules.colours)


def read_symbols(notation: Notation, text: str) -> tuple[int, ...]:
    signs = split_message(notation.message(text, lookout=-1))
    if not signs or any(sign.receiver != EVERYONE for sign in signs):
        raise InputError('needs a symbol, or several in their order: "fish fish"')
    return tuple(sign.symbol for sign in signs)


def read_meanings(rules: Rules, text: str) -> tuple[int | None, ...]:
    """A family or an action, a place or a colour, or one of each."""
    whats, wheres = (meaning_names(rules, topic) for topic in Topic)
    words = [word for word in fold(text.replace(",", " ")).split() if word not in ("planet", "planets")]
    for where, what in (([], words), (words[-1:], words[:-1]), (words[:1], words[1:])):
        parts = ((" ".join(what), whats), ("".join(where), wheres))
        if words and all(not part or part in names for part, names in parts):
            return tuple(names.index(part) if part else None for part, names in parts)
    kinds = 'A meaning is a family or an action, a place or a colour, or one of each: "pandemic outer"'
    raise InputError(f"{unknown('meaning', text, whats + wheres)}. {kinds}")


def read_language(notation: Notation, tables: Mapping[str, Mapping[str, Any]], faults: Faults) -> Notation:
    """With the meanings under ``STATED`` and ``LEARNED`` in its rules."""
    stated, learned = (_read_statements(notation, key, tables[key], faults) for key in (STATED, LEARNED))
    return replace(notation, rules=replace(notation.rules, stated=stated, learned=learned))


def read_wordings(notation: Notation, key: str, table: Mapping[str, Any], faults: Faults) -> Wordings:
    """Checks all but the meanings themselves."""
    wordings = Wordings()
    if len(table) > MOST_STATED:
        faults.add(key, f"has more than the limit of {MOST_STATED} entries")
        return wordings
    for typed, text in table.items():
        with faults.at(f"{key}.{typed[:40]}"):
            if not isinstance(text, str) or max(len(typed), len(text)) > MAX_TEXT:
                raise InputError('needs a meaning in quotes, such as "pandemic"')
            if (symbols := read_symbols(notation, typed)) in wordings:
                raise InputError("is given twice")
            wordings[symbols] = text
    return wordings


def _read_statements(notation: Notation, key: str, table: Mapping[str, Any], faults: Faults) -> tuple[Statement, ...]:
    """One that names an action which the owner has replaced is left out."""
    rules, statements = notation.rules, []
    gone = tuple(fold(card.name) for card in rules.displaced if ":" not in card.text)
    for symbols, text in sorted(read_wordings(notation, key, table, faults).items()):
        try:
            statements.append(Statement(symbols, read_meanings(rules, text)))
        except InputError as error:
            if not fold(text).startswith(gone):
                faults.add(f"{key}.{symbols_text(notation, symbols)}", str(error))
    return tuple(statements)


def wordings_of(rules: Rules, statements: Iterable[Statement]) -> Wordings:
    names = [meaning_names(rules, topic) for topic in Topic]
    return {
        symbols: " ".join(names[topic][meaning] for topic, meaning in enumerate(meanings) if meaning is not None)
        for symbols, meanings in statements
    }


def write_wordings(notation: Notation, wordings: Wordings) -> dict[str, str]:
    return {symbols_text(notation, symbols): text for symbols, text in sorted(wordings.items())}


def symbols_text(notation: Notation, symbols: Iterable[int]) -> str:
    return " ".join(notation.names[symbol] for symbol in symbols)
