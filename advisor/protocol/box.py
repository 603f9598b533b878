"""What a game tells ``advisor cards`` about its components.

An *overlay* is the owner's file as a mapping: only what they entered. A key is a dotted path into it. Under
a deck's key is a list with a line of text for each card; under any other, a number or a text.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

from advisor.base.errors import Fault

Source = Literal["rulebook", "review", "stand-in", "mine"]  # a review is a published one of the game
Overlay = Mapping[str, Any]


@dataclass(frozen=True)
class Value:
    """One number or text of the catalog, or one kind of card in a deck."""

    key: str
    label: str  # for sentences: "Admiral's ability"
    text: str
    source: Source
    command: str  # sets it to what it is now, for the owner to edit
    topic: str
    name: str | None = None  # a card's
    copies: int = 1

    @property
    def confirmed(self) -> bool:
        return self.source in ("rulebook", "mine")

    @property
    def line(self) -> str:
        """As it is typed."""
        return f"{self.name} = {self.text}" if self.name else self.text


class Total(NamedTuple):
    """A count that the box fixes."""

    label: str
    expected: int
    found: int
    remedy: str = ""


class Part(NamedTuple):
    """A sentence of a typed line, or the end of one."""

    start: int  # it is ``line[start:end]``
    end: int
    problem: str | None = None  # None if it is understood


@dataclass(frozen=True)
class Reading:
    """What was made of a typed card or value. Nothing has been entered."""

    line: str  # as typed, with single spaces
    name: str = ""
    text: str = ""  # in the canonical spelling; if some parts are not understood, that of the others
    words: str = ""  # the same in plain sentences, where the game has them
    parts: tuple[Part, ...] = ()  # none for a text that was read in one piece
    problem: str | None = None  # with the line as a whole

    @property
    def faults(self) -> list[Fault]:
        parts = [f'"{self.line[part.start : part.end]}": {part.problem}' for part in self.parts if part.problem]
        return [Fault("", message) for message in (*parts, *filter(None, [self.problem]))]

    @property
    def understood(self) -> bool:
        return not self.faults

    @property
    def retry(self) -> tuple[str, int]:
        """The line to offer for another try, if any of it was understood, and the end of its first fault."""
        if not (self.name or self.text or any(part.problem is None for part in self.parts)):
            return "", 0
        return self.line, next((part.end for part in self.parts if part.problem), len(self.line))

    def to_json(self) -> dict[str, Any]:
        parts = [{"text": self.line[part.start : part.end], **part._asdict()} for part in self.parts]
        return vars(self) | {"parts": parts, "understood": self.understood}


class Box(Protocol):
    """A game's catalog with one overlay on it. It never changes."""

    @property
    def listing(self) -> Sequence[Value]:
        """Every value and card, topic by topic."""

    @property
    def decks(self) -> Mapping[str, int]:
        """The size of each deck, by key. A deck is also a topic."""

    def overlay(self) -> dict[str, Any]:
        """In the canonical form."""

    def with_overlay(self, overlay: Overlay) -> "Box":
        """The reference under another overlay. Raises ``InputError`` with all of its faults."""

    def key(self, typed: str) -> str | None:
        """The key of the deck or the value that may be spelled so."""

    def entered(self, key: str, text: str) -> Any:
        """What the overlay holds under the key once the owner has entered this value, or this card."""

    def canonical(self, deck: str, text: str) -> str:
        """The spelling of a card's text in this deck. Raises ``InputError`` if it is not one."""

    def completions(self, key: str) -> Sequence[str]:
        """Phrases to offer while the owner types under this key."""

    def totals(self) -> Sequence[Total]: ...


@runtime_checkable
class Reader(Protocol):
    """A ``Box`` that can also say how it would read a line."""

    def reading(self, key: str, line: str) -> Reading:
        """Of a value, or of a card of this deck. What is wrong with the line is in the result, and is not raised."""


def count_confirmed(values: Sequence[Value]) -> tuple[int, int]:
    """How many values and cards come from the rulebook or the owner, and how many there are."""
    return sum(value.copies for value in values if value.confirmed), sum(value.copies for value in values)


def has_stand_ins(values: Iterable[Value]) -> bool:
    return any(value.source == "stand-in" for value in values)
