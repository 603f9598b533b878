"""The one thread that runs a program's searches. Everything else hands it jobs, and gets futures back.

A search's graph takes far more memory than all else. So however many games are open, one thinks at a time, and only
that one keeps its graphs. The others keep their advice, and start a new graph when they are next asked.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event, Lock
from typing import Any, TypeVar

from advisor.companion.thinker import Thinker
from advisor.search.budget import Budget
from advisor.search.tuning import MEMORY

T = TypeVar("T")
Thinkers = dict[str | None, Thinker]  # of one game, by seat


class SearchThread:
    """Jobs run one at a time and in order, so a fixed number of simulations repeats."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "search")
        self._kept: Thinkers = {}

    def submit(self, thinkers: Thinkers, job: Callable[[], T]) -> Future[T]:
        def work() -> T:
            if self._kept is not thinkers:
                self._kept.clear()
                self._kept = thinkers
            return job()

        return self._thread.submit(work)


class GameSearch:
    """One game's use of the thread. Each seat has its own search, and the seats share the memory."""

    def __init__(self, budget: Budget, thread: SearchThread, seat_count: Callable[[], int]) -> None:
        self._budget, self._thread, self._seat_count = budget, thread, seat_count
        self._thinkers: Thinkers = {}
        self._stop, self._lock = Event(), Lock()
        self._jobs: list[Future[Any]] | None = []  # None once it is closed

    def run(self, seat: str | None, job: Callable[[Thinker], T]) -> Future[T]:
        """After ``close``, the future is a cancelled one."""
        stop, memory = self._stop, MEMORY // max(1, self._seat_count())

        def work() -> T:
            thinker = self._thinkers.setdefault(seat, Thinker(self._budget.or_seconds(), memory))
            thinker.stop = stop
            return job(thinker)

        with self._lock:
            if self._jobs is None:
                (future := Future[T]()).cancel()
            else:
                future = self._thread.submit(self._thinkers, work)
                self._jobs = [*(each for each in self._jobs if not each.done()), future]
        return future

    def cut_short(self) -> None:
        """The jobs given so far stop thinking, and answer with what they have."""
        stop, self._stop = self._stop, Event()
        stop.set()

    def forget(self) -> None:
        self.run(None, lambda _: self._thinkers.clear())

    def close(self) -> None:
        """The graphs are freed when this returns."""
        with self._lock:
            jobs, self._jobs = self._jobs or [], None
        running = [job for job in reversed(jobs) if not job.cancel()]
        self.cut_short()
        wait(running)
        self._thinkers.clear()
