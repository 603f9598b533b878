"""Comparing lines that were searched for different lengths.

A line's score drifts as it is searched, upwards as a rule, since the search finds better play than the evaluation
expects. The best line has had most of the simulations, so part of its lead is only that. To tell how much, it is
searched again from nothing, for as long as its rivals were.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple


class Footing(NamedTuple):
    """The best line's score after each number of visits, the fewest first."""

    visits: Sequence[int]
    scores: Sequence[float]

    def drift(self, start: int, end: int) -> float:
        """What its score gained from ``start`` visits to ``end``."""
        return self._score(end) - self._score(start) if start < end else 0.0

    def _score(self, visits: int) -> float:
        after = bisect_left(self.visits, visits)
        if after in (0, len(self.visits)):
            return self.scores[min(after, len(self.visits) - 1)]
        low, here, high = map(math.log1p, (self.visits[after - 1], visits, self.visits[after]))
        return self.scores[after - 1] + (self.scores[after] - self.scores[after - 1]) * (here - low) / (high - low)


LEVEL = Footing((0,), (0.0,))  # no drift is known
