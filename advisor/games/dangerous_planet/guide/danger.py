"""Counting where the Bugs will do damage if nobody stops them, as a player does with a finger on the map."""

from collections.abc import Mapping
from typing import NamedTuple

from advisor.games.dangerous_planet.codes import SHUTTLE, Device
from advisor.games.dangerous_planet.guide.habits import Habits
from advisor.games.dangerous_planet.model.tunnels import Tunnels

HORIZON = 14  # turns
PAWNS_STAY = 2  # turns; after that, nobody knows where a player will be


class Roads:
    """The map, as the way home from each location."""

    def __init__(self, tunnels: Tunnels) -> None:
        self.home = {location: tunnels.way(location) for location in sorted({*tunnels.locations}, key=tunnels.distance)}
        self.depth = {location: len(way) - 1 for location, way in self.home.items()}
        self.trunk = {location: way[-2] if location else SHUTTLE for location, way in self.home.items()}
        self.beyond: dict[int, dict[int, int]] = {location: {} for location in self.home}  # with each distance
        for location, way in self.home.items():
            for steps, inner in enumerate(way[1:], 1):
                self.beyond[inner][location] = steps
        nests = [location for location, further in self.beyond.items() if not further]
        self.traffic = {at: sum(nest in further for nest in nests) / len(nests) for at, further in self.beyond.items()}


class Gun(NamedTuple):
    device: Device
    range: int
    strength: int  # for the Force Field, the damage that it can still take


class Front(NamedTuple):
    """The pieces in one trunk and its branches, by location."""

    bugs: Mapping[int, int]
    artifacts: Mapping[int, int]
    guns: Mapping[int, Gun]
    pawns: tuple[int, ...]  # of those who can be injured


class Stakes(NamedTuple):
    speed: int
    hull: float
    artifact: float
    bug: float  # for being on the board at all


def danger(roads: Roads, front: Front, stakes: Stakes, habits: Habits) -> float:
    """The cost of all that the Bugs of this front will hit."""
    stacks = [[roads.depth[at], at, count] for at, count in front.bugs.items() if count > 0]
    artifacts, guns, pawns = dict(front.artifacts), dict(front.guns), list(front.pawns)
    total, weight, least = stakes.bug * sum(count for _, _, count in stacks), 1.0, habits.bug
    for turn in range(HORIZON):
        stacks.sort()
        held = _fire(roads, stacks, guns) if guns else {}
        for stack in stacks:
            _, start, count = stack
            steps = stakes.speed - held.get(start, 0)
            for at in roads.home[start][: max(0, steps + 1)]:
                while count and (gun := guns.get(at)) and gun.device == Device.FORCE_FIELD and gun.strength:
                    guns[at], count = gun._replace(strength=gun.strength - 1), count - 1
                    total += habits.shield_wear
                while count and turn < PAWNS_STAY and at in pawns:
                    pawns.remove(at)
                    count -= 1
                    total += habits.injury
                if count and at in guns and guns.pop(at).device != Device.FORCE_FIELD:
                    count -= 1
                    total += least + weight * habits.lost_device
                if count and (lost := min(count, artifacts.get(at, 0))):
                    artifacts[at], count = artifacts[at] - lost, count - lost
                    total += lost * (least + weight * stakes.artifact)
                if at == SHUTTLE:
                    total += count * (least + weight * stakes.hull)
                    count = 0
                stack[:] = roads.depth[at], at, count
        if not (stacks := [stack for stack in stacks if stack[2]]):
            break
        weight *= habits.urgency
    return total + least * sum(count for _, _, count in stacks)


def _fire(roads: Roads, stacks: list[list[int]], guns: Mapping[int, Gun]) -> dict[int, int]:
    """Kills the nearest Bugs first, and returns how much of its advance each stack loses."""
    held: dict[int, int] = {}
    for origin, (device, reach, strength) in guns.items():
        ahead = roads.beyond[origin]
        for stack in stacks:
            _, at, count = stack
            if not count or ahead.get(at, reach + 1) > reach:
                continue
            if device == Device.STASIS_FIELD:
                held[at] = len(roads.home)
                break
            if device == Device.SHOCK_FIELD:
                held[at] = held.get(at, 0) + strength
            else:
                stack[2], strength = max(0, count - strength), max(0, strength - count)
    return held
