"""A game in which the seats know different things, each at a screen of its own."""

from collections.abc import Iterable, Sequence
from typing import Protocol, runtime_checkable

from advisor.protocol import Position
from advisor.protocol.board import Event
from advisor.protocol.companion import Played


@runtime_checkable
class Seats(Protocol):
    """More of a game's ``Companion``. The saved position holds every seat's secrets; no seat is given it whole.

    A ``seat`` of None is an onlooker, who knows only what lies open on the table.
    """

    def seats(self, position: Position) -> Sequence[str]:
        """Empty if this position keeps no secret from whoever sees it."""

    def has_secrets(self, position: Position) -> bool:
        """Whether anything lies face down now."""

    def awaited_seats(self, position: Position) -> Sequence[str]:
        """Those that have something to enter now. They may do so in any order."""

    def chosen_seats(self, position: Position) -> Sequence[str]:
        """Those that have laid a choice face down in this turn. A correction may give it back."""

    def seen_by(self, position: Position, seat: str | None) -> Position:
        """It has moves, and awaits an answer, only if the seat has something to enter."""

    def before_step(self, position: Position, step: str) -> Position:
        """What the seat that took this step knew when it chose it."""

    def play_as(self, position: Position, seat: str | None, texts: Sequence[str]) -> Played:
        """Plays steps on the whole position. Raises ``InputError`` for one that is not this seat's to enter."""

    def events_for(self, played: Played, seat: str | None) -> Sequence[Event]: ...

    def line_for(self, line: str, after: Position, now: Position, seat: str | None) -> str:
        """An entry of the log, which led to ``after``, less what the seat may not know ``now``."""


@runtime_checkable
class Remembers(Protocol):
    """More of a game's ``Companion``: it keeps what the seats have come to know, for the same group's next game."""

    def remember(self, before: Position | None, after: Position, setting: str | None) -> Iterable[str]:
        """Keeps what has changed between two tables, and says what the players should know of that.

        ``before`` is None for a game's start, and ``setting`` is the text of a ``set`` that has just been typed. In a
        game with seats, it is given the onlooker's views. Raises ``InputError`` if nothing could be kept.
        """
