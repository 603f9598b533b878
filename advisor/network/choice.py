"""Which weights a game plays with."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

from advisor.network.files import Weights, read_weights

_on_trial: ContextVar[Weights | None] = ContextVar("weights on trial", default=None)
_read = lru_cache(maxsize=4)(read_weights)


def chosen_weights(shipped: Path, tuned: Path | None, feature_count: int) -> Weights:
    """Those on trial; else the file that ``ADVISOR_WEIGHTS`` names; else ``tuned``, if it exists; else ``shipped``."""
    if weights := _on_trial.get():
        return weights
    if named := os.environ.get("ADVISOR_WEIGHTS"):
        return _read(Path(named), feature_count)
    return _read(tuned if tuned and tuned.exists() else shipped, feature_count)


@contextmanager
def on_trial(weights: Weights) -> Iterator[None]:
    """Every table that this thread lays out in the block plays with these."""
    token = _on_trial.set(weights)
    try:
        yield
    finally:
        _on_trial.reset(token)
