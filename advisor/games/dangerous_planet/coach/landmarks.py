"""A location as a player finds it by eye, such as "two past the Zapper"."""

from advisor.games.dangerous_planet.codes import FIRST_NEST, SHUTTLE
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, NEST_LETTERS
from advisor.games.dangerous_planet.model.tunnels import Tunnels, nest_far, nest_near
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.descriptions import place
from advisor.text.sentences import listing

_COUNTS = ("", "one", "two", "three", "four", "five", "six")


def landmark(position: Position, location: int) -> str | None:
    """By the nearest Device, fork, Nest or the Shuttle on the way through it. None if it needs none, or has none."""
    if location == SHUTTLE or location >= FIRST_NEST:
        return None
    tunnels = position.scenario.tunnels
    marks = {SHUTTLE: "the Shuttle"}
    for nest in nests_beyond(tunnels, SHUTTLE):
        marks[nest_near(nest)] = f"Nest {NEST_LETTERS[nest]}"
    line = [*way_home(tunnels, location), *(at for at in tunnels.locations if location in way_home(tunnels, at)[1:])]
    for at in line:
        if at != SHUTTLE and len(tunnels.beyond(at)) > 1:
            marks[at] = f"the fork of {listing(NEST_LETTERS[nest] for nest in nests_beyond(tunnels, at))}"
    marks |= {at: f"the {DEVICE_TITLES[device]}" for device, at in position.snapshot.devices.items()}
    gaps = {at: tunnels.distance(location) - tunnels.distance(at) for at in line if at in marks}
    nearest = min(gaps, key=lambda at: abs(gaps[at]))
    if (gap := gaps[nearest]) == 0:
        return f"at {marks[nearest]}"
    return (
        f"{_COUNTS[abs(gap)]} {'past' if gap > 0 else 'before'} {marks[nearest]}" if abs(gap) < len(_COUNTS) else None
    )


def located(position: Position, location: int) -> str:
    """Such as "A4n (two past the Zapper)"."""
    mark = landmark(position, location)
    return place(position, location) + (f" ({mark})" if mark else "")


def way_home(tunnels: Tunnels, location: int) -> list[int]:
    """From this location to the Shuttle, both included."""
    way = [location]
    while (inner := tunnels.toward_shuttle(way[-1])) is not None:
        way.append(inner)
    return way


def nests_beyond(tunnels: Tunnels, location: int) -> list[int]:
    """Those whose Bugs come through this location."""
    return [each.nest for each in tunnels.branches if location in way_home(tunnels, nest_far(each.nest))]


def distance(tunnels: Tunnels, first: int, second: int) -> int:
    return len(set(way_home(tunnels, first)) ^ set(way_home(tunnels, second)))
