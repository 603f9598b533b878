"""One search of a position, which can be asked for advice, told to think on, or moved along with the game.

One thread grows a graph, which proposes whole plans. All threads play trials of those plans, in rounds that each drop
the worse half. That is sequential halving, but the graph's newest choice joins every round.
"""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from advisor.base.options import core_count, seed_or_random
from advisor.base.scheduling import clock
from advisor.ext.search.mcts import Search
from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.search.budget import MAX_THREADS, POLL, Budget, Spending
from advisor.search.lines import Line, follow, is_forced
from advisor.search.ranking import VARIATIONS, Ranking, no_better_than
from advisor.search.tactics import Tactics
from advisor.search.trials import Effort, Trials, effort_for
from advisor.search.tuning import LAST_TURN, MEMORY, TUNING
from advisor.search.uncertainty import Estimate, calibration_at

SOLVER_SHARE = 0.3  # of the thinking time, at most, for exact search: once before the simulations, once among them
GLANCE = 1000  # simulations, at most, where the plan is known and only its odds or its rivals are to be found
FIRST_LOOK = (0.1, 2000)  # of the thinking, and the most simulations, before the graph's first proposals
GRAPH = (0.25, 12_000)  # the graph's share of the simulations, and the least that it gets before the trials get any
FINALISTS = (6, 4, 3, 3)  # ideas, in each round. The first three are shown, so their gaps should be well known
READING_SHARE, LEAST_READING = 0.2, 0.1  # of a timed search, and in seconds: for rating a player's own plan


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
        self._usual = usual and usual.usual_simulations
        self.threads = min(core_count(), MAX_THREADS) if threads is None else threads
        self.seed, self._memory = seed_or_random(seed), memory
        self._basis: tuple[object, dict[str, float]] | None = None  # the engine and the constants of the search
        self._best: tuple[Line, Estimate] | None = None
        self._is_advised = False  # the best line has been shown
        self.move_to(position)

    @property
    def simulations(self) -> int:
        """At this position, and at those before it in the plan that led here."""
        return self._search.simulations + self._trials.simulations - self._uncounted

    def move_to(self, position: Position) -> None:
        """Goes on from another position, and keeps what the search knows about it.

        Part of the way through the advised plan nothing new is known, so the plan stands, and so does its thinking.
        """
        self._decision, engine = position.decision(), position.engine
        usual = TUNING | {"progress_weight": engine.progress_weight}
        tuning = usual | LAST_TURN if engine.turns_to_live(position.state) == 1 else usual
        self._best = self._rest_of_plan(position)
        self.position, self._inherited = position, bool(self._best)
        self._reading: Ranking | None = None
        if not self._best and self._basis != (engine, tuning):
            vars(self).pop("_search", None)  # the new graph takes its place, where memory is never given back
            self._basis, self._tuning = (engine, tuning), tuning
            self._search = Search(engine, self.seed, tuning, self._memory)
        self._search.keep_only_if_known(position.state)
        self._finalists: list[Line] = []
        self._holder: Line | None = None  # the best line before the latest thinking, which a rival has to beat
        if not self._best:
            self._trials = self._new_trials(effort_for(0, 0))
            self._uncounted, self._is_advised = self._search.simulations, False
            self._seconds, self._effort, self._spared, self._timed = 0.0, 0, 0, False
            self._given, self._calibration = Budget(0, 0), calibration_at(position, 0)

    def think(
        self,
        seconds: float | None = None,
        simulations: int | None = None,
        on_progress: Callable[[float], None] | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        """Searches on, without the GIL. It returns early once more search can change nothing, or ``stop`` is set."""
        budget, began, before = Budget(seconds, simulations).checked().or_seconds(), clock(), self.simulations
        inherited, self._inherited, self._timed = self._inherited, False, budget.timed
        if inherited and self._given.part_of(budget) >= 1:
            self._ranking(solving=SOLVER_SHARE * budget.most_seconds)
            return
        self._given = self._given.plus(budget)
        self._holder, self._best = self._best[0] if self._best else self._holder, None
        try:
            if self._spend(Spending(budget, lambda: self.simulations, on_progress, stop)):
                # The odds are for a table that goes on thinking for this long.
                self._spared += budget.usual_simulations
        finally:
            self._seconds += clock() - began
            self._effort += self.simulations - before
            self._calibration = calibration_at(self.position, self._usual or max(self._effort, self._spared))

    def best_moves(self) -> list[int]:
        """The engine's moves of the best plan."""
        return list(self._chosen(self._ranking())[0].moves)

    def win(self) -> float:
        """The best plan's chance to win, as ``advice`` would show it."""
        ranking = self._ranking()
        return ranking.win(self._chosen(ranking)[1])

    def advice(self, top: int = 3, plan: Sequence[str] | None = None, *, interrupted: bool = False) -> Advice:
        """The best ideas, and the player's own ``plan``. Those that have had too few trials get more first."""
        Budget().checked(top)
        began, position = clock(), self.position
        own_moves = None if plan is None else position.read_plan(plan)
        seconds = max(LEAST_READING, READING_SHARE * self._seconds) if self._timed else math.inf
        self._raise_effort(effort_for(0, self._effort))
        ranking = self._ranking(LEAST_READING if interrupted else seconds)

        best, leader = self._chosen(ranking)
        safer = [line for line in ranking.simpler(best) if ranking.is_safer(line, best)]
        lines = ranking.proposals(FINALISTS[-1], [best, *self._finalists, *safer])
        ranking.price(lines, best)
        if not self._is_advised and ranking.is_open(best):
            best = ranking.winner(best, lines)
        self._best, self._is_advised = (best, leader), True
        # The first two are settled before any others are looked at, so they are the same however many are shown.
        lines = ranking.proposals(top, ranking.different([best, *ranking.in_order(lines, best)]))
        own = None if own_moves is None else ranking.completed(own_moves, best, self._effort)
        opposite = ranking.completed(moves, best, self._effort) if (moves := position.opposite(best.moves)) else None
        show = partial(ranking.plan, best=best, leader=leader)
        plans = [*map(show, lines[:2])]
        ranking.price([*filter(None, [own, opposite]), *lines[2:top]], best)
        plans = list(accumulate([*plans, *map(show, ranking.in_order(lines[2:top], best))], no_better_than))
        self._seconds += clock() - began
        return Advice(
            decision=self._decision,
            plans=tuple(plans[:top]),
            simulations=self.simulations,
            seconds=self._seconds,
            seed=self.seed,
            threads=self.threads,
            own_plan=own and replace(show(own), given=len(own_moves or ())),
            opposite=opposite and show(opposite),
            interrupted=interrupted,
            runner_up=plans[1] if top == 1 < len(plans) else None,
        )

    def _rest_of_plan(self, position: Position) -> tuple[Line, Estimate] | None:
        """None unless the advised plan passes through this position."""
        if not (self._best and self._is_advised) or position.engine is not self.position.engine:
            return None
        line, estimate = self._best
        states = list(accumulate(line.moves[:-1], position.engine.apply, initial=self.position.state))
        if position.state not in states[1:]:
            return None
        return follow(position.engine, position.state, line.moves[states.index(position.state) :]), estimate

    def _spend(self, spending: Spending) -> bool:
        """True if the plan was clear without the whole budget."""
        budget, state = spending.budget, self.position.state
        ranking = self._ranking(budget.most_seconds, SOLVER_SHARE * budget.most_seconds)
        tactics = ranking.tactics
        if tactics.solved or is_forced(self.position.engine, state):
            self._grow(spending, spending.left(), GLANCE)
            return True
        if tactics.may_need_rescue:
            self._grow(spending, spending.left(SOLVER_SHARE), FIRST_LOOK[1])
            best = ranking.first_choice()
            tactics.rescue(best, ranking.win(ranking.estimate(best)), budget.share(SOLVER_SHARE))
            for line in tactics.lines:
                self._search.suggest(state, line.moves)
        began, before = clock(), self.simulations
        self._grow(spending, spending.left(spending.done + FIRST_LOOK[0]), FIRST_LOOK[1])
        left, rate = spending.left(), (self.simulations - before + 1) / (clock() - began)
        alone = left.most_seconds * rate if budget.timed else left.most_simulations  # what this thread can still do
        whole = alone * self.threads if budget.timed else alone
        graph = min(max(GRAPH[0] * whole, GRAPH[1]), alone)
        effort = effort_for(whole - graph, graph)
        # Trials that are too short to choose the plan are played only by threads that have nothing else to do.
        if (effort.can_choose or whole > alone) and self.position.engine.turns_to_live(state) != 1:
            self._raise_effort(effort)
            self._compare(spending, graph if effort.can_choose else alone)
        else:
            self._grow(spending, left)
        return False

    def _grow(self, spending: Spending, part: Budget, most: float = math.inf) -> None:
        """Searches the graph for this part of the budget, or ``most`` simulations."""
        target = self._search.simulations + min(most, part.most_simulations)
        deadline = clock() + part.most_seconds
        while (simulations := int(target - self._search.simulations)) > 0 and spending.goes_on(deadline):
            if self._search.run(self.position.state, simulations, min(POLL, deadline - clock())):
                return

    def _compare(self, spending: Spending, graph: float) -> None:
        """``graph`` is the simulations that the graph is to have, beside the trials."""
        ranking, rounds = self._ranking(spending.left().most_seconds), len(FINALISTS)
        growing = rounds - self._trials.effort.can_choose  # a choice of the last round would get no trials
        known = filter(None, [self._holder, ranking.first_choice(), *self._finalists])
        self._finalists = ranking.proposals(FINALISTS[0], known, VARIATIONS)
        for number in range(rounds):
            part = spending.left(spending.done + (1 - spending.done) / (rounds - number))
            growth = graph / growing * (number < growing)
            self._trials.play(
                ranking.unsettled(self._finalists),
                simulations=math.inf if spending.budget.timed else part.most_simulations - growth,
                goes_on=partial(spending.goes_on, clock() + part.most_seconds),
                meanwhile=partial(self._grow, spending, part, growth),
            )
            if number == rounds - 1 or not spending.goes_on() or not ranking.is_open(first := ranking.first_choice()):
                return
            ordered = ranking.in_order(self._finalists, self._finalists[0])
            kept = [*ordered[:2], *ranking.different(ordered)[: FINALISTS[number + 1]]]
            simpler = ranking.simpler(ordered[0]) if number else []
            self._finalists = [*dict.fromkeys(filter(None, [self._holder, first, *kept, *simpler]))]

    def _chosen(self, ranking: Ranking) -> tuple[Line, Estimate]:
        """The best line, and the graph's estimate of the position, from which the odds come."""
        if self._best is None:
            best = first = ranking.first_choice()
            if self._trials.effort.can_choose and ranking.is_open(first):
                holder = self._holder if self._holder and ranking.is_open(self._holder) else first
                best = ranking.winner(holder, self._finalists)
            self._best, self._is_advised = (best, ranking.estimate(first)), False
        return self._best

    def _new_trials(self, effort: Effort) -> Trials:
        return Trials(self.position.engine, self._tuning, self.seed, self.threads, effort)

    def _raise_effort(self, effort: Effort) -> None:
        """Trials of unlike efforts cannot be compared, so those so far are dropped."""
        if effort > self._trials.effort:
            self._uncounted -= self._trials.simulations
            self._trials = self._new_trials(effort)

    def _ranking(self, seconds: float = math.inf, solving: float = 0) -> Ranking:
        """Exact search gets ``solving`` seconds, if it has not been done."""
        position = self.position
        if self._reading is None:
            tactics, weight = Tactics(position.engine, position.state, solving), self._tuning["progress_weight"]
            self._reading = Ranking(position, self._search, self._trials, tactics, self._calibration, weight)
        self._reading.trials, self._reading.calibration = self._trials, self._calibration
        self._reading.deadline = clock() + seconds
        return self._reading
