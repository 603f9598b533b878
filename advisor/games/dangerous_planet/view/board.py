"""The table as data: the tunnels with their pieces, the Shuttle's board and the crew's cards."""

import itertools
from collections.abc import Iterator, Set
from functools import lru_cache

from advisor.gamekit.view import Board, Item, Panel, Piece, Place, marks
from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    BUG_TOKENS,
    EVERY,
    FACE_UP_SKILLS,
    SHUTTLE,
    Act,
    Device,
    Mod,
    Outcome,
    Phase,
    Skill,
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
from advisor.games.dangerous_planet.model.snapshot import DRAWN, Move
from advisor.games.dangerous_planet.model.tunnels import Tunnels, tile_of
from advisor.games.dangerous_planet.model.variants import colour_at
from advisor.games.dangerous_planet.phrases.faces import override_text
from advisor.games.dangerous_planet.phrases.plain import plain_words
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import ENDINGS, printed_words
from advisor.games.dangerous_planet.view.threatened import threatened
from advisor.text.sentences import count

_WAITS = {
    Phase.OVERRIDE: "override or accept",
    Phase.PICK: "pick a Skill",
    Phase.CHOOSE: "a choice is to be made",
    Phase.DISCARD: "a card must be discarded",
    Phase.FIRE: "the Devices are firing",
    Phase.HIT: "choose what a Bug hits",
    Phase.TILE: "a tile is turned",
    Phase.SKILL: "a Skill is drawn",
    Phase.ALERT: "an Alert is drawn",
    Phase.RELIC: "a Relic is unlocked",
    Phase.TOOL: "a Tool is drawn",
}


def board(position: Position) -> Board:
    tunnels = position.scenario.tunnels
    inner = {location: tunnels.toward_shuttle(location) for location in tunnels.locations}
    hit = threatened(position)
    scenario = position.scenario
    return Board(
        heading=_heading(position),
        subheading=", ".join([scenario.difficulty or f"target {position.rules.target}", *scenario.variants]),
        places=[_place(position, location) for location in tunnels.locations],
        links=[(tunnels.name(start), tunnels.name(end)) for end, start in inner.items() if start is not None],
        pieces=list(_pieces(position, hit)),
        panels=[_tracks(position, (Victim.HULL, 0) in hit), _alerts(position), *_crew(position), *_shuttle(position)],
    )


def held(role: str, card: str) -> str:
    """The name of a card in a hand, or among the face-up Skills."""
    return f"{role}: {card}"


def _heading(position: Position) -> str:
    now = position.snapshot
    if now.outcome != Outcome.PLAYING:
        return ENDINGS[now.outcome]
    whose = "Set-up" if position.in_set_up else f"{position.scenario.role_names[now.turn]}'s turn"
    return f"{whose}: {_WAITS.get(position.phase) or count(now.actions_left, 'action') + ' left'}"


def _place(position: Position, location: int) -> Place:
    tunnels = position.scenario.tunnels
    name, (x, y) = tunnels.name(location), coordinates(tunnels)[location]
    if location == SHUTTLE:
        return Place(name, "shuttle", x, y, setting="hull")
    end = "near" if location % 2 else "far"
    if (tile := tile_of(location)) is None:
        return Place(name, "nest", x, y, [end], f"bugs {name}", {"letter": name.removeprefix("nest")[0]})
    shown = [end, *marks(face_down=tile not in position.snapshot.revealed)]
    return Place(name, "tunnel", x, y, shown, f"bugs {name}", {"tile": tunnels.tile_names[tile]})


def _pieces(position: Position, hit: Set[tuple[Victim, int]]) -> Iterator[Piece]:
    now, name = position.snapshot, position.scenario.tunnels.name
    for at, bugs in now.bugs.items():
        shown, setting = marks(frozen=now.frozen and now.frozen[0] == at), f"bugs {name(at)}"
        yield Piece(setting, "bugs", name(at), "Bugs", bugs, shown, setting=setting)
    for at, artifacts in now.artifacts.items():
        shown, setting = marks(threatened=(Victim.ARTIFACT, at) in hit), f"artifacts {name(at)}"
        yield Piece(setting, "artifacts", name(at), "Artifacts", artifacts, shown, setting=setting)
    for device, at in now.devices.items():
        details = {"device": DEVICE_NAMES[device], "damage": now.force_field_damage * (device == Device.FORCE_FIELD)}
        reach = [name(each) for each in _in_range(position, device, at)]
        shown, setting = marks(threatened=(Victim.DEVICE, device) in hit), f"device {DEVICE_NAMES[device]}"
        yield Piece(setting, "device", name(at), DEVICE_TITLES[device], 1, shown, reach, setting, details)
    for seat, (role, member) in enumerate(zip(position.scenario.role_names, now.crew, strict=True)):
        shown = marks(current=seat == now.turn and not position.in_set_up, injured=member.injured)
        shown += marks(threatened=(Victim.PLAYER, seat) in hit)
        yield Piece(
            f"crew {role}",
            "crew",
            name(member.at),
            role,
            marks=shown,
            setting=f"at {role}",
            details=_pawn(position, seat),
        )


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
        Item("track", "Hull", now.hull, rules.max_hull, marks(low=now.hull <= 1, threatened=hull_hit), "hull"),
        Item("track", "Swarm", now.swarm, rules.max_swarm, ["harm"], "swarm", details=faster),
        Item(
            "track",
            "Destroyed",
            now.destroyed,
            ARTIFACT_TOKENS + 1 - rules.target,
            marks(harm=True, usual=not now.destroyed),
            "destroyed",
        ),
        Item("count", "Alerts left", sum(now.alerts_left), setting="left"),
        Item("count", "Bugs in play", sum(now.bugs.values()), BUG_TOKENS, ["usual"]),
    ]
    return Panel("tracks", "Tracks", items)


def _alerts(position: Position) -> Panel:
    now, scenario = position.snapshot, position.scenario

    def alert(card: int, place: int, when: str, setting: str) -> Item:
        own, (label, note) = scenario.cards[card], scenario.called(now.copy(card, place))
        cost = _override(position, own.face.override, 0 if when == "Drawn" else place + (now.drawn is not None))
        details = {"colour": own.deck.name.lower(), "when": when, "override": cost}
        words = plain_words("alert", own.face)
        return Item("alert", label, "", None, marks(drawn=when == "Drawn"), setting, when, words, details, note)

    items = [] if now.drawn is None else [alert(now.drawn, DRAWN, "Drawn", "drawn")]
    for place, card in enumerate(now.face_up_alerts[: sum(now.alerts_left)]):
        when = "Then" if place else "Next"
        details = {"colour": colour_at(now.alerts_left, place).name.lower(), "when": when}
        unknown = Item("alert", "Not known", marks=["unknown"], setting=f"alerts #{place}", name=when, details=details)
        items.append(unknown if card is None else alert(card, place, when, f"alerts #{place}"))
    return Panel("alerts", "Alerts", items)


def _override(position: Position, printed: Skills | None, turns_ahead: int) -> str:
    """As the Anomalies, Relics and Role have it for the player who will draw the Alert, before any discount."""
    seat = (position.snapshot.turn + turns_ahead) % len(position.snapshot.crew)
    if printed is None or position.engine.modifier(position.state, seat, Mod.NO_OVERRIDES):
        return override_text(None)
    more = position.engine.modifier(position.state, seat, Mod.OVERRIDE_COST)
    changed = (max(0, each + more * (skill == Skill.COMMAND or more <= -EVERY)) for skill, each in enumerate(printed))
    return override_text(tuple(changed))


def _skills(skills: Skills, owner: str, setting: str) -> list[Item]:
    return [
        Item("skill", SKILL_TITLES[skill], name, setting=setting, name=held(owner, name))
        for skill, name in SKILL_NAMES.items()
        for _ in range(skills[skill])
    ]


def _crew(position: Position) -> Iterator[Panel]:
    now, scenario = position.snapshot, position.scenario
    legal = map(Move.unpack, position.referee.legal(position.state) if position.phase == Phase.DISCARD else ())
    asked = {move.target for move in legal if move.act == Act.DISCARD}
    for seat, (role, member) in enumerate(zip(scenario.role_names, now.crew, strict=True)):
        current = seat == now.turn and not position.in_set_up
        items = _skills(member.hand, role, f"hand {role}")
        for tool in member.tools:
            name, text = scenario.tool_name(tool), printed_words("tool", scenario.tools[tool.kind].value)
            items.append(Item("tool", name, setting=f"tools {role}", name=held(role, name), words=text))
        if member.carried:
            items.append(Item("count", "Artifacts carried", member.carried, setting=f"carrying {role}"))
        shown = marks(current=current, injured=member.injured, asked=seat in asked)
        at = scenario.tunnels.name(member.at)
        words = printed_words("role", scenario.roles[seat].value)
        yield Panel("crew", role, items, shown, f"at {role}", at, words, _pawn(position, seat))


def _shuttle(position: Position) -> Iterator[Panel]:
    now, scenario = position.snapshot, position.scenario
    systems = [
        Item(
            "system",
            SYSTEM_TITLES[each],
            marks=["offline" if each in now.offline else "usual"],
            setting=f"offline {name}",
        )
        for each, name in SYSTEM_NAMES.items()
    ]
    yield Panel("systems", "Systems", systems)
    unknown = Item("skill", "Not known", marks=["unknown"], setting="skills")
    face_up = _skills(now.face_up_skills, "Face up", "skills") + [unknown] * (FACE_UP_SKILLS - sum(now.face_up_skills))
    yield Panel("skills", "Face-up Skills", face_up, marks(offline=System.SENSORS in now.offline))
    anomalies = [
        Item("card", name, marks=["harm"], setting="anomalies", words=plain_words("anomaly", face), note=note)
        for face in (scenario.anomalies[each] for each in now.anomalies)
        for name, note in [scenario.called(face)]
    ]
    yield Panel("cards", "Anomalies", anomalies, setting="anomalies")
    relics = [
        Item("card", name, setting="relics", words=printed_words("relic", card.value), note=note)
        for card in (scenario.relics[each] for each in sorted(now.relics))
        for name, note in [card.called]
    ]
    yield Panel("cards", "Relics", relics, setting="relics")
    devices = [
        Item(
            "device",
            DEVICE_TITLES[each],
            name,
            marks=["lost" if each in now.lost_devices else "usual"],
            setting=f"device {name}",
        )
        for each, name in DEVICE_NAMES.items()
        if each not in now.devices
    ]
    yield Panel("devices", "Devices to deploy", devices)


LANE = 1.9  # between two tunnels: room for the pieces that stand side by side
BAY = 2.3  # from the middle of the Shuttle to the first location
FORK = 1.4  # past a fork, where a tunnel also moves sideways


@lru_cache(maxsize=8)
def coordinates(tunnels: Tunnels) -> dict[int, tuple[float, float]]:
    points: dict[int, tuple[float, float]] = {}
    lanes = itertools.count()

    def lay(location: int, x: float) -> float:
        beyond = tunnels.beyond(location)
        gap = BAY if location == SHUTTLE else FORK if len(beyond) > 1 else 1
        ys = [lay(other, x + gap) for other in beyond] or [LANE * next(lanes)]
        points[location] = round(x, 2), round((ys[0] + ys[-1]) / 2, 2)
        return points[location][1]

    lay(SHUTTLE, 0)
    return points
