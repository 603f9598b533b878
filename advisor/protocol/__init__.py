"""A position, as the search and every layer above it know it. ``ext/game.pxd`` is its compiled half."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from copy import copy
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

from advisor.base.errors import InputError
from advisor.protocol.advice import Decision

if TYPE_CHECKING:
    from advisor.ext.game import CompiledGame

Result = Literal["playing", "won", "lost"]

DEFAULT_GAME = "dangerous-planet"

# None is the owner's catalog, "reference" the shipped one alone, and anything else the path of a catalog file.
CatalogChoice = str | Path | None

_DECISIONS: dict[str, Decision] = {"action": "actions", "override": "override", "choice": "choice"}


class Calibration(NamedTuple):
    """How far a game's search values can be trusted, in log-odds. The defaults are guesses."""

    # For a search value p, the log-odds of really winning are low_slope * log(p) - high_slope * log(1 - p) + shift.
    low_slope: float = 1.0
    high_slope: float = 1.0
    shift: float = 0.0
    value_error: float = 0.25  # the standard error that all plans of a position share
    progress_per_log_odds: float = 0.05
    # The value is that of quick play, and the advice plays better for as long as the game lasts. So the shift grows by
    # `time_left` times (early_shift + effort_slope * effort_of(simulations)).
    early_shift: float = 0.0
    effort_slope: float = 0.0
    tail: float = -10.0  # below these log-odds, the slope is at least 1
    short_shift: float = 0.0  # added to early_shift in a short game, which leaves better play less room to tell


class Position(ABC):
    """One table, as far as its players know it. It never changes: ``apply`` returns another."""

    game: ClassVar[str]  # as in a position file's `game` key
    state: bytes  # the search knows a position as these bytes, and a move as an integer
    doubted = False  # the catalog's stand-ins are taken for guesses, and not for the real cards
    arrangement = ""  # how the players laid the table out, for drawing it; no part of the document

    @property
    @abstractmethod
    def engine(self) -> CompiledGame:
        """A later position may have another, which plays alike and whose odds are newer."""

    @property
    @abstractmethod
    def pending(self) -> str:
        """What the table waits for: "action", "override", "choice", the kind of a reveal, or "none"."""

    @property
    @abstractmethod
    def waiting_for(self) -> str:
        """What is to be entered next, in words that can follow "not now; "."""

    @property
    @abstractmethod
    def result(self) -> Result: ...

    @property
    @abstractmethod
    def ending(self) -> str | None:
        """Why the game was won or lost, in a few words such as "Shuttle destroyed". None while it goes on."""

    @abstractmethod
    def document(self) -> dict[str, Any]:
        """The position file's keys, in the canonical form: equal tables give equal documents."""

    @abstractmethod
    def with_state(self, state: bytes) -> Self:
        """The position of another state of the same engine."""

    @abstractmethod
    def step(self, move: int) -> str:
        """The text of one of the engine's moves in this position."""

    @abstractmethod
    def apply(self, *steps: str) -> Self:
        """Plays the steps, or raises ``InputError``."""

    @abstractmethod
    def read_plan(self, steps: Sequence[str]) -> list[int]:
        """The engine's moves for a player's own plan, skipped choices included. A plan holds no reveals."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.document() == other.document()

    def __hash__(self) -> int:
        return hash(repr(self.document()))

    def __repr__(self) -> str:
        return f"<Position of {self.game}: {self.waiting_for}>"

    def text(self) -> str:
        """The position file."""
        from advisor.base.toml_text import format_toml

        return format_toml(self.document())

    @property
    def notes(self) -> Sequence[str]:
        """What the player should know about how the position was read, such as a history that does not add up."""
        return ()

    @property
    def reminders(self) -> Sequence[str]:
        """Those of the notes that belong with every turn's advice."""
        return self.notes

    # Moves and steps

    @property
    def referee(self) -> CompiledGame:
        """An engine for the rules alone. A game whose ``engine`` takes long to work out its odds has another."""
        return self.engine

    @property
    def is_deciding(self) -> bool:
        return self.pending in _DECISIONS

    def decision(self) -> Decision:
        """Without one, raises an ``InputError`` that says what to enter."""
        if not self.is_deciding:
            raise InputError(f"there is nothing to decide; {self.waiting_for}")
        return _DECISIONS[self.pending]

    def moves(self) -> list[str]:
        """Every legal next step. While a reveal is pending, the ones that the catalog thinks possible."""
        moves = self.referee.legal(self.state) or [move for move, _ in self.engine.outcomes(self.state)]
        return list(dict.fromkeys(map(self.step, moves)))

    def after(self, *moves: int) -> Self:
        """The position after the engine's moves, with even a forced choice left pending."""
        return self.with_state(reduce(self.referee.apply, moves, self.state))

    def spelling(self, moves: Sequence[int]) -> list[tuple[str, tuple[int, ...]]]:
        """Steps that make ``apply`` play exactly these moves, each with the moves that it covers."""
        return [(self.after(*moves[:at]).step(move), (move,)) for at, move in enumerate(moves)]

    def spoken(self, *steps: str) -> str:
        """These steps for a person to read, with each card by its name or else in plain words."""
        return "; ".join(steps)

    def spell(self, moves: Sequence[int]) -> list[str]:
        return [step for step, _ in self.spelling(moves)]

    # For the search

    def idea(self, moves: Sequence[int]) -> Hashable:
        """Equal for plans that a player would call the same idea: reordered, or different only in small things."""
        return frozenset(moves)

    def acts_on(self, state: bytes) -> bool:
        """Whether the players can go on with their steps after the reveal that this later state waits for."""
        return True

    def opposite(self, moves: Sequence[int]) -> list[int] | None:
        """The plan up to its override decision, with that decision reversed; None if it has no such alternative."""
        return None

    @property
    def calibration(self) -> Calibration:
        return Calibration()

    @property
    def time_left(self) -> float:
        """For the calibration: from 1 at the start of a usual game to 0."""
        return 0

    @property
    def is_short(self) -> bool:
        """For the calibration: whether this variant has fewer turns than the usual game."""
        return False

    # The stand-ins

    def with_doubt(self, doubted: bool = True) -> Self:
        """The same table. Without doubt, the cards to come are the catalog's and no others."""
        if doubted == self.doubted:
            return self
        (other := copy(self)).doubted = doubted
        return other

    def rests_on_guesses(self, moves: Sequence[int] | None) -> bool:
        """Whether a stand-in that is in doubt bears on what these moves do; for None, on any move that could follow."""
        return self.doubted

    def arranged(self, arrangement: str) -> Self:
        (other := copy(self)).arrangement = arrangement
        return other
