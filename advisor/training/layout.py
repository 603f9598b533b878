"""The arrays of a weights file."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from advisor.ext.network.weights import POLICY_SHAPE, SCALE
from advisor.network.files import Shape, Weights

FIRST_GUESS = (-4.0, -2.0)  # as log-odds; a hopeful start feeds on its own estimates, and learns to put off the end
_INTEGERS = ("first", "first_biases", "second", "policy")


def sizes(shape: Shape) -> dict[str, tuple[int, ...]]:
    """The arrays of a weights file, in its order. The 16-bit integers come first, and the rest are 32-bit floats."""
    marks, width = POLICY_SHAPE
    policy = {
        "policy": (width, shape.first),
        "policy_biases": (width,),
        "marks": (marks, width),
        "policy_last": (width,),
    }
    return {
        "first": (shape.features, shape.first),
        "first_biases": (shape.first,),
        "second": (shape.second, shape.first),
        **(policy if shape.policy else {}),
        "second_biases": (shape.second,),
        "last": (shape.outputs, shape.second),
        "last_biases": (shape.outputs,),
    }


def unpack(weights: Weights) -> dict[str, NDArray[np.float32]]:
    arrays, offset = {}, 0
    for name, size in sizes(weights.shape).items():
        stored = np.frombuffer(weights.arrays, "<i2" if name in _INTEGERS else "<f4", int(np.prod(size)), offset)
        arrays[name] = (stored.reshape(size) / (SCALE if name in _INTEGERS else 1)).astype(np.float32)
        offset += stored.nbytes
    return arrays


def pack(arrays: Mapping[str, NDArray[Any]], shape: Shape) -> Weights:
    def stored(name: str) -> bytes:
        if name in _INTEGERS:
            return bytes(np.clip(np.round(arrays[name] * SCALE), -32767, 32767).astype("<i2").tobytes())
        return arrays[name].astype("<f4").tobytes()

    return Weights(shape, b"".join(map(stored, sizes(shape))))


def blank_weights(shape: Shape) -> Weights:
    """They say the same of every state, so that play goes by the progress made so far."""
    arrays = {name: np.zeros(size) for name, size in sizes(shape).items()}
    arrays["last_biases"][:2] = FIRST_GUESS
    return pack(arrays, shape)
