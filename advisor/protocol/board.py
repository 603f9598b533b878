"""A game as data, for a face that holds no rules: its board, its legal steps and its events.

Every record is plain, so that ``dataclasses.asdict`` makes JSON of it. A ``kind`` or a mark is one of the game's own
words, such as "bugs" or "face-down", by which a face chooses how to draw it. A ``setting`` is the start of the ``set``
entry that corrects the thing, such as "bugs A3f"; it is empty if there is none.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, runtime_checkable

from advisor.protocol import Position
from advisor.protocol.advice import Plan
from advisor.protocol.box import Box
from advisor.protocol.companion import Answers, Played, Question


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
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Item:
    """A card, a counter or a track beside the board."""

    kind: str
    label: str
    value: str | int = ""
    most: int | None = None  # the end of a track
    marks: Sequence[str] = ()
    setting: str = ""
    name: str = ""  # among a step's targets, where the label would fit other items too
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Panel:
    """Items that lie together, such as a player's hand."""

    kind: str
    title: str
    items: Sequence[Item]
    marks: Sequence[str] = ()
    details: Mapping[str, Any] = field(default_factory=dict)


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
    path: Sequence[str] = ()  # the places that its arrow runs through, or the one place where it happens
    pictures: Sequence[Mapping[str, Any]] = ()  # the details of the drawn things that its label names


@dataclass(frozen=True)
class Event:
    """Something that happened, as a sentence for the checklist and as a move on the board."""

    kind: str
    text: str
    place: str | None = None
    to: str | None = None  # where a piece went, or what it struck


@dataclass(frozen=True)
class Option:
    text: str  # as it is typed
    label: str
    kind: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Field:
    """A blank that taps fill in.

    It takes "one" of its options, "some" (each at most once, in the order tapped) or "many" (repeats too). The options
    of a "place" or of "places" are tapped on the board, at the place of that name or at those in their details. A
    "count" runs from ``least`` to ``most``, and "text" is typed.
    """

    label: str
    kind: Literal["one", "some", "many", "place", "places", "count", "text"]
    options: Sequence[Option] = ()
    value: Sequence[str] = ()  # what it holds at first
    least: int = 0
    most: int = 99  # of a count, or of the options taken
    joiner: str = " "
    empty: str = "none"  # the text for no option at all


@dataclass(frozen=True)
class Builder:
    """A way to make a line of text by taps: each ``{}`` of the template is filled by the next field."""

    label: str
    template: str
    fields: Sequence[Field] = ()
    joiner: str = ""  # if there is one, several builders' lines may be joined with it, as the effects of one card are


@runtime_checkable
class Described(Protocol):
    """More of a game's ``Companion``. None of it may import Rich."""

    def board(self, position: Position) -> Board: ...

    def steps(self, position: Position) -> Sequence[Step]:
        """One for each of ``position.moves()``."""

    def events(self, played: Played) -> Sequence[Event]:
        """All that the steps did and set off, in order."""


@runtime_checkable
class Tapped(Described, Protocol):
    """What a game adds so that nobody needs a keyboard. Where it gives no builder, a face offers a text box."""

    def planned(self, position: Position, plan: Plan) -> Sequence[Step]:
        """One for each of the plan's steps."""

    def offers(self, position: Position, question: Question) -> Sequence[Step]:
        """The cards that may answer ``awaited``, the likeliest first."""

    def builders(self, position: Position, question: Question | None) -> Sequence[Builder]:
        """For a card that is not on offer; or, with no question, for steps that are too many to list."""

    def corrections(self, position: Position, setting: str) -> Sequence[Builder]:
        """For the thing with this ``setting``. Each makes the text of a ``set`` entry, without that word."""

    def answering(self, box: Box, answers: Answers, question: Question) -> Sequence[Builder]:
        """For a question of the set-up."""

    def reshapings(self, position: Position, question: Question) -> Sequence[Step]:
        """For a question of the set-up that asks for the map: each small change to it, with the answer as its text."""
