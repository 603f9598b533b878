"""Where to draw each location: the Shuttle on the left, and a lane for each Nest, so that no tunnels cross."""

from functools import lru_cache
from itertools import count

from advisor.games.dangerous_planet.codes import SHUTTLE
from advisor.games.dangerous_planet.model.tunnels import Tunnels

LANE = 1.9  # between two tunnels: room for the pieces that stand side by side
BAY = 2.3  # from the middle of the Shuttle to the first location
FORK = 1.4  # past a fork, where a tunnel also moves sideways


@lru_cache(maxsize=8)
def coordinates(tunnels: Tunnels) -> dict[int, tuple[float, float]]:
    points: dict[int, tuple[float, float]] = {}
    lanes = count()

    def lay(location: int, x: float) -> float:
        beyond = tunnels.beyond(location)
        gap = BAY if location == SHUTTLE else FORK if len(beyond) > 1 else 1
        ys = [lay(other, x + gap) for other in beyond] or [LANE * next(lanes)]
        points[location] = round(x, 2), round((ys[0] + ys[-1]) / 2, 2)
        return points[location][1]

    lay(SHUTTLE, 0)
    return points
