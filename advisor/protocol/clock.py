"""How much an agent may think."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from advisor.base.errors import Fault, InputError

MAX_SECONDS = 3600
MAX_SIMULATIONS = 10_000_000


@dataclass(frozen=True)
class Allowance:
    """Seconds for a whole turn, or simulations for each decision, or neither for an agent that does not search."""

    seconds: float | None = None
    simulations: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None and not 0 < self.seconds <= MAX_SECONDS:
            raise InputError(Fault("seconds", f"needs a number above 0 and up to {MAX_SECONDS}, not {self.seconds:g}"))
        if self.simulations is not None and not 1 <= self.simulations <= MAX_SIMULATIONS:
            raise InputError(Fault("simulations", f"needs 1 to {MAX_SIMULATIONS:,}, not {self.simulations}"))

    def __str__(self) -> str:
        if self.seconds is not None:
            return f"{self.seconds:g} s"
        return "" if self.simulations is None else f"{self.simulations} sims"


class Clock:
    """One agent's budget through one game. It also times the agent: ``with clock:`` is one decision."""

    RESERVE = 0.25  # of one decision's time, in case the turn has more decisions than expected

    def __init__(self, budget: Allowance, now: Callable[[], float] = perf_counter) -> None:
        self.simulations = budget.simulations
        self.total = 0.0  # seconds, over the whole game
        self.decisions = 0  # finished in this turn
        self._seconds = math.inf if budget.seconds is None else budget.seconds
        self._now = now
        self._started = self._spent = 0.0
        self._past_turns = [4]  # decisions in each; the first is a guess

    def __enter__(self) -> None:
        self._started = self._now()

    def __exit__(self, *_: object) -> None:
        elapsed = self._now() - self._started
        self._spent += elapsed
        self.total += elapsed
        self.decisions += 1

    def next_turn(self) -> None:
        """Time left over is lost."""
        self._past_turns.append(self.decisions)
        self.decisions, self._spent = 0, 0.0

    def left(self) -> float:
        """The seconds left in this turn, during a decision."""
        return max(0.0, self._seconds - self._spent - (self._now() - self._started))

    def share(self) -> float:
        """This decision's even part of what is left, going by how many decisions the earlier turns took."""
        to_come = [count - self.decisions for count in self._past_turns if count > self.decisions] or [2]
        return self.left() / (sum(to_come) / len(to_come) + self.RESERVE)
