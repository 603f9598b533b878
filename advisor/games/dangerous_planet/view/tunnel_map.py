"""Draws any tunnel tree in ASCII: a row for each Nest's branch, and a column for each distance from the Shuttle.

Shuttle
  | 1n 1f 2n 2f  3n 3f  n  f
A +-o==o--o==o-+-2*=o---o~~o~ Nest A
             B +-?..3b--o~~o~ Nest B

A location's first piece stands on the track, and the others hang below it. A map that is too wide is cut between
tiles, and goes on underneath.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from advisor.games.dangerous_planet.codes import SHUTTLE
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, NEST_LETTERS
from advisor.games.dangerous_planet.model.tunnels import ROOT, Branch, Tunnels, far, near, nest_far, nest_near, tile_of
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import place, tag
from advisor.text.layout import WIDTH, page
from advisor.text.sentences import count, sentence

MARGIN = len("A +-")
NEST_LABEL = " Nest A"
TRACK = "dim"
BUG, ARTIFACT, DEVICE, CREW = "bold red", "bold yellow", "bold green", "bold cyan"
LEGEND = "o==o revealed  ?..? face down  3b Bugs  2* Artifacts  Zap> Device  ! injured"


class Token(NamedTuple):
    label: str
    style: str


def draw_map(position: Position) -> RenderableType:
    now, pieces = position.snapshot, _pieces(position)
    frozen = [f"{count(now.frozen[1], 'Bug')} frozen at {place(position, now.frozen[0])}"] if now.frozen else []
    damage = [f"The Force Field has {now.force_field_damage} damage"] * bool(now.force_field_damage)
    return page(
        [
            Text(" ").join([Text("Shuttle", "bold"), *(Text(*piece) for piece in pieces[SHUTTLE])]),
            *draw_tunnels(position.scenario.tunnels, now.revealed, pieces, position.arrangement),
            Text(LEGEND, "dim"),
            *map(sentence, (*frozen, *damage)),
        ]
    )


class _Canvas:
    def __init__(self) -> None:
        self.rows: dict[int, dict[int, Token]] = defaultdict(dict)

    def write(self, y: int, x: int, text: str, style: str = TRACK) -> None:
        for offset, character in enumerate(text):
            self.rows[y][x + offset] = Token(character, style)

    def line(self, y: int, start: int, end: int) -> Text:
        line = Text.assemble(*(self.rows[y].get(x, " ") for x in range(start, end)))
        line.rstrip()
        return line


def draw_tunnels(
    tunnels: Tunnels, revealed: Set[int], pieces: Mapping[int, Sequence[Token]], order: str = ""
) -> list[Text]:
    """The lines below the Shuttle. ``pieces`` is by location, and ``order`` has the Nests' letters from the top."""
    branches = list(_top_to_bottom(tunnels.branches_in(order), ROOT))
    lefts = _column_lefts(tunnels, pieces)
    canvas = _Canvas()
    for location in tunnels.locations:
        if tile_of(location) is not None:
            column = tunnels.distance(location) - 1
            canvas.write(0, lefts[column], f"{column // 2 + 1}{'nf'[column % 2]}")

    row_of_tile = {ROOT: 0}
    letters: dict[int, str] = {}
    y = 1
    for branch in branches:
        locations = [end(tile) for tile in branch.tiles for end in (near, far)]
        locations += [nest_near(branch.nest), nest_far(branch.nest)]
        first = tunnels.distance(locations[0]) - 1
        letters[y] = NEST_LETTERS[branch.nest]
        _join(canvas, lefts[first] - 2, row_of_tile[branch.parent], y)
        canvas.write(y, lefts[first] - MARGIN, letters[y], "bold")
        for column, location in enumerate(locations, first):
            spot, fill = _track(location, revealed)
            canvas.write(y, lefts[column], spot.ljust(lefts[column + 1] - lefts[column], fill))
            for below, piece in enumerate(pieces.get(location, ())):
                canvas.write(y + below, lefts[column], *piece)
        canvas.write(y, lefts[first + len(locations)] - 1, f" Nest {letters[y]}", "")
        row_of_tile |= dict.fromkeys(branch.tiles, y)
        y += max(1, *(len(pieces.get(location, ())) for location in locations))
    return list(_cut(canvas, y, lefts, letters))


def _top_to_bottom(branches: Sequence[Branch], tile: int) -> Iterator[Branch]:
    """The branches that start at this tile, each followed by its own, farthest fork first so that no lines cross."""
    for branch in branches:
        if branch.parent == tile:
            yield branch
            for own in reversed(branch.tiles):
                yield from _top_to_bottom(branches, own)


def _column_lefts(tunnels: Tunnels, pieces: Mapping[int, Sequence[Token]]) -> list[int]:
    """Where each column starts, and where the last one ends."""
    widths: dict[int, int] = defaultdict(int)
    forks = {tunnels.distance(far(branch.parent)) for branch in tunnels.branches if branch.parent != ROOT}
    for location in tunnels.locations:
        if distance := tunnels.distance(location):
            labels = [f"{(distance + 1) // 2}n", *(piece.label for piece in pieces.get(location, ()))]
            widths[distance] = max(widths[distance], max(map(len, labels)) + (3 if distance in forks else 1))
    lefts = [MARGIN]
    for distance in sorted(widths):
        lefts.append(lefts[-1] + widths[distance])
    return lefts


def _track(location: int, revealed: Set[int]) -> tuple[str, str]:
    """The mark of an empty location, and the line that leads on from it."""
    tile = tile_of(location)
    if tile is None:
        return "o", "~"
    spot, within = ("o", "=") if tile in revealed else ("?", ".")
    return spot, within if location == near(tile) else "-"


def _join(canvas: _Canvas, x: int, top: int, bottom: int) -> None:
    for y in range(top, bottom):
        if x not in canvas.rows[y]:
            canvas.write(y, x, "|")
    if top:
        canvas.write(top, x, "+")
    canvas.write(bottom, x, "+-")


def _cut(canvas: _Canvas, height: int, lefts: Sequence[int], letters: Mapping[int, str]) -> Iterator[Text]:
    """The canvas in bands that fit the screen. The rows of a later band start with their letter again."""
    room = WIDTH - MARGIN - len(NEST_LABEL)
    edges = [lefts[0]]
    for start, end in zip(lefts[::2], lefts[2::2], strict=False):
        if end - edges[-1] > room:
            edges.append(start)
    for start, end in zip(edges, [*edges[1:], lefts[-1] + len(NEST_LABEL)], strict=True):
        for y in range(height):
            line = canvas.line(y, 0 if start == MARGIN else start, end)
            if not line.plain.strip(" |"):
                continue
            goes_on = y in letters and start in canvas.rows[y]
            yield line if start == MARGIN else Text.assemble((f"{letters[y]} >-" if goes_on else " " * MARGIN), line)


def _pieces(position: Position) -> dict[int, list[Token]]:
    now = position.snapshot
    pieces: dict[int, list[Token]] = defaultdict(list)
    for location, bugs in now.bugs.items():
        pieces[location].append(Token(f"{bugs}b", BUG))
    for location, artifacts in now.artifacts.items():
        pieces[location].append(Token(f"{artifacts}*", ARTIFACT))
    for device, location in now.devices.items():
        pieces[location].append(Token(f"{DEVICE_TITLES[device][:3]}>", DEVICE))
    for seat, member in enumerate(now.crew):
        pieces[member.at].append(Token(tag(position, seat), CREW))
    return pieces
