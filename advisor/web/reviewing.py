"""Grading a game in the background, while its page shows the progress."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Event, Lock

from advisor.base.errors import InputError
from advisor.companion.history import History
from advisor.companion.review.grades import Review
from advisor.companion.review.grading import grade
from advisor.companion.review.trend import score
from advisor.search.budget import Budget
from advisor.search.tuning import SIDE_MEMORY


class Reviewing:
    """It reads the saved game for itself, so that play can go on meanwhile. All games share one ``thread``."""

    def __init__(self, budget: Budget, thread: ThreadPoolExecutor) -> None:
        self.progress = 0.0
        self._budget = budget
        self._thread, self._lock, self._stop = thread, Lock(), Event()
        self._latest: tuple[int, Future[tuple[History, Review]]] | None = None

    def of(self, path: Path, version: int) -> Future[tuple[History, Review]]:
        with self._lock:
            if self._latest is None or self._latest[0] != version:
                self._stop.set()
                self._stop, self.progress = Event(), 0.0
                self._latest = version, self._thread.submit(self._grade, path, self._stop)
            return self._latest[1]

    def close(self) -> None:
        self._stop.set()

    def _grade(self, path: Path, stop: Event) -> tuple[History, Review]:
        def on_progress(share: float) -> None:
            if stop.is_set():
                raise InputError("the game has changed, so its review starts again")
            self.progress = share

        on_progress(0.0)
        history = History.open(path)
        review = grade(history, self._budget, on_progress, SIDE_MEMORY)
        score(history, review)  # for the trend, and for `advisor drill`
        return history, review
