"""The tunnel network: a tree of named locations, such as ``A3n``, ``A3f``, ``nestAn`` and ``nestA``."""

SHUTTLE = "shuttle"


def near(tile):
    return f"{tile}n"


def far(tile):
    return tile if tile.startswith("nest") else f"{tile}f"


def is_nest(location):
    return location.startswith("nest")


def tile_of(location):
    """The Tunnel tile of a location; the Shuttle stands for itself."""
    return location if location == SHUTTLE else location[:-1]


class Tunnels:
    def __init__(self, hangs_from):
        """``hangs_from`` gives, for each Tunnel tile and Nest, the tile before it or the Shuttle."""
        self.hangs_from = hangs_from
        self.tiles = [tile for tile in hangs_from if not is_nest(tile)]
        self.nests = sorted(tile for tile in hangs_from if is_nest(tile))
        self.inward = {}
        for tile, before in hangs_from.items():
            self.inward[near(tile)] = SHUTTLE if before == SHUTTLE else far(before)
            self.inward[far(tile)] = near(tile)
        self.outward = {
            location: [other for other, inner in self.inward.items() if inner == location]
            for location in (SHUTTLE, *self.inward)
        }

    def depth(self, location):
        return 0 if location == SHUTTLE else 1 + self.depth(self.inward[location])

    def path(self, location):
        """From there to the Shuttle, which is left out; nothing for a Nest that is not on the table."""
        return [location, *self.path(self.inward[location])] if location in self.inward else []

    def distance(self, first, second):
        return len({*self.path(first)} ^ {*self.path(second)})

    def neighbours(self, location):
        return self.outward[location] + ([] if location == SHUTTLE else [self.inward[location]])

    def ahead(self, location, reach):
        """The locations 1 to ``reach`` toward the Nests."""
        if reach == 0:
            return []
        return [found for step in self.outward[location] for found in (step, *self.ahead(step, reach - 1))]

    def pushed(self, location, distance):
        """Where something may end up that is pushed toward the Nests."""
        if distance == 0 or not self.outward[location]:
            return [location]
        return [end for step in self.outward[location] for end in self.pushed(step, distance - 1)]

    def around(self, location, reach, avoiding=None):
        """The locations at most ``reach`` away in any direction, this one included."""
        found = {location}
        for _ in range(reach):
            found |= {step for known in found for step in self.neighbours(known) if step != avoiding}
        return found

    def touching(self, tile):
        """The Tunnel tiles next to a tile, or next to the Shuttle."""
        return [other for other in self.tiles if tile == self.hangs_from[other] or other == self.hangs_from.get(tile)]
