"""What a search reports."""

from dataclasses import dataclass
from typing import Any, Literal

Decision = Literal["actions", "override", "choice"]
Stop = Literal["reveal", "end of turn", "game over"]


@dataclass(frozen=True)
class Plan:
    steps: tuple[str, ...]
    win: float
    interval: tuple[float, float]  # 95%: the search's own spread and the evaluation's error together
    stops_at: Stop
    progress: float  # how far the game is expected to get, from 0 to 1; it ranks plans whose odds are alike
    noise: float  # the standard error of `win` that is not shared with the other plans of the same search
    certain: bool  # the game's result is proved, not estimated
    moves: tuple[int, ...]  # the engine's moves, forced ones included

    def too_close_to(self, other: "Plan") -> bool:
        """Whether the gap between the two is within the search's noise."""
        if self.certain and other.certain:
            return self.win == other.win
        return bool(abs(self.win - other.win) <= 2 * (self.noise**2 + other.noise**2) ** 0.5)

    def to_json(self) -> dict[str, Any]:
        return {
            "steps": list(self.steps),
            "win": round(self.win, 4),
            "interval": [round(end, 4) for end in self.interval],
            "stops_at": self.stops_at,
            "progress": round(self.progress, 4),
            "certain": self.certain,
        }


@dataclass(frozen=True)
class Advice:
    decision: Decision
    plans: tuple[Plan, ...]  # different ideas, best first; never empty
    simulations: int
    seconds: float
    seed: int
    threads: int
    own_plan: Plan | None = None  # the player's idea, played on to where a plan stops
    opposite: Plan | None = None  # the best plan with its override decision reversed
    interrupted: bool = False

    @property
    def best(self) -> Plan:
        return self.plans[0]

    @property
    def too_close(self) -> bool:
        """Whether the first two plans are too close to call."""
        return len(self.plans) > 1 and self.best.too_close_to(self.plans[1])

    def to_json(self) -> dict[str, Any]:
        extras = {"own_plan": self.own_plan, "opposite": self.opposite}
        return {
            "decision": self.decision,
            "plans": [plan.to_json() for plan in self.plans],
            **{key: plan.to_json() for key, plan in extras.items() if plan},
            "too_close": self.too_close,
            "simulations": self.simulations,
            "seconds": round(self.seconds, 3),
            "seed": self.seed,
            "threads": self.threads,
            "interrupted": self.interrupted,
        }
