"""How long to think and on how many threads, for one search and through a whole game."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from advisor.base.errors import Fault, InputError
from advisor.base.options import SEEDS
from advisor.base.scheduling import clock

DEFAULT_SECONDS = 2.0
USUAL_RATE = 80_000  # simulations a second
POLL = 0.05  # seconds between reports of the progress
MAX_SECONDS = 86_400
MAX_SIMULATIONS = 1_000_000_000
MAX_THREADS = 64
MAX_TOP = 20


@dataclass(frozen=True, slots=True)
class Budget:
    """The first limit to be reached ends the search. None is no limit; for the rest, all cores and a random seed."""

    seconds: float | None = None
    simulations: int | None = None
    threads: int | None = None
    seed: int | None = None

    def __str__(self) -> str:
        if self.seconds is not None:
            return f"{self.seconds:g} s"
        return "" if self.simulations is None else f"{self.simulations} sims"

    def checked(self, top: int | None = None) -> Self:
        """For values that a user gave. Raises ``InputError`` with every fault."""
        faults, seconds = [], self.seconds
        if seconds is not None and self.simulations is not None:
            faults.append(Fault("seconds", "give seconds or simulations, not both"))
        if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds <= MAX_SECONDS):
            faults.append(Fault("seconds", f"needs a number above 0, up to {MAX_SECONDS}"))
        for key, value, low, high in (
            ("simulations", self.simulations, 1, MAX_SIMULATIONS),
            ("threads", self.threads, 1, MAX_THREADS),
            ("seed", self.seed, 0, SEEDS - 1),
            ("top", top, 1, MAX_TOP),
        ):
            if value is not None and not (isinstance(value, int) and low <= value <= high):
                faults.append(Fault(key, f"needs a whole number from {low} to {high}"))
        if faults:
            raise InputError(faults)
        return self

    @property
    def timed(self) -> bool:
        return self.seconds is not None

    @property
    def most_seconds(self) -> float:
        return math.inf if self.seconds is None else self.seconds

    @property
    def most_simulations(self) -> int:
        return 2 * MAX_SIMULATIONS if self.simulations is None else self.simulations

    @property
    def usual_simulations(self) -> int:
        """What it comes to on a usual machine."""
        return round(min(self.most_simulations, self.most_seconds * USUAL_RATE))

    def or_seconds(self, usual: float = DEFAULT_SECONDS) -> Self:
        """With this limit, if it has none."""
        return self if self.timed or self.simulations else replace(self, seconds=usual)

    def share(self, fraction: float) -> Self:
        if self.timed:
            return replace(self, seconds=min(self.most_seconds * fraction, MAX_SECONDS))
        return replace(self, simulations=min(max(1, round(self.most_simulations * fraction)), MAX_SIMULATIONS))

    def plus(self, other: "Budget") -> "Budget":
        return Budget((self.seconds or 0) + (other.seconds or 0), (self.simulations or 0) + (other.simulations or 0))

    def less(self, spent: "Budget") -> "Budget":
        return Budget(self.most_seconds - spent.most_seconds, self.most_simulations - spent.most_simulations)

    def part_of(self, whole: "Budget") -> float:
        return self.most_seconds / whole.most_seconds if whole.timed else self.most_simulations / whole.most_simulations


class Spending:
    """One budget, as a search spends it."""

    def __init__(
        self,
        budget: Budget,
        simulations: Callable[[], int],
        on_progress: Callable[[float], None] | None,
        stop: threading.Event | None,
    ) -> None:
        self.budget, self._simulations, self._on_progress, self._stop = budget, simulations, on_progress, stop
        self._began = self._reported = clock()
        self._before = simulations()

    @property
    def done(self) -> float:
        return min(1.0, self._spent().part_of(self.budget))

    def left(self, share: float = 1) -> Budget:
        """Until this share is spent."""
        return self.budget.share(min(share, 1)).less(self._spent())

    def goes_on(self, deadline: float = math.inf) -> bool:
        """Also reports the progress."""
        if self._on_progress and clock() >= self._reported + POLL:
            self._reported = clock()
            self._on_progress(self.done)
        return clock() < deadline and not (self._stop and self._stop.is_set())

    def _spent(self) -> Budget:
        return Budget(clock() - self._began, self._simulations() - self._before)


class Clock:
    """One agent's budget through one game: seconds for a whole turn, or simulations for each decision.

    It also times the agent: ``with clock:`` is one decision.
    """

    RESERVE = 0.25  # of one decision's time, in case the turn has more decisions than expected

    def __init__(self, budget: Budget, now: Callable[[], float] = clock) -> None:
        self.simulations = budget.simulations
        self.total = 0.0  # seconds, over the whole game
        self.decisions = 0  # finished in this turn
        self._seconds = budget.most_seconds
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
