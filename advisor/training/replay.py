"""The latest examples, to learn from in random order."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.ext.network.weights import OUTPUTS, POLICY_SHAPE

MARK_BYTES = POLICY_SHAPE[0] // 8
STATES = 512  # in one step of learning
MOST_MOVES = 48  # of one choice
STATES_A_CHOICE = 12  # in the room that each gets: the policy head is small, and needs fewer examples
PEERS = 4  # states of one search, in a group
STATES_A_GROUP = 2  # in the room that each gets


class Examples(NamedTuple):
    """Of one game, as rows of bytes: the states with their targets, the choices with their moves, and the peers."""

    features: bytes
    targets: bytes
    choices: bytes  # features
    marks: bytes
    shares: bytes  # in proportion to the policy's target; -1 past the last move
    peers: bytes = b""  # the features of a group
    peer_values: bytes = b""  # for each of them, the search's win and progress, and the progress so far


class Ring:
    """Arrays whose rows belong together. New rows take the place of the oldest."""

    def __init__(self, capacity: int, *columns: tuple[int, type]) -> None:
        self.arrays: list[NDArray[Any]] = [np.zeros((capacity, width), kind) for width, kind in columns]
        self.added = 0

    def __len__(self) -> int:
        return min(self.added, len(self.arrays[0]))

    def add(self, *columns: Any) -> None:
        """Each column is a buffer of whole rows."""
        for array, column in zip(self.arrays, columns, strict=True):
            rows = np.frombuffer(column, array.dtype).reshape(-1, array.shape[1])
            array[np.arange(self.added, self.added + len(rows)) % len(array)] = rows
        self.added += len(rows)

    def sample(self, size: int, random: np.random.Generator) -> list[NDArray[Any]]:
        """Empty arrays if there are no rows."""
        rows = random.integers(len(self), size=size) if self.added else np.arange(0)
        return [array[rows] for array in self.arrays]

    def in_order(self, column: int) -> NDArray[Any]:
        """The oldest row first."""
        return self.arrays[column].take(np.arange(self.added - len(self), self.added), axis=0, mode="wrap")


class Replay:
    def __init__(self, capacity: int, feature_count: int) -> None:
        features = (feature_count, np.uint8)
        self.states = Ring(capacity, features, (OUTPUTS, np.float32))
        moves = (MOST_MOVES * MARK_BYTES, np.uint8), (MOST_MOVES, np.float16)
        self.choices = Ring(capacity // STATES_A_CHOICE, features, *moves)
        self.peers = Ring(capacity // STATES_A_GROUP, (PEERS * feature_count, np.uint8), (PEERS * 3, np.float32))
        self.games = 0

    def add(self, examples: Examples) -> None:
        self.states.add(*examples[:2])
        self.choices.add(*examples[2:5])
        self.peers.add(*examples[5:])
        self.games += 1

    def columns(self) -> dict[str, NDArray[Any]]:
        """All that it holds, by the fields of ``Examples``."""
        rings = (self.states, self.choices, self.peers)
        arrays = [ring.in_order(column) for ring in rings for column in range(len(ring.arrays))]
        return dict(zip(Examples._fields, arrays, strict=True))
