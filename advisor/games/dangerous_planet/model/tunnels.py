"""The tunnel map: a tree of tiles from the Shuttle to the Nests, and the names of its locations."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from advisor.base.errors import Fault, InputError
from advisor.base.names import fold, unknown
from advisor.gamekit.keys import Faults
from advisor.games.dangerous_planet.codes import FIRST_NEST, MAX_NESTS, MAX_TILES, SHUTTLE
from advisor.games.dangerous_planet.model.names import NEST_LETTERS

ROOT = -1  # the parent of a tile that touches the Shuttle

_TILE = r"([a-z]) ?([0-9]{1,3})"
_TILE_LOCATION = re.compile(rf"{_TILE} ?(n|f|near|far)?")
_NEST_LOCATION = re.compile(r"nest ?([a-z]) ?(n|f|near|far)?")
_TILE_RANGE = re.compile(rf"{_TILE}(?: ?(?:to|\.\.|\N{{EN DASH}})? ?(?:([a-z]) ?|(?<![0-9]))([0-9]{{1,3}}))?")


def near(tile: int) -> int:
    return 1 + 2 * tile


def far(tile: int) -> int:
    return 2 + 2 * tile


def nest_near(nest: int) -> int:
    return FIRST_NEST + 2 * nest


def nest_far(nest: int) -> int:
    return FIRST_NEST + 2 * nest + 1


def tile_of(location: int) -> int | None:
    """None for the Shuttle and the Nests."""
    return (location - 1) // 2 if SHUTTLE < location < FIRST_NEST else None


class Tunnel(NamedTuple):
    """The way to one Nest, as a player describes it: so many tiles, from the Shuttle or from a tile of another."""

    tiles: int
    fork: tuple[int, int] | None = None  # a Nest, and a count from the Shuttle on the way to it


class Branch(NamedTuple):
    """The tiles that lead to this Nest and to none with an earlier letter."""

    nest: int
    parent: int
    tiles: tuple[int, ...]


@dataclass(frozen=True)
class Tunnels:
    """Tiles are numbered along Nest A's path, then B's own, and so on, so equal tables give equal maps."""

    tile_parents: tuple[int, ...]
    nest_parents: tuple[int | None, ...]

    @classmethod
    def build(cls, tunnels: Mapping[int, Tunnel], letters: str | None = None) -> Self:
        """The map of these tunnels, by Nest. ``letters`` are the table's own, in place of theirs in order.

        A fault's key is the letter of its tunnel, ``nests``, or empty.
        """
        total = sum(tunnel.tiles for tunnel in tunnels.values())
        if not 1 <= total <= MAX_TILES:
            raise InputError(f"the tunnels have {total} tiles; a table has 1 to {MAX_TILES}")
        paths = _trace_paths(tunnels)
        if letters is not None:
            paths = dict(zip(_read_letters(letters, len(paths)), (paths[nest] for nest in sorted(paths)), strict=True))
        numbers: dict[tuple[int, int], int] = {}
        tile_parents: list[int] = []
        nest_parents: list[int | None] = [None] * MAX_NESTS
        for nest in sorted(paths):
            parent = ROOT
            for tile in paths[nest]:
                if tile not in numbers:
                    numbers[tile] = len(tile_parents)
                    tile_parents.append(parent)
                parent = numbers[tile]
            nest_parents[nest] = parent
        return cls(tuple(tile_parents), tuple(nest_parents))

    @cached_property
    def shape(self) -> str:
        """Equal for maps that differ only in their letters."""
        return self._shape(ROOT)

    @cached_property
    def branches(self) -> tuple[Branch, ...]:
        return self.branches_in("")

    def branches_in(self, order: str) -> tuple[Branch, ...]:
        """A shared tile goes to the Nest that comes first in ``order``, and any Nest that it lacks comes last."""
        branches: list[Branch] = []
        taken: set[int] = set()
        for nest in sorted(self.paths, key=lambda nest: (order + NEST_LETTERS).index(NEST_LETTERS[nest])):
            own = tuple(tile for tile in self.paths[nest] if tile not in taken)
            branches.append(Branch(nest, self.tile_parents[own[0]] if own else self.paths[nest][-1], own))
            taken |= set(own)
        return tuple(branches)

    @cached_property
    def locations(self) -> tuple[int, ...]:
        return tuple(self._names)

    @cached_property
    def paths(self) -> dict[int, tuple[int, ...]]:
        """For each Nest that is on the table, the tiles that lead to it from the Shuttle."""

        def path_to(tile: int) -> tuple[int, ...]:
            return () if tile == ROOT else (*path_to(self.tile_parents[tile]), tile)

        return {nest: path_to(last) for nest, last in enumerate(self.nest_parents) if last is not None}

    @cached_property
    def tile_names(self) -> tuple[str, ...]:
        return tuple(
            f"{NEST_LETTERS[branch.nest]}{self.paths[branch.nest].index(tile) + 1}"
            for branch in self.branches
            for tile in branch.tiles
        )

    def toward_shuttle(self, location: int) -> int | None:
        if location == SHUTTLE:
            return None
        if location % 2 == 0:  # a far location, of a Nest too
            return location - 1
        tile = tile_of(location)
        parent = self.nest_parents[(location - FIRST_NEST) // 2] if tile is None else self.tile_parents[tile]
        return None if parent is None else far(parent)

    def beyond(self, location: int) -> tuple[int, ...]:
        return tuple(other for other in self.locations if self.toward_shuttle(other) == location)

    def distance(self, location: int, other: int = SHUTTLE) -> int:
        """In locations."""
        return len(self.way(location, other)) - 1

    def way(self, start: int, end: int = SHUTTLE) -> tuple[int, ...]:
        """The locations that a walk passes, both ends included."""
        inward, outward = self._ways_home[start], self._ways_home[end]
        turn = next(index for index, location in enumerate(inward) if location in outward)
        return inward[: turn + 1] + outward[: outward.index(inward[turn])][::-1]

    def nests_beyond(self, location: int) -> list[int]:
        """Those whose Bugs come through this location."""
        return [nest for nest in self.paths if location in self._ways_home[nest_far(nest)]]

    def name(self, location: int) -> str:
        return self._names[location]

    def location(self, text: str) -> int:
        """Reads any of a location's names, or raises ``InputError``."""
        typed = fold(text)
        if typed == "shuttle":
            return SHUTTLE
        if match := _NEST_LOCATION.fullmatch(typed):
            nest = self._nest(match[1])
            return nest_near(nest) if (match[2] or "f").startswith("n") else nest_far(nest)
        if match := _TILE_LOCATION.fullmatch(typed):
            tile = self._tile(match[1], int(match[2]))
            if not match[3]:
                name = f"{match[1].upper()}{int(match[2])}"
                raise InputError(f"{name} is a tile, with two locations: say {name}n (near) or {name}f (far)")
            return near(tile) if match[3].startswith("n") else far(tile)
        raise InputError(unknown("location", text, self._names.values()))

    def tile(self, text: str) -> int:
        """Reads a tile's name, or the name of one of its locations."""
        if match := _TILE_LOCATION.fullmatch(fold(text)):
            return self._tile(match[1], int(match[2]))
        raise InputError(unknown("tile", text, self.tile_names))

    def tiles(self, text: str) -> tuple[int, ...]:
        """Reads one tile, or a run such as ``A1-A4``."""
        match = _TILE_RANGE.fullmatch(fold(text))
        if not match:
            raise InputError(unknown("tile", text, self.tile_names))
        ends = self._tile(match[1], int(match[2])), self._tile(match[3] or match[1], int(match[4] or match[2]))
        for path in self.paths.values():
            if set(ends) <= set(path):
                first, last = sorted(map(path.index, ends))
                return path[first : last + 1]
        raise InputError(f'"{text}" is not a run of tiles on the way to one Nest; list each tunnel apart')

    def _nest(self, letter: str) -> int:
        nest = NEST_LETTERS.find(letter.upper())
        if nest not in self.paths:
            letters = ", ".join(NEST_LETTERS[each] for each in self.paths)
            raise InputError(f"there is no Nest {letter.upper()} on this table, only {letters}")
        return nest

    def _tile(self, letter: str, count: int) -> int:
        path, letter = self.paths[self._nest(letter)], letter.upper()
        if not 1 <= count <= len(path):
            raise InputError(f"there is no {letter}{count}: that tunnel runs from {letter}1 to {letter}{len(path)}")
        return path[count - 1]

    def _shape(self, tile: int) -> str:
        beyond = sorted(self._shape(child) for child, parent in enumerate(self.tile_parents) if parent == tile)
        return f"({'N' * self.nest_parents.count(tile)}{''.join(beyond)})"

    @cached_property
    def _ways_home(self) -> dict[int, tuple[int, ...]]:
        ways: dict[int, tuple[int, ...]] = {SHUTTLE: (SHUTTLE,)}  # a location is listed after those on its way
        for location in self.locations[1:]:
            ways[location] = (location, *ways[self.toward_shuttle(location) or SHUTTLE])
        return ways

    @cached_property
    def _names(self) -> dict[int, str]:
        names = {SHUTTLE: "shuttle"}
        for tile, name in enumerate(self.tile_names):
            names |= {near(tile): f"{name}n", far(tile): f"{name}f"}
        for nest in self.paths:
            names |= {nest_near(nest): f"nest{NEST_LETTERS[nest]}n", nest_far(nest): f"nest{NEST_LETTERS[nest]}"}
        return names


def is_place_name(text: str) -> bool:
    """Whether a folded text has the form of a location's or a tile's name, on this table or not."""
    return text == "shuttle" or bool(_TILE_LOCATION.fullmatch(text) or _NEST_LOCATION.fullmatch(text))


def read_fork(text: str) -> tuple[int, int] | None:
    """Reads where a tunnel starts: a tile, or None for the Shuttle."""
    if fold(text) == "shuttle":
        return None
    match = _TILE_LOCATION.fullmatch(fold(text))
    if not match or match[1].upper() not in NEST_LETTERS:
        raise InputError(f'"{text[:60]}" is not a tile; a tunnel starts at one such as "A3", or at "shuttle"')
    if (match[3] or "f").startswith("n"):
        raise InputError(f'tunnels fork at a far location; say "{match[1].upper()}{match[2]}"')
    return NEST_LETTERS.index(match[1].upper()), int(match[2])


def _trace_paths(tunnels: Mapping[int, Tunnel]) -> dict[int, list[tuple[int, int]]]:
    """Each Nest's path from the Shuttle. A tile is the Nest whose tunnel lists it, and its place in that tunnel."""
    paths: dict[int, list[tuple[int, int]]] = {}

    def trace(nest: int, visited: tuple[int, ...]) -> list[tuple[int, int]]:
        tiles, fork = tunnels[nest]
        own = [(nest, place) for place in range(tiles)]
        if fork is None:
            if not own:
                raise InputError(Fault(NEST_LETTERS[nest], "a tunnel from the Shuttle needs at least 1 tile"))
            return own
        trunk, count = fork
        if trunk in visited:
            loop = " from ".join(NEST_LETTERS[each] for each in (*visited[visited.index(trunk) :], trunk))
            message = f"the tunnels form a loop ({loop}); each must lead back to the Shuttle"
            raise InputError(Fault(NEST_LETTERS[visited[0]], message))
        if trunk not in tunnels:
            raise InputError(
                Fault(NEST_LETTERS[nest], f"it starts from tunnel {NEST_LETTERS[trunk]}, which is not listed")
            )
        shared = trace(trunk, (*visited, trunk))
        if not 1 <= count <= len(shared):
            letter = NEST_LETTERS[trunk]
            message = f"there is no {letter}{count}: that tunnel runs from {letter}1 to {letter}{len(shared)}"
            raise InputError(Fault(NEST_LETTERS[nest], message))
        return shared[:count] + own

    faults = Faults()
    for nest in sorted(tunnels):
        with faults.at(""):
            paths[nest] = trace(nest, (nest,))
    faults.raise_any()
    return paths


def _read_letters(text: str, count: int) -> list[int]:
    nests = [NEST_LETTERS.find(letter) for letter in re.sub(r"[\s,_-]", "", text).upper()]
    if len(nests) != count or len(set(nests)) != count or -1 in nests:
        raise InputError(Fault("nests", f'needs {count} different letters from A to F, such as "{"DAFBCE"[:count]}"'))
    return nests
