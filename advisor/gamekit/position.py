"""The parts of ``advisor.protocol.Position`` that are alike in every game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from advisor.base.errors import Fault, InputError
from advisor.base.toml_text import format_toml
from advisor.gamekit.steps import check_step_count, step_key
from advisor.protocol import Decision

if TYPE_CHECKING:
    from advisor.ext.game import CompiledGame

_DECISIONS: dict[str, Decision] = {"action": "actions", "override": "override", "choice": "choice"}


class BasePosition(ABC):
    """The protocol documents the methods that have no docstring here."""

    game: Any  # a ``BaseGame``, which is generic in this class
    state: bytes

    @property
    @abstractmethod
    def engine(self) -> CompiledGame: ...

    @property
    @abstractmethod
    def pending(self) -> str: ...

    @property
    @abstractmethod
    def waiting_for(self) -> str:
        """What is to be entered next, in words that can follow "not now; "."""

    @abstractmethod
    def document(self) -> dict[str, Any]: ...

    @abstractmethod
    def with_state(self, state: bytes) -> Self: ...

    @abstractmethod
    def step(self, move: int) -> str:
        """The text of one of the engine's moves in this position."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BasePosition) and self.document() == other.document()

    def __hash__(self) -> int:
        return hash(repr(self.document()))

    def __repr__(self) -> str:
        return f"<Position of {self.game.name}: {self.waiting_for}>"

    @property
    def referee(self) -> CompiledGame:
        """An engine for the rules alone. A game whose ``engine`` takes long to work out its odds has another."""
        return self.engine

    def text(self) -> str:
        return format_toml(self.document())

    def after(self, move: int) -> Self:
        """The position after one of the engine's moves, with even a forced choice left pending."""
        return self.with_state(self.referee.apply(self.state, move))

    def decision(self) -> Decision:
        if self.pending not in _DECISIONS:
            raise InputError(f"there is nothing to decide; {self.waiting_for}")
        return _DECISIONS[self.pending]

    def opposite(self, moves: Sequence[int]) -> list[int] | None:
        return None


class StepPosition(BasePosition):
    """For a game in which each step is exactly one of the engine's moves."""

    @abstractmethod
    def read_step(self, text: str, *, reveals: bool = True) -> tuple[Self, int]:
        """The position to play a step in, which is this one unless the step brings a new card, and the move.

        Raises ``InputError`` for a bad step. Without ``reveals``, one that says what the table showed is bad too.
        """

    def moves(self) -> list[str]:
        moves = self.referee.legal(self.state) or [move for move, _ in self.engine.outcomes(self.state)]
        return list(dict.fromkeys(map(self.step, moves)))

    def apply(self, *steps: str) -> Self:
        return self._play(steps, reveals=True)[0]

    def read_plan(self, steps: Sequence[str]) -> list[int]:
        return self._play(steps, reveals=False)[1]

    def spell(self, moves: Sequence[int]) -> list[str]:
        steps, position = [], self
        for move in moves:
            steps.append(position.step(move))
            position = position.after(move)
        return steps

    def fault_key(self, number: int, text: str) -> str:
        """Where a bad step is, as its ``Fault`` says it."""
        return step_key(number, text)

    def _play(self, steps: Sequence[str], reveals: bool) -> tuple[Self, list[int]]:
        check_step_count(steps)
        position, moves = self, []
        for number, text in enumerate(steps, 1):
            try:
                position, move = position.read_step(text, reveals=reveals)
            except InputError as error:
                raise type(error)(Fault(self.fault_key(number, text), str(fault)) for fault in error.faults) from None
            position = position.after(move)
            moves.append(move)
        return position, moves
