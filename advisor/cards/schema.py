"""What a game says of its catalog: its keys, how each text is checked, and how the owner's cards enter its decks."""

import re
import tomllib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, get_args

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.cards.file import leaves
from advisor.cards.values import Reading, Source, Total, Value, key_form

MAX_TEXT = 400
MAX_NAME = 40
_SOURCES: dict[str, Source] = {source: source for source in get_args(Source)}


class CardText(NamedTuple):
    """One piece of cardboard."""

    name: str  # empty if it has none
    text: str
    source: Source = "mine"

    @property
    def line(self) -> str:
        return f"{self.name} = {self.text}" if self.name else self.text

    def __str__(self) -> str:
        return self.line

    def is_named(self, name: str) -> bool:
        return bool(name) and fold(name) == fold(self.name)


@dataclass(frozen=True, eq=False)
class Schema:
    """The fields suit a game whose cards are ``Name = text``. A game with other ways overrides the methods."""

    game: str
    reference: Path
    decks: Mapping[str, int]  # the most cards that each may have
    canonical: Callable[[str, str], str]  # the spelling of a text under a key, or an InputError
    # The key that is spelled so, if the reference lacks it or spells it otherwise.
    new_key: Callable[[str], str | None] = lambda _: None
    phrases: Callable[[str], Sequence[str]] = lambda _: ()  # for Tab, under a key
    totals: Callable[[Any], Sequence[Total]] = lambda _: ()  # of a Box
    nameless: Collection[str] = ()  # the decks whose cards need no name, and may share one
    singles: Collection[str] = ()  # the decks with one copy of each card
    # The parts of a pasted box by key, each with the further words that name it in a heading. Every deck is one.
    sections: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def shipped(self) -> tuple[dict[str, tuple[str, Source]], dict[str, list[CardText]]]:
        """The reference's values and decks. A source is a table around them, or the last key of a value or a card."""
        values: dict[str, tuple[str, Source]] = {}
        decks: dict[str, list[CardText]] = {deck: [] for deck in self.decks}
        for path, given in leaves(tomllib.loads(self.reference.read_text(encoding="utf-8")), lambda _: False):
            key = ".".join(part for part in path.split(".") if part not in _SOURCES)
            source = next((part for part in path.split(".") if part in _SOURCES), "")
            if key not in decks:
                values[key] = (str(given), _SOURCES[source])
                continue
            for item in given:
                for its, line in item.items() if isinstance(item, Mapping) else [(source, item)]:
                    decks[key] += [card._replace(source=_SOURCES[its]) for card in self.cards(key, line)]
        return values, decks

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The reference's keys, by their ``key_form``."""
        return {key_form(key): key for key in (*self.decks, *self.shipped[0])}

    def text(self, key: str, given: object) -> str:
        """A value of the owner's file as it would be typed."""
        if isinstance(given, bool):
            return "on" if given else "off"
        if not isinstance(given, str | int) or len(str(given)) > MAX_TEXT:
            raise InputError(f"needs a whole number, or a text of at most {MAX_TEXT} characters")
        return " ".join(str(given).split())

    def cards(self, deck: str, line: str, known: Sequence[CardText] = ()) -> list[CardText]:
        """Reads ``Name = text``, or the name of a known card, with an optional ``x3``."""
        line, copies = without_copies(self.text(deck, line))
        if not 1 <= copies <= self.decks[deck]:
            raise InputError(f"the number of copies must be from 1 to {self.decks[deck]}")
        named = [card for card in known if card.is_named(line.removesuffix("="))]
        if named and (deck not in self.nameless or len({card.text for card in named}) == 1):
            return [named[0]._replace(source="mine")] * copies
        return [self.card(deck, line, known)] * copies

    def card(self, deck: str, line: str, known: Sequence[CardText]) -> CardText:
        """Reads a line that is more than a known card's name."""
        name, _, text = (part.strip() for part in line.partition("="))
        if not text or len(name) > MAX_NAME or not re.fullmatch(r"[^\W\d][^;,]*", name) or not name.isprintable():
            rule = f"a name starts with a letter, and has at most {MAX_NAME}, no comma or ;"
            raise InputError(f'a card is "Name = text"; {rule}')
        return CardText(next((card.name for card in known if card.is_named(name)), name), self.canonical(deck, text))

    def explained(self, key: str, line: str, card: CardText | None) -> Reading:
        """The reading of a line that came to this card or value, or that was refused. A game may know more of it."""
        return Reading(line, card.name, card.text) if card else Reading(line)

    def titles(self, section: str) -> Sequence[str]:
        """The names at which the cards of a section start, if it is no deck. With none, the section is one card."""
        return ()

    def printed(self, section: str, title: str, text: str, known: Sequence[CardText] = ()) -> Reading:
        """Reads one card as it is printed, without its count of copies. Its faults are in the result.

        ``text`` keeps real line breaks, and the quotes or stars around a sentence. ``title`` is empty if the layout
        shows none. A deck's card comes back as ``name`` and ``text``, and any other as ``values``.
        """
        line = " ".join(f"{title} = {text}".split() if title and text else (title or text).split())
        try:
            if section not in self.decks:
                raise InputError(f"enter these one by one, with `advisor cards walk {section}`")
            return self.explained(section, line, self.cards(section, line, known)[0])
        except InputError as error:
            reading = self.explained(section, line, None)
            return replace(reading, problem=str(error)) if reading.understood else reading

    def filled(self, deck: str, own: Sequence[CardText], spared: Collection[str] = ()) -> list[CardText]:
        """The whole deck. Each of the owner's cards displaces a shipped one of its name, or else the last stand-in.

        Those whose names are ``spared`` go only when no other is left.
        """
        texts, shipped = {card.name: card.text for card in own}, self.shipped[1][deck]
        kept = [card for card in shipped if texts.get(card.name, card.text) == card.text]
        for card in own:
            displaced = [each for each in kept if each.name == card.name]
            if all(each.name != card.name for each in shipped):
                displaced = [each for each in kept if each.source == "stand-in" and each.name not in texts]
            if displaced:
                kept.remove(max(reversed(displaced), key=lambda each: each.name not in spared))
        return sorted([*own, *kept])

    def describe(self, key: str, card: CardText | None) -> tuple[str, str]:
        """The label and the topic of a value, or of a deck's card."""
        return card.name if card else key, key.partition(".")[0]

    def order(self, value: Value) -> tuple[Any, ...]:
        """Its place in the listing."""
        return (True,) if value.key in self.decks else (False, value.topic)


def without_copies(line: str) -> tuple[str, int]:
    """A card's line without its ``x3``, and that number."""
    counted = re.fullmatch(r"(.*?)[ ,]+[xX\u00d7] ?([0-9]+)", line)
    return (counted[1], int(counted[2])) if counted else (line, 1)
