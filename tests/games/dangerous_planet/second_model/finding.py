"""Where a card's "there" and "this path" are, and how ``find`` moves them."""

import re
from dataclasses import dataclass

from tests.games.dangerous_planet.second_model.table import Player, Question
from tests.games.dangerous_planet.second_model.tunnels import SHUTTLE, far, near

FIND = re.compile(
    r"find (?:(any|each|nearest|farthest|largest|smallest) )?"
    r"(nest|tile|face down tile|location|stack|device|artifact|player)"
    r"(?: (nearest you|farthest from you|nearest nest|nearest bug|most bugs|fewest bugs))? ?(.*)"
)


@dataclass
class Focus:
    name: str  # as a step names it
    locations: list  # the nearest to the Shuttle first; none if nothing was found
    player: Player | None = None
    nest: str | None = None  # at the end of "this path", once that is settled


def on_tile(tile):
    return Focus(tile, [near(tile), far(tile)])


def choose(names, *, even_alone=False):
    """The name that the players pick, or None if there is none."""
    if len(names) > 1 or (names and even_alone):
        _, name = yield Question("choose", [("choose", name) for name in names])
        return name
    return next(iter(names), None)


def settle_path(table, focus):
    if focus.nest is None and focus.locations:
        here = focus.locations[0]
        focus.nest = yield from choose(
            [nest for nest in table.tunnels.nests if here in [*table.tunnels.path(nest), SHUTTLE]]
        )


def things(table, kind):
    tunnels, seat = table.tunnels, table.turn.seat
    match kind:
        case "player":
            return [Focus(each.role, [each.at], each) for each in table.crew[seat:] + table.crew[:seat]]
        case "nest":
            return list(map(on_tile, tunnels.nests))
        case "tile" | "face down tile":
            return [on_tile(tile) for tile in tunnels.tiles if (tile in table.revealed) == (kind == "tile")]
    floor = [side(tile) for tile in table.revealed for side in (near, far)]
    places = {"location": floor, "stack": table.bugs, "device": table.devices.values(), "artifact": table.artifacts}
    return [Focus(location, [location]) for location in places[kind]]


def bugs_of(table, kind, thing):
    return sum(table.bugs[each] for each in (table.tunnels.path(thing.name) if kind == "nest" else thing.locations))


def gaps_to_bugs(table, kind, thing):
    spots = thing.locations[-1:] if kind == "nest" else thing.locations
    return [table.tunnels.distance(stack, each) for stack in +table.bugs for each in spots]


def is_where(table, kind, thing, where, focus):
    match where.split():
        case ["shuttle"]:
            return thing.player.at == SHUTTLE
        case ["within", reach, "of", "bugs"]:
            return any(gap <= int(reach) for gap in gaps_to_bugs(table, kind, thing))
        case ["there"] if kind == "nest":
            return focus.locations[0] in table.tunnels.path(thing.name)
        case ["path", letter]:
            return bool({*thing.locations} & {*table.tunnels.path(f"nest{letter}")})
        case ["tunnels"]:
            return thing.locations != [SHUTTLE]
        case ["empty"]:
            return not bugs_of(table, kind, thing)
        case ["injured"]:
            return thing.player.injured
        case ["others", *here]:
            return thing.player is not table.current and (not here or thing.player.at == table.current.at)
    assert not where, where
    return True


def measure(table, kind, thing, rank):
    distance = table.tunnels.distance
    spots = thing.locations[-1:] if kind == "nest" else thing.locations
    if rank in ("nearest", "farthest"):
        return min(distance(SHUTTLE, each) for each in spots)
    if rank.endswith("you"):
        return min(distance(table.current.at, each) for each in spots)
    if rank == "nearest nest":
        return min(distance(near(nest), each) for nest in table.tunnels.nests for each in spots)
    if rank == "nearest bug":
        return min(gaps_to_bugs(table, kind, thing))
    if rank.endswith("bugs"):
        return sum(table.bugs[each] for each in thing.locations)
    if kind == "player":
        return thing.player.hand.total() + thing.player.tools.total()
    return table.artifacts[thing.name] if kind == "artifact" else bugs_of(table, kind, thing)


def find(table, phrase, focus):
    """The focus for each time that the following phrases are done."""
    before, kind, after, where = FIND.fullmatch(phrase).groups()
    rank = before or after
    found = [thing for thing in things(table, kind) if is_where(table, kind, thing, where, focus)]
    if rank == "each":
        return found
    if rank == "nearest you":
        found = [thing for thing in found if thing.player is not table.current]
    if rank == "nearest bug" and not table.bugs.total():
        found = []
    if rank != "any" and found:
        sizes = [measure(table, kind, thing, rank) for thing in found]
        best = max(sizes) if rank.startswith(("farthest", "largest", "most")) else min(sizes)
        found = [thing for thing, size in zip(found, sizes, strict=True) if size == best]
    name = yield from choose([thing.name for thing in found])
    return [next((thing for thing in found if thing.name == name), Focus("", []))]
