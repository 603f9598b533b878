"""A fresh deck of symbols: smoothed noise, mostly mirrored, each unlike the others however it is turned."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from random import Random

from advisor.base.storage import FileKind
from advisor.games.alien_transmission.codes import MESSAGE_LENGTH, SYMBOLS

Symbol = tuple[str, ...]  # its rows, with # for ink and . for none

SIDE = 30
MARGIN = 2
SMOOTHINGS = 10
FILLED = (0.2, 0.8)
APART = 0.5  # the least share of two symbols' ink that they do not have in common
ACROSS = 4  # symbols in a row of the terminal
CARD, PAGE_COLUMNS, PAGE = 30, 6, (210, 279)  # in millimetres; the page fits both A4 and Letter
_TITLE = "Alien Transmission symbols"
SHEET_FILE = FileKind("a sheet of symbols", lambda start: f">{_TITLE}, seed ".encode() in start, ".svg")


def difference(first: Symbol, second: Symbol) -> float:
    """Players sit on all sides, so it is the least over every turn and reflection."""
    one = _views(first)[0]
    return min((one ^ view).bit_count() / (one | view).bit_count() for view in _views(second))


@lru_cache(maxsize=2 * SYMBOLS)
def _views(symbol: Symbol) -> list[int]:
    """With a bit for each cell."""
    faces = symbol, tuple(map("".join, zip(*symbol, strict=True)))
    views = ("".join(row[::across] for row in face[::down]) for face in faces for across in (1, -1) for down in (1, -1))
    return [int(view.translate(str.maketrans(".#", "01")), 2) for view in views]


def make_deck(seed: int) -> list[Symbol]:
    random, deck = Random(seed), list[Symbol]()
    while len(deck) < SYMBOLS:
        filled = "".join(symbol := _blot(random)).count("#") / SIDE**2
        if FILLED[0] <= filled <= FILLED[1] and all(difference(symbol, other) >= APART for other in deck):
            deck.append(symbol)
    return deck


def _blot(random: Random) -> Symbol:
    inner = (SIDE - 2 * MARGIN) // 2
    # Coarse noise leaves shapes that are easy to name.
    coarse = ["".join(".#"[random.random() < 0.5] * 2 for _ in range(inner)).center(SIDE, ".") for _ in range(inner)]
    rows = ["." * SIDE] * MARGIN + [row for row in coarse for _ in range(2)] + ["." * SIDE] * MARGIN
    if random.random() < 0.9:
        rows = [row[: SIDE // 2] + row[: SIDE // 2][::-1] for row in rows]
    return _smoothed(rows)


def _smoothed(rows: Iterable[str]) -> Symbol:
    """Again and again, each cell follows the majority of the nine around it.

    A cell is a hexadecimal digit of one number, so that a sum of shifts counts the neighbours of them all at once.
    """
    cells = int("0".join(rows).translate(str.maketrans(".#", "01")), 16)
    ones, down = int("0".join(["1" * SIDE] * SIDE), 16), 4 * (SIDE + 1)
    for _ in range(SMOOTHINGS):
        across = cells + (cells << 4) + (cells >> 4)
        cells = (across + (across << down) + (across >> down) + 3 * ones) >> 3 & ones  # five or more reach eight
    digits = f"{cells:0{SIDE * (SIDE + 1) - 1}x}".translate(str.maketrans("01", ".#"))
    return tuple(digits[start : start + SIDE] for start in range(0, len(digits), SIDE + 1))


def as_text(deck: Sequence[Symbol], blocks: bool) -> str:
    """Each at half its size, in block characters or else in ASCII."""
    shades = " \N{UPPER HALF BLOCK}\N{LOWER HALF BLOCK}\N{FULL BLOCK}" if blocks else ' ",#'
    pictures, half = [], SIDE // 2 + 1
    for number, symbol in enumerate(deck, 1):
        ink = {(y + 1, x + 1) for y, x in product(range(SIDE), repeat=2) if symbol[y][x] == "#"}
        dark = [
            [len(ink.intersection(product((2 * y, 2 * y + 1), (2 * x, 2 * x + 1)))) >= 2 for x in range(half)]
            for y in range(half)
        ]
        lines = ("".join(shades[dark[y][x] + 2 * dark[y + 1][x]] for x in range(half)) for y in range(0, half, 2))
        pictures.append([str(number).center(half), *lines])
    bands = (zip(*pictures[at : at + ACROSS], strict=True) for at in range(0, len(deck), ACROSS))
    return "\n".join("   ".join(parts).rstrip() for band in bands for parts in band)


def as_svg(deck: Sequence[Symbol], seed: int) -> str:
    """One page, with the four copies of each symbol that the table needs."""
    (width, height), left = PAGE, (PAGE[0] - CARD * PAGE_COLUMNS) // 2
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
        ' font-family="sans-serif" font-size="3">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        f'<text x="{left}" y="15">{_TITLE}, seed {seed}</text>',
    ]
    for place in range(len(deck) * MESSAGE_LENGTH):
        (row, column), number = divmod(place, PAGE_COLUMNS), place // MESSAGE_LENGTH
        parts.append(
            f'<g transform="translate({left + CARD * column} {20 + CARD * row})">'
            f'<rect width="{CARD}" height="{CARD}" fill="none" stroke="grey" stroke-width="0.1"/>'
            f'<path transform="translate(3 2) scale(0.8)" d="{outline(deck[number])}"/>'
            f'<text x="1.5" y="{CARD - 1.5}" fill="grey">{number + 1}</text></g>'
        )
    return "\n".join([*parts, "</svg>\n"])


def outline(symbol: Symbol) -> str:
    """As the data of an SVG path, on a square of ``SIDE``."""
    strokes = ((y, *found.span()) for y, row in enumerate(symbol) for found in re.finditer("#+", row))
    return "".join(f"M{start} {y}H{end}v1H{start}z" for y, start, end in strokes)
