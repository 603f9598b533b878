"""The search, kept from one entry to the next and run on while the player moves the pieces."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Thread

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
            self._at(position).think(seconds=min(budget.seconds, MAX_SECONDS), on_progress=on_progress)
        else:
            self._at(position).think(simulations=min(budget.simulations, MAX_SIMULATIONS), on_progress=on_progress)

    def advice(self, position: Position, plan: Sequence[str] | None = None) -> Advice:
        return self._at(position).advice(plan=plan)

    def forget(self) -> None:
        self._analysis = None

    @contextmanager
    def pondering(self, position: Position, plan: Sequence[str] | None) -> Iterator[Callable[[], str] | None]:
        """Searches in the background, and yields a function that says how the plan on the screen is holding up.

        A fixed number of simulations is meant to repeat, so it gets no more.
        """
        if not self._budget.timed:
            yield None
            return
        analysis, stop, status = self._at(position), Event(), "Thinking on while you play."

        def ponder() -> None:
            nonlocal status
            for seconds in PONDERING:
                analysis.think(seconds=seconds, stop=stop)
                if stop.is_set():
                    return
                if plan is None:
                    continue
                gain = round(100 * loss(analysis.advice(top=1, plan=plan)))
                verdict = f'a plan {gain} points better: "more" shows it' if gain else "the plan stands"
                status = f"After {analysis.simulations:,} simulations, {verdict}."

        thread = Thread(target=ponder, name="pondering", daemon=True)
        thread.start()
        try:
            yield lambda: status
        finally:
            stop.set()
            thread.join()

    def _at(self, position: Position) -> Analysis:
        if self._analysis is None:
            self._analysis = Analysis(position, threads=self._effort.threads, seed=self._effort.seed)
        elif position is not self._position:
            self._analysis.move_to(position)
        self._position = position
        return self._analysis
