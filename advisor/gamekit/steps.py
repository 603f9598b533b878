"""Playing a list of typed steps, with a fault that says which of them it is in."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

from advisor.base.errors import Fault, InputError
from advisor.protocol import Position

MAX_STEPS = 5000  # a whole game takes some hundreds


def check_step_count(steps: Sequence[str]) -> None:
    if len(steps) > MAX_STEPS:
        raise InputError(f"at most {MAX_STEPS} steps can be played at once")


def step_key(number: int, text: str) -> str:
    return f'step {number}, "{" ".join(text[:60].split())}"'


class StepPosition(Position):
    """For a game in which each step is exactly one of the engine's moves."""

    @abstractmethod
    def read_step(self, text: str, *, reveals: bool = True) -> tuple[Self, int]:
        """The position to play a step in, which is this one unless the step brings a new card, and the move.

        Raises ``InputError`` for a bad step. Without ``reveals``, one that says what the table showed is bad too.
        """

    def apply(self, *steps: str) -> Self:
        return self._play(steps, reveals=True)[0]

    def read_plan(self, steps: Sequence[str]) -> list[int]:
        return self._play(steps, reveals=False)[1]

    def _play(self, steps: Sequence[str], reveals: bool) -> tuple[Self, list[int]]:
        check_step_count(steps)
        position, moves = self, []
        for number, text in enumerate(steps, 1):
            try:
                position, move = position.read_step(text, reveals=reveals)
            except InputError as error:
                raise type(error)(Fault(step_key(number, text), str(fault)) for fault in error.faults) from None
            position = position.after(move)
            moves.append(move)
        return position, moves
