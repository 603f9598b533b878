"""Blanks to fill by taps: for a card that the catalog lacks, and for correcting the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    BUG_TOKENS,
    FACE_UP_ALERTS,
    FACE_UP_SKILLS,
    FIRST_NEST,
    MAX_ACTIONS,
    MAX_HAND,
    SHUTTLE,
    Deck,
    Device,
)
from advisor.games.dangerous_planet.model.names import (
    DEVICE_NAMES,
    NEST_LETTERS,
    SKILL_NAMES,
    SKILL_TITLES,
    SYSTEM_NAMES,
    SYSTEM_TITLES,
)
from advisor.games.dangerous_planet.model.rules import Skills
from advisor.games.dangerous_planet.model.tunnels import tile_of
from advisor.games.dangerous_planet.position import Position
from advisor.protocol.board import Builder, Field, Option

_ENDS = Field("Where", "one", [Option("near", "Near"), Option("far", "Far")], ["near"])
_WHO = [Option("current", "Current player"), Option("next", "Next player"), Option("all", "Everyone")]
SYSTEMS = [Option(name, SYSTEM_TITLES[system]) for system, name in SYSTEM_NAMES.items()]


def options(texts: Iterable[str], kind: str = "") -> list[Option]:
    return [Option(text, text, kind) for text in dict.fromkeys(texts)]


def counter(label: str, value: int, most: int, least: int = 0) -> Field:
    return Field(label, "count", value=[str(value)], least=least, most=most)


def skills_field(label: str, skills: Skills, most: int = MAX_HAND) -> Field:
    choices = [Option(name, SKILL_TITLES[skill], "skill") for skill, name in SKILL_NAMES.items()]
    return Field(
        label, "many", choices, [name for skill, name in SKILL_NAMES.items() for _ in range(skills[skill])], 0, most
    )


def card_builders(position: Position, verb: str) -> list[Builder]:
    """The usual effects of a tile or an Alert. Several make one card."""
    if verb not in ("tile", "alert"):
        return []
    nests = [
        Option(f"nest {NEST_LETTERS[each.nest]}", NEST_LETTERS[each.nest])
        for each in position.scenario.tunnels.branches
    ]
    bugs = counter("Bugs", 1, 8, 1)
    effects = [
        Builder("Bugs in a Nest", "bugs {} {}", [bugs, Field("Nest", "one", [*nests, Option("each nest", "Each")])]),
        Builder("Offline", "offline {}", [Field("System", "one", SYSTEMS)]),
        Builder("Injury", "injure {}", [Field("Who", "one", _WHO, ["current"])]),
        Builder("Bugs advance", "advance"),
        Builder("Discard", "discard {}", [counter("Skills", 1, 6, 1)]),
        Builder("Draw", "draw {}", [counter("Skills", 1, 6, 1)]),
        Builder("Swarm +1", "swarm +1"),
        Builder("Hull -1", "hull -1"),
        Builder("Another Alert", "alert"),
    ]
    if verb == "tile":
        found = Builder("Artifacts", "artifacts {} {}", [counter("Artifacts", 1, 6, 1), _ENDS])
        effects = [found, Builder("Bugs here", "bugs {} {}", [bugs, _ENDS]), *effects]
    else:
        anomalies = Field("Anomaly", "one", options(position.scenario.anomaly_names))
        effects += [
            Builder("Anomaly", "anomaly {}", [anomalies]),
            Builder("Override cost", "override {}", [counter("Command", 3, 9, 1)]),
            Builder("No override", "no override"),
        ]
    return [*(replace(effect, joiner=", ") for effect in effects), Builder("Resolve it by hand", "by hand")]


def corrections(position: Position, setting: str) -> list[Builder]:
    key, _, name = setting.partition(" ")
    match key:
        case "bugs" | "artifacts":
            found = _at_location(position, position.scenario.tunnels.location(name))
        case "at" | "hand" | "tools" | "carrying":
            found = _of_member(position, position.scenario.seat(name))
        case "device":
            return _of_device(position, name)
        case "offline":
            return [Builder("System", "{} " + name, [_either("offline", "online", name in _offline(position))])]
        case _:
            return [each for each in _of_shuttle(position) if each.template == f"{key} {{}}"]
    return sorted(found, key=lambda builder: not builder.template.startswith(key))


def _offline(position: Position) -> list[str]:
    return [SYSTEM_NAMES[system] for system in position.snapshot.offline]


def _either(yes: str, no: str, now: bool, labels: Mapping[str, str] | None = None) -> Field:
    choices = [Option(text, (labels or {}).get(text, text.title())) for text in (yes, no)]
    return Field("It is", "one", choices, [yes if now else no])


def places(
    position: Position, label: str, value: Sequence[str] = (), nests: bool = False, shuttle: bool = False
) -> Field:
    tunnels = position.scenario.tunnels
    chosen = (at for at in tunnels.locations if (nests or at < FIRST_NEST) and (shuttle or at != SHUTTLE))
    return Field(label, "place", options(map(tunnels.name, chosen)), value)


def _at_location(position: Position, at: int) -> list[Builder]:
    now, tunnels = position.snapshot, position.scenario.tunnels
    name = tunnels.name(at)
    found = [Builder("Bugs", f"bugs {name} {{}}", [counter("Bugs", now.bugs.get(at, 0), BUG_TOKENS)])]
    if (tile := tile_of(at)) is not None:
        artifacts = counter("Artifacts", now.artifacts.get(at, 0), ARTIFACT_TOKENS)
        side = _either("revealed", "hidden", tile in now.revealed, {"revealed": "Face up", "hidden": "Face down"})
        found.append(Builder("Artifacts", f"artifacts {name} {{}}", [artifacts]))
        found.append(Builder("Tile", f"{{}} {tunnels.tile_name(tile)}", [side]))
    if at in now.bugs:
        frozen = bool(now.frozen and now.frozen[0] == at)
        marker = _either(name, "none", frozen, {name: "Here", "none": "Off the board"})
        found.append(Builder("Stasis marker", "frozen {}", [marker]))
    return found


def tools_field(position: Position, label: str, value: Sequence[str] = ()) -> Field:
    tools = position.scenario.tools
    sides = [Option(card.name, card.name, "tool") for card in tools]
    sides += [Option(f"{card.name} B", f"{card.name}, used once", "tool") for card in tools if len(card.tool.sides) > 1]
    sides = list({side.text: side for side in sides}.values())
    return Field(label, "many", sides, value, joiner=", ")


def _of_member(position: Position, seat: int) -> list[Builder]:
    scenario, now = position.scenario, position.snapshot
    role, member = scenario.role_names[seat], now.crew[seat]
    at = places(position, "Location", [scenario.tunnels.name(member.at)], shuttle=True)
    health = _either("injured", "healed", member.injured, {"healed": "Not injured"})
    found = [
        Builder("Location", f"at {role} {{}}", [at]),
        Builder("Skills", f"hand {role} {{}}", [skills_field("Skills", member.hand)]),
        Builder(
            "Tools", f"tools {role} {{}}", [tools_field(position, "Tools", [*map(scenario.tool_name, member.tools)])]
        ),
        Builder("Injury", f"{{}} {role}", [health]),
    ]
    if position.rules.carry_artifacts:
        found.append(
            Builder("Carrying", f"carrying {role} {{}}", [counter("Artifacts", member.carried, ARTIFACT_TOKENS)])
        )
    if seat == now.turn:
        return [*found, Builder("Actions left", "actions {}", [counter("Actions", now.actions_left, MAX_ACTIONS)])]
    return [*found, Builder("It is their turn", f"turn {role}")]


def _of_device(position: Position, name: str) -> list[Builder]:
    now = position.snapshot
    at = [position.scenario.tunnels.name(at) for device, at in now.devices.items() if DEVICE_NAMES[device] == name]
    fields = [places(position, "Location", at)]
    if name == DEVICE_NAMES[Device.FORCE_FIELD]:
        strength = position.rules.devices[Device.FORCE_FIELD].strength
        fields.append(counter("Damage", now.force_field_damage, strength - 1))
    return [
        Builder("Deployed", f"device {name}" + " {}" * len(fields), fields),
        Builder("Not deployed", f"device {name} none"),
        Builder("Destroyed", f"device {name} destroyed"),
    ]


def shuttle_fields(position: Position) -> dict[str, Field]:
    """By the key of ``set``."""
    scenario, now, rules = position.scenario, position.snapshot, position.rules
    names = scenario.card_names
    alerts = options((names[index] for index, card in enumerate(scenario.cards) if card.deck != Deck.TILES), "alert")
    face_up = [names[card] for card in now.face_up_alerts if card is not None]
    anomalies = [scenario.anomaly_names[each] for each in now.anomalies]
    relics = [scenario.relic_names[each] for each in sorted(now.relics)]
    return {
        "hull": counter("Hull markers", now.hull, rules.max_hull, 1),
        "swarm": counter("Swarm", now.swarm, rules.max_swarm, 1),
        "collected": counter("Artifacts collected", now.collected, ARTIFACT_TOKENS),
        "destroyed": counter("Artifacts destroyed", now.destroyed, ARTIFACT_TOKENS),
        "left": counter("Alerts left", sum(now.alerts_left), sum(rules.alert_counts)),
        "offline": Field("Systems Offline", "some", SYSTEMS, _offline(position)),
        "skills": skills_field("Face-up Skills", now.face_up_skills, FACE_UP_SKILLS),
        "alerts": Field("Face-up Alerts, the next first", "many", alerts, face_up, 0, FACE_UP_ALERTS, "; "),
        "drawn": Field("The Alert that was drawn", "one", alerts, [] if now.drawn is None else [names[now.drawn]]),
        "anomalies": Field("Anomalies", "many", options(scenario.anomaly_names), anomalies, joiner="; "),
        "relics": Field("Relics", "some", options(scenario.relic_names), relics, joiner="; "),
    }


def _of_shuttle(position: Position) -> list[Builder]:
    return [Builder(field.label, f"{key} {{}}", [field]) for key, field in shuttle_fields(position).items()]
