"""A training run: rounds of self-play on the workers, each followed by learning here."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from advisor.base.storage import write_atomically
from advisor.base.workers import Pool
from advisor.training import checkpoint
from advisor.training.episodes import GAMES_A_TABLE, Batch, Episode, play_batch
from advisor.training.learner import Learner, blank_weights
from advisor.training.recipe import Stage, stage_at
from advisor.training.replay import Replay

ROUND = 100  # games with the same weights
BATCH = 2 * GAMES_A_TABLE
STEP_SIZE = 512  # examples
REPLAY = 800_000
REUSE = 2  # how often an example is learned from, on average
WARM_UP = 10  # rounds at the start of a run, or of its resumption, over which the learning rate rises
SAVE_EVERY = 10  # rounds


@dataclass(frozen=True)
class Run:
    game: str
    catalog: Mapping[str, Any]  # an overlay
    feature_count: int
    recipe: tuple[Stage, ...]
    start: bytes | None  # weights to tune; None to start from scratch
    seed: int
    out: Path

    @property
    def checkpoint(self) -> Path:
        return self.out.with_name(f"{self.out.name}.checkpoint")

    @property
    def identity(self) -> dict[str, Any]:
        """What a checkpoint must share with the run that resumes it."""
        start = self.start and hashlib.sha256(self.start).hexdigest()
        return {"game": self.game, "seed": self.seed, "catalog": self.catalog, "starting point": start}


def train(run: Run, games: int, pool: Pool, report: Callable[[int], object]) -> int:
    """Goes on until the run has this many games, and returns how many it has. ``report`` gets that each round."""
    learner, played = checkpoint.load(run.checkpoint, run.identity) if run.checkpoint.exists() else (None, 0)
    replay, rounds = Replay(REPLAY, run.feature_count), 0
    while played < games:
        stage, numbers = stage_at(run.recipe, played), range(played, min(played + ROUND, games))
        weights = learner.weights() if learner else run.start or blank_weights(run.feature_count)
        episodes, before = _play_round(run, weights, stage, numbers, pool), replay.added
        for episode in episodes:
            replay.add(episode.features, episode.targets)
        random = np.random.default_rng([run.seed, played])
        learner = learner or Learner.start(replay.sample(10 * STEP_SIZE, random)[0], run.seed, run.start)
        played, rounds = numbers.stop, rounds + 1
        rate = stage.rate * min(1, rounds / WARM_UP)
        steps = 1 + int(REUSE * (replay.added - before) / STEP_SIZE)
        for _ in range(steps):
            learner.learn(*replay.sample(STEP_SIZE, random), rate, stage.window)
        if rounds == 1 or rounds % SAVE_EVERY == 0 or played == games:
            checkpoint.save(run.checkpoint, learner, played, run.identity)
            write_atomically(run.out, learner.weights())
        report(played)
    if learner and not rounds:
        write_atomically(run.out, learner.weights())
    return played


def _play_round(run: Run, weights: bytes, stage: Stage, numbers: range, pool: Pool) -> list[Episode]:
    """In the order of the games' numbers, whichever worker played them."""
    batches = (
        Batch(run.game, run.catalog, weights, stage, run.seed, numbers[first : first + BATCH])
        for first in range(0, len(numbers), BATCH)
    )
    return [episode for _, episodes in sorted(pool.map(play_batch, batches)) for episode in episodes]
