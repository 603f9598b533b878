"""Each small change that can be made to a map, so that one can be built by taps."""

from collections.abc import Iterator, Mapping

from advisor.gamekit.companion import Question
from advisor.gamekit.view import Step
from advisor.games.dangerous_planet.codes import MAX_NESTS, MAX_TILES
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.model.tunnels import ROOT, Tunnels, far, near, nest_far, nest_near
from advisor.games.dangerous_planet.position import Position

Paths = Mapping[int, tuple[int, ...]]  # by Nest, the tiles from the Shuttle; a new tile has a number past all others


def reshapings(position: Position, question: Question) -> list[Step]:
    """The catalog's layouts, and every map that is one change away from this one."""
    if question.key != "map":
        return []
    tunnels = position.scenario.tunnels
    found = [Step(name, "layout", name.replace("-", " ").capitalize()) for name in position.scenario.catalog.layouts]
    found.append(Step("A 1", "layout", "One tile, to build on"))
    return [*found, *_at_tiles(tunnels, tunnels.paths), *_at_nests(tunnels, tunnels.paths)]


def _at_tiles(tunnels: Tunnels, paths: Paths) -> Iterator[Step]:
    new, room = len(tunnels.tile_parents), len(tunnels.tile_parents) < MAX_TILES
    free = [nest for nest in range(MAX_NESTS) if nest not in paths]
    for tile in (ROOT, *range(new)):
        where = ["shuttle"] if tile == ROOT else [tunnels.name(near(tile)), tunnels.name(far(tile))]
        way = next((path[: path.index(tile) + 1] for path in paths.values() if tile in path), ())
        if tile != ROOT:
            if room:
                longer = {
                    nest: (*way[:-1], new, *path[len(way) - 1 :]) if tile in path else path
                    for nest, path in paths.items()
                }
                yield Step(_text(longer), "add", "Add a tile here", targets=where)
            shorter = {nest: tuple(each for each in path if each != tile) for nest, path in paths.items()}
            if all(shorter.values()):
                yield Step(_text(shorter), "remove", "Take this tile away", targets=where)
        if free and room:
            yield Step(_text({**paths, free[0]: (*way, new)}), "branch", "Start a new tunnel here", targets=where)
        for nest, path in paths.items():
            own = _own(paths, nest)
            if tile not in own and (moved := (*way, *own)) and moved != path:
                label = f"Here begins the tunnel to Nest {NEST_LETTERS[nest]}"
                yield Step(_text({**paths, nest: moved}), "attach", label, targets=where)


def _at_nests(tunnels: Tunnels, paths: Paths) -> Iterator[Step]:
    new = len(tunnels.tile_parents)
    for nest, path in paths.items():
        name = tunnels.name(nest_far(nest))
        where = [tunnels.name(nest_near(nest)), name]
        if new < MAX_TILES:
            yield Step(_text({**paths, nest: (*path, new)}), "add", "Add a tile before this Nest", targets=where)
        if len(paths) > 1:
            yield Step(
                _text({each: way for each, way in paths.items() if each != nest}),
                "remove",
                "Take this tunnel away",
                targets=where,
            )
        for other, letter in enumerate(NEST_LETTERS):
            if other != nest:
                swapped = {{nest: other, other: nest}.get(each, each): way for each, way in paths.items()}
                yield Step(
                    _text(swapped), "letter", f"This is Nest {letter}", targets=where, path=[name, f"nest{letter}"]
                )


def _own(paths: Paths, nest: int) -> tuple[int, ...]:
    """The tiles that lead to this Nest alone."""
    shared = {tile for other, path in paths.items() if other != nest for tile in path}
    return tuple(tile for tile in paths[nest] if tile not in shared)


def _text(paths: Paths) -> str:
    """As the map question takes it: ``A 6, B 3 from A3``."""
    names: dict[int, str] = {}
    parts = []
    for nest, path in sorted(paths.items()):
        letter, shared = NEST_LETTERS[nest], [tile for tile in path if tile in names]
        parts.append(f"{letter} {len(path) - len(shared)}" + (f" from {names[shared[-1]]}" if shared else ""))
        names = {tile: f"{letter}{count}" for count, tile in enumerate(path, 1)} | names
    return ", ".join(parts)
