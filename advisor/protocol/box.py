"""What a game tells ``advisor cards`` about its components.

An *overlay* is the owner's file as a mapping: only what they entered. A key is a dotted path into it. Under
a deck's key is a list with a line of text for each card; under any other, a number or a text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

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


def count_confirmed(values: Sequence[Value]) -> tuple[int, int]:
    """How many values and cards come from the rulebook or the owner, and how many there are."""
    return sum(value.copies for value in values if value.confirmed), sum(value.copies for value in values)
