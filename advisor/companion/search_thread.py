"""The one thread that owns a game's search. Everything else hands it jobs, and gets futures back."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from advisor.companion.thinker import Effort, Thinker

T = TypeVar("T")

SECONDS = 2.0  # for a turn's first decision


class SearchThread:
    """Jobs run one at a time and in order, so a fixed number of simulations repeats. Each seat has its own search."""

    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        self._thinkers: dict[str | None, Thinker] = {}
        self._thread = ThreadPoolExecutor(1, "search")
        self._stop = Event()

    def run(self, seat: str | None, job: Callable[[Thinker], T]) -> Future[T]:
        stop = self._stop

        def work() -> T:
            thinker = self._thinkers.setdefault(seat, Thinker(self._effort, SECONDS))
            thinker.stop = stop
            return job(thinker)

        return self._thread.submit(work)

    def cut_short(self) -> None:
        """The jobs given so far stop thinking, and answer with what they have."""
        stop, self._stop = self._stop, Event()
        stop.set()

    def forget(self) -> None:
        self._thread.submit(self._thinkers.clear)

    def close(self) -> None:
        self.cut_short()
        self._thread.shutdown(cancel_futures=True)
