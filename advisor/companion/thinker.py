"""The search, kept from one entry to the next and run on while the player moves the pieces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event

from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.search import Analysis
from advisor.search.budget import MAX_SECONDS, MAX_SIMULATIONS, Budget, check_options

PONDERING = (2, 4, 8, 16, 30)  # seconds between looks at the plan; a table that has gone to lunch costs a minute
WORTH_SAYING = 0.02  # a smaller gain in the chance to win is not worth an interruption, even if it is real


@dataclass(frozen=True)
class Effort:
    """What one decision gets. Raises ``InputError`` for values that the search would refuse."""

    seconds: float | None = None
    simulations: int | None = None
    threads: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        check_options(seconds=self.seconds, simulations=self.simulations, threads=self.threads, seed=self.seed)


def loss(advice: Advice) -> float:
    """What the player's own plan costs: 0 unless that is more than the search's noise, and enough to matter."""
    own, best = advice.own_plan, advice.best
    if own is None or own.too_close_to(best) or best.win - own.win < WORTH_SAYING:
        return 0.0
    return best.win - own.win


class Thinker:
    def __init__(self, effort: Effort, seconds: float) -> None:
        """``seconds`` is for an effort that states no amount."""
        self._effort = effort
        self._budget = Budget.of(effort.seconds or seconds, effort.simulations)
        self.stop = Event()  # once it is set, all thinking is cut short
        self.searched: Position | None = None  # the last one that it has thought about
        self._analysis: Analysis | None = None
        self._position: Position | None = None

    def think(
        self,
        position: Position,
        share: float = 1.0,
        on_progress: Callable[[float], None] | None = None,
        seconds: float | None = None,
    ) -> None:
        """Adds this share of a decision's effort, or these seconds, to what is known of the position."""
        budget = self._budget.share(share) if seconds is None else Budget(seconds=seconds)
        if budget.timed:
            self._at(position).think(seconds=min(budget.seconds, MAX_SECONDS), on_progress=on_progress, stop=self.stop)
        else:
            self._at(position).think(
                simulations=min(budget.simulations, MAX_SIMULATIONS), on_progress=on_progress, stop=self.stop
            )
        self.searched = position

    def advice(self, position: Position, plan: Sequence[str] | None = None) -> Advice:
        return self._at(position).advice(plan=plan)

    def forget(self) -> None:
        self._analysis = self.searched = None

    def ponder(self, position: Position, plan: Sequence[str] | None, report: Callable[[str], None]) -> None:
        """Searches on until it is stopped, and reports now and then how the plan on the screen is holding up.

        A fixed number of simulations is meant to repeat, so it gets no more.
        """
        if not self._budget.timed:
            return
        analysis = self._at(position)
        report("Thinking on while you play.")
        for seconds in PONDERING:
            analysis.think(seconds=seconds, stop=self.stop)
            if self.stop.is_set():
                return
            if plan is not None:
                gain = round(100 * loss(analysis.advice(top=1, plan=plan)))
                verdict = f'a plan {gain} points better: "more" shows it' if gain else "the plan stands"
                report(f"After {analysis.simulations:,} simulations, {verdict}.")

    def _at(self, position: Position) -> Analysis:
        if self._analysis is None:
            self._analysis = Analysis(position, threads=self._effort.threads, seed=self._effort.seed)
        elif position is not self._position:
            self._analysis.move_to(position)
        self._position = position
        return self._analysis
