"""How the network is trained: the stages, in order."""

from itertools import pairwise
from typing import NamedTuple


class Stage(NamedTuple):
    games: int
    visits: int  # for each decision; 0 is greedy play
    rate: float  # the learning rate at its start; it moves evenly to the next stage's
    window: int = 200  # learning steps that are averaged for play: longer is less noisy, and slower to improve
    decay: float = 0.75  # λ, from one turn to the next


# Greedy games are cheap and teach the basics, but win too seldom to teach much about winning.
FROM_SCRATCH = (
    Stage(22_000, 0, 1e-3),
    Stage(8_000, 8, 1e-3),
    Stage(30_000, 32, 5e-4, window=500),
    Stage(29_000, 32, 2e-4, window=4000, decay=0.65),
    Stage(0, 0, 1e-4),
)
TUNING = (Stage(10_000, 32, 6e-5, window=4000, decay=0.65), Stage(0, 0, 2e-5))


def total_games(recipe: tuple[Stage, ...]) -> int:
    return sum(stage.games for stage in recipe)


def stage_at(recipe: tuple[Stage, ...], games: int) -> Stage:
    """With the learning rate of that moment. A recipe ends with an empty stage, which gives the last rate."""
    for stage, following in pairwise(recipe):
        if games < stage.games:
            return stage._replace(rate=stage.rate + (following.rate - stage.rate) * games / stage.games)
        games -= stage.games
    return recipe[-2]._replace(rate=recipe[-1].rate)
