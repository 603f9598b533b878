"""The latest examples, to learn from in random order."""

import numpy as np

from advisor.training.learner import Features, Floats

TARGET_RANGE = (-0.5, 1.5)  # taking luck out can push a target past 0 or 1; clipping it there would bias the mean


class Replay:
    def __init__(self, capacity: int, feature_count: int) -> None:
        self._features = np.zeros((capacity, feature_count), np.uint8)
        self._targets = np.zeros((capacity, 2), np.float32)
        self.added = 0

    def __len__(self) -> int:
        return min(self.added, len(self._targets))

    def add(self, features: bytes, targets: bytes) -> None:
        pairs = np.frombuffer(targets, np.float32).reshape(-1, 2)
        rows = np.arange(self.added, self.added + len(pairs)) % len(self._targets)
        self._features[rows] = np.frombuffer(features, np.uint8).reshape(len(pairs), self._features.shape[1])
        self._targets[rows] = np.clip(pairs, *TARGET_RANGE)
        self.added += len(pairs)

    def sample(self, size: int, random: np.random.Generator) -> tuple[Features, Floats]:
        rows = random.integers(len(self), size=size)
        return self._features[rows], self._targets[rows]
