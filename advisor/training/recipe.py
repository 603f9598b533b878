"""How the network is trained: the stages, in order."""

from itertools import pairwise
from typing import NamedTuple


class Stage(NamedTuple):
    games: int
    visits: int  # for each decision; 0 is greedy play
    rate: float  # the learning rate at its start; it moves evenly to the next stage's
    decay: float = 0.75  # λ, from one turn to the next


# Greedy games are cheap and teach the basics, but win too seldom to teach much about winning.
FROM_SCRATCH = (
    Stage(22_000, 0, 1e-3),
    Stage(8_000, 8, 1e-3),
    Stage(50_000, 32, 5e-4),
    Stage(20_000, 48, 2e-4),
    Stage(0, 0, 3e-5),
)
TUNING = (Stage(8_000, 32, 1e-4), Stage(0, 0, 2e-5))


def total_games(recipe: tuple[Stage, ...]) -> int:
    return sum(stage.games for stage in recipe)


def stage_at(recipe: tuple[Stage, ...], games: int) -> Stage:
    """With the learning rate of that moment. A recipe ends with an empty stage, which gives the last rate."""
    for stage, following in pairwise(recipe):
        if games < stage.games:
            return stage._replace(rate=stage.rate + (following.rate - stage.rate) * games / stage.games)
        games -= stage.games
    return recipe[-2]._replace(rate=recipe[-1].rate)
