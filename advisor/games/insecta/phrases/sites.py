"""Where a card puts an Insect or removes a Path token, in words and as the engine's number."""

import re

from advisor.base.errors import InputError
from advisor.base.names import nearest
from advisor.games.insecta.codes import (
    ANCHORS,
    EDGE_TOO,
    NEAR_CREW,
    NEAR_INSECT,
    NEAR_TERRAIN,
    SIDE,
    SKULL_FIRST,
    Do,
    Terrain,
)
from advisor.games.insecta.model.grid import NAMES, ROW_LETTERS, Grid, name

_SKULL, _EDGE = "at the skull or ", " even on the edge"
_REGIONS = ("west", "east", "north", "south", "centre", "anywhere", "edge")
_FIXED = [
    *(name(path).lower() for path in range(SIDE * SIDE)),
    *(f"row {letter.lower()}" for letter in ROW_LETTERS),
    *(f"column {column + 1}" for column in range(SIDE)),
    *_REGIONS,
]
_ANCHORS = {
    **{words: anchor for anchor, words in enumerate(_FIXED)},
    **{NAMES[each]: NEAR_TERRAIN + each for each in Terrain},
    "crew": NEAR_CREW,
    "insect": NEAR_INSECT,
}
_WORDS = {anchor: words for words, anchor in _ANCHORS.items()}
DEFAULTS = {Do.INSECT: SKULL_FIRST | _ANCHORS["west"], Do.CLEAR: _ANCHORS["anywhere"]}
EXAMPLES = (
    *_REGIONS[:-1],
    "on the edge",
    "on c3",
    "in row c",
    "in column 3",
    "near water",
    "near the crew",
    "near an insect",
    f"{_SKULL}east",
    f"west{_EDGE}",
)


def read_site(text: str) -> int:
    """Of folded words. A place that is named with "on" or "in" may be on the edge."""
    preposition = "(?:(on|in) |near |nearest |beside |next to )?(?:the |an? )?"
    found = re.fullmatch(f"({_SKULL})?{preposition}(.*?)(?:ernmost)?({_EDGE})?", text)
    if not found or (anchor := _ANCHORS.get(found[3].replace("center", "centre"))) is None:
        raise InputError(f'"{text[:60]}" is not a place on the map; the nearest is "{nearest(text, EXAMPLES)[0]}"')
    return anchor | SKULL_FIRST * bool(found[1]) | EDGE_TOO * bool(found[2] or found[4])


def write_site(site: int) -> str:
    anchor = site % ANCHORS
    words = name(anchor) if anchor < SIDE * SIDE else "near " * (anchor >= NEAR_TERRAIN) + _WORDS[anchor]
    return _SKULL * bool(site & SKULL_FIRST) + words + _EDGE * bool(site & EDGE_TOO)


def anchors(grid: Grid) -> list[int]:
    """The Paths of each anchor that never moves, on this map."""

    def middle(lines: list[int]) -> int:
        return lines[len(lines) // 2] | lines[(len(lines) - 1) // 2]

    whole, rows, columns = Grid(SIDE, SIDE), grid.rows, grid.columns
    regions = [columns[0], columns[-1], rows[0], rows[-1], middle(rows) & middle(columns), grid.board, grid.edge]
    fixed = [*(1 << path for path in range(SIDE * SIDE)), *whole.rows, *whole.columns, *regions]
    return fixed + [0] * (ANCHORS - len(fixed))
