"""Which lines are worth comparing, which of them is the best, and at what odds each is shown."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, chain, islice
from statistics import fmean

from advisor.base.scheduling import clock
from advisor.ext.search.mcts import Search
from advisor.protocol import Calibration, Position
from advisor.protocol.advice import Plan
from advisor.search.lines import Line, best_lines, finish, follow, shorten, without_a_step
from advisor.search.tactics import RIVAL_STEPS, STEPS, Tactics, is_exposed
from advisor.search.trials import LEAST_TRIALS, Mean, Trials, Value, mean_of
from advisor.search.uncertainty import Estimate, behind, log_odds_of, odds

LINES_PER_IDEA = 12  # read in the hope of one more
VARIATIONS = 2  # lines that are proposed although their idea is not new: they differ in order, payment or small steps
COMPLETION = (0.2, 3000)  # of the thinking's simulations, and at most, to find the rest of a player's own plan
PRICING_TRIALS, PRICING_ERROR = 16, 0.2  # of a plan that is shown: so many, unless its gap is known to this share
SLIGHT, LEAST_SUSPENSE = 0.006, 0.05  # for `_slight`
GRACE = 0.25  # seconds past the deadline, in which a plan is still finished with care
ROUNDING = 1e-4
NEGLIGIBLE = 1e-3  # a chance to win that is not worth dying for in this turn


@dataclass
class Ranking:
    """A reading of one position's graph and trials, as they stand."""

    position: Position
    search: Search
    trials: Trials
    tactics: Tactics
    calibration: Calibration
    progress_weight: float
    deadline: float = math.inf
    _ideas: dict[Line, Hashable] = field(default_factory=dict)

    # What the graph proposes

    def first_choice(self) -> Line:
        """A gamble comes first if its exact chance beats the odds of the line with the best score."""
        start, tactics = Line((), self.position.state, None), self.tactics
        lines = [self._shortened(line) for line in (self._finished(start), *tactics.lines)]
        for line in lines if len(lines) > 1 else ():
            tactics.rate(line, self._seconds_left(), RIVAL_STEPS)
        best = max(lines, key=lambda line: (self._tier(line), self.estimate(line).score))
        if tactics.shot and tactics.chances[tactics.shot.state].win > self.win(self.estimate(best)) + ROUNDING:
            return lines[1]
        return best

    def proposals(self, ideas: int, known: Iterable[Line], variations: int = 0) -> list[Line]:
        """The known lines and then the graph's next best, until they hold so many ideas."""
        engine, lines = self.position.engine, list(dict.fromkeys(known))
        different, further = self.different(lines), best_lines(engine, self.search, self.position.state, self.deadline)
        # In a long run of choices, the next best lines may all begin alike.
        lines_read = chain(islice(further, LINES_PER_IDEA * ideas), islice(self._by_first_move(), 2 * ideas))
        for line in lines_read if len(different) < ideas else ():
            line = self._shortened(line)
            is_new = not any(self._are_alike(line, other) for other in different)
            if (is_new or variations) and not any(engine.dominates(other.state, line.state) for other in lines):
                variations -= not is_new
                different += [line] * is_new
                lines.append(line)
            if len(different) >= ideas:
                break
        return lines

    def different(self, lines: Iterable[Line]) -> list[Line]:
        """The first line of each idea."""
        firsts: list[Line] = []
        for line in lines:
            firsts += [line] * (not any(self._are_alike(line, other) for other in firsts))
        return firsts

    def simpler(self, line: Line) -> list[Line]:
        """Its likeliest rivals in kind: the line without its least step, and one that first sees to a known danger."""
        engine, state = self.position.engine, self.position.state
        least = self._static_score(line) - self._slight(line)
        shorter = [each for each in without_a_step(engine, state, line) if self._static_score(each) >= least]
        rivals = sorted(shorter, key=self._static_score)[-1:]
        if is_exposed(engine, line):
            further = islice(best_lines(engine, self.search, state, self.deadline), LINES_PER_IDEA)
            rivals += islice((each for each in further if not is_exposed(engine, each)), VARIATIONS)
        return [*map(self._shortened, rivals)]

    def completed(self, moves: Sequence[int], best: Line, simulations: int) -> Line:
        """These moves, played on as well as possible to where a plan stops. ``simulations`` are the thinking's."""
        engine, start = self.position.engine, self.position.state
        line = follow(engine, start, moves)
        for made, state in enumerate(accumulate(best.moves[:-1], engine.apply, initial=start)):
            if state == line.state:
                line = follow(engine, start, line.moves + best.moves[made:])
        if line.stop is None:
            tactics = Tactics(engine, line.state, self._seconds_left())
            if tactics.shot and tactics.solved:
                self.tactics.chances |= tactics.chances
                line = follow(engine, start, line.moves + tactics.shot.moves)
            else:
                self.search.run(
                    line.state, min(round(COMPLETION[0] * simulations), COMPLETION[1]), self._seconds_left()
                )
        line = self._finished(line)
        self.tactics.rate(line, self._seconds_left(), STEPS)
        return line

    # What the trials say

    def is_open(self, line: Line) -> bool:
        """Whether it is a line like most: nothing exact is known of it, and it has hope."""
        return not self._tier(line) and not self.estimate(line).settled

    def unsettled(self, lines: Iterable[Line]) -> list[Line]:
        """Those that need trials. In a last turn, exact search settles most."""
        for line in (lines := list(lines)):
            self.tactics.rate(line, self._seconds_left(), RIVAL_STEPS)
        return [line for line in lines if not self.estimate(line).settled]

    def price(self, lines: Sequence[Line], best: Line) -> None:
        """Plays trials until the lines' gaps are known well enough, or they have had enough, or the time is up."""
        self.trials.play(self.unsettled([best, *lines]), each=LEAST_TRIALS)
        each, most = LEAST_TRIALS, max(PRICING_TRIALS, len(self.trials.values(best)))
        while each < most and (lines := [line for line in lines if self._is_vague(line, best)]):
            each = min(2 * each, most)
            self.trials.play(self.unsettled([best, *lines]), each=each, goes_on=lambda: self._seconds_left() > 0)

    def is_safer(self, line: Line, other: Line) -> bool:
        """Whether it sees to a known danger before it turns a card, and the other does not."""
        return is_exposed(self.position.engine, other) and not is_exposed(self.position.engine, line)

    def gap(self, line: Line, best: Line) -> Mean:
        """By how much its score falls short, on the cards that both have met."""
        if self.position.engine.dominates(line.state, best.state):
            return Mean(0.0, 0.0)
        return mean_of([self._score(ours) - self._score(theirs) for ours, theirs in self._pairs(best, line)])

    def in_order(self, lines: Iterable[Line], best: Line) -> list[Line]:
        return sorted(dict.fromkeys(lines), key=lambda line: self.gap(line, best).value)

    def winner(self, holder: Line, challengers: Iterable[Line]) -> Line:
        """A challenger must lead by its standard error; if shorter, only draw level; and if safer, come close.

        It must lead by more if it has had fewer trials, or if they are too short to choose the plan.
        """

        def lead(line: Line) -> tuple[float, int]:
            gap, safer = self.gap(line, holder), self.is_safer(line, holder) - self.is_safer(holder, line)
            doubt = 2 * gap.error + self._slight(holder)
            is_fair = (
                self.trials.effort.can_choose and len(self.trials.values(line)) >= len(self.trials.values(holder)) - 1
            )
            margin = -safer * doubt or (gap.error * (len(line.moves) >= len(holder.moves)) if is_fair else doubt)
            return (-math.inf if math.isinf(doubt) else -gap.value - margin), -len(line.moves)

        leads = {line: lead(line) for line in challengers if line != holder and self._tier(line) >= 0}
        return max((line for line in leads if leads[line][0] >= 0), key=leads.__getitem__, default=holder)

    def plan(self, line: Line, best: Line, leader: Estimate) -> Plan:
        """``leader`` is the best line's estimate."""
        estimate, gap = leader, Mean(0.0, 0.0)
        if not self.position.engine.dominates(line.state, best.state):
            self.trials.play((each for each in (best, line) if not self.estimate(each).settled), each=LEAST_TRIALS)
            gap = self.gap(line, best)
            estimate = self._rival(line, best, leader, max(0.0, gap.value))
        if (estimate.certain or estimate.exact) and self._rests_on_guesses(line, line == best and not estimate.win):
            estimate = estimate._replace(certain=False, exact=False)
        win, interval = min(odds(estimate, self.calibration), odds(leader, self.calibration), key=lambda each: each.win)
        if leader.settled and (shortfall := self.win(leader) - win) > gap.value and line != best:
            gap = Mean(shortfall, 0.0)  # the win decides, whatever progress a rival expects
        assert line.stop
        return Plan(
            steps=tuple(self.position.spell(line.moves)),
            win=win,
            interval=interval,
            stops_at=line.stop,
            progress=estimate.progress,
            certain=estimate.certain and win == round(estimate.win),
            moves=line.moves,
            score=leader.score - max(0.0, gap.value),
            score_error=gap.error,
        )

    def win(self, estimate: Estimate) -> float:
        """As it would be shown."""
        return odds(estimate, self.calibration).win

    def estimate(self, line: Line) -> Estimate:
        """The graph's, or that of exact search."""
        searched = partial(self.search.estimate, line.state, line.stop == "end of turn")
        win, progress, _, knowledge = searched()
        if knowledge == "unchecked":
            self.search.run(line.state, 1)
            win, progress, _, knowledge = searched()
        settled = knowledge in ("proved", "lost", "settled")
        estimate = Estimate(win, progress, knowledge == "proved", self.progress_weight, settled)
        chance = self.tactics.chances.get(line.state)
        if chance is None or estimate.certain or not (chance.whole or chance.win > min(win, self.win(estimate))):
            return estimate
        exact = chance.whole and not chance.doubtful
        return estimate._replace(win=chance.win, certain=exact and chance.win == 1, settled=True, exact=exact)

    def _rival(self, line: Line, best: Line, leader: Estimate, gap: float) -> Estimate:
        """Its odds are the leader's less the gap in score, which is less noisy than the gap in the chance to win.

        That one counts where it is surely the wider, as it is for a plan that runs into a loss.
        """
        if (own := self.estimate(line)).settled:
            return own
        ours, theirs = zip(*self._pairs(best, line), strict=True)
        win, progress = map(fmean, zip(*theirs, strict=True))
        if leader.settled:
            return own._replace(win=min(max(win, 0.0), 1.0), progress=progress)
        wins = mean_of([first[0] - second[0] for first, second in zip(ours, theirs, strict=True)])
        fall = log_odds_of(win + wins.value) - log_odds_of(win + 2 * wins.error)
        progress += leader.progress - fmean(each[1] for each in ours)
        return behind(leader, gap, fall, self.calibration)._replace(progress=min(max(progress, 0.0), 1.0))

    def _pairs(self, *lines: Line) -> list[tuple[Value, ...]]:
        """A line that is settled has the same value in every trial."""
        estimates, played = [*map(self.estimate, lines)], [*map(self.trials.values, lines)]
        size = max(LEAST_TRIALS, *map(len, played))
        columns = ([each[:2]] * size if each.settled else some for each, some in zip(estimates, played, strict=True))
        return list(zip(*columns, strict=False))

    def _slight(self, line: Line) -> float:
        """A gap in score of about a third of an action in Dangerous Planet. That is most in a close game."""
        win = self.estimate(line).win
        return SLIGHT * self.progress_weight * max(math.sqrt(max(0.0, win * (1 - win))), LEAST_SUSPENSE)

    def _is_vague(self, line: Line, best: Line) -> bool:
        gap = self.gap(line, best)
        return gap.error > max(gap.value * PRICING_ERROR, self._slight(best) / 2)

    def _are_alike(self, line: Line, other: Line) -> bool:
        """Steps that could as well wait until the same card has been turned make no new idea either."""
        for each in {line, other} - self._ideas.keys():
            self._ideas[each] = self.position.idea(each.moves)
        fewer, more = sorted((set(line.moves), set(other.moves)), key=len)
        turn_alike = line.stop == other.stop == "reveal" and line.moves[-1] == other.moves[-1]
        return self._ideas[line] == self._ideas[other] or (
            turn_alike and fewer <= more and self.position.acts_on(line.state)
        )

    def _score(self, value: Value) -> float:
        return value[0] + self.progress_weight * value[1]

    def _static_score(self, line: Line) -> float:
        return self._score(self.position.engine.evaluate(line.state))

    def _tier(self, line: Line) -> int:
        """The best that exact search found; sure wins; most lines; later losses; losses in this turn."""
        estimate, tactics = self.estimate(line), self.tactics
        if tactics.shot and tactics.solved:
            chance, best = tactics.chances.get(line.state), tactics.chances[tactics.shot.state].win
            if line.state == tactics.shot.state or (chance and chance.whole and best - ROUNDING < chance.win < 1):
                return 2
        if estimate.win < NEGLIGIBLE and is_exposed(self.position.engine, line):
            return -2
        return -1 if estimate.win == 0 else estimate.settled and estimate.win == 1

    def _rests_on_guesses(self, line: Line, hopeless: bool) -> bool:
        """The search knows which decks are in doubt, but not which abilities and costs.

        A proof that goes on past the plan may use any of them, and so does the proof that nothing can save the game.
        """
        moves = line.moves if line.stop == "game over" and not hopeless else None
        return self.position.rests_on_guesses(moves)

    def _shortened(self, line: Line) -> Line:
        shorter = shorten(self.position.engine, self.position.state, line)
        if line.state in self.tactics.chances:
            self.tactics.chances.setdefault(shorter.state, self.tactics.chances[line.state])
        return shorter

    def _by_first_move(self) -> Iterator[Line]:
        engine, state = self.position.engine, self.position.state
        for _, move in self.search.ranked_moves(state) if len(engine.candidates(state)) > 1 else ():
            if self._seconds_left() > 0:
                yield self._finished(follow(engine, state, [move]))

    def _finished(self, line: Line) -> Line:
        return finish(self.position.engine, self.search, line, self.deadline + GRACE)

    def _seconds_left(self) -> float:
        return self.deadline - clock()


def no_better_than(other: Plan, plan: Plan) -> Plan:
    """So that the odds and the scores of a list of plans fall in the same order."""
    if plan.win > other.win:
        plan = replace(plan, win=other.win, interval=other.interval, certain=False)
    return replace(plan, score=min(plan.score, other.score))
