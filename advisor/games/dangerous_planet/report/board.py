"""The table as data: the tunnels with their pieces, the Shuttle's board and the crew's cards."""

from collections.abc import Iterator, Set

from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    BUG_TOKENS,
    FACE_UP_SKILLS,
    SHUTTLE,
    Device,
    Mod,
    Phase,
    System,
    Victim,
)
from advisor.games.dangerous_planet.model.names import (
    DEVICE_NAMES,
    DEVICE_TITLES,
    SKILL_NAMES,
    SKILL_TITLES,
    SYSTEM_NAMES,
    SYSTEM_TITLES,
)
from advisor.games.dangerous_planet.model.rules import Skills
from advisor.games.dangerous_planet.model.tunnels import tile_of
from advisor.games.dangerous_planet.model.variants import colour_at
from advisor.games.dangerous_planet.phrases.faces import override_text
from advisor.games.dangerous_planet.phrases.reading import Kind, parse_phrases, plain_words
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.coordinates import coordinates
from advisor.games.dangerous_planet.report.threatened import threatened
from advisor.protocol.board import Board, Item, Panel, Piece, Place
from advisor.protocol.box import Value
from advisor.text.sentences import count


def board(position: Position) -> Board:
    tunnels = position.scenario.tunnels
    inner = {location: tunnels.toward_shuttle(location) for location in tunnels.locations}
    hit = threatened(position)
    return Board(
        places=[_place(position, location) for location in tunnels.locations],
        links=[(tunnels.name(start), tunnels.name(end)) for end, start in inner.items() if start is not None],
        pieces=list(_pieces(position, hit)),
        panels=[_tracks(position, (Victim.HULL, 0) in hit), _alerts(position), *_crew(position), *_shuttle(position)],
    )


def held(role: str, card: str) -> str:
    """The name of a card in a hand, or among the face-up Skills."""
    return f"{role}: {card}"


def card_text(kind: Kind, value: Value) -> str:
    """What the card does, in plain words."""
    words = plain_words(kind, parse_phrases(kind, value.text)[1])
    return words if value.confirmed else f"{words} (A stand-in for the real card.)"


def _marks(**present: object) -> list[str]:
    return [name.replace("_", "-") for name, there in present.items() if there]


def _place(position: Position, location: int) -> Place:
    tunnels = position.scenario.tunnels
    name, (x, y) = tunnels.name(location), coordinates(tunnels)[location]
    if location == SHUTTLE:
        return Place(name, "shuttle", x, y, setting="hull")
    end = "near" if location % 2 else "far"
    if (tile := tile_of(location)) is None:
        return Place(name, "nest", x, y, [end], f"bugs {name}", {"letter": name.removeprefix("nest")[0]})
    marks = [end, *_marks(face_down=tile not in position.snapshot.revealed)]
    return Place(name, "tunnel", x, y, marks, f"bugs {name}", {"tile": tunnels.tile_name(tile)})


def _pieces(position: Position, hit: Set[tuple[Victim, int]]) -> Iterator[Piece]:
    now, name = position.snapshot, position.scenario.tunnels.name
    for at, bugs in now.bugs.items():
        marks = _marks(frozen=now.frozen and now.frozen[0] == at)
        yield Piece("bugs", name(at), "Bugs", bugs, marks, setting=f"bugs {name(at)}")
    for at, artifacts in now.artifacts.items():
        marks = _marks(threatened=(Victim.ARTIFACT, at) in hit)
        yield Piece("artifacts", name(at), "Artifacts", artifacts, marks, setting=f"artifacts {name(at)}")
    for device, at in now.devices.items():
        details = {"device": DEVICE_NAMES[device], "damage": now.force_field_damage * (device == Device.FORCE_FIELD)}
        reach = [name(each) for each in _in_range(position, device, at)]
        marks, setting = _marks(threatened=(Victim.DEVICE, device) in hit), f"device {DEVICE_NAMES[device]}"
        yield Piece("device", name(at), DEVICE_TITLES[device], 1, marks, reach, setting, details)
    for seat, (role, member) in enumerate(zip(position.scenario.role_names, now.crew, strict=True)):
        marks = _marks(current=seat == now.turn and not position.in_set_up, injured=member.injured)
        marks += _marks(threatened=(Victim.PLAYER, seat) in hit)
        yield Piece("crew", name(member.at), role, marks=marks, setting=f"at {role}", details=_pawn(position, seat))


def _in_range(position: Position, device: Device, at: int) -> Iterator[int]:
    if device == Device.FORCE_FIELD:
        return
    further = position.engine.modifier(position.state, position.snapshot.turn, Mod.DEVICE_RANGE)
    reached = [at]
    for _ in range(position.rules.devices[device].range + further):
        reached = [other for location in reached for other in position.scenario.tunnels.beyond(location)]
        yield from reached


def _pawn(position: Position, seat: int) -> dict[str, object]:
    """Its seat, and two or three letters that no other pawn of the crew has."""
    names = position.scenario.role_names
    tags = ["".join(word[0] for word in name.split()) if " " in name else name[:2] for name in names]
    tag = tags[seat] if [each.lower() for each in tags].count(tags[seat].lower()) == 1 else names[seat][:3]
    return {"seat": seat, "tag": tag}


def _tracks(position: Position, hull_hit: bool) -> Panel:
    now, rules = position.snapshot, position.rules
    spaces = {"swarm": sorted(rules.swarm_spaces), "relic": sorted(rules.relic_spaces)}
    speed = position.engine.speed(position.state)
    faster = {"note": f"speed {speed}"} if speed != now.swarm else {}
    items = [
        Item("track", "Artifacts", now.collected, rules.target, setting="collected", details={"spaces": spaces}),
        Item("track", "Hull", now.hull, rules.max_hull, _marks(low=now.hull <= 1, threatened=hull_hit), "hull"),
        Item("track", "Swarm", now.swarm, rules.max_swarm, ["harm"], "swarm", details=faster),
        Item("track", "Destroyed", now.destroyed, ARTIFACT_TOKENS + 1 - rules.target, ["harm"], "destroyed"),
        Item("count", "Alerts left", sum(now.alerts_left), setting="left"),
        Item("count", "Bugs in play", sum(now.bugs.values()), BUG_TOKENS),
    ]
    return Panel("tracks", "Tracks", items)


def _alerts(position: Position) -> Panel:
    now, scenario = position.snapshot, position.scenario

    def alert(card: int, when: str, setting: str) -> Item:
        face, colour = scenario.cards[card].face, scenario.cards[card].deck.name.lower()
        details = {"colour": colour, "when": when, "text": override_text(face.override)}
        return Item("alert", face.text, setting=setting, name=when, details=details)

    items = [] if now.drawn is None else [alert(now.drawn, "Drawn", "drawn")]
    for place, card in enumerate(now.face_up_alerts[: sum(now.alerts_left)]):
        when = "Then" if place else "Next"
        details = {"colour": colour_at(now.alerts_left, place).name.lower(), "when": when}
        unknown = Item("alert", "Not known", marks=["unknown"], setting="alerts", name=when, details=details)
        items.append(unknown if card is None else alert(card, when, "alerts"))
    return Panel("alerts", "Alerts", items)


def _skills(skills: Skills, owner: str, setting: str) -> list[Item]:
    return [
        Item("skill", SKILL_TITLES[skill], name, setting=setting, name=held(owner, name))
        for skill, name in SKILL_NAMES.items()
        for _ in range(skills[skill])
    ]


def _crew(position: Position) -> Iterator[Panel]:
    now, scenario = position.snapshot, position.scenario
    for seat, (role, member) in enumerate(zip(scenario.role_names, now.crew, strict=True)):
        current = seat == now.turn and not position.in_set_up
        items = _skills(member.hand, role, f"hand {role}")
        for tool in member.tools:
            name, text = scenario.tool_name(tool), card_text("tool", scenario.tools[tool.kind].value)
            items.append(Item("tool", name, setting=f"tools {role}", name=held(role, name), details={"text": text}))
        if member.carried:
            items.append(Item("count", "Artifacts carried", member.carried, setting=f"carrying {role}"))
        details = _pawn(position, seat) | {
            "at": scenario.tunnels.name(member.at),
            "text": card_text("role", scenario.roles[seat].value),
            "setting": f"at {role}",
        }
        if current and position.result == "playing":
            doing = f"{count(now.actions_left, 'action')} left" if now.actions_left else "no action left"
            details["heading"] = f"{role}: {'override or accept' if position.phase == Phase.OVERRIDE else doing}"
        yield Panel("crew", role, items, _marks(current=current, injured=member.injured), details)


def _shuttle(position: Position) -> Iterator[Panel]:
    now, scenario = position.snapshot, position.scenario
    systems = [
        Item("system", SYSTEM_TITLES[each], marks=_marks(offline=each in now.offline), setting=f"offline {name}")
        for each, name in SYSTEM_NAMES.items()
    ]
    yield Panel("systems", "Systems", systems)
    unknown = Item("skill", "Not known", marks=["unknown"], setting="skills")
    face_up = _skills(now.face_up_skills, "Face up", "skills") + [unknown] * (FACE_UP_SKILLS - sum(now.face_up_skills))
    yield Panel("skills", "Face-up Skills", face_up, _marks(offline=System.SENSORS in now.offline))
    anomalies = [
        Item("card", name, marks=["harm"], setting="anomalies", details={"text": plain_words("anomaly", face)})
        for name, face in ((scenario.anomaly_names[each], scenario.anomalies[each]) for each in now.anomalies)
    ]
    yield Panel("cards", "Anomalies", anomalies, details={"setting": "anomalies"})
    relics = [
        Item(
            "card",
            scenario.relic_names[each],
            setting="relics",
            details={"text": card_text("relic", scenario.relics[each].value)},
        )
        for each in sorted(now.relics)
    ]
    yield Panel("cards", "Relics", relics, details={"setting": "relics"})
    devices = [
        Item("device", DEVICE_TITLES[each], name, marks=_marks(lost=each in now.lost_devices), setting=f"device {name}")
        for each, name in DEVICE_NAMES.items()
        if each not in now.devices
    ]
    yield Panel("devices", "To deploy", devices)
