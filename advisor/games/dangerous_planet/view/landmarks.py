"""A location as a player finds it by eye, such as "two past the Zapper"."""

from functools import lru_cache

from advisor.games.dangerous_planet.codes import FIRST_NEST, SHUTTLE
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, NEST_LETTERS
from advisor.games.dangerous_planet.model.tunnels import Tunnels, nest_near
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import place
from advisor.text.sentences import listing

_COUNTS = ("", "one", "two", "three", "four", "five", "six")


def landmark(position: Position, location: int) -> str | None:
    """By the nearest Device, fork, Nest or the Shuttle on the way through it. None if it needs none, or has none."""
    if location == SHUTTLE or location >= FIRST_NEST:
        return None
    tunnels, devices = position.scenario.tunnels, position.snapshot.devices
    marks = _fixed_marks(tunnels) | {at: f"the {DEVICE_TITLES[device]}" for device, at in devices.items()}
    ways = {at: tunnels.way(at) for at in (location, *marks)}
    gaps = {at: len(ways[location]) - len(ways[at]) for at in marks if at in ways[location] or location in ways[at]}
    nearest = min(gaps, key=lambda at: (abs(gaps[at]), -gaps[at]))
    if (gap := gaps[nearest]) == 0:
        return f"at {marks[nearest]}"
    return (
        f"{_COUNTS[abs(gap)]} {'past' if gap > 0 else 'before'} {marks[nearest]}" if abs(gap) < len(_COUNTS) else None
    )


@lru_cache(maxsize=16)
def _fixed_marks(tunnels: Tunnels) -> dict[int, str]:
    marks = {nest_near(nest): f"Nest {NEST_LETTERS[nest]}" for nest in tunnels.nests_beyond(SHUTTLE)}
    for at in tunnels.locations:
        if len(tunnels.beyond(at)) > 1:
            marks[at] = f"the fork of {listing(NEST_LETTERS[nest] for nest in tunnels.nests_beyond(at))}"
    return marks | {SHUTTLE: "the Shuttle"}


def located(position: Position, location: int) -> str:
    """Such as "A4n (two past the Zapper)"."""
    mark = landmark(position, location)
    return place(position, location) + (f" ({mark})" if mark else "")
