"""What a game gives the companion. A game takes part by having a module ``companion`` with a class ``Companion``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

from advisor.protocol import Position
from advisor.protocol.box import Box, Reading, Value

if TYPE_CHECKING:
    from rich.console import RenderableType

    from advisor.protocol.advice import Advice, Plan

DONT_KNOW = "?"

Answers = Mapping[str, str]  # of the set-up, by the key of their question


@dataclass(frozen=True)
class Question:
    key: str
    prompt: str
    hint: str  # how to answer, by example
    default: str | None = None  # what not knowing comes to; None if an answer is needed
    completions: Sequence[str] = ()
    remembered: bool = False  # the next game's set-up offers the same answer
    picture: RenderableType | None = None


class Card(NamedTuple):
    """One card or value, as ``advisor cards set`` takes it."""

    key: str
    text: str


class Played(NamedTuple):
    start: Position
    end: Position
    steps: tuple[str, ...]  # in full, as ``Position.apply`` takes them
    moves: tuple[int, ...]
    turns_ended: int


class Form(Protocol):
    """The questions that lead to a first position."""

    def questions(self, answers: Answers) -> Sequence[Question]:
        """All that can be asked so far, in order. Later ones may depend on earlier answers."""

    def keyed(self, answers: Answers, line: str) -> tuple[str, str] | None:
        """The key and the answer of a line that names its own question."""

    def lay_out(self, answers: Answers) -> tuple[Position, Sequence[Card]]:
        """The table, with defaults for what is unanswered, and the cards that the answers add to the catalog."""


class Companion(Protocol):
    """Methods that take the player's text raise ``InputError`` if it cannot be used."""

    def read(self, document: Mapping[str, Any], box: Box) -> Position: ...

    def form(self, box: Box, joining: bool) -> Form:
        """For a new game, or for one in progress."""

    def title(self, position: Position) -> str:
        """A few words that tell one game from another."""

    def player(self, position: Position) -> str | None:
        """Whose turn it is; None during the set-up."""

    # Entries

    def awaited(self, position: Position) -> Question | None:
        """What the table shows and the advisor has not been told. With a default, play can go on without it."""

    def play(self, position: Position, texts: Sequence[str], question: Question | None = None) -> Played:
        """Plays steps, in full or in short forms. The first may be a bare answer to ``question``."""

    def is_reveal(self, step: str) -> bool:
        """Whether a step says what the table showed, as against what the players chose."""

    def edit(self, position: Position, text: str) -> dict[str, Any]:
        """The position's document after ``set TEXT``."""

    def may_go_on(self, position: Position) -> bool:
        """For a finished game: whether its document still holds the whole turn, so that a correction can revive it."""

    @property
    def settings(self) -> Mapping[str, str]:
        """An example of ``set`` for each of its keys."""

    @property
    def short_forms(self) -> Sequence[tuple[str, str]]:
        """For the help: a subject, and its short forms."""

    # What is shown

    def heading(self, position: Position) -> str:
        """Who is to act, and with what."""

    def advice(self, position: Position, advice: Advice) -> RenderableType:
        """The best plan in a few lines; an override's verdict in one."""

    def checklist(self, played: Played, advised: bool) -> RenderableType | None:
        """What the hands must do at the table. If the steps were ``advised``, the plan has said what they cost."""

    def totals(self, position: Position) -> RenderableType:
        """Counts to compare with the table."""

    def stakes(self, position: Position, plan: Plan) -> Mapping[str, int]:
        """What the plan leaves, and leaves at risk, by label. Those that differ between plans are shown."""

    # The owner's box

    def to_check(self, position: Position) -> Sequence[Value]:
        """The stand-ins that decide what is legal at this table."""

    def cards_shown(self, positions: Sequence[Position]) -> Sequence[Card]:
        """Each piece of cardboard that a game has shown, given its positions in order."""


@runtime_checkable
class CardReader(Protocol):
    """More of a companion, for a game that reads a card's own English."""

    def readings(self, position: Position, texts: Sequence[str], question: Question | None = None) -> Sequence[Reading]:
        """Of those texts of an entry that give a card in its own words. What is wrong is in them, and is not raised."""


@runtime_checkable
class Secrets(Protocol):
    """More of a companion, for a game whose seats may share the computer but not what they know."""

    def has_secrets(self, position: Position) -> bool:
        """Whether it holds anything that another seat may not see yet."""

    def handed_over(self, position: Position, seat: str) -> tuple[str, list[str]]:
        """For the named seat, or else the next: the ``set`` that changes to it, and the turn's public steps."""
