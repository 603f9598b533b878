"""The one way in which plans are compared: each is played on for a few turns, many times, on the same sampled cards.

A trial depends only on its state, its number and its effort. So a table has one price however it is reached and whoever
asks, and any thread may play any trial. ``ext/search/trial.pxd`` plays one.
"""

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, islice
from statistics import fmean
from typing import NamedTuple

from advisor.base.scheduling import clock
from advisor.ext.game import CompiledGame
from advisor.ext.search.mcts import Search
from advisor.search.lines import Line

Value = tuple[float, float]  # the chance to win, and the progress

LEAST_TRIALS = 8  # of a plan. Fewer too often all miss the same card, and then seem to leave no doubt
MEMORY = 8 << 20  # of each thread's graph


class Effort(NamedTuple):
    turns: int  # that a trial plays, the present one included
    visits: int  # for each of its decisions

    @property
    def can_choose(self) -> bool:
        """Trials that only finish the turn know less than the graph."""
        return self.turns > 1

    @property
    def simulations(self) -> int:
        """Roughly, in one trial."""
        return self.visits * (4 * self.turns - 2)


# By the simulations that all trials have. A trial's spread grows with its turns, so longer ones need to be many.
EFFORTS = ((1_500_000, Effort(4, 192)), (200_000, Effort(3, 96)), (50_000, Effort(3, 40)), (12_000, Effort(2, 32)))


def effort_for(simulations: float, graph_simulations: float) -> Effort:
    """With too few for a turn ahead, each trial only finishes this turn, with a small share of the graph's effort."""
    least = Effort(1, 1 << min(max(int(graph_simulations) // 12, 4).bit_length() - 1, 7))
    return next((effort for enough, effort in EFFORTS if simulations >= enough), least)


class Mean(NamedTuple):
    value: float
    error: float  # the standard one


def mean_of(numbers: Sequence[float]) -> Mean:
    """The error is that of Student's t, which is wider for few numbers."""
    size, mean = len(numbers), fmean(numbers or [0])
    spread = math.fsum((number - mean) ** 2 for number in numbers)
    return Mean(mean, math.sqrt(spread / (size * (size - 3))) if size >= LEAST_TRIALS else math.inf)


class Trials:
    """Of the plans of one turn."""

    def __init__(self, engine: CompiledGame, tuning: Mapping[str, float], seed: int, threads: int, effort: Effort):
        self.effort, self._seed, self._threads = effort, seed, threads
        self._new_search = partial(Search, engine, seed, tuning, MEMORY)
        self._searches: list[Search] = []
        self._values: dict[bytes, dict[int, Value]] = {}

    @property
    def simulations(self) -> int:
        return sum(search.simulations for search in self._searches)

    def values(self, line: Line) -> list[Value]:
        """By their numbers, from the first."""
        played = self._values.get(line.state, {})
        return [played[number] for number in range(next(each for each in count() if each not in played))]

    def play(
        self,
        lines: Iterable[Line],
        *,
        each: int | None = None,
        simulations: float = math.inf,
        goes_on: Callable[[], bool] = lambda: True,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> None:
        """Evens out the lines' trials and adds more, until ``each`` has so many, or the simulations are about spent.

        This thread calls ``meanwhile`` before it helps the others, and asks ``goes_on`` before each of its trials.
        """
        played = sum(map(len, self._values.values()))
        cost = max(1, self.simulations / played) if played else self.effort.simulations
        due = islice(self._due(lines, each), None if math.isinf(simulations) else max(0, round(simulations / cost)))
        lock, over = threading.Lock(), threading.Event()

        def work(search: Search, goes_on: Callable[[], bool]) -> None:
            while goes_on():
                with lock:
                    line, number = next(due, (None, 0))
                if line is None:
                    return
                clock()  # in slices, it gives way here
                turns = self.effort.turns - (line.stop == "end of turn")
                seed = (self._seed << 32 | number) % (1 << 64)
                self._values[line.state][number] = search.trial(line.state, seed, turns, self.effort.visits)

        def helper(search: Search, ended: threading.Event) -> None:
            try:
                work(search, lambda: not over.is_set())
            finally:
                ended.set()

        self._searches += [self._new_search() for _ in range(len(self._searches), self._threads)]
        # Ctrl-C during `Thread.join` can leave a running thread marked as ended, so each reports for itself.
        ended: list[threading.Event] = []
        try:
            for search in self._searches[1:]:
                threading.Thread(target=helper, args=(search, event := threading.Event()), daemon=True).start()
                ended.append(event)
            meanwhile()
            work(self._searches[0], goes_on)
        finally:
            over.set()
            for event in ended:
                event.wait()

    def _due(self, lines: Iterable[Line], each: int | None) -> Iterator[tuple[Line, int]]:
        different = {line.state: line for line in lines}
        for number in islice(count(), each if different else 0):
            for state, line in different.items():
                if number not in self._values.setdefault(state, {}):
                    yield line, number
