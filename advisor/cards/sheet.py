"""Any game's ``Box``: the owner's overlay, read and checked by the game's ``Form``, on the shipped reference."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from advisor.base.errors import Fault, InputError
from advisor.base.names import unknown
from advisor.cards.file import game_option, header, header_faults, leaves, nested
from advisor.cards.form import Form, Line
from advisor.cards.keys import correction, key_form
from advisor.protocol.box import Overlay, Reading, Source, Total, Value

__all__ = ["Form", "Line", "Sheet"]


class Entries(NamedTuple):
    """What the owner has entered, in the canonical spelling."""

    values: dict[str, str]
    decks: dict[str, list[Line]]


class Sheet:
    """Implements ``advisor.protocol.box.Box``. Raises ``InputError`` with all of the overlay's faults."""

    def __init__(self, form: Form, overlay: Overlay, options: str = "") -> None:
        self.form = form
        self.own = Entries({}, {})
        self._options = game_option(form.game) + options
        faults: list[Fault] = []
        for typed, given in leaves(overlay, lambda key: self.key(key) is not None):
            try:
                if key_form(typed) not in header(form.game):
                    self._read(typed, given, faults)
                elif wrong := header_faults(form.game, key_form(typed), given):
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
            self.own.values[key] = self.canonical(key, self.form.text(key, given))
            return
        if not isinstance(given, list | tuple) or not all(isinstance(line, str) for line in given):
            raise InputError(f'needs a list of cards in quotes, such as ["{self.form.shipped[1][key][0]}"]')
        self._check_room(key, len(given))
        own = self.own.decks[key] = []
        for number, line in enumerate(given, 1):
            try:
                own += self._cards(key, line)
            except InputError as error:
                faults += [Fault(f"{key}, card {number}", fault.message) for fault in error.faults]
        self._check_deck(key, own)

    def _cards(self, deck: str, line: str) -> list[Line]:
        return self.form.cards(deck, line, [*self.own.decks.get(deck, ()), *self.form.shipped[1][deck]])

    def _check_room(self, deck: str, cards: int) -> None:
        if cards > self.decks[deck]:
            remedy = f"take one out with `advisor cards reset {deck} CARD{self._options}`"
            raise InputError(f"that makes {cards} cards, and the box has {self.decks[deck]} at most; {remedy}")

    def _check_deck(self, deck: str, own: Sequence[Line]) -> None:
        self._check_room(deck, len(own))
        for index, card in enumerate(() if deck in self.form.nameless else own):
            twins = [each for each in own[:index] if each.is_named(card.name)]
            if twins and (deck in self.form.singles or twins[0].text != card.text):
                raise InputError(f'two cards have the same name, "{card.name}"; give each its own')
        self._check_room(deck, len(self.form.filled(deck, own)))

    @cached_property
    def values(self) -> dict[str, tuple[str, Source]]:
        return self.form.shipped[0] | {key: (text, "mine") for key, text in self.own.values.items()}

    def deck(self, key: str) -> list[Line]:
        return self.form.filled(key, self.own.decks.get(key, []))

    @cached_property
    def listing(self) -> Sequence[Value]:
        values = [self._value(key, Line("", *value), None) for key, value in self.values.items()]
        values += [self.card_value(key, *each) for key in self.decks for each in Counter(self.deck(key)).items()]
        return sorted(values, key=self.form.order)

    def card_value(self, deck: str, card: Line, copies: int) -> Value:
        return self._value(deck, card, card, copies)

    def _value(self, key: str, line: Line, card: Line | None, copies: int = 1) -> Value:
        label, topic = self.form.describe(key, card)
        command = correction(key, str(line), self._options)
        return Value(key, label, line.text, line.source, command, topic, line.name or None, copies)

    @property
    def decks(self) -> Mapping[str, int]:
        return self.form.decks

    def overlay(self) -> dict[str, Any]:
        decks = {key: list(map(str, cards)) for key in self.decks if (cards := self.own.decks.get(key))}
        values = {key: _plain(text) for key, text in self.own.values.items()}
        in_order = sorted(values, key=lambda key: ("." in key, key))
        return header(self.form.game) | nested(decks | {key: values[key] for key in in_order})

    def with_overlay(self, overlay: Overlay) -> "Sheet":
        return Sheet(self.form, overlay)

    def key(self, typed: str) -> str | None:
        return self.form.spellings.get(key_form(typed)) or self.form.new_key(typed)

    def known_key(self, typed: str) -> str:
        if (key := self.key(typed)) is None:
            raise InputError(unknown("key", typed, self.form.spellings.values()))
        return key

    def entered(self, key: str, text: str) -> Any:
        if key not in self.decks:
            return _plain(self.canonical(self.known_key(key), self.form.text(key, text)))
        own, new = self.own.decks.get(key, []), self._cards(key, text)
        # Where a name means one text, a new text corrects the old.
        renamed = [card for card in own if key not in self.form.nameless and card.is_named(new[0].name)]
        corrects = renamed and (key in self.form.singles or renamed[0].text != new[0].text)
        cards = [new[0] if card in renamed else card for card in own] + new[len(renamed) if corrects else 0 :]
        self._check_deck(key, cards)
        return list(map(str, cards))

    def canonical(self, deck: str, text: str) -> str:
        return self.form.canonical(deck, text)

    def reading(self, key: str, line: str) -> Reading:
        """For ``advisor.protocol.box.Reader``."""
        try:
            if key in self.decks:
                return self.form.explained(key, line, self._cards(key, line)[0])
            return self.form.explained(key, line, Line("", str(self.entered(key, line))))
        except InputError as error:
            reading = self.form.explained(key, line, None)
            return replace(reading, problem=str(error)) if reading.understood else reading

    def completions(self, key: str) -> Sequence[str]:
        return self.form.phrases(key)

    def totals(self) -> Sequence[Total]:
        return self.form.totals(self)


def _plain(text: str) -> str | int:
    return int(text) if text.isdecimal() and text == str(int(text)) else text
