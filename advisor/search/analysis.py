"""One search of a position, which can be asked for advice, told to think on, or moved along with the game."""

import math
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import islice

from advisor.base.cores import core_count
from advisor.base.seeds import seed_or_random
from advisor.ext.search.mcts import MAX_THREADS, Search
from advisor.protocol import Position
from advisor.protocol.advice import Advice, Plan
from advisor.search.budget import Budget, check_options
from advisor.search.lines import Line, best_lines, finish, follow, tidy
from advisor.search.running import run
from advisor.search.tactics import Tactics
from advisor.search.tuning import MEMORY, TUNING
from advisor.search.uncertainty import Estimate, calibration_at, odds

SOLVER_SHARE = 0.3  # of the thinking time, at most, for each of the two exact searches
LINES_PER_PLAN = 30  # read in the hope of one more idea
SECOND_LOOK = 0.03  # of the simulations so far: what each plan that is shown gets at least
MOST_SECOND_LOOK = 6000  # simulations for all of them together


class Analysis:
    """Only one thread at a time may use it. Raises ``InputError`` if the position has nothing to decide."""

    def __init__(self, position: Position, threads: int | None = None, seed: int | None = None) -> None:
        check_options(threads=threads, seed=seed)
        self.threads = min(core_count(), MAX_THREADS) if threads is None else threads
        self.seed = seed_or_random(seed)
        self._engine = position.engine
        self._search = Search(self._engine, self.threads, self.seed, TUNING, MEMORY)
        self.move_to(position)

    @property
    def simulations(self) -> int:
        """At this position."""
        return self._search.simulations - self._earlier_simulations

    def move_to(self, position: Position) -> None:
        """Goes on from another position, and keeps what the search knows about it."""
        self._decision = position.decision()
        if position.engine is not self._engine:
            self._engine = position.engine
            self._search = Search(self._engine, self.threads, self.seed, TUNING, MEMORY)
        self.position, self._state = position, position.state
        self._search.keep_only_if_known(self._state)
        self._earlier_simulations = self._search.simulations
        self._seconds, self._effort = 0.0, 0
        self._tactics: Tactics | None = None

    def think(
        self,
        seconds: float | None = None,
        simulations: int | None = None,
        on_progress: Callable[[float], None] | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        """Searches on, without the GIL. It returns early once more search can change nothing, or ``stop`` is set."""
        check_options(seconds=seconds, simulations=simulations)
        budget, began = Budget.of(seconds, simulations), time.monotonic()
        try:
            self._solve(SOLVER_SHARE * budget.seconds)
            budget = replace(budget, seconds=budget.seconds - (time.monotonic() - began))
            if self._sure_win:
                budget = budget.share(SECOND_LOOK)  # for the alternatives
            run(self._search, self._state, budget, self.threads, on_progress, stop)
        finally:
            self._seconds += time.monotonic() - began
            self._effort = self.simulations

    def best_moves(self) -> list[int]:
        """The engine's moves of the best plan."""
        return list(self._best_line().moves)

    def win(self) -> float:
        """The best plan's chance to win, as ``advice`` would show it."""
        estimate = self._estimate(self._best_line())
        return odds(estimate, estimate, calibration_at(self.position, self._effort)).win

    def advice(self, top: int = 3, plan: Sequence[str] | None = None, *, interrupted: bool = False) -> Advice:
        """The best ideas, and the player's own ``plan``. Those that the search neglected get a second look first."""
        check_options(top=top)
        began, position = time.monotonic(), self.position
        own = None if plan is None else self._completed(position.read_plan(plan), top)
        ideas = self._ideas(top)
        for line in ideas.values():
            self._look_again(line, top)
        lines = [*ideas.values(), *filter(None, [own, self._opposite(self._best_line(), top)])]
        ranked: dict[Hashable, Line] = {}
        for line in sorted(lines, key=self._rank, reverse=True):
            ranked.setdefault(position.idea(line.moves), line)
        best, *others = islice(ranked.values(), top)
        rivals = sorted((self._plan(line, best) for line in others), key=lambda plan: -plan.win)
        opposite = self._opposite(best, top)
        self._seconds += time.monotonic() - began
        return Advice(
            decision=self._decision,
            plans=(self._plan(best, best), *rivals),
            simulations=self.simulations,
            seconds=self._seconds,
            seed=self.seed,
            threads=self.threads,
            own_plan=own and self._plan(own, best, tidied=False),
            opposite=opposite and self._plan(opposite, best),
            interrupted=interrupted,
        )

    def _solve(self, seconds: float) -> Tactics:
        if self._tactics is None:
            self._tactics = self._tactics_at(self._state, seconds)
        return self._tactics

    def _tactics_at(self, state: bytes, seconds: float) -> Tactics:
        tactics = Tactics(self._engine, state, seconds)
        for line in tactics.escapes:
            self._search.suggest(state, line.moves)
        return tactics

    @property
    def _sure_win(self) -> Line | None:
        return self._solve(0).sure_win

    def _best_line(self) -> Line:
        tactics = self._solve(0)
        if tactics.sure_win:
            return tactics.sure_win
        line = finish(self._engine, self._search, Line((), self._state, None))
        if tactics.is_reckless(line):
            tactics.seek_escapes()
        return max([line, *tactics.escapes], key=self._rank) if tactics.escapes else line

    def _ideas(self, top: int) -> dict[Hashable, Line]:
        best = self._best_line()
        ideas = {self.position.idea(best.moves): best}
        for line in islice(best_lines(self._engine, self._search, self._state), LINES_PER_PLAN * top):
            if len(ideas) == top:
                break
            ideas.setdefault(self.position.idea(line.moves), line)
        return ideas

    def _look_again(self, line: Line, top: int) -> None:
        wanted = min(round(SECOND_LOOK * self.simulations), MOST_SECOND_LOOK // (top + 3))
        if (missing := wanted - self._search.estimate(line.state)[2]) > 0:
            run(self._search, line.state, Budget(simulations=missing), self.threads)

    def _completed(self, moves: Sequence[int], top: int) -> Line:
        line = follow(self._engine, self._state, moves)
        if line.stop is None and (win := self._tactics_at(line.state, math.inf).sure_win):
            return follow(self._engine, self._state, line.moves + win.moves)
        self._look_again(line, top)
        line = finish(self._engine, self._search, line)
        self._look_again(line, top)
        return line

    def _opposite(self, line: Line, top: int) -> Line | None:
        moves = self.position.opposite(line.moves)
        return None if moves is None else self._completed(moves, top)

    def _rank(self, line: Line) -> tuple[int, float]:
        """Sure wins, this turn's first; the rest by score; gambles that have an escape; later losses; losses now."""
        win, progress, _, knowledge = self._search.estimate(line.state)
        tactics, decided = self._solve(0), knowledge in ("proved", "lost")
        if line == tactics.sure_win or (decided and win > 0.5):
            return 1 + (line == tactics.sure_win), progress
        if decided:
            return -2 - tactics.is_reckless(line), progress
        return -bool(tactics.escapes and tactics.is_reckless(line)), self._estimate(line).score

    def _estimate(self, line: Line) -> Estimate:
        win, progress, visits, knowledge = self._search.estimate(line.state)
        certain = line == self._sure_win or knowledge == "proved"
        return Estimate(1.0 if line == self._sure_win else win, progress, visits, certain, self._engine.progress_weight)

    def _plan(self, line: Line, best: Line, *, tidied: bool = True) -> Plan:
        estimate = self._estimate(line)
        win, interval, noise = odds(estimate, self._estimate(best), calibration_at(self.position, self._effort))
        line = tidy(self._engine, self._state, line) if tidied else line
        assert line.stop
        return Plan(
            steps=tuple(self.position.spell(line.moves)),
            win=win,
            interval=interval,
            stops_at=line.stop,
            progress=estimate.progress,
            noise=noise,
            certain=estimate.certain,
            moves=line.moves,
            score=estimate.score,
        )
