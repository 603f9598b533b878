"""The set-up by taps: blanks for its questions, and each small change that can be made to a map."""

from collections.abc import Iterator, Mapping, Sequence

from advisor.games.dangerous_planet.catalog import Catalog
from advisor.games.dangerous_planet.codes import BUG_TOKENS, MAX_ACTIONS, MAX_CREW, MAX_NESTS, MAX_TILES
from advisor.games.dangerous_planet.model.names import DEVICE_NAMES, DEVICE_TITLES, NEST_LETTERS
from advisor.games.dangerous_planet.model.tunnels import ROOT, Tunnels, far, near, nest_far, nest_near
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.board import card_text
from advisor.games.dangerous_planet.report.builders import (
    counter,
    options,
    places,
    shuttle_fields,
    skills_field,
    tools_field,
)
from advisor.protocol.board import Builder, Field, Option, Step

Paths = Mapping[int, tuple[int, ...]]  # by Nest, the tiles from the Shuttle; a new tile has a number past all others


def crew_builder(catalog: Catalog, chosen: Sequence[str]) -> Builder:
    roles = [
        Option(name, name, "role", {"colour": card.colour, "text": card_text("role", card.value)})
        for name, card in catalog.roles.items()
    ]
    return Builder(
        "Crew", "{}", [Field("Tap the Roles in turn order", "some", roles, chosen, least=1, most=MAX_CREW, joiner=", ")]
    )


def answering(position: Position, question: str) -> list[Builder]:
    """``position`` is the table as the answers so far have it."""
    scenario, now = position.scenario, position.snapshot
    key, _, role = question.partition(" ")
    member = now.crew[scenario.seat(role) if role else 0]
    crew = options(scenario.role_names)
    match key:
        case "crew":
            return [crew_builder(scenario.catalog, scenario.role_names)]
        case "difficulty":
            levels = [Option(name, f"{name.title()}: {target}") for name, target in scenario.catalog.targets.items()]
            variants = [Option(each, each.replace("-", " ").capitalize()) for each in Variant]
            fields = [
                Field("Artifacts to win", "one", levels, [scenario.difficulty] if scenario.difficulty else []),
                Field("Variants", "some", variants, [*scenario.variants], empty=""),
            ]
            return [Builder("Difficulty", "{} {}", fields)]
        case "bugs" | "artifacts":
            fields = [places(position, "Location", nests=key == "bugs"), counter(key.title(), 1, BUG_TOKENS, 1)]
            return [Builder(key.title(), "{} {}", fields, " ")]
        case "device":
            which = Field("Device", "one", [Option(name, DEVICE_TITLES[each]) for each, name in DEVICE_NAMES.items()])
            return [
                Builder("Deployed", "{} {}", [which, places(position, "Location")], " "),
                Builder("Destroyed", "{} lost", [which], " "),
            ]
        case "revealed":
            names = map(scenario.tunnels.tile_name, range(len(scenario.tunnels.tile_parents)))
            tiles = [Option(name, name, details={"places": [f"{name}n", f"{name}f"]}) for name in names]
            face_up = [tiles[tile].text for tile in sorted(now.revealed)]
            field = Field("Tap the tiles that are face up", "places", tiles, face_up)
        case "at":
            field = places(position, "Location", [scenario.tunnels.name(member.at)], shuttle=True)
        case "hand":
            field = skills_field("The hand as it is now. Before the opening discard, that is all five", member.hand)
        case "tools":
            field = tools_field(position, "Tools", [*map(scenario.tool_name, member.tools)])
        case "injured":
            field = Field(
                "Injured", "some", crew, [each.text for each, its in zip(crew, now.crew, strict=True) if its.injured]
            )
        case "turn":
            field = Field("Whose turn", "one", crew, [crew[now.turn].text])
        case "actions":
            field = counter("Actions left", now.actions_left, MAX_ACTIONS)
        case "map" | "nests":
            return []
        case _:
            field = shuttle_fields(position)[key]
    return [Builder(field.label, "{}", [field])]


def reshapings(position: Position) -> list[Step]:
    """The catalog's layouts, and every map that is one change away from this one."""
    tunnels = position.scenario.tunnels
    found = [Step(name, "layout", name.replace("-", " ").capitalize()) for name in position.scenario.catalog.layouts]
    found.append(Step("A 1", "layout", "One tile, to build on"))
    return found + [step for each in (_at_tiles, _at_nests) for step in each(tunnels, _paths(tunnels))]


def _paths(tunnels: Tunnels) -> Paths:
    return {branch.nest: tunnels.path(branch.nest) for branch in tunnels.branches}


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
                yield Step(_text(longer), "add", "Add a tile here", where)
            shorter = {nest: tuple(each for each in path if each != tile) for nest, path in paths.items()}
            if all(shorter.values()):
                yield Step(_text(shorter), "remove", "Take this tile away", where)
        if free and room:
            yield Step(_text({**paths, free[0]: (*way, new)}), "branch", "Start a new tunnel here", where)
        for nest, path in paths.items():
            own = _own(paths, nest)
            if tile not in own and (moved := (*way, *own)) and moved != path:
                label = f"Here begins the tunnel to Nest {NEST_LETTERS[nest]}"
                yield Step(_text({**paths, nest: moved}), "attach", label, where)


def _at_nests(tunnels: Tunnels, paths: Paths) -> Iterator[Step]:
    new = len(tunnels.tile_parents)
    for nest, path in paths.items():
        name = tunnels.name(nest_far(nest))
        where = [tunnels.name(nest_near(nest)), name]
        if new < MAX_TILES:
            yield Step(_text({**paths, nest: (*path, new)}), "add", "Add a tile before this Nest", where)
        if len(paths) > 1:
            yield Step(
                _text({each: way for each, way in paths.items() if each != nest}),
                "remove",
                "Take this tunnel away",
                where,
            )
        for other, letter in enumerate(NEST_LETTERS):
            if other != nest:
                swapped = {{nest: other, other: nest}.get(each, each): way for each, way in paths.items()}
                yield Step(_text(swapped), "letter", f"This is Nest {letter}", where, path=[name, f"nest{letter}"])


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
