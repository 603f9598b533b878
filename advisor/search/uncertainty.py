"""From the search's value to the odds that are shown. ``docs/search.md`` says how the constants were measured."""

import math

# The log-odds of really winning, when the advice is followed, as a line in the log-odds of the search's value.
SLOPE, SHIFT = 1.0, 0.0
VALUE_ERROR = 0.25  # the standard error in log-odds that all plans of a position share
NOISE = 0.25  # that of one plan with no visits against its rivals
NOISE_DECAY = 0.15  # it falls as this power of the visits
Z = 1.96
NEAREST_END = 1e-4  # an estimate is never 0 or 1


def chance(value: float, errors: float = 0.0) -> float:
    value = min(max(value, NEAREST_END), 1 - NEAREST_END)
    return 1 / (1 + math.exp(-(SLOPE * math.log(value / (1 - value)) + SHIFT + errors)))


def interval(value: float, visits: int) -> tuple[float, float]:
    error = Z * math.hypot(VALUE_ERROR, _own_error(visits))
    return chance(value, -error), chance(value, error)


def noise(value: float, visits: int) -> float:
    error = _own_error(visits)
    return (chance(value, error) - chance(value, -error)) / 2


def _own_error(visits: int) -> float:
    return NOISE * math.pow(1 + visits, -NOISE_DECAY)
