"""Running the compiled search on its threads, while this one watches for Ctrl-C."""

import threading
import time
from collections.abc import Callable

from advisor.ext.search.mcts import Search
from advisor.search.budget import Budget

POLL = 0.05  # seconds between looks at the clock, the progress and `stop`
BRIEF = Budget(seconds=0.2, simulations=2000)  # one thread does this much with nobody watching


def run(
    search: Search,
    state: bytes,
    budget: Budget,
    threads: int,
    on_progress: Callable[[float], None] | None = None,
    stop: threading.Event | None = None,
) -> None:
    """The graph is whole again when this returns, or lets ``KeyboardInterrupt`` through."""
    began, before = time.monotonic(), search.simulations
    search.start(state, budget.simulations, budget.seconds)
    if threads == 1 and (budget.seconds <= BRIEF.seconds or budget.simulations <= BRIEF.simulations):
        search.work(0)
        return
    # Ctrl-C during `Thread.join` can leave a running thread marked as ended, so each reports for itself.
    ended: list[threading.Event] = []
    try:
        for number in range(threads):
            event = threading.Event()
            threading.Thread(target=_work, args=(search, number, event), daemon=True).start()
            ended.append(event)
        while not ended[0].wait(POLL) and not (stop and stop.is_set()):
            if on_progress:
                spent = (time.monotonic() - began) / budget.seconds, (search.simulations - before) / budget.simulations
                on_progress(min(1.0, max(spent)))
    finally:
        search.stop()
        for event in ended:
            event.wait()


def _work(search: Search, number: int, ended: threading.Event) -> None:
    try:
        search.work(number)
    finally:
        ended.set()
