"""A weights file. Reading one needs no NumPy, since every command does it.

Its first line names the format, and has the CRC-32 of all that follows. The second is JSON: the shape, the games that
the network has learned from, and its calibration. The arrays follow. A file of version 0.1 has the arrays alone.
"""

import json
import math
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from advisor.base.errors import Fault, InputError
from advisor.base.storage import data_folder
from advisor.ext.network.weights import Network
from advisor.protocol import DEFAULT_GAME, Calibration

MAX_BYTES = 2 << 20
FORMAT = b"advisor weights 2"


class Shape(NamedTuple):
    features: int
    first: int  # the widths of the two hidden layers
    second: int
    outputs: int = 2
    policy: bool = False


HEADLESS_SHAPE, HEADLESS_BYTES, HEADLESS_GAMES = Shape(544, 192, 32), 221_960, 89_000  # of version 0.1's files


@dataclass(frozen=True)
class Weights:
    shape: Shape
    arrays: bytes
    games: int = 0  # how far through its game's recipe the training has got
    calibrations: Mapping[str, Calibration] = field(default_factory=dict)  # for each kind of table that the game names

    @property
    def network(self) -> Network:
        return _network(self.shape, self.arrays)

    def calibration(self, kind: str = "any") -> Calibration:
        """Another kind's if this kind of table has none; failing that, one that leaves the search's values alone."""
        return self.calibrations.get(kind) or next(iter(self.calibrations.values()), Calibration())

    def to_bytes(self) -> bytes:
        calibrations = {kind: calibration._asdict() for kind, calibration in self.calibrations.items()}
        header = {"shape": self.shape._asdict(), "games": self.games, "calibrations": calibrations}
        content = json.dumps(header).encode() + b"\n" + self.arrays
        return _first_line(content) + b"\n" + content


def read_weights(path: Path, feature_count: int) -> Weights:
    """Of a network that reads a game's ``feature_count`` features, or only the first of them."""
    try:
        with path.open("rb") as file:
            weights = _parse(file.read(MAX_BYTES))
        if weights.network.feature_count > feature_count:
            raise ValueError("it was trained on other inputs")
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(Fault(str(path), f"cannot be used as weights ({reason}); remove it, or train again")) from None
    return weights


@lru_cache(maxsize=8)
def _network(shape: Shape, arrays: bytes) -> Network:
    return Network(shape, arrays)


def _first_line(content: bytes) -> bytes:
    return b"%s %08x" % (FORMAT, zlib.crc32(content))


def _parse(stored: bytes) -> Weights:
    first_line, _, content = stored.partition(b"\n")
    if not first_line.startswith(FORMAT + b" "):
        if len(stored) != HEADLESS_BYTES:
            raise ValueError("it is not a weights file of this version")
        return Weights(HEADLESS_SHAPE, stored, HEADLESS_GAMES)
    if first_line != _first_line(content):
        raise ValueError("it is damaged: its checksum is wrong")
    line, _, arrays = content.partition(b"\n")
    try:
        header = json.loads(line)
        shape = Shape(**header["shape"])
        calibrations = {
            kind: Calibration(**{name: numbers[name] for name in numbers.keys() & Calibration._fields})
            for kind, numbers in header["calibrations"].items()
        }
        whole = all(isinstance(size, int) and size >= 0 for size in (*shape, header["games"]))
        if whole and all(math.isfinite(number) for each in calibrations.values() for number in each):
            return Weights(shape, arrays, header["games"], calibrations)
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise ValueError("its header cannot be read")


_on_trial: ContextVar[Weights | None] = ContextVar("weights on trial", default=None)
_read = lru_cache(maxsize=4)(read_weights)


@dataclass(frozen=True)
class WeightsFiles:
    """A game's shipped weights, and those that the owner has tuned. Those serve any catalog but the reference."""

    game: str
    shipped: Path
    feature_count: int
    generation: int  # raise it with other inputs or better shipped weights, so that those tuned before are passed over

    @property
    def tuned(self) -> Path:
        return data_folder() / "weights" / f"{self.game}.{self.generation}.weights"

    def load(self, tuned: bool) -> Weights:
        """Those on trial; else the file that ``ADVISOR_WEIGHTS`` names; else the tuned ones, or the shipped."""
        if weights := _on_trial.get():
            return weights
        if named := os.environ.get("ADVISOR_WEIGHTS"):
            return _read(Path(named), self.feature_count)
        return _read(self.tuned if tuned and self.tuned.exists() else self.shipped, self.feature_count)

    def notes(self, tuned: bool) -> list[str]:
        """On weights that the owner tuned with an earlier version, if there are no newer ones."""
        earlier = (replace(self, generation=each).tuned for each in range(self.generation - 1, 0, -1))
        if not tuned or self.tuned.exists() or not (old := next(filter(Path.exists, earlier), None)):
            return []
        again = "Run `advisor train --tune" + f" --game {self.game}" * (self.game != DEFAULT_GAME) + "`."
        return [f"The weights in {old} were tuned from an older network, and are not used. {again}"]


@contextmanager
def on_trial(weights: Weights) -> Iterator[None]:
    """Every table that this thread lays out in the block plays with these."""
    token = _on_trial.set(weights)
    try:
        yield
    finally:
        _on_trial.reset(token)
