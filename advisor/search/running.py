"""Running the compiled search. This thread walks the graph, and pauses now and then to let Ctrl-C through."""

import threading
from collections.abc import Callable
from time import perf_counter

from advisor.ext.search.mcts import Search
from advisor.search.budget import Budget

POLL = 0.05  # seconds between looks at the progress and `stop`


def run(
    search: Search,
    state: bytes,
    budget: Budget,
    threads: int,
    on_progress: Callable[[float], None] | None = None,
    stop: threading.Event | None = None,
) -> None:
    """The graph is whole again when this returns, or lets ``KeyboardInterrupt`` through."""
    began, before = perf_counter(), search.simulations
    search.start(state, budget.most_simulations, budget.most_seconds)
    # Ctrl-C during `Thread.join` can leave a running thread marked as ended, so each reports for itself.
    ended: list[threading.Event] = []
    try:
        for number in range(1, threads):
            event = threading.Event()
            threading.Thread(target=_help, args=(search, number, event), daemon=True).start()
            ended.append(event)
        while not search.work(0, POLL) and not (stop and stop.is_set()):
            if on_progress:
                spent = (
                    (perf_counter() - began) / budget.most_seconds,
                    (search.simulations - before) / budget.most_simulations,
                )
                on_progress(min(1.0, max(spent)))
    finally:
        search.stop()
        search.work(0)
        for event in ended:
            event.wait()


def _help(search: Search, number: int, ended: threading.Event) -> None:
    try:
        search.work(number)
    finally:
        ended.set()
