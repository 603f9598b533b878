"""Each small change that can be made to a map, so that one can be drawn on the page."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.cards.values import Card
from advisor.gamekit.companion import Answers, Question
from advisor.gamekit.view import Step
from advisor.games.dangerous_planet.codes import MAX_NESTS, MAX_TILES
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.model.tunnels import ROOT, Tunnels, far, near, nest_far, nest_near, tile_of
from advisor.games.dangerous_planet.position import Position

Paths = Mapping[int, tuple[int, ...]]  # by Nest, the tiles from the Shuttle; a new tile has a number past all others

LONGEST = 9  # tiles that one change gives a tunnel
_NAME = re.compile(r"(?i)\b(?:nest ?(?P<nest>[a-f])|(?P<tile>[a-f][0-9]+))(?=[nf]?\b)")
_PLACED = ("revealed", "bugs", "artifacts", "device", "at ")  # the starts of the questions whose answers name places


class _Change(NamedTuple):
    verb: str
    label: str  # those of one verb at one place differ in their last word alone
    targets: list[str]
    paths: Paths
    ends: tuple[int, ...] = ()  # the Nest of a new or moved tunnel, or the two that trade letters


def reshapings(position: Position, question: Question) -> list[Step]:
    """The catalog's layouts, and every map that is one change away from this one."""
    if question.key != "map":
        return []
    changes = (
        Step(_text(each.paths), *each[:2], targets=each.targets, path=[f"nest{NEST_LETTERS[at]}" for at in each.ends])
        for each in _changes(position.scenario.tunnels)
    )
    layouts = (Step(name, "layout", name.replace("-", " ").capitalize()) for name in position.scenario.catalog.layouts)
    return [*changes, Step("A 1", "layout", "Draw your own"), *layouts]


def reshaped(position: Position, change: int, answers: Answers) -> Answers:
    """What stands on a tile or in a Nest stays there, whatever that is called now."""
    tunnels = position.scenario.tunnels
    if change >= len(changes := [*_changes(tunnels)]):
        return {}
    verb, _, _, paths, ends = changes[change]
    nests, tiles = dict(zip(ends, ends[::-1], strict=True)) if verb == "letter" else {}, _names(paths)

    def renamed(found: re.Match[str]) -> str:
        if found["nest"]:
            nest = NEST_LETTERS.index(found["nest"].upper())
            name = f"nest{NEST_LETTERS[nests.get(nest, nest)]}" * (nests.get(nest, nest) in paths)
        else:
            name = tiles.get(tile_of(tunnels.location(f"{found['tile']}n")), "")
        if not name:
            raise InputError(f"another answer has something at {found[0]}; change that one first")
        return name

    return {key: _NAME.sub(renamed, text) for key, text in answers.items() if key.startswith(_PLACED)}


def named_map(position: Position, name: str) -> Card:
    if not re.fullmatch("[a-z0-9 ]{1,30}", fold(name)):
        raise InputError("a map's name has up to 30 letters from A to Z, digits and spaces")
    return Card(f"layout.{fold(name).replace(' ', '-')}", _text(position.scenario.tunnels.paths))


def _changes(tunnels: Tunnels) -> Iterator[_Change]:
    yield from _at_tiles(tunnels, tunnels.paths)
    yield from _at_nests(tunnels, tunnels.paths)


def _at_tiles(tunnels: Tunnels, paths: Paths) -> Iterator[_Change]:
    new = len(tunnels.tile_parents)
    free = [nest for nest in range(MAX_NESTS) if nest not in paths]
    for tile in (ROOT, *range(new)):
        where = ["shuttle"] if tile == ROOT else [tunnels.name(near(tile)), tunnels.name(far(tile))]
        way = next((path[: path.index(tile) + 1] for path in paths.values() if tile in path), ())
        for many in range(1, min(LONGEST, MAX_TILES - new) + 1) if free else ():
            branched = {**paths, free[0]: (*way, *range(new, new + many))}
            yield _Change("branch", f"A new tunnel from here, with tiles: {many}", where, branched, (free[0],))
        if tile != ROOT:
            longer = {
                nest: (*way[:-1], new, *path[len(way) - 1 :]) if tile in path else path for nest, path in paths.items()
            }
            yield from [_Change("add", "Add a tile here", where, longer)] * (new < MAX_TILES)
            shorter = {nest: tuple(each for each in path if each != tile) for nest, path in paths.items()}
            yield from [_Change("remove", "Take this tile away", where, shorter)] * all(shorter.values())
        for nest, path in paths.items():
            own = _own(paths, nest)
            if tile not in own and (moved := (*way, *own)) and moved != path:
                label = f"Here begins the tunnel to Nest {NEST_LETTERS[nest]}"
                yield _Change("attach", label, where, {**paths, nest: moved}, (nest,))


def _at_nests(tunnels: Tunnels, paths: Paths) -> Iterator[_Change]:
    new = len(tunnels.tile_parents)
    for nest, path in paths.items():
        where, own = [tunnels.name(nest_near(nest)), tunnels.name(nest_far(nest))], len(_own(paths, nest))
        for many in range(1, min(max(LONGEST, own + 1), own + MAX_TILES - new) + 1):
            tiles = (*path, *range(new, MAX_TILES))[: len(path) - own + many]
            yield _Change("length", f"Tiles since the Shuttle or the last fork: {many}", where, {**paths, nest: tiles})
        for other, letter in enumerate(NEST_LETTERS):
            swapped = {{nest: other, other: nest}.get(each, each): way for each, way in paths.items()}
            yield _Change("letter", f"This is Nest {letter}", where, swapped, (nest, other))
        if len(paths) > 1:
            yield _Change("drop", "Take this tunnel away", where, {at: way for at, way in paths.items() if at != nest})


def _own(paths: Paths, nest: int) -> tuple[int, ...]:
    """The tiles that lead to this Nest alone."""
    shared = {tile for other, path in paths.items() if other != nest for tile in path}
    return tuple(tile for tile in paths[nest] if tile not in shared)


def _names(paths: Paths) -> dict[int | None, str]:
    """Of the tiles, each after the first Nest that it leads to."""
    return {
        tile: f"{NEST_LETTERS[nest]}{count}"
        for nest, path in sorted(paths.items(), reverse=True)
        for count, tile in enumerate(path, 1)
    }


def _text(paths: Paths) -> str:
    """As the map question takes it: ``A 6, B 3 from A3``."""
    names, parts = _names(paths), []
    for nest, path in sorted(paths.items()):
        letter = NEST_LETTERS[nest]
        shared = [names[tile] for tile in path if names[tile][0] != letter]
        parts.append(f"{letter} {len(path) - len(shared)}" + (f" from {shared[-1]}" if shared else ""))
    return ", ".join(parts)
