"""A game's catalog: the owner's overlay, read and checked by the game's ``Schema``, on the shipped reference."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from advisor.base.errors import Fault, InputError
from advisor.base.faces import worded
from advisor.base.names import unknown
from advisor.cards.file import catalog_option, game_option, header, header_faults, leaves, nested, read_catalog
from advisor.cards.schema import CardText, Schema, as_cards
from advisor.cards.values import Overlay, Reading, Source, Total, Value, correction, key_form
from advisor.protocol import CatalogChoice

T = TypeVar("T")


class Entries(NamedTuple):
    """What the owner has entered, in the canonical spelling."""

    values: dict[str, str]
    decks: dict[str, list[CardText]]


class Box:
    """It never changes. Making one raises ``InputError`` with all of the overlay's faults."""

    def __init__(self, schema: Schema, overlay: Overlay, options: str = "", spared: Sequence[str] = ()) -> None:
        """``spared`` names the stand-ins that a game has in use, which the owner's other cards must not displace."""
        self.schema, self.spared = schema, spared
        self.own = Entries({}, {})
        self._options = game_option(schema.game) + options
        faults: list[Fault] = []
        for typed, given in leaves(overlay, lambda key: self.key(key) is not None):
            try:
                if key_form(typed) not in header(schema.game):
                    self._read(typed, given, faults)
                elif wrong := header_faults(schema.game, key_form(typed), given):
                    faults = wrong  # the other keys cannot be judged
                    break
            except InputError as error:
                faults += [Fault(typed[:60], str(fault)) for fault in error.faults]
        if faults:
            raise InputError(faults)

    def _read(self, typed: str, given: object, faults: list[Fault]) -> None:
        key = self.known_key(typed)
        if key in self.own.values or key in self.own.decks:
            raise InputError("is given twice")
        if key not in self.decks:
            self.own.values[key] = self.canonical(key, self.schema.text(key, given))
            return
        if not isinstance(given, list | tuple) or not all(isinstance(line, str) for line in given):
            raise InputError(f'needs a list of cards in quotes, such as ["{self.schema.shipped[1][key][0]}"]')
        self._check_room(key, len(given))
        own = self.own.decks[key] = []
        for number, line in enumerate(given, 1):
            try:
                own += self.schema.cards(key, line, self.known(key))
            except InputError as error:
                faults += [Fault(f"{key}, card {number}", fault.message) for fault in error.faults]
        self.check_deck(key, own)

    def known(self, section: str) -> list[CardText]:
        """The cards that a name may stand for."""
        return [*self.own.decks.get(section, ()), *self.schema.shipped[1].get(section, ())]

    def _check_room(self, deck: str, cards: int, remedy: str = "") -> None:
        if cards > self.decks[deck]:
            remedy = remedy or "take one out" + worded(f" with `advisor cards reset {deck} CARD{self._options}`")
            raise InputError(f"that makes {cards} cards, and the box has {self.decks[deck]} at most; {remedy}")

    def check_deck(self, deck: str, own: Sequence[CardText], remedy: str = "") -> None:
        """Raises ``InputError`` unless the deck can have these cards of the owner's."""
        self._check_room(deck, len(own), remedy)
        for index, card in enumerate(() if deck in self.schema.nameless else own):
            twins = [each for each in own[:index] if each.is_named(card.name)]
            if twins and (deck in self.schema.singles or twins[0].text != card.text):
                raise InputError(f'two cards have the same name, "{card.name}"; give each its own')
        self._check_room(deck, len(self.schema.filled(deck, own)), remedy)

    def fits(self, deck: str, own: Sequence[CardText]) -> bool:
        with suppress(InputError):
            self.check_deck(deck, own)
            return True
        return False

    @cached_property
    def values(self) -> dict[str, tuple[str, Source]]:
        return self.schema.shipped[0] | {key: (text, "mine") for key, text in self.own.values.items()}

    def deck(self, key: str) -> list[CardText]:
        return self.schema.filled(key, self.own.decks.get(key, []), self.spared)

    @cached_property
    def listing(self) -> Sequence[Value]:
        values = [self._value(key, CardText("", *value), None) for key, value in self.values.items()]
        values += [self.card_value(key, *each) for key in self.decks for each in Counter(self.deck(key)).items()]
        return sorted(values, key=self.schema.order)

    def card_value(self, deck: str, card: CardText, copies: int) -> Value:
        return self._value(deck, card, card, copies)

    def _value(self, key: str, line: CardText, card: CardText | None, copies: int = 1) -> Value:
        label, topic = self.schema.describe(key, card)
        command = correction(key, str(line), self._options)
        return Value(key, label, line.text, line.source, command, topic, line.name or None, copies)

    @property
    def decks(self) -> Mapping[str, int]:
        """The size of each deck, by key. A deck is also a topic."""
        return self.schema.decks

    def overlay(self) -> dict[str, Any]:
        decks = {key: list(map(str, cards)) for key in self.decks if (cards := self.own.decks.get(key))}
        values = {key: _plain(text) for key, text in self.own.values.items()}
        in_order = sorted(values, key=lambda key: ("." in key, key))
        return header(self.schema.game) | nested(decks | {key: values[key] for key in in_order})

    def with_overlay(self, overlay: Overlay, spared: Iterable[str] = ()) -> "Box":
        return Box(self.schema, overlay, spared=sorted({*self.spared, *spared}))

    def key(self, typed: str) -> str | None:
        """The key of the deck or the value that may be spelled so."""
        return self.schema.spellings.get(key_form(typed)) or self.schema.new_key(typed)

    def known_key(self, typed: str) -> str:
        if (key := self.key(typed)) is None:
            raise InputError(unknown("key", typed, self.schema.spellings.values()))
        return key

    def entered(self, key: str, text: str) -> Any:
        """What the overlay holds under the key once the owner has entered this value, or this card."""
        if key not in self.decks:
            return _plain(self.schema.entered(self.known_key(key), text))
        own, new = self.own.decks.get(key, []), as_cards(*self.schema.typed(key, text, self.known(key)))
        # Where a name means one text, a new text corrects the old.
        renamed = [card for card in own if key not in self.schema.nameless and card.is_named(new[0].name)]
        corrects = renamed and (key in self.schema.singles or renamed[0].text != new[0].text)
        cards = [new[0] if card in renamed else card for card in own] + new[len(renamed) if corrects else 0 :]
        self.check_deck(key, cards)
        return list(map(str, cards))

    def canonical(self, deck: str, text: str) -> str:
        return self.schema.canonical(deck, text)

    def reading(self, key: str, line: str) -> Reading:
        """Of a typed value or card, whose ``words`` then tell of its defaults and its flavour too. It never raises."""
        try:
            if self.is_section(key):
                reading = self.schema.typed(key, line, self.known(key))[0]
            else:
                reading = self.schema.explained(key, line, CardText("", str(self.entered(key, line))))
        except InputError as error:
            reading = self.schema.explained(key, line, None)
            return replace(reading, problem=str(error)) if reading.understood else reading
        return reading.told(reading.words)

    def is_section(self, key: str) -> bool:
        """Whether whole cards are entered under it, and not one value."""
        return key in self.schema.parts and key not in self.values

    def words(self, value: Value) -> str:
        """A value or a card in plain sentences. Empty if the game has none for it."""
        return self.schema.explained(value.key, value.line, CardText(value.name or "", value.text)).words

    def completions(self, key: str) -> Sequence[str]:
        return self.schema.phrases(key)

    def totals(self) -> Sequence[Total]:
        return self.schema.totals(self)


def _plain(text: str) -> str | int:
    return int(text) if text.isdecimal() and text == str(int(text)) else text


class CatalogLoader(Generic[T]):
    """Gives a game its catalog in the form that it plays with, which ``build`` makes from a box."""

    def __init__(self, schema: Schema, build: Callable[[Box], T]) -> None:
        self.schema = schema
        self._build = lru_cache(maxsize=8)(build)  # a catalog keeps its engines, and what else it has worked out

    @cached_property
    def reference(self) -> Box:
        return Box(self.schema, {})

    def __call__(self, choice: CatalogChoice | Overlay | Box | T = None) -> T:
        """A mapping is an overlay in memory, and a catalog is its own. Raises ``InputError`` with all of the faults."""
        if isinstance(choice, Mapping):
            return self._build.__wrapped__(Box(self.schema, choice))
        if isinstance(choice, str | Path | None):
            options = catalog_option(choice)
            return read_catalog(
                self.schema.game,
                choice,
                lambda found: self._build(Box(self.schema, found, options) if found else self.reference),
            )
        return self._build(choice) if isinstance(choice, Box) else choice
