"""The table at a glance: whose turn it is, the tunnels, the Shuttle's board and the crew."""

from collections import defaultdict
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.games.dangerous_planet.codes import FACE_UP_SKILLS, SHUTTLE, Device, Outcome, Phase, Skill
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, SKILL_TITLES, SYSTEM_TITLES
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.descriptions import ENDINGS, alert_name, skills_list
from advisor.games.dangerous_planet.text.tunnel_map import Piece, draw_tunnels
from advisor.text.layout import Cell, columns, page
from advisor.text.sentences import count

BUG, ARTIFACT, DEVICE, CREW = "bold red", "bold yellow", "bold green", "bold cyan"
LEGEND = "o==o revealed  ?..? face down  3b Bugs  2* Artifacts  Zap> Device  ! injured"
WAITS = {
    Phase.OVERRIDE: "override or accept",
    Phase.PICK: "pick a Skill",
    Phase.CHOOSE: "a card needs a choice",
    Phase.DISCARD: "a card must be discarded",
    Phase.FIRE: "the Devices are firing",
    Phase.HIT: "choose what a Bug hits",
    Phase.TILE: 'enter "tile EFFECT"',
    Phase.SKILL: 'enter "skill NAME"',
    Phase.ALERT: 'enter "alert EFFECT"',
    Phase.RELIC: 'enter "unlock RELIC"',
}


def draw(position: Position) -> RenderableType:
    pieces = _pieces(position)
    return page(
        [
            _heading(position),
            _counters(position),
            "",
            Text(" ").join([Text("Shuttle", "bold"), *(Text(*piece) for piece in pieces[SHUTTLE])]),
            *draw_tunnels(position.scenario.tunnels, position.snapshot.revealed, pieces, position.arrangement),
            Text(LEGEND, "dim"),
            "",
            columns(_crew(position), None, None, None, None),
            columns(((Text(label, "bold"), text) for label, text in _board(position) if text), 9, None),
        ]
    )


def _heading(position: Position) -> Text:
    scenario, now = position.scenario, position.snapshot
    if now.outcome != Outcome.PLAYING:
        state = ENDINGS[now.outcome]
    else:
        waits = WAITS.get(position.phase) or f"{count(now.actions_left, 'action')} left"
        whose = "Set-up" if position.in_set_up else f"{scenario.role_names[now.turn]}'s turn"
        state = f"{whose}: {waits}"
    setting = ", ".join([scenario.difficulty or f"target {position.rules.target}", *scenario.variants])
    return Text.assemble((state, "bold"), (f"  ({setting})", "dim"))


def _counters(position: Position) -> str:
    now = position.snapshot
    speed = position.engine.speed(position.state)
    return "   ".join(
        [
            f"Artifacts {now.collected} of {position.rules.target}"
            + f", {now.destroyed} destroyed" * bool(now.destroyed),
            f"Hull {now.hull}",
            f"Swarm {now.swarm}" + f" (speed {speed})" * (speed != now.swarm),
            f"{count(sum(now.alerts_left), 'Alert')} left",
        ]
    )


def tag(position: Position, seat: int) -> str:
    """A pawn on the map: "Sol" for the Soldier, "FO!" for an injured First Officer."""
    name = position.scenario.role_names[seat]
    short = "".join(word[0] for word in name.split()) if " " in name else name
    return short[:3] + "!" * position.snapshot.crew[seat].injured


def _pieces(position: Position) -> dict[int, list[Piece]]:
    now = position.snapshot
    pieces: dict[int, list[Piece]] = defaultdict(list)
    for location, bugs in now.bugs.items():
        pieces[location].append(Piece(f"{bugs}b", BUG))
    for location, artifacts in now.artifacts.items():
        pieces[location].append(Piece(f"{artifacts}*", ARTIFACT))
    for device, location in now.devices.items():
        pieces[location].append(Piece(f"{DEVICE_TITLES[device][:3]}>", DEVICE))
    for seat, member in enumerate(now.crew):
        pieces[member.at].append(Piece(tag(position, seat), CREW))
    return pieces


def _crew(position: Position) -> Iterator[tuple[Cell, ...]]:
    scenario, now = position.scenario, position.snapshot
    for seat, member in enumerate(now.crew):
        held = [skills_list(member.hand)] if any(member.hand) else []
        held += map(scenario.tool_name, member.tools)
        if member.carried:
            held.append(f"carrying {count(member.carried, 'Artifact')}")
        yield (
            Text(tag(position, seat), CREW),
            Text(scenario.role_names[seat], "bold" if seat == now.turn else ""),
            scenario.tunnels.name(member.at) + " ",
            ", ".join(held) or "no cards",
        )


def _board(position: Position) -> Iterator[tuple[str, str]]:
    scenario, now = position.scenario, position.snapshot
    yield "Devices", ", ".join(_devices(position))
    if now.frozen:
        yield "Frozen", f"{count(now.frozen[1], 'Bug')} at {scenario.tunnels.name(now.frozen[0])}"
    yield "Offline", ", ".join(SYSTEM_TITLES[system] for system in sorted(now.offline))
    yield "Anomalies", "; ".join(scenario.anomaly_names[anomaly] for anomaly in now.anomalies)
    yield "Relics", ", ".join(scenario.relic_names[relic] for relic in sorted(now.relics))
    if face_up := [SKILL_TITLES[skill] for skill in Skill for _ in range(now.face_up_skills[skill])]:
        yield "Skills", ", ".join(face_up + ["?"] * (FACE_UP_SKILLS - len(face_up)))
    if now.drawn is not None:
        yield "Drawn", alert_name(position, now.drawn)
    alerts = ["?" if card is None else alert_name(position, card) for card in now.face_up_alerts]
    yield "Alerts", ", then ".join(alerts).removesuffix(", then ?").removesuffix("?")


def _devices(position: Position) -> Iterator[str]:
    now = position.snapshot
    for device, location in sorted(now.devices.items()):
        damage = (
            f" ({now.force_field_damage} damage)" if device == Device.FORCE_FIELD and now.force_field_damage else ""
        )
        yield f"{DEVICE_TITLES[device]} {position.scenario.tunnels.name(location)}{damage}"
    for device in sorted(now.lost_devices):
        yield f"{DEVICE_TITLES[device]} destroyed"
