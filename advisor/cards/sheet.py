"""A whole ``Box`` for a game whose values are texts and whose cards are ``Name = text``.

The game gives a ``Form``, which checks one text at a time. Its reference file has a table for each source, and under
it the values and the decks.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from advisor.base.errors import Fault, InputError
from advisor.base.names import fold, unknown
from advisor.cards.file import header, header_faults, leaves, nested
from advisor.cards.keys import correction, key_form
from advisor.protocol.box import Overlay, Source, Total, Value

MAX_TEXT = 400
_NAME = re.compile(r"[^\W\d][^=;,\x00-\x1f]{0,39}")


class Line(NamedTuple):
    name: str
    text: str
    source: Source = "mine"

    def __str__(self) -> str:
        return f"{self.name} = {self.text}"


@dataclass(frozen=True, eq=False)
class Form:
    game: str
    reference: Path
    decks: Mapping[str, int]  # the most cards that each may have
    canonical: Callable[[str, str], str]  # the spelling of a text under a key, or an InputError
    new_key: Callable[[str], str | None]  # the key of a value that the owner may add, if this is one
    phrases: Callable[[str], Sequence[str]]
    totals: Callable[["Sheet"], Sequence[Total]]

    @cached_property
    def shipped(self) -> tuple[dict[str, tuple[str, Source]], dict[str, list[Line]]]:
        """The reference's values and decks."""
        values: dict[str, tuple[str, Source]] = {}
        decks: dict[str, list[Line]] = {deck: [] for deck in self.decks}
        sources: dict[Any, Any] = tomllib.loads(self.reference.read_text(encoding="utf-8"))
        for source, table in sources.items():
            for key, given in leaves(table, lambda _: False):
                if key in decks:
                    decks[key] += [card._replace(source=source) for line in given for card in self.cards(key, line)]
                else:
                    values[key] = (str(given), source)
        return values, decks

    def cards(self, deck: str, line: str, known: Sequence[Line] = ()) -> list[Line]:
        """Reads ``Name = text``, or the name of a known card, with an optional ``x3``."""
        counted = re.fullmatch(r"(.*\S) [xX]([1-9][0-9]?)", line := _text(line))
        name, _, text = (part.strip() for part in (counted[1] if counted else line).partition("="))
        same = next((card for card in known if fold(card.name) == fold(name)), None)
        if not (text or same) or not _NAME.fullmatch(name):
            raise InputError('a card is "Name = text"; a name starts with a letter, and has at most 40, no comma or ;')
        card = Line(same.name if same else name, same.text if same and not text else self.canonical(deck, text))
        return [card] * (int(counted[2]) if counted else 1)


class Sheet:
    """Implements ``advisor.cards.box.Box``. Raises ``InputError`` with all of the overlay's faults."""

    def __init__(self, form: Form, overlay: Overlay, options: str = "") -> None:
        self.form = form
        self._options = f" --game {form.game}{options}"
        self._values: dict[str, str] = {}
        self._decks: dict[str, list[Line]] = {}
        faults: list[Fault] = []
        for typed, given in leaves(overlay, lambda _: False):
            try:
                if key_form(typed) not in header(form.game):
                    self._read(typed, given)
                elif wrong := header_faults(form.game, key_form(typed), given):
                    faults = wrong  # the other keys cannot be judged
                    break
            except InputError as error:
                faults += [Fault(typed[:60], str(fault)) for fault in error.faults]
        if faults:
            raise InputError(faults)

    def _read(self, typed: str, given: object) -> None:
        if (key := self.key(typed)) is None:
            raise InputError(unknown("key", typed, [*self.decks, *self.form.shipped[0]]))
        if key in self._values or key in self._decks:
            raise InputError("is given twice")
        if key not in self.decks:
            self._values[key] = self.form.canonical(key, _text(given))
            return
        if not isinstance(given, list | tuple):
            raise InputError(f'needs a list of cards in quotes, such as ["{self.form.shipped[1][key][0]}"]')
        own = self._decks[key] = []
        for line in given[: self.decks[key] + 1]:
            own += self.form.cards(key, line, [*own, *self.form.shipped[1][key]])
        if len(set(own)) > len({card.name for card in own}):
            raise InputError("two different cards have the same name")
        if len(self.deck(key)) > self.decks[key]:
            raise InputError(f"has room for {self.decks[key]} cards, the shipped ones that you keep included")

    @cached_property
    def values(self) -> dict[str, tuple[str, Source]]:
        return self.form.shipped[0] | {key: (text, "mine") for key, text in self._values.items()}

    def deck(self, key: str) -> list[Line]:
        """Each of the owner's cards displaces a shipped one of its name, or else the last stand-in."""
        own = self._decks.get(key, [])
        texts, shipped = {card.name: card.text for card in own}, self.form.shipped[1][key]
        kept = [card for card in shipped if texts.get(card.name, card.text) == card.text]
        for card in own:
            displaced = [each for each in kept if each.name == card.name]
            if all(each.name != card.name for each in shipped):
                displaced = [each for each in kept if each.source == "stand-in" and each.name not in texts]
            if displaced:
                kept.remove(displaced[-1])
        return sorted([*own, *kept])

    @cached_property
    def listing(self) -> Sequence[Value]:
        values = [
            Value(key, key, text, source, correction(key, text, self._options), key.partition(".")[0])
            for key, (text, source) in self.values.items()
        ]
        return sorted(values, key=lambda value: value.topic) + [
            Value(key, card.name, card.text, card.source, correction(key, str(card), self._options), key, card.name, n)
            for key in self.decks
            for card, n in Counter(self.deck(key)).items()
        ]

    @property
    def decks(self) -> Mapping[str, int]:
        return self.form.decks

    def overlay(self) -> dict[str, Any]:
        decks = {key: list(map(str, cards)) for key, cards in self._decks.items() if cards}
        return header(self.form.game) | nested(decks | {key: _plain(text) for key, text in self._values.items()})

    def with_overlay(self, overlay: Overlay) -> "Sheet":
        return Sheet(self.form, overlay)

    def key(self, typed: str) -> str | None:
        keys = (key for key in (*self.decks, *self.form.shipped[0]) if key_form(key) == key_form(typed))
        return next(keys, None) or self.form.new_key(typed)

    def entered(self, key: str, text: str) -> Any:
        if key not in self.decks:
            return _plain(self.form.canonical(key, _text(text)))
        own = self._decks.get(key, [])
        new = self.form.cards(key, text, [*own, *self.form.shipped[1][key]])
        corrected = [card for card in own if card.name == new[0].name and card != new[0]]
        return [str(new[0] if card in corrected else card) for card in own] + list(map(str, new[len(corrected) :]))

    def canonical(self, deck: str, text: str) -> str:
        return self.form.canonical(deck, text)

    def completions(self, key: str) -> Sequence[str]:
        return self.form.phrases(key)

    def totals(self) -> Sequence[Total]:
        return self.form.totals(self)


def _text(given: object) -> str:
    if isinstance(given, bool):
        return "on" if given else "off"
    if not isinstance(given, str | int) or len(str(given)) > MAX_TEXT:
        raise InputError(f"needs a whole number, or a text of at most {MAX_TEXT} characters")
    return " ".join(str(given).split())


def _plain(text: str) -> str | int:
    return int(text) if text.isdecimal() else text
