"""A fresh deck of symbols: smoothed noise, mostly mirrored, each unlike the others however it is turned."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from advisor.base.storage import FileKind
from advisor.games.alien_transmission.codes import MESSAGE_LENGTH, SYMBOLS

Symbol = NDArray[np.bool_]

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
    views = (np.rot90(face, turns) for face in (second, second.T) for turns in range(4))
    return min(float((first ^ view).sum() / (first | view).sum()) for view in views)


def make_deck(seed: int) -> list[Symbol]:
    random = Random(seed)  # its stream, unlike NumPy's, is the same in every release
    deck: list[Symbol] = []
    while len(deck) < SYMBOLS:
        symbol = _blot(random)
        if FILLED[0] <= symbol.mean() <= FILLED[1] and all(difference(symbol, other) >= APART for other in deck):
            deck.append(symbol)
    return deck


def _blot(random: Random) -> Symbol:
    inner = (SIDE - 2 * MARGIN) // 2
    coarse = np.array([[random.random() < 0.5 for _ in range(inner)] for _ in range(inner)])
    cells = np.pad(coarse.repeat(2, 0).repeat(2, 1), MARGIN)  # coarse noise leaves shapes that are easy to name
    if random.random() < 0.9:
        cells[:, SIDE // 2 :] = np.fliplr(cells[:, : SIDE // 2])
    for _ in range(SMOOTHINGS):
        cells = np.lib.stride_tricks.sliding_window_view(np.pad(cells, 1), (3, 3)).sum(axis=(2, 3)) >= 5
    return cells


def rows(symbol: Symbol) -> list[str]:
    return ["".join(".#"[cell] for cell in row) for row in symbol.tolist()]


def as_text(deck: Sequence[Symbol], blocks: bool) -> str:
    """Each at half its size, in block characters or else in ASCII."""
    shades = " \N{UPPER HALF BLOCK}\N{LOWER HALF BLOCK}\N{FULL BLOCK}" if blocks else ' ",#'
    pictures = []
    for number, symbol in enumerate(deck, 1):
        half = np.pad(symbol, 1).reshape(SIDE // 2 + 1, 2, -1, 2).sum(axis=(1, 3)) >= 2
        lines = ("".join(shades[cell] for cell in row) for row in half[::2] + 2 * half[1::2])
        pictures.append([str(number).center(len(half)), *lines])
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
    edges = (np.flatnonzero(np.diff(np.pad(row, 1))).reshape(-1, 2) for row in symbol)
    return "".join(f"M{start} {y}H{end}v1H{start}z" for y, strokes in enumerate(edges) for start, end in strokes)
