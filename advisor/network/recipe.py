"""The recipe by which a game's network is trained."""

from typing import NamedTuple


class Stage(NamedTuple):
    games: int
    simulations: int  # for each decision; 0 is greedy play
    rate: float  # the learning rate at its start; it moves evenly to the next stage's
    window: int = 200  # learning steps that are averaged for play: longer is less noisy, and slower to improve
    decay: float = 0.75  # λ, from one turn to the next
    full_turns: float = 0.0  # the share of the turns that get `full_simulations` instead
    full_simulations: int = 0
    exploring: float = 0.0  # the share of the decisions at which a plausible move is drawn, and not the best
    forks: float = 0.0  # the share of a table's later games that start from the middle of an earlier one
    peers: float = 0.0  # the share of a search's states that are learned, each against others of the same search
    reuse: float = 2.0  # how often each state of a game is learned from, on average


class Recipe(NamedTuple):
    stages: tuple[Stage, ...]  # the last has no games, and gives the last rate
    widths: tuple[int, int]  # of the hidden layers: a multiple of 64 up to 512, and one of 8 up to 64
    policy: bool = False  # the engine must then have `mark_moves`
    games_a_table: int = 1  # 1, or 5 where laying a table out is slow and any seed can shuffle its decks
    replay: int = 800_000  # the latest examples, which it learns from
    calibration_games: int = 1000  # at most; a short run plays one for every ten of its own
    efforts: tuple[int, ...] = (100, 1000)  # each calibration game draws its simulations a decision from these

    @property
    def games(self) -> int:
        return sum(stage.games for stage in self.stages)

    def stage_at(self, games: int) -> Stage:
        """With the learning rate of that moment. Past its end, the recipe goes on with its last stage and rate."""
        for stage, following in zip(self.stages, self.stages[1:], strict=False):
            if games < stage.games:
                return stage._replace(rate=stage.rate + (following.rate - stage.rate) * games / stage.games)
            games -= stage.games
        return self.stages[-2]._replace(rate=self.stages[-1].rate)
