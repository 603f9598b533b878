"""The value network in floating point, and how it learns. ``ext/network/kernels.h`` has it in integers."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from advisor.ext.network.weights import LIMIT, SCALE, SHAPE

Floats = NDArray[np.float32]
Features = NDArray[np.uint8]

FIRST_GUESS = (-4, -2)  # as log-odds; a hopeful start feeds on its own estimates, and learns to put off the end
HEAD_WEIGHTS = np.array([0.3, 1], np.float32)  # in the loss: the win is the noisier target
MOMENTUM, SQUARES = 0.9, 0.995  # Adam's two decays
WEIGHT_DECAY = 0.2


@dataclass
class Learner:
    """Each of the four flat arrays holds every layer's matrix (inputs by outputs) and then its biases."""

    centre: Floats  # it learns on (features - centre) / spread, which `weights` folds into the first layer
    spread: Floats
    current: Floats
    averaged: Floats
    momentum: Floats
    squares: Floats

    @classmethod
    def start(cls, sample: Features, seed: int, weights: bytes | None = None) -> Self:
        """From random parameters, or from a weights file. ``sample`` gives the features' usual range."""
        centre, spread = sample.mean(0, np.float32), np.maximum(1, sample.std(0, np.float32))
        size = sum((rows + 1) * columns for rows, columns in pairwise((len(centre), *SHAPE, 2)))
        learner = cls(centre, spread, *np.zeros((4, size), np.float32))
        if weights is None:
            random = np.random.default_rng(seed)
            for matrix in learner.layers(learner.current)[::2]:
                matrix[:] = random.normal(0, len(matrix) ** -0.5, matrix.shape)
            learner.layers(learner.current)[-2][:] *= 0.1
            learner.layers(learner.current)[-1][:] = FIRST_GUESS
        else:
            learner._read(weights)
        learner.averaged[:] = learner.current
        return learner

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Floats]) -> Self:
        return cls(*(arrays[name] for name in cls.__dataclass_fields__))

    def layers(self, flat: Floats) -> list[Floats]:
        """Views: the first matrix, its biases, the second matrix, and so on."""
        views = []
        for rows, columns in pairwise((len(self.centre), *SHAPE, 2)):
            block, flat = flat[: (rows + 1) * columns].reshape(-1, columns), flat[(rows + 1) * columns :]
            views += [block[:-1], block[-1]]
        return views

    def predict(self, features: Features) -> Floats:
        return self._forward(self.averaged, features)[-1]

    def learn(self, features: Features, targets: Floats, rate: float, window: int = 1) -> float:
        """One AdamW step on the cross-entropy. Returns the mean squared error of the win before it.

        ``averaged`` follows the mean of about ``window`` steps' parameters, which plays much better than the last.
        """
        inputs, first, second, outputs = self._forward(self.current, features)
        gradient = np.empty_like(self.current)
        matrices, slopes = self.layers(self.current)[::2], self.layers(gradient)
        error = (outputs - targets) * HEAD_WEIGHTS / np.float32(len(targets))
        for layer, below in ((2, second), (1, first), (0, inputs)):
            np.matmul(below.T, error, out=slopes[2 * layer])
            error.sum(0, out=slopes[2 * layer + 1])
            if layer:
                error = error @ matrices[layer].T
                error *= (below > 0) if layer == 2 else (below > 0) & (below < LIMIT)
        self.momentum += (1 - MOMENTUM) * (gradient - self.momentum)
        self.squares += (1 - SQUARES) * (gradient * gradient + 1e-14 - self.squares)  # never denormal, which is slow
        self.current -= rate * (self.momentum / np.sqrt(self.squares) + WEIGHT_DECAY * self.current)
        self.averaged += (self.current - self.averaged) / window
        return float(np.mean((outputs[:, 0] - targets[:, 0]) ** 2))

    def weights(self) -> bytes:
        """The averaged parameters, as ``Network`` takes them."""
        first, first_bias, second, second_bias, last, last_bias = self.layers(self.averaged)
        first = (np.round(first / self.spread[:, None] * SCALE) / SCALE).astype(np.float32)
        whole = (first, first_bias - self.centre @ first, second.T)
        integers = (np.clip(np.round(part * SCALE), -32767, 32767).astype("<i2") for part in whole)
        return b"".join(part.tobytes() for part in (*integers, second_bias, last.T, last_bias))

    def _read(self, weights: bytes) -> None:
        first, first_bias, second, second_bias, last, last_bias = self.layers(self.current)
        offset = 0
        for part, kind in zip(
            (first, first_bias, second.T, second_bias, last.T, last_bias), ["<i2"] * 3 + ["<f4"] * 3, strict=True
        ):
            stored = np.frombuffer(weights, kind, part.size, offset)
            part[:] = stored.reshape(part.shape) / (SCALE if kind == "<i2" else 1)
            offset += stored.nbytes
        first_bias += self.centre @ first
        first *= self.spread[:, None]

    def _forward(self, flat: Floats, features: Features) -> tuple[Floats, Floats, Floats, Floats]:
        first, first_bias, second, second_bias, last, last_bias = self.layers(flat)
        inputs = features.astype(np.float32)
        inputs -= self.centre
        inputs /= self.spread
        hidden = np.clip(inputs @ first + first_bias, 0, LIMIT)
        deeper = np.maximum(hidden @ second + second_bias, 0)
        return inputs, hidden, deeper, 1 / (1 + np.exp(-np.clip(deeper @ last + last_bias, -30, 30)))


def blank_weights(feature_count: int) -> bytes:
    """A network that says the same of every state, so that play goes by the progress made so far."""
    learner = Learner.start(np.zeros((1, feature_count), np.uint8), 0)
    learner.averaged[:] = 0
    learner.layers(learner.averaged)[-1][:] = FIRST_GUESS
    return learner.weights()
