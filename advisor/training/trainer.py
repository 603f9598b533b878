"""A training run. The workers play batch after batch while this process learns from those that have come back.

The batches are taken in order, and each is played with the weights of a fixed number of batches before it. So no worker
waits for the learning, and the result does not depend on which worker was quickest.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np

from advisor.base.errors import InputError
from advisor.base.storage import write_atomically
from advisor.base.workers import Pool
from advisor.network.files import Weights
from advisor.training import checkpoint
from advisor.training.batches import Batch, play_batch
from advisor.training.calibration import Trial, calibrate
from advisor.training.layout import blank_weights
from advisor.training.replay import STATES, Replay
from advisor.training.runs import Run

if TYPE_CHECKING:
    from advisor.training.learner import Learner

BATCH = 5  # games
LEAST_AHEAD = 16  # batches being played at once; up to half as many workers all give the same weights
LEARNS_AS_FAST_AS = 8  # workers play; with more of them, each example is learned from less often
FIRST_GAMES = 100  # before the learning starts; they give the features' usual range
WARM_UP = 1000  # games in the replay, over which the learning rate rises
SAVE_EVERY = 1000  # games
LEAST_CALIBRATION = 100  # games


class Trainer:
    def __init__(self, run: Run, games: int) -> None:
        """It will go on until the run has this many games."""
        self._run, self._replay, self._goal = run, Replay(run.recipe.replay, run.shape.features), games
        self._start = run.start or blank_weights(run.shape)
        self._learner: Learner | None = None
        self._steps_due = 0.0
        self.games, state = self._start.games, checkpoint.Arrays()
        if run.checkpoint.exists():
            self.games, state = checkpoint.load(run.checkpoint, run.identity, self._replay)
        if (state or games - self._start.games >= FIRST_GAMES) and not find_spec("torch"):
            raise InputError('training needs PyTorch: install the extra, as in pip install ".[train]"')
        if state:
            from advisor.training import learner

            self._learner = learner.Learner.restored(run.shape, state)

    def train(self, pool: Pool, report: Callable[[float], object]) -> None:
        """``report`` gets the share that is done, after each batch."""
        try:
            for played in pool.in_order(play_batch, self._batches(), LEAST_AHEAD):
                before, self.games = self._replay.states.added, self.games + len(played)
                for examples in played:
                    self._replay.add(examples)
                share = min(1, LEARNS_AS_FAST_AS / pool.workers())
                reuse = self._run.recipe.stage_at(self.games).reuse
                self._steps_due += share * reuse * (self._replay.states.added - before) / STATES
                if self._learner or self._replay.games >= FIRST_GAMES:
                    self._learn()
                if self.games % SAVE_EVERY < len(played):
                    self._save(None)
                report((self.games - self._start.games) / (self._goal - self._start.games))
        finally:
            self._save(self._replay if self.games < self._run.recipe.games else None)

    def calibrate(self, games: int | None, pool: Pool, report: Callable[[float], object]) -> None:
        """By default, a run that is too short to tell keeps the calibration that it started from."""
        run, weights = self._run, self._weights()
        if games is None:
            games = min(run.recipe.calibration_games, (self.games - self._start.games) // 10)
            games *= games >= LEAST_CALIBRATION
        if games:
            first = Trial(run.game, run.catalog, weights, 0, run.seed)
            found = calibrate(first, run.recipe.efforts, games, pool, lambda done: report(done / games))
            write_atomically(run.out, replace(weights, calibrations=found).to_bytes())

    def _batches(self) -> Iterator[Batch]:
        run = self._run
        for first in range(self.games, self._goal, BATCH):
            stage, numbers = run.recipe.stage_at(first), range(first, min(first + BATCH, self._goal))
            yield Batch(run.game, run.catalog, self._weights(), stage, run.recipe.games_a_table, run.seed, numbers)

    def _weights(self) -> Weights:
        if self._learner is None:
            return self._start
        return replace(self._learner.weights(), games=self.games, calibrations=self._start.calibrations)

    def _learn(self) -> None:
        from advisor.training import learner

        run, replay = self._run, self._replay
        stage, random = run.recipe.stage_at(self.games), np.random.default_rng([run.seed, self.games])
        if self._learner is None:
            sample = replay.states.sample(20 * STATES, random)[0]
            self._learner = learner.Learner(run.shape, sample, run.seed, run.start)
        steps, self._steps_due = divmod(self._steps_due, 1)
        for _ in range(int(steps)):
            self._learner.learn(replay, random, stage.rate * min(1, replay.games / WARM_UP), stage.window)

    def _save(self, replay: Replay | None) -> None:
        """The examples are large, so they are kept only by a run that stops with more to do."""
        state = self._learner.state() if self._learner else {}
        checkpoint.save(self._run.checkpoint, self._run.identity, self.games, state, replay)
        write_atomically(self._run.out, self._weights().to_bytes())
