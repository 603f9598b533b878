"""How work goes on in the background: on threads, or in slices where there are none, as in a browser.

Work that may take long reads ``clock`` every few milliseconds, and holds no lock when it does. In slices, that is
where it gives way, just as a thread would be switched out: whatever is more urgent runs on top of it, on the one stack.
"""

import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import Context
from time import perf_counter
from typing import Any, ParamSpec, TypeVar

from advisor.base.errors import InputError

SLICE = 0.1  # seconds; giving way takes a browser some 4 ms
TICK = 1e-6  # seconds between any two readings, at least. A browser blurs its clock, and rates are measured by this one

T = TypeVar("T")
U = TypeVar("U")
P = ParamSpec("P")


class Threads:
    clock: Callable[[], float] = perf_counter  # in seconds

    def lane(self, name: str) -> Executor:
        """Its jobs run one at a time, and in order."""
        return ThreadPoolExecutor(1, name)

    def wait(self, jobs: Iterable[Future[Any]], seconds: float | None = None) -> None:
        futures.wait(jobs, seconds)

    def map(self, function: Callable[[T], U], items: Iterable[T]) -> list[U]:
        """Side by side."""
        with ThreadPoolExecutor() as pool:
            return list(pool.map(function, items))


class Later(BaseException):
    """An answer needs a lane whose job is beneath it on the stack. It is to be tried again once that job is done."""


class Slices(Threads):
    """A job calls ``give_way`` after each slice. Lanes that were made earlier are the more urgent."""

    def __init__(self, give_way: Callable[[], None], now: Callable[[], float] = perf_counter) -> None:
        self._give_way, self._now, self.clock = give_way, now, self._clock
        self._lanes: list[_Lane] = []
        self._stack: list[_Lane | None] = []  # None stands for what a job has given way to
        self._due = self._lent = self._read = 0.0

    def lane(self, name: str) -> Executor:
        self._lanes.append(lane := _Lane(self))
        return lane

    def wait(self, jobs: Iterable[Future[Any]], seconds: float | None = None) -> None:
        """Nothing else runs meanwhile, so waiting would gain nothing."""

    def map(self, function: Callable[[T], U], items: Iterable[T]) -> list[U]:
        return [function(item) for item in items]

    def run_next(self) -> bool:
        """Runs the most urgent job that may run now. False if there is none."""
        for lane in self._lanes:
            if lane in self._stack:
                break
            if lane.jobs:
                self._run(lane)
                return True
        return False

    def finish(self, lane: "_Lane", job: Future[Any]) -> None:
        if lane in self._stack and not job.done():
            job.cancel()
            raise Later
        while not job.done():
            self._run(lane)

    def _run(self, lane: "_Lane") -> None:
        job, work = lane.jobs.popleft()
        if job.set_running_or_notify_cancel():
            try:
                with self._on_top(lane):
                    result = Context().run(work)
            except Exception as error:
                if not isinstance(error, InputError):  # there may be nobody who waits for it
                    traceback.print_exc()
                job.set_exception(error)
            else:
                job.set_result(result)

    def _clock(self) -> float:
        """It stands still for a job while that gives way, so a tap or a pause takes none of its thinking time."""
        if self._stack and self._stack[-1] and (began := self._now()) >= self._due:
            lent = self._lent
            with self._on_top(None):
                self._give_way()
            self._lent, self._due = lent + self._now() - began, self._now() + SLICE
        self._read = max(self._read + TICK, self._now() - self._lent)
        return self._read

    @contextmanager
    def _on_top(self, lane: "_Lane | None") -> Iterator[None]:
        self._stack.append(lane)
        try:
            yield
        finally:
            self._stack.pop()


class _Lane(Executor):
    def __init__(self, slices: Slices) -> None:
        self.slices, self.jobs = slices, deque[tuple[Future[Any], Callable[[], Any]]]()

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        self.jobs.append((job := _Job[T](self), lambda: function(*args, **kwargs)))
        return job


class _Job(Future[T]):
    def __init__(self, lane: _Lane) -> None:
        super().__init__()
        self._lane = lane

    def result(self, timeout: float | None = None) -> T:
        self._lane.slices.finish(self._lane, self)
        return super().result()


current = Threads()  # a program without threads replaces it before it starts any work


def clock() -> float:
    return current.clock()
