"""What a session gives a face. All of it is plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from advisor.base.errors import InputError
from advisor.gamekit.companion import Question
from advisor.gamekit.view import Event
from advisor.protocol import Position
from advisor.protocol.advice import Advice


class StaleError(InputError):
    """The entry was made against a table that has changed since."""


class LogLine(NamedTuple):
    """An entry of the log."""

    number: int
    turn: int  # in which it was made
    text: str
    remark: str = ""  # such as that a correction gave a choice back
    spoken: str = ""  # the text with each card by its name, where that differs


class Note(NamedTuple):
    text: str
    warning: bool = False


@dataclass(frozen=True)
class Reply:
    """What an entry did."""

    version: int
    question: Question | None = None  # what is to be entered next, if it is not a player's choice
    held: bool = False  # nothing was entered; the notes say why, and ``anyway`` enters it after all
    events: Sequence[Event] = ()
    entered: Sequence[LogLine] = ()
    taken_back: Sequence[LogLine] = ()
    notes: Sequence[Note] = ()
    turns_ended: int | None = None  # None unless the entry was steps
    followed: bool = False  # the steps were the advice
    rated: Advice | None = None  # of an entry whose first steps are held: the better plan, and they as ``own_plan``


@dataclass(frozen=True)
class SeatView:
    """The game as one seat may see it."""

    version: int
    seat: str | None
    seats: Sequence[str]  # empty if everyone sees the same
    position: Position | None  # None until the set-up is done
    turn: int  # 0 is the set-up
    question: Question | None
    advice: Advice | None  # None until the search has some for this position
    events: Sequence[Event]  # of the last entry; or after an undo or an amendment, what to change on the real table
    log: Sequence[LogLine]
    awaited: Sequence[str] = ()  # of the seats, those that have something to enter
    notice: str = ""  # what this seat must be told before it goes on
    earlier: Sequence[Event] = ()  # of the entries before, back to the last that a player chose
    revision: str = ""  # what was undone, redone or amended, if that was the last change


class News(NamedTuple):
    """What a listener hears. It holds no secret: each seat then asks for its view."""

    kind: Literal["table", "advice"]
    version: int
