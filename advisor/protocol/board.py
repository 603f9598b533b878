"""A game as data, for a face that holds no rules: its board, its legal steps and its events.

Every record is plain, so that ``dataclasses.asdict`` makes JSON of it. A ``kind`` or a mark is one of the game's own
words, such as "bugs" or "face-down", by which a face chooses how to draw it. A ``setting`` is the start of the ``set``
entry that corrects the thing, such as "bugs A3f"; it is empty if there is none.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from advisor.protocol import Position
from advisor.protocol.companion import Played


@dataclass(frozen=True)
class Place:
    name: str  # as a step spells it
    kind: str
    x: float  # neighbouring places are about 1 apart
    y: float
    marks: Sequence[str] = ()
    setting: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)  # what only this kind of place has


@dataclass(frozen=True)
class Piece:
    kind: str
    place: str
    label: str
    count: int = 1
    marks: Sequence[str] = ()
    reach: Sequence[str] = ()  # the places that it acts on
    setting: str = ""


@dataclass(frozen=True)
class Item:
    """A card, a counter or a track beside the board."""

    kind: str
    label: str
    value: str | int = ""
    most: int | None = None  # the end of a track
    marks: Sequence[str] = ()
    setting: str = ""


@dataclass(frozen=True)
class Panel:
    """Items that lie together, such as a player's hand."""

    kind: str
    title: str
    items: Sequence[Item]
    marks: Sequence[str] = ()


@dataclass(frozen=True)
class Board:
    places: Sequence[Place]
    links: Sequence[tuple[str, str]]
    pieces: Sequence[Piece]
    panels: Sequence[Panel]


@dataclass(frozen=True)
class Step:
    """A legal step, or at a reveal a card that may be shown."""

    text: str  # as ``Position.apply`` takes it
    verb: str
    label: str  # in plain words
    targets: Sequence[str] = ()  # the places, pieces and items that a player would touch, by name or label
    cost: str = ""
    chance: float | None = None  # of a card


@dataclass(frozen=True)
class Event:
    """Something that happened, as a sentence for the checklist and as a move on the board."""

    kind: str
    text: str
    place: str | None = None
    to: str | None = None  # where a piece went, or what it struck


@runtime_checkable
class Described(Protocol):
    """More of a game's ``Companion``. None of it may import Rich."""

    def board(self, position: Position) -> Board: ...

    def steps(self, position: Position) -> Sequence[Step]:
        """One for each of ``position.moves()``."""

    def events(self, played: Played) -> Sequence[Event]:
        """All that the steps did and set off, in order."""
