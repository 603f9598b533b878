"""The language of logic rules. A rule is clauses joined by commas, and each compiles to limits on sets of Paths."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

from advisor.base.errors import InputError
from advisor.base.names import fold, nearest
from advisor.cards.values import Source
from advisor.games.insecta.codes import SIDE
from advisor.games.insecta.model.grid import Grid, paths, read_terrain

EXAMPLES = (
    "exactly 1 wood in each row",
    "at most 2 skull in each column",
    "at least 3 of each terrain",
    "at least 4 food on the map",
    "no rock on the edge",
    "each water touches wood",
    "each tipi touches food even diagonally",
    "no tipi touches skull",
    "each flower shares a row with mud",
    "no skull shares a column with tipi",
    "rock is connected",
    "hills count skulls",
)
MANY = SIDE * SIDE
_COUNT = r"(exactly|at least|at most|no)(?: ([0-9]{1,2}))? (of each terrain|\w+)(?: ((?:in each|on the) \w+))?"
_PAIR = r"(each|every|no) (\w+) (touches|shares a row with|shares a column with) (?:a )?(\w+)( even diagonally)?"


class Limit(NamedTuple):
    """``ext/insecta/logic.pxd`` says what it means."""

    when: int
    region: int
    trigger: int
    terrain: int
    low: int
    high: int

    @classmethod
    def some(cls, terrain: int, region: int) -> Self:
        return cls(0, region, 0, terrain, 1, MANY)

    @classmethod
    def none(cls, terrain: int, region: int) -> Self:
        return cls(0, region, 0, terrain, 0, 0)


@dataclass(frozen=True)
class Rule:
    name: str
    text: str
    source: Source
    limits: tuple[Limit, ...]
    connected: int  # a bit for each terrain that is one group
    hills: bool  # each Hill that is known adds a limit


@cache
def compile_rule(name: str, text: str, source: Source, grid: Grid) -> Rule:
    clauses = [fold(clause) for clause in text.split(",")]
    limits: list[Limit] = []
    connected = 0
    for clause in clauses:
        if found := re.fullmatch(r"(\w+) (?:is|are) connected", clause):
            connected |= 1 << read_terrain(found[1])
        elif found := re.fullmatch(_PAIR, clause):
            limits += _pair(found, grid)
        elif (found := re.fullmatch(_COUNT, clause)) and (found[1] == "no") == (found[2] is None):
            limits += _count(found, grid)
        elif clause != "hills count skulls":
            raise InputError(f'"{clause[:60]}" is not a logic rule; the nearest is "{nearest(clause, EXAMPLES)[0]}"')
    return Rule(name, ", ".join(clauses), source, tuple(limits), connected, "hills count skulls" in clauses)


def _count(found: re.Match[str], grid: Grid) -> Iterator[Limit]:
    bound, number, what, where = found[1], int(found[2] or 0), found[3], found[4] or "on the map"
    regions = {
        "in each row": grid.rows,
        "in each column": grid.columns,
        "on the map": [grid.board],
        "on the edge": [grid.edge],
    }
    if where not in regions:
        raise InputError(f'"{where}" is none of: {", ".join(regions)}')
    low, high = 0 if bound == "at most" else number, MANY if bound == "at least" else number
    for terrain in grid.terrains if what == "of each terrain" else [read_terrain(what)]:
        yield from (Limit(0, region, 0, terrain, low, high) for region in regions[where])


def _pair(found: re.Match[str], grid: Grid) -> Iterator[Limit]:
    trigger, relation, terrain = read_terrain(found[2]), found[3], read_terrain(found[4])
    low, high = (0, 0) if found[1] == "no" else (1, MANY)
    if relation == "touches":
        for path in paths(grid.board):
            yield Limit(1 << path, grid.neighbours(path, bool(found[5])), trigger, terrain, low, high)
        return
    if found[5]:
        raise InputError('"even diagonally" goes only with "touches"')
    for line in grid.rows if "row" in relation else grid.columns:
        if trigger == terrain:
            yield from (Limit(1 << path, line ^ 1 << path, trigger, terrain, low, high) for path in paths(line))
        else:
            yield Limit(line, line, trigger, terrain, low, high)
