"""The searches that are kept from one entry to the next, and the one thread that runs them.

A search's graph takes far more memory than all else. So however many games are open, one thinks at a time, and only
that one keeps its graphs. The others keep their advice, and start a new graph when they are next asked.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from threading import Event, Lock
from typing import Any, TypeVar

from advisor.base import scheduling
from advisor.coaching import Annotator
from advisor.companion.advising.tutor import is_costly
from advisor.games import coach_of
from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.search import Analysis
from advisor.search.budget import Budget
from advisor.search.tuning import MEMORY, SIDE_MEMORY
from advisor.text.sentences import amount

PONDERING = (2, 4, 8, 16, 30)  # seconds between looks at the plan; a table that has gone to lunch costs a minute


class KeptSearch:
    def __init__(self, budget: Budget, memory: int = MEMORY) -> None:
        """``budget`` is for one decision, and must have a limit."""
        self.budget, self._memory = budget, memory
        self.stop = Event()  # once it is set, all thinking is cut short
        self.searched: Position | None = None  # the last one that it has thought about
        self._analysis: Analysis | None = None
        self._position: Position | None = None
        self._annotator: Annotator | None = None

    def think(
        self,
        position: Position,
        share: float = 1.0,
        on_progress: Callable[[float], None] | None = None,
        seconds: float | None = None,
    ) -> None:
        """Adds this share of a decision's budget, or these seconds, to what is known of the position."""
        budget = self.budget.share(share) if seconds is None else Budget(seconds=seconds)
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
        return self.annotator(position).annotate(self._at(position).advice(plan=plan), level)

    def weighed(self, position: Position, plan: Sequence[str] | None = None) -> Advice:
        """Only the best plan and this one, with its cost and no reasons."""
        return self.annotator(position).weigh(self._at(position).advice(top=1, plan=plan))

    def annotator(self, position: Position) -> Annotator:
        if self._annotator is None or self._annotator.position is not position:
            self._annotator = Annotator(coach_of(position))
        return self._annotator

    def apart(self) -> "KeptSearch":
        """Another with the same budget, for a position that is only supposed."""
        other = KeptSearch(self.budget, SIDE_MEMORY)
        other.stop = self.stop
        return other

    def forget(self) -> None:
        self._analysis = self.searched = None

    def ponder(self, position: Position, plan: Sequence[str] | None, report: Callable[[str], None]) -> None:
        """Searches on until it is stopped, and reports now and then how the plan on the screen is holding up.

        A fixed number of simulations is meant to repeat, so it gets no more.
        """
        if not self.budget.timed:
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
            self._analysis = Analysis(position, self.budget.threads, self.budget.seed, self.budget, self._memory)
        elif position is not self._position:
            self._analysis.move_to(position)
        self._position = position
        return self._analysis


T = TypeVar("T")
Searches = dict[str | None, KeptSearch]  # of one game, by seat


class SearchThread:
    """Jobs run one at a time and in order, so a fixed number of simulations repeats."""

    def __init__(self) -> None:
        self._thread = scheduling.current.lane("search")
        self._kept: Searches = {}

    def submit(self, searches: Searches, job: Callable[[], T]) -> Future[T]:
        def work() -> T:
            if self._kept is not searches:
                self._kept.clear()
                self._kept = searches
            return job()

        return self._thread.submit(work)


class GameSearch:
    """One game's use of the thread. Each seat has its own search, and the seats share the memory."""

    def __init__(self, budget: Budget, thread: SearchThread, seat_count: Callable[[], int]) -> None:
        self._budget, self._thread, self._seat_count = budget, thread, seat_count
        self._searches: Searches = {}
        self._stop, self._lock = Event(), Lock()
        self._jobs: list[Future[Any]] | None = []  # None once it is closed

    def run(self, seat: str | None, job: Callable[[KeptSearch], T]) -> Future[T]:
        """After ``close``, the future is a cancelled one."""
        stop, memory = self._stop, MEMORY // max(1, self._seat_count())

        def work() -> T:
            search = self._searches.setdefault(seat, KeptSearch(self._budget.or_seconds(), memory))
            search.stop = stop
            return job(search)

        with self._lock:
            if self._jobs is None:
                (future := Future[T]()).cancel()
            else:
                future = self._thread.submit(self._searches, work)
                self._jobs = [*(each for each in self._jobs if not each.done()), future]
        return future

    def cut_short(self) -> None:
        """The jobs given so far stop thinking, and answer with what they have."""
        stop, self._stop = self._stop, Event()
        stop.set()

    def forget(self) -> None:
        self.run(None, lambda _: self._searches.clear())

    def close(self) -> None:
        """The graphs are freed when this returns, or in slices when the present job does."""
        with self._lock:
            jobs, self._jobs = self._jobs or [], None
        running = [job for job in reversed(jobs) if not job.cancel()]
        self.cut_short()
        scheduling.current.wait(running)
        self._searches.clear()
