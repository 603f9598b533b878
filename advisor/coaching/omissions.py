"""Which step of a plan matters most: each is left out in turn, and the search's trials price what is left.

A step takes with it the later ones that need it. A choice cannot be left out, so a middling one takes its place.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from advisor.coaching.coach import Coach, Moves
from advisor.search.lines import Line, follow
from advisor.search.trials import LEAST_TRIALS, Effort, Mean, Trials, mean_of
from advisor.search.tuning import TUNING

MOST_STEPS = 12  # of a plan, that are each left out
MOST_RIVALS = 40  # of a choice, that are rated
AMPLE = 4000  # simulations; past them, more trials tell the steps apart better than longer ones do
MOST_VISITS, LEAST_VISITS = 16, 4  # for each decision of a trial; with fewer, it only finishes this turn


class Omission(NamedTuple):
    step: int
    at: int  # the index of its move
    state: bytes  # before it
    line: Line  # the plan without it
    rivals: int  # about how many other ways there are to choose; 0 if it was left out
    needed_by: tuple[int, ...]  # the later moves that fall with it, by index
    cost: Mean = Mean(0.0, 0.0)  # in score


def ranked(coach: Coach[Any], plan: Moves, simulations: int) -> list[Omission]:
    """Of each step that could be otherwise, the costliest first."""
    found = omissions(coach, plan)
    if len(found) > 1:
        trials = LEAST_TRIALS * (1 + (simulations >= AMPLE))
        each = simulations // (trials * (len(found) + 1))
        turns = 2 if each >= Effort(2, LEAST_VISITS).simulations else 1
        effort = Effort(turns, min(max(each // Effort(turns, 1).simulations, 1), MOST_VISITS))
        found = priced(coach, plan, found, effort, trials)
    return sorted(found, key=lambda each: -each.cost.value)


def omissions(coach: Coach[Any], plan: Moves) -> list[Omission]:
    """A choice that an earlier step brings up, such as a discard after a draw, is a part of that step."""
    found = list(_each_step(coach, plan))
    parts = {at for each in found for at in each.needed_by}
    return [
        each
        for each in found
        if not each.rivals or each.at not in parts or coach.position.with_state(each.state).pending != "choice"
    ]


def _each_step(coach: Coach[Any], plan: Moves) -> Iterator[Omission]:
    position, engine = coach.position, coach.position.engine
    states, steps = list(accumulate(plan, engine.apply, initial=position.state)), position.spelling(plan)
    starts = accumulate((len(moves) for _, moves in steps), initial=0)
    for step, (start, (_, moves)) in enumerate(zip(starts, steps[:MOST_STEPS], strict=False)):
        choices = [at for at in range(start, start + len(moves)) if len(engine.legal(states[at])) > 1]
        at = next(iter(choices), None)
        if at is None or ((rivals := coach.rivals(states[at], plan[at])) is not None and not rivals):
            continue
        others = [move for move in rivals or () if move not in plan[at:]] or rivals or ()  # not just another order
        rated = sorted(others[:MOST_RIVALS], key=lambda move: coach.judge(engine.apply(states[at], move)))
        replay, ways = coach.replay(), len(rivals or ()) * len(choices)
        for move in (*plan[:at], *rated[len(rated) // 2 :][:1]):
            replay.make(move)
        needed_by = tuple(later for later in range(at + 1, len(plan)) if replay.turn or not replay.make(plan[later]))
        yield Omission(step, at, states[at], follow(engine, position.state, replay.moves), ways, needed_by)


def priced(
    coach: Coach[Any], plan: Moves, found: Sequence[Omission], effort: Effort, each: int, seed: int = 0
) -> list[Omission]:
    engine, weight = coach.position.engine, coach.position.engine.progress_weight
    lines = [follow(engine, coach.position.state, plan), *(other.line for other in found)]
    lines = list(coach.closed(*lines) or lines)
    trials = Trials(engine, TUNING, seed, 1, effort)
    trials.play(lines, each=each)
    whole, *rest = ([win + weight * progress for win, progress in trials.values(line)] for line in lines)
    gaps = ([ours - theirs for ours, theirs in zip(whole, scores, strict=True)] for scores in rest)
    return [other._replace(cost=mean_of(gap)) for other, gap in zip(found, gaps, strict=True)]
