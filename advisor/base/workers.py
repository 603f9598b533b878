"""Running many tasks at once: on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection
from typing import NamedTuple, TypeVar

from advisor.base.cluster import cluster
from advisor.base.errors import Fault, InputError
from advisor.base.options import core_count

Task = TypeVar("Task")
Answer = TypeVar("Answer")

MAX_WORKERS = 256
WINDOWS_WORKERS = 61  # the most processes that Windows lets one program wait for


class Pool(NamedTuple):
    executor: Executor | None  # None is this process
    backlog: int = 1
    workers: Callable[[], int] = lambda: 1  # a cluster's may come and go

    def map(self, function: Callable[[Task], Answer], tasks: Iterable[Task]) -> Iterator[tuple[int, Answer]]:
        """Yields ``(index, function(task))`` as each finishes. It reads ``tasks`` only a little ahead."""
        numbered = enumerate(tasks)
        if self.executor is None:
            yield from ((index, function(task)) for index, task in numbered)
            return
        running: dict[Future[Answer], int] = {}
        while True:
            for index, task in islice(numbered, self.backlog - len(running)):
                with _interrupts_held():
                    running[self.executor.submit(function, task)] = index
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    def in_order(self, function: Callable[[Task], Answer], tasks: Iterable[Task], ahead: int) -> Iterator[Answer]:
        """The answers in the tasks' order. It reads ``ahead`` tasks ahead, or two a worker if that is more."""
        waiting: deque[Callable[[], Answer]] = deque()
        tasks = iter(tasks)
        while True:
            for task in islice(tasks, max(0, max(ahead, 2 * self.workers()) - len(waiting))):
                with _interrupts_held():
                    executor = self.executor
                    waiting.append(executor.submit(function, task).result if executor else partial(function, task))
            if not waiting:
                return
            yield waiting.popleft()()


@contextmanager
def open_pool(workers: int | None = None, scheduler: str | None = None) -> Iterator[Pool]:
    """By default there is a process for each core; one worker is this process itself.

    Functions and tasks must pickle. A cluster runs the tasks of a worker that dies again elsewhere. Leaving the block,
    by Ctrl-C too, drops the unfinished tasks and leaves no process behind.
    """
    if workers is not None and scheduler is not None:
        raise InputError("give --workers or --scheduler, not both: a cluster has its own workers")
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(Fault("workers", f"needs a number from 1 to {MAX_WORKERS}, not {workers}"))
    workers = workers or core_count()
    if scheduler is None and workers == 1:
        yield Pool(None)
        return
    with _processes(workers) if scheduler is None else cluster(scheduler) as parts:
        yield Pool(*parts)


@contextmanager
def _processes(workers: int) -> Iterator[tuple[Executor, int, Callable[[], int]]]:
    if sys.platform == "win32":
        workers = min(workers, WINDOWS_WORKERS)
    context = multiprocessing.get_context("spawn")  # the progress bar is a thread, and threads do not survive a fork
    lifeline, our_end = context.Pipe(duplex=False)
    with lifeline, ProcessPoolExecutor(workers, context, _follow, (lifeline,)) as executor, our_end:
        try:
            yield executor, 2 * workers, lambda: workers
        except BrokenExecutor:
            raise InputError("a worker process was killed; if memory ran out, use fewer --workers") from None


def _follow(lifeline: Connection) -> None:
    """In a worker: leaves Ctrl-C to the parent, and ends as soon as the parent lets go or dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started in this block inherits the mask, so Ctrl-C cannot make it print a traceback as it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
