"""How a game looks, as data: its board, its steps and its events. The terminal and the page both draw this.

Every record is plain, so that ``dataclasses.asdict`` makes JSON of it. A ``kind`` or a mark is one of the game's own
words, such as "bugs" or "face-down", by which a face chooses how to draw it. A ``setting`` is the start of the ``set``
entry that corrects the thing, such as "bugs A3f"; it is empty if there is none.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from advisor.cards.values import Value
from advisor.protocol import Position
from advisor.protocol.advice import Plan
from advisor.text.sentences import listing

if TYPE_CHECKING:
    from rich.console import RenderableType

P = TypeVar("P", bound=Position)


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
    id: str  # the same for as long as the piece is on the board; a pile has that of its place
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
    """A card, a counter or a track beside the board. One that is marked "usual" is left out where room is short."""

    kind: str  # "track", "count", "good", "flag", "skill" and "card" are drawn alike in every game
    label: str  # a card's name, if it has one
    value: str | int = ""
    most: int | None = None  # the end of a track
    marks: Sequence[str] = ()
    setting: str = ""
    name: str = ""  # among a step's targets, where the label would fit other items too
    words: str = ""  # what a card does, in plain words
    details: Mapping[str, Any] = field(default_factory=dict)
    note: str = ""  # the fewest of those words, for a card that has a name and lies in sight


@dataclass(frozen=True)
class Panel:
    """Items that lie together, such as a player's hand."""

    kind: str
    title: str
    items: Sequence[Item]
    # "current" is the player on turn, "asked" one who has to choose a card, and "listed" gives each item a line.
    marks: Sequence[str] = ()
    setting: str = ""
    place: str = ""  # where its player stands
    words: str = ""  # what its player's own card does
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Board:
    heading: str  # who is to act, or how the game has ended
    places: Sequence[Place]
    links: Sequence[tuple[str, str]]
    pieces: Sequence[Piece]
    panels: Sequence[Panel]  # the first holds the tracks
    subheading: str = ""  # such as the difficulty

    @property
    def settings(self) -> set[str]:
        """Of all that can be corrected by a tap."""
        items = (item for panel in self.panels for item in panel.items)
        things: list[Place | Piece | Panel | Item] = [*self.places, *self.pieces, *self.panels, *items]
        return {thing.setting for thing in things} - {""}


@dataclass(frozen=True)
class Step:
    """A legal step, or at a reveal a card that may be shown."""

    text: str  # as ``Position.apply`` takes it
    verb: str
    label: str  # a full sentence without its stop, or the name of a card
    words: str = ""  # more about it: what the card does, or how to find the place
    targets: Sequence[str] = ()  # the places, pieces and items that a player would touch, by name or label
    cost: str = ""
    chance: float | None = None  # of a card
    path: Sequence[str] = ()  # the places that its arrow runs through, or the one place where it happens
    pictures: Sequence[Mapping[str, Any]] = ()  # the details of the drawn things that its label names
    guess: str = ""  # the unconfirmed guesses that it uses, as a remark in brackets
    spoken: str = ""  # its text, with each card by its name
    builder: str = ""  # of a card of which more must be said, the label of the builder that asks for it


@dataclass(frozen=True)
class Event:
    """Something that happened, as a sentence for the checklist and as a move on the board."""

    stage: str  # the part of the turn, such as "Bugs"; empty if it goes on from the event before
    text: str
    # A "step" repeats what a plan says of its cost, and what is "implied" goes without saying.
    kind: Literal["effect", "harm", "step", "implied"] = "effect"
    paths: Sequence[Sequence[str]] = ()  # each is where a piece went, or the one place where something happened


class Forecast(NamedTuple):
    """What happens if nobody acts."""

    title: str
    rows: Sequence[tuple[str, str]]  # each with a word or two for the margin
    keys: Sequence[Mapping[str, Any]]  # the same for JSON


class View(ABC, Generic[P]):
    """Only ``draw_map`` may import Rich."""

    forecast_with_advice: ClassVar[bool] = False  # for a game whose plans cannot be followed without it

    @abstractmethod
    def board(self, position: P) -> Board: ...

    @abstractmethod
    def draw_map(self, position: P) -> RenderableType:
        """The places and the pieces, in 80 columns."""

    @abstractmethod
    def step(self, position: P, move: int) -> Step: ...

    @abstractmethod
    def events(self, position: P, moves: Sequence[int]) -> Sequence[Event]:
        """All that the moves do and set off, in order."""

    @abstractmethod
    def forecast(self, position: P) -> Forecast: ...

    @abstractmethod
    def title(self, position: P) -> str:
        """A few words that tell one saved game from another."""

    @abstractmethod
    def player(self, position: P) -> str | None:
        """Whose turn it is; None during the set-up."""

    def status(self, position: P) -> str:
        """For a prompt: who is to act, and with what."""
        return self.board(position).heading

    def totals(self, position: P) -> Mapping[str, str]:
        """Counts to compare with the table, by a word for the margin."""
        return {"Totals": ", ".join(f"{item.label} {item.value}" for item in self.board(position).panels[0].items)}

    def listed(self, position: P) -> list[str]:
        """Those of ``position.moves()`` that a player is shown, which must not give the advice away."""
        return position.moves()

    def steps(self, position: P) -> list[Step]:
        """One for each that is ``listed``."""
        texts, moves, chances = self.listed(position), dict[str, int](), defaultdict[str, float](float)
        legal = dict.fromkeys(position.referee.legal(position.state), 0.0)
        outcomes = position.with_doubt(False).engine.outcomes(position.state) if texts and not legal else ()
        for move, chance in (*legal.items(), *outcomes):
            moves.setdefault(text := position.step(move), move)
            chances[text] += chance
        return [
            replace(
                self.step(position, moves[text]),
                chance=chances[text] or None,
                guess=self.guess(position, [moves[text]]),
                spoken=position.spoken(text) if position.is_deciding else text,
            )
            for text in texts
        ]

    def planned(self, position: P, plan: Sequence[int]) -> list[Step]:
        """One for each step of these moves."""
        steps = []
        for text, moves in position.spelling(plan):
            before = accumulate(moves, type(position).after, initial=position)
            own = [self.step(here, move) for here, move in zip(before, moves, strict=False)]
            named = next((each for each in own if text.startswith(each.text)), own[0])  # not a choice that it skips
            steps.append(replace(named, text=text, spoken=position.spoken(text), guess=self.guess(position, moves)))
            position = position.after(*moves)
        return steps

    def remarks(self, position: P, plan: Plan) -> Sequence[str]:
        """Sentences on what will come of the plan, beside the coach's reasons."""
        return ()

    def stakes(self, position: P, plan: Plan) -> Mapping[str, int]:
        """What the plan leaves, and leaves at risk, by label. Those that differ between plans are shown."""
        return {}

    def stand_ins(self, position: P, plan: Plan) -> Sequence[Value]:
        return self.guessed(position, plan.moves)

    def guessed(self, position: P, moves: Sequence[int]) -> Sequence[Value]:
        """The catalog's guesses that these moves use."""
        return ()

    def claim(self, value: Value) -> str:
        """What a value says, as a clause: "a move is 2 spaces". A card is only named."""
        return f"{value.name} does that" if value.name else f"{value.label} is {value.text}"

    def guess(self, position: P, moves: Sequence[int]) -> str:
        """For a step of these moves. Only at a real table is anything in doubt."""
        used = self.guessed(position, moves) if position.doubted and position.is_deciding else ()
        return supposing([*map(self.claim, used)])

    def printout(self, position: P) -> str | None:
        """What the table has to print, as SVG."""
        return None

    def unconfirmed(self, position: P) -> int:
        """How many of the catalog's cards and values the owner has yet to confirm."""
        return 0

    def findings(self, position: P) -> dict[str, Any]:
        """More keys for the JSON of ``show`` and ``advise``: what has been inferred about hidden things."""
        return {}


def supposing(claims: Sequence[str]) -> str:
    return f"(if {listing(claims)}: our guess{'es' * (len(claims) > 1)})" if claims else ""


def marks(**present: object) -> list[str]:
    return [name.replace("_", "-") for name, there in present.items() if there]
