"""Bugs: placing, killing, shifting, and the advance with its damage."""

from collections import Counter

from tests.games.dangerous_planet.second_model import box, crew
from tests.games.dangerous_planet.second_model.table import GameOver, Question, take
from tests.games.dangerous_planet.second_model.tunnels import SHUTTLE


def place(table, location, count):
    if table.bugs.total() + table.under_force_field + count > box.BUGS:
        raise GameOver("bugs")
    table.bugs[location] += count


def kill(table, location, count=box.BUGS):
    take(table.bugs, location, min(count, table.bugs[location]))
    table.frozen &= table.bugs  # the free ones die first


def shift(table, origin, destination):
    """Pushes or lures a whole stack, with its Stasis marker."""
    stack = table.bugs.pop(origin)
    table.bugs[destination] += stack
    if origin in table.frozen:
        table.frozen = Counter({destination: table.frozen[origin]})


def advance(table, stacks=None, speed=None):
    speed = speed or table.swarm + ("swarm +1" in table.anomalies)
    halted = {location for nest in table.turn.halted for location in table.tunnels.path(nest)}
    stacks = set(table.bugs if stacks is None else stacks) - halted
    for origin in sorted(stacks, key=lambda location: (table.tunnels.depth(location), location)):
        held = table.frozen.pop(origin, 0)
        if held:
            table.happened["stasis"] += 1
        yield from march(table, origin, table.bugs[origin] - held, speed)


def march(table, location, stack, steps):
    while True:
        while stack and (targets := victims(table, location)):
            _, victim = yield Question("hit", [("hit", each) for each in targets])
            stack -= 1
            take(table.bugs, location)
            yield from damage(table, location, victim)
        if not stack or not steps:
            return
        take(table.bugs, location, stack)
        location, steps = table.tunnels.inward[location], steps - 1
        table.bugs[location] += stack


def victims(table, location):
    found = [player.role for player in table.players_at(location) if crew.can_be_injured(player)]
    if table.device_at(location):
        found.append(table.device_at(location))
    if table.artifacts[location]:
        found.append("artifact")
    if location == SHUTTLE:
        found.append("hull")
    return found


def damage(table, location, victim):
    if victim == "hull":
        lose_hull(table)
    elif victim == "artifact":
        take(table.artifacts, location)
        table.destroyed += 1
        if box.ARTIFACTS - table.destroyed < table.target:
            raise GameOver("artifacts")
    elif victim == "force field" and table.under_force_field + 1 < box.FORCE_FIELD_STRENGTH:
        table.under_force_field += 1
    elif victim in box.DEVICES:
        destroy(table, victim)
    else:
        yield from crew.injure(table, table.player(victim))


def destroy(table, device):
    del table.devices[device]
    table.lost_devices.add(device)
    if device == "force field":
        table.under_force_field = 0
        table.happened["force field breaks"] += 1


def lose_hull(table):
    table.hull -= 1
    if table.hull == 0:
        raise GameOver("hull")
