"""The worth of an action, so that a gap between two plans' scores can be told in actions.

It is measured afresh for each position, since it is small when the game is safe and large when it hangs in the balance.
A few quick rounds are played from here, and at the start of each turn the evaluation is asked what one, two or more
wasted actions would cost. The first costs least, because the least useful action goes first. The medians are the rungs
of a ladder. A small search then asks what skipping this very turn would cost, and the ladder is stretched towards that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from statistics import fmean, median
from typing import Any

from advisor.coaching.coach import Coach
from advisor.coaching.futures import QuickPlay
from advisor.protocol import Position
from advisor.protocol.advice import MOST_LOST, SHARP_FALL
from advisor.search import Analysis
from advisor.search.tuning import SIDE_MEMORY

ROUNDS, TURNS = 3, 4  # quick rounds, and the turns of each
LEAST_RUNG = 0.25  # of the mean rung: the evaluation is too rough to be believed when it says that an action is free
OWN_TURN = 0.8  # this turn's share in the stretch, as a power
STRETCHES = (0.2, 3.0)  # a turn with little to do, or with the game at stake, says little about an action's worth
IDLE_TURN = 0.1  # of the usual cost: a turn whose skipping costs less says nothing, and would only magnify the noise
SIMULATIONS = (20, 400)  # of the small search; fewer would be noise
NO_WORTH = 1e-6  # of a score; below it lies rounding


@dataclass(frozen=True)
class Scale:
    rungs: tuple[float, ...]  # the score that each further wasted action costs
    usual: float = 0.0  # the mean rung before it was stretched

    def actions(self, gap: float) -> float:
        """Past the last rung, each action costs the mean, and never less than it usually does."""
        if gap < NO_WORTH:
            return 0.0
        for climbed, rung in enumerate(self.rungs):
            if gap < rung:
                return climbed + gap / rung
            gap -= rung
        return min(MOST_LOST, len(self.rungs) + gap / max(fmean(self.rungs), self.usual))


def measure(position: Position, coach: Coach[Any], simulations: int) -> Scale:
    """``simulations`` is what the advice had. Once that is ample, the scale depends on the position alone."""
    ladders = [ladder for seed in range(ROUNDS) for ladder in _ladders(coach, seed)]
    rungs = _typical(ladders)
    simulations = min(SIMULATIONS[1], simulations)
    if not coach.skip or simulations < SIMULATIONS[0]:
        return Scale(rungs)
    step, skipped = coach.skip
    analysis = Analysis(position, threads=1, seed=0, memory=SIDE_MEMORY)
    analysis.think(simulations=simulations)
    advice = analysis.advice(1, [step])
    assert advice.own_plan
    rungs += (fmean(rungs),) * (skipped - len(rungs))
    usual, most = sum(rungs[:skipped]), skipped * fmean(rungs)
    if (gap := advice.best.score - advice.own_plan.score) < IDLE_TURN * usual:
        return Scale(rungs)
    gap = min(max(gap, STRETCHES[0] * usual), STRETCHES[1] * most)
    stretch = (gap / usual) ** OWN_TURN
    return Scale(tuple(stretch * rung for rung in rungs), fmean(rungs))


def _ladders(coach: Coach[Any], seed: int) -> Iterator[Sequence[float]]:
    """Of each turn in one quick round."""
    plies = QuickPlay(coach.position, seed).play((), TURNS).plies
    for _, turn in groupby((ply for ply in plies if not ply.is_card), lambda ply: ply.turn):
        yield from islice(filter(None, (coach.wastes(ply.state) for ply in turn)), 1)


def _typical(ladders: Sequence[Sequence[float]]) -> tuple[float, ...]:
    """Turns differ in length, so each ladder is read at the same shares of its height.

    Where no action seems to matter, only a sharp fall counts as one.
    """
    ladders = [ladder for ladder in ladders if ladder[-1] > NO_WORTH] or [[SHARP_FALL]]
    length = round(median(map(len, ladders)))
    whole = length * median(ladder[-1] / len(ladder) for ladder in ladders)
    rungs: list[float] = []
    for climbed in range(1, length + 1):
        share = median(_height(ladder, climbed / length) / ladder[-1] for ladder in ladders)
        rungs.append(max(share * whole - sum(rungs), LEAST_RUNG * whole / length))
    return tuple(rungs)


def _height(ladder: Sequence[float], share: float) -> float:
    heights = (0.0, *ladder, ladder[-1])
    below, part = divmod(share * len(ladder), 1)
    return heights[int(below)] * (1 - part) + heights[int(below) + 1] * part
