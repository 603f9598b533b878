"""What a game says of its catalog: its keys, how each text is checked, and how the owner's cards enter its decks."""

import re
import tomllib
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, get_args

from advisor.base.errors import InputError
from advisor.base.names import fold, unknown
from advisor.cards.dress import MAX_LINE, Printed, is_flavour, undressed, unmarked
from advisor.cards.file import leaves
from advisor.cards.values import Card, Part, Reading, Source, Total, Value, key_form

MAX_TEXT = 400
MAX_NAME = 40
REPLACES = " [replaces "
_AFTER_TITLE = r"(?:$|\s*[:=,.\u2013\u2014|/\n\t]|\s+-|(?= [(\[\d]| is(?:n.t| not| printed| on)\b)|(?<=[A-Z]) )\s*"
_QUOTED = re.compile(r'(?:Flavour: )?["\u201c][^"\u201c\u201d]+["\u201d]')
_SOURCES: dict[str, Source] = {source: source for source in get_args(Source)}


class CardText(NamedTuple):
    """One piece of cardboard."""

    name: str  # empty if it has none
    text: str
    source: Source = "mine"
    replaces: str = ""  # the line of the stand-in that it corrects, and so displaces

    @property
    def line(self) -> str:
        return f"{self.name} = {self.text}" if self.name else self.text

    def __str__(self) -> str:
        """As a catalog's file has it."""
        return self.line + f"{REPLACES}{self.replaces}]" * bool(self.replaces)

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
    kinds: Mapping[str, str] = field(default_factory=dict)  # headings within a deck, and what each says of its cards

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

    def entered(self, key: str, typed: str) -> str:
        """The spelling of a value that the owner enters."""
        return self.canonical(key, self.text(key, typed))

    def cards(self, deck: str, line: str, known: Sequence[CardText] = ()) -> list[CardText]:
        """Reads a line of a catalog's file. One in the stored spelling has no dress, whatever its name looks like."""
        line, _, replaced = line.partition(REPLACES) if line.endswith("]") else (line, "", "")
        return [card._replace(replaces=replaced[:-1][:MAX_TEXT]) for card in self._copies(deck, line, known)]

    def _copies(self, deck: str, line: str, known: Sequence[CardText]) -> list[CardText]:
        plain = self.text(deck, line)
        stored, times = re.findall(r"(.*?)(?: x([1-9][0-9]?))?$", plain)[0]
        with suppress(InputError):
            copies, named = int(times or 1), any(card.is_named(stored) for card in known)
            if not named and copies <= self.decks[deck] and (card := self.card(deck, stored, known)).line == stored:
                return [card] * copies
        return as_cards(*self.typed(deck, line, known))

    def typed(self, section: str, line: str, known: Sequence[CardText] = ()) -> tuple[Reading, int]:
        """The reading of one card in any dress, and its copies."""
        is_known = any(line == card.line or card.is_named(line) for card in known)
        card = Printed(text=line, section=section) if is_known else self.undressed(section, line)
        return self.read(card, known), card.copies or 1

    def undressed(self, section: str, typed: str) -> Printed:
        card = undressed(typed) if section in self.decks else Printed(text=unmarked(typed[:MAX_LINE])[1])
        if section not in self.decks and (known := self.titled(section, card.text)):
            card = Printed(*known)
        return card._replace(section=section)

    def titled(self, section: str, text: str) -> tuple[str, str] | None:
        """The known title that a text starts with, and the rest."""
        for title in sorted(self.titles(section), key=len, reverse=True):
            words = (" ?".join(map(re.escape, word.removesuffix("s"))) for word in fold(title).split())  # "Rail Gun"
            form = r"[ ._-]".join(f"{word}s?" for word in words)
            form = form.replace("o", "[o0]")  # as a scanner may have it
            if found := re.match(rf"(?:\([^)]*\) |\(|\d\d? )?(?i:(the |alien )?{form}){_AFTER_TITLE}", text):
                return title, text[found.end() :]
        return None

    def read(self, card: Printed, known: Sequence[CardText] = ()) -> Reading:
        """A card may be no more than the name of a known one."""
        most = self.decks.get(card.section, 1)
        if card.problem or (card.copies is not None and not 1 <= card.copies <= most):
            return Reading(card.source, problem=card.problem or f"the number of copies must be from 1 to {most}")
        named = [each for each in known if not card.title and each.is_named(card.text.removesuffix("="))]
        if named and (card.section not in self.nameless or len({each.text for each in named}) == 1):
            return self.explained(card.section, card.text, named[0])
        return self.printed(card.section, card.title, card.text, known)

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

    @cached_property
    def parts(self) -> dict[str, Sequence[str]]:
        """All of the sections."""
        return {**dict.fromkeys(self.decks, ()), **self.sections}

    def titles(self, section: str) -> Sequence[str]:
        """The names at which the cards of a section start, if it is no deck. With none, the section is one card."""
        return [key.partition(".")[2] for key in self.shipped[0] if key.startswith(f"{section}.")]

    def printed(self, section: str, title: str, text: str, known: Sequence[CardText] = ()) -> Reading:
        """Reads one card as it is printed, without its count of copies. Its faults are in the result.

        ``text`` keeps real line breaks, and the quotes or stars around a sentence. ``title`` is empty if the layout
        shows none. A deck's card comes back as ``name`` and ``text``, and any other as ``values``.
        """
        flavour = [line for line in text.splitlines() if is_flavour(line) and not self._may_be_rule(section, line)]
        text = "\n".join(line for line in text.splitlines() if line not in flavour)
        if not title and "=" not in text and (named := re.fullmatch(r"(?s)(.+?)(?::| [-\u2013\u2014]) (.+)", text)):
            try:
                self.canonical(section, text)
            except InputError:
                title, text = named.groups()
        # Phrases have no full stops, and a line break stands for a comma, or for the colon after a kind of card.
        phrases = re.sub(r"[.,]?\n\s*|\. (?![^\n]*[\"\u201d])", ", ", text.removesuffix(".")).replace(":,", ":")
        texts = dict.fromkeys((*[text] * ("\n" not in text), phrases, phrases.replace(",", ":", 1)))
        readings = [self._line(section, " = ".join(filter(None, (title, each))), known) for each in texts]
        reading = next((each for each in readings if each.understood), readings[-2:][0])
        parts = tuple(Part(*found.span(), "this may be a rule", story=True) for found in _QUOTED.finditer(reading.line))
        reading = reading if reading.understood or not parts else replace(reading, parts=parts, problem=None)
        return replace(reading, set_aside=tuple(line.removeprefix("Flavour: ").strip('"*_') for line in flavour))

    def by_hand(self, card: Printed, reading: Reading) -> str | None:
        """Its text as a card that the table resolves, with whatever else of it the advisor can keep."""
        return "by hand" if card.section in self.decks else None

    def _may_be_rule(self, section: str, quoted: str) -> bool:
        words = {word for phrase in self.phrases(section) for word in fold(phrase).split() if len(word) > 3}
        return any(word in words or word.isdecimal() for word in re.findall(r"[^\W_]+", fold(quoted)))

    def _line(self, section: str, line: str, known: Sequence[CardText]) -> Reading:
        try:
            line = self.text(section, line)
            if section in self.decks:
                return self.explained(section, line, self.card(section, line, known))
            name, _, text = ("", "", line) if section in self.shipped[0] else line.partition("=")
            form = key_form(f"{section} {name}")
            if not (key := self.spellings.get(form) or self.new_key(form)):
                raise InputError(unknown("key", name.strip(), self.titles(section)))
            return Reading(line, name.strip(), values=(Card(key, self.canonical(key, text.strip())),))
        except InputError as error:
            reading = self.explained(section, line, None)
            return replace(reading, problem=str(error)) if reading.understood else reading

    def filled(self, deck: str, own: Sequence[CardText], spared: Collection[str] = ()) -> list[CardText]:
        """The whole deck. Each of the owner's cards displaces the one that it ``replaces``, or else one that fits."""
        shipped, placed, others = [*self.shipped[1][deck]], list[CardText](), list[CardText]()
        for card in own:
            old = next((each for each in shipped if each.line == card.replaces and each.name not in spared), None)
            if old and not any(each.is_named(card.name) for each in shipped if each != old):
                shipped.remove(old)
                placed.append(card)
            else:
                others.append(card)
        return [card._replace(replaces="") for card in (*placed, *self.displacing(deck, shipped, others, spared))]

    def displacing(
        self, deck: str, shipped: Sequence[CardText], own: Sequence[CardText], spared: Collection[str]
    ) -> list[CardText]:
        """Each of the owner's cards displaces a shipped one of its name, or else the last stand-in.

        Those whose names are ``spared`` go only when no other is left.
        """
        texts = {card.name: card.text for card in own}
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


def as_cards(reading: Reading, copies: int) -> list[CardText]:
    if not reading.understood:
        raise InputError(reading.faults)
    return [CardText(reading.name, reading.text)] * copies
