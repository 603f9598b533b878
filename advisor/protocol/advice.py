"""What a search reports, and what the coach adds to it. All of it is plain data."""

import math
from dataclasses import dataclass
from typing import Any, Literal

Decision = Literal["actions", "override", "choice"]
Stop = Literal["reveal", "end of turn", "game over"]

LEAST_CHANCE = 0.01  # with a smaller chance to win, there is no game left to throw away
SLIGHT_FALL = 0.05  # in the chance to win; a larger one matters, however few actions it comes to
SHARP_FALL = 0.1  # one that is a mistake, and counts as at least one action
MOST_LOST = 15.0  # a plan that throws the game away is worth no finite number of actions, and would swamp every sum


@dataclass(frozen=True)
class Plan:
    steps: tuple[str, ...]
    win: float
    interval: tuple[float, float]  # 95%, for the evaluation's error, which all plans of a position share
    stops_at: Stop
    progress: float  # how far the game is expected to get, from 0 to 1; it ranks plans whose odds are alike
    certain: bool  # the game's result is proved, not estimated
    moves: tuple[int, ...]  # the engine's moves, forced ones included
    score: float = 0.0  # the best plan's chance to win and weighted progress, less this plan's gap to it
    score_error: float = 0.0  # the standard error of that gap
    # The coach's part.
    actions_lost: float = 0.0  # what it gives up against the best plan, in the advice's `unit`
    actions_error: float = 0.0  # its standard error
    resolution: float = 0.0  # a smaller gap in `actions_lost` is too close to call; 0 until the plan has been weighed
    reasons: tuple[str, ...] = ()  # the best plan's: why it is good. Any other's: where the best plan does better
    sacrifices: tuple[str, ...] = ()  # its price, which is shown even where its other reasons are not
    losses: tuple[str, ...] = ()  # what a player's own plan suffers, in words that do not give the best plan away
    given: int = 0  # of a player's own plan, the moves that they gave; the search has added the rest
    key_step: int | None = None  # the index of the step that the best plan's first reason is about
    spare: tuple[int, ...] = ()  # the indices of the steps that could be left out at little cost; the rest matter
    weighted_loss: float = 0.0  # `actions_lost`, each weighed by what is at stake; a table's level counts this

    @property
    def throws_away(self) -> bool:
        """Whether it is a proved loss, where the best plan still has hope."""
        return self.certain and self.actions_lost == MOST_LOST

    def is_within_error_of(self, other: "Plan") -> bool:
        return abs(self.score - other.score) <= 2 * math.hypot(self.score_error, other.score_error)

    def too_close_to(self, other: "Plan") -> bool:
        """Whether the gap is within twice its standard error, or too slight to matter. A sharp fall is neither."""
        if self.certain and other.certain:
            return self.win == other.win
        if self.is_within_error_of(other):
            return abs(self.win - other.win) < SHARP_FALL
        is_slight = abs(self.actions_lost - other.actions_lost) < min(self.resolution, other.resolution)
        return is_slight and abs(self.win - other.win) < SLIGHT_FALL

    def to_json(self) -> dict[str, Any]:
        return {
            "steps": list(self.steps),
            "win": round(self.win, 4),
            "interval": [round(end, 4) for end in self.interval],
            "stops_at": self.stops_at,
            "progress": round(self.progress, 4),
            "certain": self.certain,
            "actions_lost": round(self.actions_lost, 1),
            "actions_error": round(self.actions_error, 1),
            "reasons": list(self.reasons),
            "key_step": self.key_step,
            "spare": list(self.spare),
        }


@dataclass(frozen=True)
class Weighing:
    """An override, in actions: what the cards that pay for it are worth, against what the Alert would cost."""

    cards: float
    alert: float
    text: str
    blind: bool = False  # nothing is known of the Alert, so there is no verdict, and `alert` only equals `cards`

    def to_json(self) -> dict[str, Any]:
        return {"cards": round(self.cards, 1), "alert": round(self.alert, 1), "text": self.text, "blind": self.blind}


@dataclass(frozen=True)
class Pace:
    """How the game ends, if it is won."""

    to_spare: float  # turns; planets, in a game that is won by holding out
    turns: float  # to go, this one included
    text: str

    def to_json(self) -> dict[str, Any]:
        return {"to_spare": round(self.to_spare, 1), "turns": round(self.turns, 1), "text": self.text}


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
    runner_up: Plan | None = None  # the second plan, if only the best was asked for
    # The coach's part. Places are named as steps spell them.
    unit: str = "action"  # of `actions_lost`; "move" in a game that has no actions
    alarm: str | None = None  # what is about to be lost, why, and whether it can be stopped; shown first
    alarm_places: tuple[str, ...] = ()  # where the danger comes from, and where it strikes
    hints: tuple[str, ...] = ()  # three, each of which gives more away: what matters now, where, and the plan
    hint_places: tuple[str, ...] = ()  # those that the second hint points at
    weighing: Weighing | None = None  # of the override that the best plan makes or declines
    win_alone: float | None = None  # the chance without advice from here on; `best.win` is the chance with it
    pace: Pace | None = None
    game_plan: tuple[str, ...] = ()  # a line for each heading
    # In a game in progress, what has changed with this turn.
    new_aims: tuple[str, ...] = ()  # of the game plan's lines
    new_win_alone: bool = False

    @property
    def best(self) -> Plan:
        return self.plans[0]

    @property
    def too_close(self) -> bool:
        """Whether the first two plans are too close to call."""
        second = self.plans[1] if len(self.plans) > 1 else self.runner_up
        return second is not None and self.best.too_close_to(second)

    def to_json(self) -> dict[str, Any]:
        extras = {"own_plan": self.own_plan, "opposite": self.opposite}
        return {
            "decision": self.decision,
            "plans": [plan.to_json() for plan in self.plans],
            **{key: plan.to_json() for key, plan in extras.items() if plan},
            "too_close": self.too_close,
            "unit": self.unit,
            "alarm": self.alarm,
            "alarm_places": list(self.alarm_places),
            "hints": list(self.hints),
            "hint_places": list(self.hint_places),
            "weighing": self.weighing and self.weighing.to_json(),
            "win_alone": None if self.win_alone is None else round(self.win_alone, 4),
            "pace": self.pace and self.pace.to_json(),
            "game_plan": list(self.game_plan),
            "simulations": self.simulations,
            "seconds": round(self.seconds, 3),
            "seed": self.seed,
            "threads": self.threads,
            "interrupted": self.interrupted,
        }
