"""The search, kept from one entry to the next and run on while the player moves the pieces."""

from collections.abc import Callable, Sequence
from threading import Event

from advisor.coaching import Lesson
from advisor.companion.tutor import is_costly
from advisor.games import coach_of
from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.search import Analysis
from advisor.search.budget import Budget
from advisor.search.tuning import MEMORY, SIDE_MEMORY
from advisor.text.odds import amount

PONDERING = (2, 4, 8, 16, 30)  # seconds between looks at the plan; a table that has gone to lunch costs a minute


class Thinker:
    def __init__(self, budget: Budget, memory: int = MEMORY) -> None:
        """``budget`` is for one decision, and must have a limit."""
        self._budget, self._memory = budget, memory
        self.stop = Event()  # once it is set, all thinking is cut short
        self.searched: Position | None = None  # the last one that it has thought about
        self._analysis: Analysis | None = None
        self._position: Position | None = None
        self._lesson: Lesson | None = None

    def think(
        self,
        position: Position,
        share: float = 1.0,
        on_progress: Callable[[float], None] | None = None,
        seconds: float | None = None,
    ) -> None:
        """Adds this share of a decision's budget, or these seconds, to what is known of the position."""
        budget = self._budget.share(share) if seconds is None else Budget(seconds=seconds)
        self._at(position).think(budget.seconds, budget.simulations, on_progress, self.stop)
        self.searched = position

    def glance(self, position: Position, share: float) -> None:
        """``think``, but too briefly for the position to count as searched."""
        searched = self.searched
        self.think(position, share)
        self.searched = searched

    def knows(self, position: Position) -> bool:
        return self._analysis is not None and self._position is position

    def advice(self, position: Position, plan: Sequence[str] | None = None, level: float | None = None) -> Advice:
        return self.lesson(position).teach(self._at(position).advice(plan=plan), level)

    def weighed(self, position: Position, plan: Sequence[str] | None = None) -> Advice:
        """Only the best plan and this one, with its cost and no reasons."""
        return self.lesson(position).weigh(self._at(position).advice(top=1, plan=plan))

    def lesson(self, position: Position) -> Lesson:
        if self._lesson is None or self._lesson.position is not position:
            self._lesson = Lesson(coach_of(position))
        return self._lesson

    def apart(self) -> "Thinker":
        """Another with the same budget, for a position that is only supposed."""
        other = Thinker(self._budget, SIDE_MEMORY)
        other.stop = self.stop
        return other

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
                advice, verdict = self.weighed(position, plan), "the plan stands"
                if advice.own_plan and is_costly(advice):
                    verdict = f'a plan {amount(advice.own_plan.actions_lost, advice.unit)} better: "more" shows it'
                report(f"After {analysis.simulations:,} simulations, {verdict}.")

    def _at(self, position: Position) -> Analysis:
        if self._analysis is None:
            self._analysis = Analysis(position, self._budget.threads, self._budget.seed, self._budget, self._memory)
        elif position is not self._position:
            self._analysis.move_to(position)
        self._position = position
        return self._analysis
