"""How long to think, and on how many threads."""

import math
from dataclasses import dataclass

from advisor.base.errors import Fault, InputError
from advisor.base.seeds import SEEDS
from advisor.ext.search.mcts import MAX_THREADS

DEFAULT_SECONDS = 2.0
MAX_SECONDS = 86_400
MAX_SIMULATIONS = 1_000_000_000
MAX_TOP = 20


@dataclass(frozen=True, slots=True)
class Budget:
    """The first of the two to be reached is the limit. As a rule, one of them is out of reach."""

    seconds: float = math.inf
    simulations: int = 2 * MAX_SIMULATIONS

    @classmethod
    def of(cls, seconds: float | None, simulations: int | None) -> "Budget":
        if simulations is None:
            return cls(seconds=DEFAULT_SECONDS if seconds is None else seconds)
        return cls(simulations=simulations)

    @property
    def timed(self) -> bool:
        return self.seconds < math.inf

    def share(self, fraction: float) -> "Budget":
        if self.timed:
            return Budget(seconds=self.seconds * fraction)
        return Budget(simulations=max(1, round(self.simulations * fraction)))

    def plus(self, other: "Budget") -> "Budget":
        """Adds the other's limit to what has been given in the same unit."""
        if other.timed:
            return Budget(self.seconds + other.seconds, self.simulations)
        return Budget(self.seconds, self.simulations + other.simulations)

    def less(self, spent: "Budget") -> "Budget":
        return Budget(self.seconds - spent.seconds, self.simulations - spent.simulations)

    def part_of(self, whole: "Budget") -> float:
        return self.seconds / whole.seconds if whole.timed else self.simulations / whole.simulations


def check_options(
    *,
    seconds: float | None = None,
    simulations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    top: int | None = None,
) -> None:
    """Raises ``InputError`` with every fault."""
    faults = []
    if seconds is not None and simulations is not None:
        faults.append(Fault("seconds", "give seconds or simulations, not both"))
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds <= MAX_SECONDS):
        faults.append(Fault("seconds", f"needs a number above 0, up to {MAX_SECONDS}"))
    for key, value, low, high in (
        ("simulations", simulations, 1, MAX_SIMULATIONS),
        ("threads", threads, 1, MAX_THREADS),
        ("seed", seed, 0, SEEDS - 1),
        ("top", top, 1, MAX_TOP),
    ):
        if value is not None and not (isinstance(value, int) and low <= value <= high):
            faults.append(Fault(key, f"needs a whole number from {low} to {high}"))
    if faults:
        raise InputError(faults)
