"""Stated meanings in words, both ways: ``fish = "pandemic"``, or ``"fish fish" = "pandemic outer"``."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold, unknown
from advisor.gamekit.keys import MAX_TEXT, Faults
from advisor.games.alien_transmission.codes import EVERYONE, MAX_STATED, Tag, Topic
from advisor.games.alien_transmission.model import split_message
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.scenario.vocabulary import Statement
from advisor.games.alien_transmission.steps.notation import Notation

MOST_STATED = MAX_STATED // len(Topic)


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


def read_language(notation: Notation, table: Mapping[str, Any], faults: Faults) -> Notation:
    """With these meanings stated in its rules. One that names an action which the owner has replaced is left out."""
    rules, stated = notation.rules, dict[tuple[int, ...], Statement]()
    gone = tuple(fold(card.name) for card in rules.displaced if ":" not in card.text)
    if len(table) > MOST_STATED:
        faults.add("language", f"has more than the limit of {MOST_STATED} entries")
        return notation
    for key, text in table.items():
        with faults.at(f"language.{key[:40]}"):
            if not isinstance(text, str) or max(len(key), len(text)) > MAX_TEXT:
                raise InputError('needs a meaning in quotes, such as "pandemic"')
            if (symbols := read_symbols(notation, key)) in stated:
                raise InputError("is given twice")
            try:
                stated[symbols] = Statement(symbols, read_meanings(rules, text))
            except InputError:
                if not fold(text).startswith(gone):
                    raise
    return with_stated(notation, stated.values())


def with_stated(notation: Notation, stated: Iterable[Statement]) -> Notation:
    return replace(notation, rules=replace(notation.rules, stated=tuple(sorted(stated, key=lambda each: each.symbols))))


def write_language(notation: Notation, stated: Iterable[Statement]) -> dict[str, str]:
    names = [meaning_names(notation.rules, topic) for topic in Topic]
    return {
        " ".join(notation.names[symbol] for symbol in symbols): " ".join(
            names[topic][meaning] for topic, meaning in enumerate(meanings) if meaning is not None
        )
        for symbols, meanings in stated
    }
