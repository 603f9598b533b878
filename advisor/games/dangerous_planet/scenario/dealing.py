"""Setting up a new game."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.gamekit.keys import Faults
from advisor.games.dangerous_planet.catalog import Catalog, RoleCard
from advisor.games.dangerous_planet.catalog.layouts import DEFAULT_LAYOUT, read_layout
from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    MAX_CREW,
    MAX_TOOLS,
    NOWHERE,
    Cause,
    Do,
    Mod,
    Phase,
    Scope,
)
from advisor.games.dangerous_planet.model.names import NEST_LETTERS
from advisor.games.dangerous_planet.model.rules import Op
from advisor.games.dangerous_planet.model.snapshot import HeldTool, Member, Snapshot
from advisor.games.dangerous_planet.model.tunnels import Tunnels
from advisor.games.dangerous_planet.model.variants import (
    HULL_MARKERS,
    OPENING_ALERTS,
    Variant,
    combine,
    most_hull,
    read_variant,
)
from advisor.games.dangerous_planet.scenario.compiled import Scenario

DEFAULT_CREW = 4
DEFAULT_DIFFICULTY = "normal"
OPENING_HAND = 5
# The options that leave room to improve, where Normal and Insane have little. Their mean win rate is one figure.
HARD_SET: Mapping[str, Mapping[str, Any]] = {
    "Insane, six spokes": {"difficulty": "insane", "layout": "six-spokes"},
    "Insane, crew of 2": {"difficulty": "insane", "crew": 2},
    "Advanced Quick Game": {"variants": ("advanced-quick-game",)},
    "Insane, Get To The Shuttle": {"difficulty": "insane", "variants": ("get-to-the-shuttle",)},
    "Quick Game": {"variants": ("quick-game",)},
}


def deal(catalog: Catalog, seed: int, setup: bool, options: Mapping[str, Any]) -> tuple[Scenario, bytes]:
    """A table and its first state, as ``Game.deal`` describes them."""
    crew, hull = options.get("crew", DEFAULT_CREW), options.get("hull")
    faults, random = Faults(), Random(seed)
    chosen = set()
    for name in options.get("variants", ()):
        with faults.at("variant"):
            chosen.add(read_variant(name))
    if hull is not None and hull < HULL_MARKERS:
        chosen.add(Variant.FRAGILE_SHUTTLE)
    with faults.at("variant"):
        in_play = combine(chosen)
    with faults.at("difficulty"):
        target = read_difficulty(catalog, options.get("difficulty", DEFAULT_DIFFICULTY))
    with faults.at("layout"):
        tree = read_layout(catalog, options.get("layout", DEFAULT_LAYOUT))
        tunnels = Tunnels.build(tree, "".join(random.sample(NEST_LETTERS, len(tree))))
    with faults.at("crew"):
        any_role = Variant.ANY_ROLE in chosen
        if isinstance(crew, int):
            roles = _draw_crew(catalog, crew, any_role, random)
        else:
            roles = _named_crew(catalog, crew, any_role)
    most = most_hull(chosen)
    if hull is not None and not 1 <= hull <= most:
        faults.add("hull", f"this Shuttle starts with 1 to {most} Hull markers, not {hull}")
    faults.raise_any()

    scenario = Scenario.lay_out(catalog, tunnels, roles, in_play, target)
    members = _deal_tools(scenario, random)
    hands = [Op(Do.DRAW, OPENING_HAND, Scope.SEAT, seat) for seat in range(len(roles))]
    agenda = hands + opening_agenda(scenario, members)
    engine = scenario.engine
    state = engine.pack(Snapshot(members, scenario.alert_counts, hull=hull or scenario.max_hull, agenda=agenda))
    state = engine.deal_all(state, seed)
    while not setup and engine.phase(state) not in (Phase.ACTION, Phase.OVER):
        state = engine.deal_all(engine.apply(state, engine.legal(state)[0]), seed)
    return scenario, state


def opening_agenda(scenario: Scenario, members: Sequence[Member]) -> list[Op]:
    """What is left of the set-up once the Skills and the Tools have been dealt."""
    seats = range(len(members))
    choosers = [seat for seat in seats for _ in range(_tools_due(scenario.roles[seat], Mod.CHOSEN_TOOLS))]
    spare = max(0, MAX_TOOLS - sum(len(member.tools) for member in members))
    return [
        *(Op(Do.DISCARD, 1, Scope.SEAT, seat, NOWHERE) for seat in seats),
        *(Op(Do.GAIN_TOOL, 0, Scope.SEAT, seat) for seat in choosers[:spare]),
        Op(Do.HAND_LIMIT),
        *[Op(Do.ALERT, item=Cause.OPENING)] * OPENING_ALERTS,
        Op(Do.FIRST_TURN),
    ]


def read_difficulty(catalog: Catalog, text: str) -> int:
    """The Artifacts to collect, for a difficulty's name or for the number itself."""
    numbers = {str(target): target for target in range(1, ARTIFACT_TOKENS + 1)}
    if text.strip().isdigit() and text.strip() not in numbers:
        raise InputError(f"a target is 1 to {ARTIFACT_TOKENS} Artifacts")
    return numbers.get(text.strip()) or look_up("difficulty", text, catalog.targets)


def check_crew_size(size: int) -> None:
    if not 1 <= size <= MAX_CREW:
        raise InputError(f"a crew has 1 to {MAX_CREW} Roles, not {size}")


def _draw_crew(catalog: Catalog, size: int, any_role: bool, random: Random) -> list[RoleCard]:
    check_crew_size(size)
    groups: dict[str, list[RoleCard]] = {}
    for role in catalog.roles.values():
        groups.setdefault(role.name if any_role else role.colour, []).append(role)
    if size > len(groups):
        raise InputError(f"the catalog's Roles have only {len(groups)} colours; add the variant any-role")
    drawn = {random.choice(group).name for group in random.sample(list(groups.values()), size)}
    return [role for role in catalog.roles.values() if role.name in drawn]


def _named_crew(catalog: Catalog, names: Sequence[str], any_role: bool) -> list[RoleCard]:
    check_crew_size(len(names))
    faults = Faults()
    roles: list[RoleCard] = []
    for name in names:
        with faults.at(""):
            role = catalog.role(name)
            if role in roles:
                raise InputError(f"the {role.name} is listed twice")
            rival = next((other for other in roles if _surely_one_colour(catalog, role, other)), None)
            if rival and not any_role:
                raise InputError(
                    f"the {rival.name} and the {role.name} are both {role.colour}; add the variant any-role"
                )
            roles.append(role)
    faults.raise_any()
    return roles


def _surely_one_colour(catalog: Catalog, first: RoleCard, second: RoleCard) -> bool:
    """A guessed colour is no reason to refuse a crew."""
    return first.colour == second.colour and all(
        catalog.value(f"{role.name}.colour").source != "stand-in" for role in (first, second)
    )


def _deal_tools(scenario: Scenario, random: Random) -> list[Member]:
    """One each, and only then the extra ones, for as long as the box lasts."""
    box = [HeldTool(kind) for kind, card in enumerate(scenario.tools) for _ in range(card.tool.copies)]
    random.shuffle(box)
    seats = [seat for seat, role in enumerate(scenario.roles) if _may_hold_tools(role)]
    seats += [seat for seat in seats for _ in range(_tools_due(scenario.roles[seat], Mod.DEALT_TOOLS))]
    members = [Member() for _ in scenario.roles]
    for seat, tool in zip(seats, box, strict=False):
        members[seat].tools.append(tool)
    return members


def _may_hold_tools(card: RoleCard) -> bool:
    return card.role.trait.mods.get(Mod.NO_TOOLS, 0) <= 0


def _tools_due(card: RoleCard, mod: Mod) -> int:
    return card.role.trait.mods.get(mod, 0) if _may_hold_tools(card) else 0
