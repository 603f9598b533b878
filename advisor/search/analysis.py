"""One search of a position, which can be asked for advice, told to think on, or moved along with the game."""

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from time import perf_counter

from advisor.base.options import core_count, seed_or_random
from advisor.ext.search.mcts import MAX_THREADS, Search
from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan
from advisor.search.budget import Budget
from advisor.search.lines import Line, follow, is_forced
from advisor.search.ranking import Drift, Ranking, no_better_than
from advisor.search.running import run
from advisor.search.tactics import Tactics
from advisor.search.tuning import LAST_TURN, MEMORY, TUNING
from advisor.search.uncertainty import Estimate, calibration_at

SOLVER_SHARE = 0.3  # of the thinking time, at most, for exact search: once before the simulations, once among them
GLANCE = 1000  # simulations, at most, where the plan is known and only its odds or its rivals are to be found
READING_SHARE, LEAST_READING = 0.1, 0.1  # of a timed search, and in seconds: for turning it into advice
LITTLE_MEMORY = 16 << 20
USUAL_RATE = 40_000  # simulations a second


class Analysis:
    """Only one thread at a time may use it. Raises ``InputError`` if the position has nothing to decide."""

    def __init__(
        self,
        position: Position,
        threads: int | None = None,
        seed: int | None = None,
        usual: Budget | None = None,
        memory: int = MEMORY,
    ) -> None:
        """With ``usual``, the odds are for a table whose advice gets that much, however long this search has run."""
        Budget(threads=threads, seed=seed).checked()
        self._usual = usual and round(min(usual.most_simulations, usual.most_seconds * USUAL_RATE))
        self.threads = min(core_count(), MAX_THREADS) if threads is None else threads
        self.seed, self._memory = seed_or_random(seed), memory
        self._basis: tuple[object, dict[str, float]] | None = None  # the engine and the constants of the search
        self._advised: tuple[int, ...] = ()  # the moves of the last advice's best plan, from here on
        self._promised: tuple[bytes, Estimate] | None = None  # where it stops, and its value
        self.move_to(position)

    @property
    def simulations(self) -> int:
        """At this position, and at those before it in the plan that led here."""
        return self._search.simulations - self._earlier_simulations

    def move_to(self, position: Position) -> None:
        """Goes on from another position, and keeps what the search knows about it.

        Part of the way through the advised plan nothing new is known, so the plan stands, and so does its thinking.
        """
        self._decision, engine = position.decision(), position.engine
        usual = TUNING | {"progress_weight": engine.progress_weight}
        tuning = usual | LAST_TURN if engine.turns_to_live(position.state) == 1 else usual
        self._advised = self._rest_of_plan(position)
        self.position = position
        if not self._advised and self._basis != (engine, tuning):
            self._basis, self._tuning = (engine, tuning), tuning
            self._search = self._new_search(self._memory)
        self._search.keep_only_if_known(position.state)
        self._tactics: Tactics | None = None
        self._standing = self._inherited = bool(self._advised)
        if not self._advised:
            self._earlier_simulations = self._search.simulations
            self._seconds, self._effort, self._spared, self._timed = 0.0, 0, 0, False
            self._given, self._calibration = Budget(0, 0), calibration_at(position, 0)
            self._drift: Drift | None = None

    def think(
        self,
        seconds: float | None = None,
        simulations: int | None = None,
        on_progress: Callable[[float], None] | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        """Searches on, without the GIL. It returns early once more search can change nothing, or ``stop`` is set."""
        budget, began, before = Budget(seconds, simulations).checked().or_seconds(), perf_counter(), self.simulations
        inherited, self._inherited, self._timed = self._inherited, False, budget.timed
        if inherited and self._given.part_of(budget) >= 1:
            self._solve(SOLVER_SHARE * budget.most_seconds)
            return
        self._given, self._standing, self._drift = self._given.plus(budget), False, None
        try:
            if self._spend(budget, on_progress, stop):  # the odds are for a table that goes on thinking for this long
                self._spared += round(min(budget.most_simulations, budget.most_seconds * USUAL_RATE))
        finally:
            self._seconds += perf_counter() - began
            self._effort += self.simulations - before
            self._calibration = calibration_at(self.position, self._usual or max(self._effort, self._spared))

    def best_moves(self) -> list[int]:
        """The engine's moves of the best plan."""
        return list(self._ranking().first_choice().moves)

    def win(self) -> float:
        """The best plan's chance to win, as ``advice`` would show it."""
        ranking = self._ranking()
        return ranking.win(ranking.first_choice())

    def advice(self, top: int = 3, plan: Sequence[str] | None = None, *, interrupted: bool = False) -> Advice:
        """The best ideas, and the player's own ``plan``. Those that the search neglected get a second look first."""
        Budget().checked(top)
        began, position = perf_counter(), self.position
        own_moves = None if plan is None else position.read_plan(plan)
        seconds = max(LEAST_READING, READING_SHARE * self._seconds) if self._timed else math.inf
        ranking = self._ranking(LEAST_READING if interrupted else seconds)

        standing = [follow(position.engine, position.state, self._advised)] if self._standing else []
        first = ranking.first_choice()
        if self._drift is None:
            self._drift = ranking.drift_of(first, self._new_search(LITTLE_MEMORY))
        ranking = replace(ranking, drift=self._drift, promised=self._promised if standing else None)
        lines = ranking.shortlist([*standing, first, *ranking.tactics.lines])
        own = None if own_moves is None else ranking.completed(own_moves)
        lines = ranking.in_order([*lines, *filter(None, [own, self._opposite(ranking, first)])])
        if standing and ranking.plan(standing[0], lines[0]).too_close_to(ranking.plan(lines[0], lines[0])):
            lines = standing + lines
        best, *others = lines = ranking.different(lines)
        opposite = self._opposite(ranking, best)
        plans = [ranking.plan(best, best), *_by_odds(ranking.plan(line, best) for line in others)]
        leader = ranking.estimate(best)
        own_plan = own and ranking.plan(own, best, tidied=False)
        opposite_plan = opposite and ranking.plan(opposite, best)
        if top > len(lines):  # only now, so that the plans above are the same however many are asked for
            further = [ranking.plan(line, best) for line in ranking.ideas(top, lines)[len(lines) :]]
            plans[2:] = _by_odds(plans[2:] + further)
        plans = list(accumulate(plans, no_better_than))

        self._advised = plans[0].moves
        self._promised = follow(position.engine, position.state, self._advised).state, leader
        self._seconds += perf_counter() - began
        return Advice(
            decision=self._decision,
            plans=tuple(plans[:top]),
            simulations=self.simulations,
            seconds=self._seconds,
            seed=self.seed,
            threads=self.threads,
            own_plan=own_plan,
            opposite=opposite_plan,
            interrupted=interrupted,
            runner_up=plans[1] if top == 1 < len(plans) else None,
        )

    def _new_search(self, memory: int) -> Search:
        return Search(self.position.engine, self.threads, self.seed, self._tuning, memory)

    def _rest_of_plan(self, position: Position) -> tuple[int, ...]:
        """Empty unless the advised plan passes through this position."""
        if not self._advised or position.engine is not self.position.engine:
            return ()
        states = list(accumulate(self._advised[:-1], position.engine.apply, initial=self.position.state))
        return self._advised[states.index(position.state) :] if position.state in states[1:] else ()

    def _spend(self, budget: Budget, on_progress: Callable[[float], None] | None, stop: threading.Event | None) -> bool:
        """True if the plan was clear without the whole budget."""
        search, state, began, before = self._search, self.position.state, perf_counter(), self.simulations
        tactics = self._solve(SOLVER_SHARE * budget.most_seconds)

        def search_until(share: float) -> None:
            part, spent = budget.share(share), Budget(perf_counter() - began, self.simulations - before)
            done = spent.part_of(budget)
            report = on_progress and (lambda fraction: on_progress(done + fraction * (share - done)))
            run(search, state, part.less(spent), self.threads, report, stop)

        if tactics.solved or is_forced(self.position.engine, state):
            glance = Budget(budget.most_seconds - (perf_counter() - began), min(GLANCE, budget.most_simulations))
            run(search, state, glance, self.threads, stop=stop)
            return True
        if tactics.may_need_rescue:
            search_until(SOLVER_SHARE)
            ranking = self._ranking(budget.most_seconds)
            best = ranking.first_choice()
            tactics.rescue(best, ranking.win(best), budget.share(SOLVER_SHARE))
            for line in tactics.lines:
                search.suggest(state, line.moves)
        search_until(1)
        return False

    def _solve(self, seconds: float) -> Tactics:
        if self._tactics is None:
            self._tactics = Tactics(self.position.engine, self.position.state, seconds)
        return self._tactics

    def _ranking(self, seconds: float = math.inf) -> Ranking:
        return Ranking(
            self.position,
            self._search,
            self.threads,
            self._solve(0),
            self._calibration,
            self._tuning["progress_weight"],
            simulations=self._effort,
            deadline=perf_counter() + seconds,
        )

    def _opposite(self, ranking: Ranking, line: Line) -> Line | None:
        moves = self.position.opposite(line.moves)
        return None if moves is None else ranking.completed(moves)


def _by_odds(plans: Iterable[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: (-plan.win, -plan.score))
