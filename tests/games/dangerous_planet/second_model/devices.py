"""Devices firing, by hand or at the end of a turn."""

from collections import Counter

from tests.games.dangerous_planet.second_model import box, bugs
from tests.games.dangerous_planet.second_model.table import Question


def stacks_in_range(table, device):
    if device == "force field":
        return []
    reach = box.GUNS[device].range if device in box.GUNS else box.FIELD_RANGE
    reach += 2 * ("device-range" in table.working_relics)
    return [location for location in table.tunnels.ahead(table.devices[device], reach) if table.bugs[location]]


def shots(table, device):
    stacks = stacks_in_range(table, device)
    if device == "shock field":
        return [("fire", device, None)] if stacks else []
    return [("fire", device, location) for location in stacks]


def fire(table, devices):
    """Each of these fires once, in the order that the players choose."""
    waiting = set(devices)
    while options := [shot for device in waiting for shot in shots(table, device)]:
        _, device, target = yield Question("fire", options)
        waiting.remove(device)
        if device == "stasis field":
            table.frozen = Counter({target: table.bugs[target]})
        elif device == "shock field":
            yield from shock(table)
        else:
            yield from shoot(table, device, target)


def shoot(table, gun, first_target):
    bugs.kill(table, first_target, 1)
    for _ in range(box.GUNS[gun].kills + ("device-kills" in table.working_relics) - 1):
        if options := shots(table, gun):
            *_, target = yield Question("fire", options)
            bugs.kill(table, target, 1)


def shock(table):
    stacks = stacks_in_range(table, "shock field")
    for origin in sorted(stacks, key=lambda location: (table.tunnels.depth(location), location), reverse=True):
        end, *other_ends = table.tunnels.pushed(origin, box.SHOCK_PUSH)
        if other_ends:
            table.happened["fork"] += 1
            *_, end = yield Question("fire", [("fire", "shock field", each) for each in (end, *other_ends)])
        bugs.shift(table, origin, end)
