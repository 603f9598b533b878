"""Paths and terrains: their names, and sets of Paths as masks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up
from advisor.games.insecta.codes import GOODS, SIDE, Terrain

ROW_LETTERS = "ABCDEFGH"
MOST_SKULLS = 2 * (SIDE - 1)
NAMES = tuple(terrain.name.lower() for terrain in Terrain)
RESOURCES = tuple(each for each in Terrain if each < GOODS and each != Terrain.WATER)
SHORT = ("Wo", "Wa", "Fo", "Mu", "Fl", "Ms", "Ro", "Ti", "Sk", "Hi", "Ot")
_SPELLINGS = {
    **{spelling: each for each in Terrain for spelling in (NAMES[each], f"{NAMES[each]}s", SHORT[each].lower())},
    "mushroom field": Terrain.MUSHROOM,
}


class Face(NamedTuple):
    """What a Path shows."""

    terrain: Terrain
    number: int | None = None  # a Hill's

    def __str__(self) -> str:
        if self.terrain != Terrain.HILL:
            return NAMES[self.terrain]
        return f"hill {'?' if self.number is None else self.number}"


def read_terrain(text: str) -> Terrain:
    if (terrain := _SPELLINGS.get(fold(text))) is not None:
        return terrain
    return look_up("terrain", text, dict(zip(NAMES, Terrain, strict=True)))


def read_good(text: str) -> Terrain:
    if (terrain := read_terrain(text)) >= GOODS:
        raise InputError(f"{NAMES[terrain]} is not a Resource or Water")
    return terrain


def read_face(text: str) -> Face:
    if hill := re.fullmatch(r"(?:hill|hi|h) ?([0-9]{1,3}|\?)", fold(text)):
        if hill[1] != "?" and int(hill[1]) > MOST_SKULLS:
            raise InputError(f"a Hill's number is at most {MOST_SKULLS}, not {hill[1]}")
        return Face(Terrain.HILL, None if hill[1] == "?" else int(hill[1]))
    if (terrain := read_terrain(text)) == Terrain.HILL:
        raise InputError('a Hill needs its number, as in "hill 2", or "hill ?" if it shows none')
    return Face(terrain)


def name(path: int) -> str:
    return f"{ROW_LETTERS[path // SIDE]}{path % SIDE + 1}"


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << each for each in set(numbers))


def paths(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


@dataclass(frozen=True)
class Grid:
    height: int
    width: int
    terrains: tuple[Terrain, ...] = tuple(each for each in Terrain if each != Terrain.OTHER)

    @cached_property
    def rows(self) -> list[int]:
        return [((1 << self.width) - 1) << SIDE * row for row in range(self.height)]

    @cached_property
    def columns(self) -> list[int]:
        return [sum(1 << SIDE * row + column for row in range(self.height)) for column in range(self.width)]

    @cached_property
    def board(self) -> int:
        return sum(self.rows)

    @property
    def edge(self) -> int:
        return self.rows[0] | self.rows[-1] | self.columns[0] | self.columns[-1]

    def cross(self, path: int) -> int:
        """The other Paths of its row and column."""
        return self.rows[path // SIDE] ^ self.columns[path % SIDE]

    def neighbours(self, path: int, diagonally: bool = False) -> int:
        row, column = divmod(path, SIDE)
        block = sum(self.rows[max(0, row - 1) : row + 2]) & sum(self.columns[max(0, column - 1) : column + 2])
        return block ^ 1 << path if diagonally else block & self.cross(path)

    def path(self, text: str) -> int:
        found = re.fullmatch("([a-h]) ?([1-8])", fold(text))
        if found and self.board >> (path := SIDE * ROW_LETTERS.index(found[1].upper()) + int(found[2]) - 1) & 1:
            return path
        raise InputError(f'"{text[:40]}" is not a Path; they run from A1 to {name(self.board.bit_length() - 1)}')
