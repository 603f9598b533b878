"""Which lines are worth showing, in what order, and at what odds."""

import math
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from time import perf_counter
from typing import NamedTuple

from advisor.ext.search.mcts import Search
from advisor.protocol import Calibration, Position
from advisor.protocol.advice import Plan
from advisor.search.budget import Budget
from advisor.search.lines import Line, best_lines, finish, follow, tidy
from advisor.search.running import run
from advisor.search.tactics import RIVAL_STEPS, STEPS, Tactics, is_exposed
from advisor.search.uncertainty import Estimate, odds


class Drift(NamedTuple):
    """The best line's score after each number of visits, the fewest first.

    A line's score drifts as it is searched, upwards as a rule, since the search finds better play than the evaluation
    expects. The best line has had most of the simulations, so part of its lead is only that. To tell how much, it is
    searched again from nothing, for as long as its rivals were.
    """

    visits: Sequence[int]
    scores: Sequence[float]

    def between(self, start: int, end: int) -> float:
        """What its score gained from ``start`` visits to ``end``."""
        return self._score(end) - self._score(start) if start < end else 0.0

    def _score(self, visits: int) -> float:
        after = bisect_left(self.visits, visits)
        if after in (0, len(self.visits)):
            return self.scores[min(after, len(self.visits) - 1)]
        low, here, high = map(math.log1p, (self.visits[after - 1], visits, self.visits[after]))
        return self.scores[after - 1] + (self.scores[after] - self.scores[after - 1]) * (here - low) / (high - low)


NO_DRIFT = Drift((0,), (0.0,))


SHORTLIST = 6  # ideas that compete for the first two places, however many are shown
LINES_PER_IDEA = 30  # read in the hope of one more
# What the search neglected looks worse than it is. So each line that is shown gets a second look, and the best plan's
# nearest rivals a fair one. Each is a share of the simulations so far, and the most that it comes to.
SECOND_LOOK, FAIR_LOOK = (0.03, 600), (0.2, 1500)
NEAREST_RIVALS = 2
GRACE = 0.25  # seconds past the deadline, in which a plan is still finished with care
ERROR_DECAY = 0.3  # the power of its visits by which the error of a line's score falls
ROUNDING = 1e-4
NEGLIGIBLE = 1e-3  # a chance to win that is not worth dying for in this turn


@dataclass(frozen=True)
class Ranking:
    """A reading of the search as it stands."""

    position: Position
    search: Search
    threads: int
    tactics: Tactics
    calibration: Calibration
    progress_weight: float
    simulations: int  # of the thinking
    deadline: float = math.inf
    drift: Drift = NO_DRIFT
    promised: tuple[bytes, Estimate] | None = None  # where the plan that is being followed stops, and what was said
    _tidied: dict[Line, Line] = field(default_factory=dict)

    def first_choice(self) -> Line:
        """Without a second look."""
        lines = [self._finished(Line((), self.position.state, None)), *self.tactics.lines]
        if len(lines) > 1:
            for line in lines:
                self._check(line, (0, 0))
        return self.in_order(lines)[0]

    def drift_of(self, line: Line, fresh: Search) -> Drift:
        """``fresh`` is an empty search like this one."""
        final, again = self.estimate(line), replace(self, search=fresh)
        estimates = []
        for look in ((0, 0), SECOND_LOOK, FAIR_LOOK):
            if not final.settled and self._size(look) < final.visits:
                again._search_at(line, look)
                estimates.append(again.estimate(line))
        visits, scores = zip(*sorted({each.visits: each.score for each in (*estimates, final)}.items()), strict=True)
        return Drift(visits, scores)

    def ideas(self, count: int, known: Iterable[Line]) -> list[Line]:
        """The known lines and then the search's next best, up to ``count`` ideas, each after a second look."""
        position, lines = self.position, list(known)
        ideas, met = set(map(self._idea, lines)), set[Hashable]()
        further = best_lines(position.engine, self.search, position.state, self.deadline)
        for line in islice(further, LINES_PER_IDEA * count):
            if len(ideas) >= count:
                break
            if (untidied := position.idea(line.moves)) not in met and (idea := self._idea(line)) not in ideas:
                ideas.add(idea)
                lines.append(line)
            met.add(untidied)
        for line in lines:
            self._check(line, SECOND_LOOK)
        return lines

    def shortlist(self, known: Iterable[Line]) -> list[Line]:
        lines = self.in_order(self.ideas(SHORTLIST, known))
        for line in self.different(lines)[: 1 + NEAREST_RIVALS]:
            self._search_at(line, FAIR_LOOK)
        return lines

    def completed(self, moves: Sequence[int]) -> Line:
        """These moves, played on as well as possible to where a plan stops."""
        position = self.position
        line = follow(position.engine, position.state, moves)
        if line.stop is None:
            tactics = Tactics(position.engine, line.state, self._seconds_left())
            self._search_at(line, FAIR_LOOK)
            if tactics.shot and tactics.solved:
                self.tactics.chances |= tactics.chances
                line = follow(position.engine, position.state, line.moves + tactics.shot.moves)
        line = self._finished(line)
        self.tactics.rate(line, self._seconds_left(), STEPS)
        self._search_at(line, FAIR_LOOK)
        return line

    def in_order(self, lines: Iterable[Line]) -> list[Line]:
        """Best first. A gamble comes first if its exact chance beats the odds of the line with the best score."""
        ranked, shot = sorted(dict.fromkeys(lines), key=self._rank, reverse=True), self.tactics.shot
        if shot and shot in ranked and self.tactics.chances[shot.state].win > self.win(ranked[0]) + ROUNDING:
            ranked.sort(key=lambda line: line != shot)
        return ranked

    def different(self, lines: Iterable[Line]) -> list[Line]:
        """The first line of each idea."""
        firsts: dict[Hashable, Line] = {}
        for line in lines:
            firsts.setdefault(self._idea(line), line)
        return list(firsts.values())

    def win(self, line: Line) -> float:
        """As it would be shown, were it the best plan."""
        estimate = self.estimate(line)
        return odds(estimate, estimate, self.calibration).win

    def plan(self, line: Line, best: Line, *, tidied: bool = True) -> Plan:
        leader = self.estimate(best)
        estimate = self._with_drift(self.estimate(line), leader.visits, self._size(FAIR_LOOK))
        estimate = leader if self.position.dominates(line.state, best.state) else estimate
        win, interval, noise = odds(estimate, leader, self.calibration)
        line = self._tidy(line) if tidied else line
        assert line.stop
        # Where the best plan's chance is known, the win decides, whatever progress a rival expects.
        shortfall = max(0.0, self.win(best) - win) if leader.settled else 0.0
        plan = Plan(
            steps=tuple(self.position.spell(line.moves)),
            win=win,
            interval=interval,
            stops_at=line.stop,
            progress=estimate.progress,
            noise=noise,
            certain=estimate.certain,
            moves=line.moves,
            score=min(estimate.score, leader.score - shortfall),
            score_error=self._score_error(line),
        )
        if (estimate.certain or estimate.exact) and self._rests_on_guesses(line, line == best and not estimate.win):
            win, interval, noise = odds(estimate._replace(certain=False, exact=False), leader, self.calibration)
            return replace(plan, win=win, interval=interval, noise=noise, certain=False)
        return plan

    def _rests_on_guesses(self, line: Line, hopeless: bool) -> bool:
        """The search knows which decks are in doubt, but not which abilities and costs.

        A proof that goes on past the plan may use any of them, and so does the proof that nothing can save the game.
        """
        moves = line.moves if line.stop == "game over" and not hopeless else None
        return self.position.rests_on_guesses(moves)

    def _score_error(self, line: Line) -> float:
        """What the search has changed in a score is partly chance, and the more so the fewer its visits."""
        estimate, (win, progress) = self.estimate(line), self.position.engine.evaluate(line.state)
        change = abs(estimate.score - win - self.progress_weight * progress)
        return 0.0 if estimate.settled else change * math.pow(1 + estimate.visits, -ERROR_DECAY)

    def _finished(self, line: Line) -> Line:
        return finish(self.position.engine, self.search, line, self.deadline + GRACE)

    def _seconds_left(self) -> float:
        return self.deadline - perf_counter()

    def _check(self, line: Line, look: tuple[float, int]) -> None:
        self.tactics.rate(line, self._seconds_left(), RIVAL_STEPS)
        self._search_at(line, look)

    def _size(self, look: tuple[float, int]) -> int:
        share, most = look
        return min(round(share * self.simulations), most)

    def _with_drift(self, estimate: Estimate, visits: int, least: int = 0) -> Estimate:
        """As if it had ``visits``. One that dropped out before it had ``least`` keeps that much of its handicap."""
        if estimate.settled:
            return estimate
        return estimate._replace(credit=self.drift.between(max(estimate.visits, least), visits))

    def _search_at(self, line: Line, look: tuple[float, int]) -> None:
        if (missing := self._size(look) - self._searched(line)[2]) > 0:
            run(self.search, line.state, Budget(self._seconds_left() / 2, missing), self.threads)

    def _tidy(self, line: Line) -> Line:
        if line not in self._tidied:
            self._tidied[line] = tidy(self.position, line)
        return self._tidied[line]

    def _idea(self, line: Line) -> Hashable:
        """As it would be shown: a step that is tidied away does not make it another idea."""
        return self.position.idea(self._tidy(line).moves)

    def _rank(self, line: Line) -> tuple[int, float]:
        """The best that exact search found; sure wins; the rest by score; later losses; losses in this turn."""
        estimate, tactics = self.estimate(line), self.tactics
        if tactics.shot and tactics.solved:
            chance, best = tactics.chances.get(line.state), tactics.chances[tactics.shot.state].win
            if line == tactics.shot or (chance and chance.whole and best - ROUNDING < chance.win < 1):
                return 2, estimate.score
        if estimate.win < NEGLIGIBLE and is_exposed(self.position.engine, line):
            return -2, estimate.score
        if estimate.win == 0:
            return -1, estimate.score
        # A line must earn its place, so it gets no credit for visits that it has not had; but it may be marked down.
        score = min(estimate.score, self._with_drift(estimate, self.drift.visits[-1]).score)
        return estimate.settled and estimate.win == 1, score

    def _searched(self, line: Line) -> tuple[float, float, int, str]:
        return self.search.estimate(line.state, line.stop == "end of turn")

    def estimate(self, line: Line) -> Estimate:
        if self.promised and line.state == self.promised[0]:
            return self.promised[1]
        win, progress, visits, knowledge = self._searched(line)
        if knowledge == "unchecked":
            run(self.search, line.state, Budget(self._seconds_left() + GRACE, 1), 1)
            win, progress, visits, knowledge = self._searched(line)
        settled = knowledge in ("proved", "lost", "settled")
        estimate = Estimate(win, progress, visits, knowledge == "proved", self.progress_weight, settled)
        chance = self.tactics.chances.get(line.state)
        if chance is None or estimate.certain:
            return estimate
        if chance.whole or chance.win > min(win, odds(estimate, estimate, self.calibration).win):
            exact = chance.whole and not chance.doubtful
            return estimate._replace(win=chance.win, certain=exact and chance.win == 1, settled=True, exact=exact)
        return estimate


def no_better_than(other: Plan, plan: Plan) -> Plan:
    """So that the odds and the scores of a list of plans fall in the same order."""
    if plan.win > other.win:
        plan = replace(plan, win=other.win, interval=other.interval, certain=False)
    return replace(plan, score=min(plan.score, other.score))
