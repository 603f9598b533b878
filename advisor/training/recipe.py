"""How the network is trained: the stages, in order."""

from itertools import pairwise
from typing import NamedTuple


class Stage(NamedTuple):
    games: int
    visits: int  # for each decision; 0 is greedy play
    rate: float  # the learning rate at its start; it moves evenly to the next stage's
    decay: float = 0.8  # λ, from one turn to the next
    sides: float = 0.35  # the share of decisions that also give an example of a move that was not played
    reuse: float = 2  # how often an example is learned from, on average


FROM_SCRATCH = (Stage(100_000, 0, 1e-3), Stage(0, 0, 1e-3))
TUNING = (Stage(10_000, 12, 1e-4, reuse=3), Stage(0, 0, 2e-5))


def total_games(recipe: tuple[Stage, ...]) -> int:
    return sum(stage.games for stage in recipe)


def stage_at(recipe: tuple[Stage, ...], games: int) -> Stage:
    """With the learning rate of that moment. A recipe ends with an empty stage, which gives the last rate."""
    for stage, following in pairwise(recipe):
        if games < stage.games:
            return stage._replace(rate=stage.rate + (following.rate - stage.rate) * games / stage.games)
        games -= stage.games
    return recipe[-2]._replace(rate=recipe[-1].rate)
