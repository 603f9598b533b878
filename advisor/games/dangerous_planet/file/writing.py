"""From a table and its state to the position file, in the canonical form."""

from collections.abc import Mapping
from typing import Any

from advisor.base.toml_text import unless_empty
from advisor.gamekit.keys import FORMAT
from advisor.games.dangerous_planet.catalog.box import GAME
from advisor.games.dangerous_planet.catalog.layouts import write_map
from advisor.games.dangerous_planet.codes import FACE_UP_SKILLS, Deck, Device, Outcome, Skill
from advisor.games.dangerous_planet.file.alert_deck import write_alerts
from advisor.games.dangerous_planet.file.pending import write_pending, write_spent
from advisor.games.dangerous_planet.file.schema import OUTCOME_NAMES, UNKNOWN_CARD
from advisor.games.dangerous_planet.model.names import DEVICE_NAMES, SKILL_NAMES, SYSTEM_NAMES
from advisor.games.dangerous_planet.model.rules import Skills
from advisor.games.dangerous_planet.model.snapshot import Snapshot
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.scenario.compiled import Scenario
from advisor.games.dangerous_planet.scenario.dealing import opening_agenda


def write_document(scenario: Scenario, snapshot: Snapshot) -> dict[str, Any]:
    setup = snapshot.agenda == opening_agenda(scenario, snapshot.crew)
    outcome = snapshot.outcome != Outcome.PLAYING and OUTCOME_NAMES[snapshot.outcome]
    face_up = _skill_names(snapshot.face_up_skills)
    seen_tiles = (copy for copy in snapshot.seen_copies if scenario.cards[copy[0]].deck == Deck.TILES)
    tile_names = scenario.tunnels.tile_names
    known_tiles = {tile_names[tile]: scenario.card_name(card) for tile, card in snapshot.known_tiles.items()}
    return {
        "game": GAME,
        "format": FORMAT,
        **({"difficulty": scenario.difficulty} if scenario.difficulty else {"target": scenario.target}),
        "variants": [variant.value for variant in scenario.variants],
        **unless_empty({"setup": setup, "outcome": outcome}),
        "turn": scenario.role_names[snapshot.turn],
        "actions_left": snapshot.actions_left,
        "shuttle": {
            "hull": snapshot.hull,
            "swarm": snapshot.swarm,
            "collected": snapshot.collected,
            "destroyed": snapshot.destroyed,
            "offline": sorted(SYSTEM_NAMES[system] for system in snapshot.offline),
            "anomalies": sorted(scenario.line(scenario.anomalies[anomaly]) for anomaly in snapshot.anomalies),
            "relics": sorted(map(scenario.relic_line, snapshot.relics)),
        },
        "skills": {
            "face_up": face_up + [UNKNOWN_CARD] * (FACE_UP_SKILLS - len(face_up)),
            **unless_empty({"discard": _skill_names(snapshot.discards)}),
        },
        "alerts": write_alerts(scenario, snapshot),
        "tunnels": {
            **write_map(scenario.tunnels),
            "revealed": [tile_names[tile] for tile in sorted(snapshot.revealed)],
            **unless_empty({"seen": sorted(map(scenario.line, seen_tiles))[: len(snapshot.revealed)]}),
            **unless_empty({"known": known_tiles}),
        },
        "bugs": _piles(scenario, snapshot.bugs),
        "artifacts": _piles(scenario, snapshot.artifacts),
        "devices": _devices(scenario, snapshot),
        **unless_empty({"spent": write_spent(scenario, snapshot), "pending": write_pending(scenario, snapshot, setup)}),
        "crew": [
            {
                "role": role,
                "at": scenario.tunnels.name(member.at),
                "hand": _skill_names(member.hand),
                "injured": member.injured,
                "tools": sorted(map(scenario.tool_line, member.tools)),
                **({"carrying": member.carried} if Variant.GET_TO_THE_SHUTTLE in scenario.variants else {}),
            }
            for role, member in zip(scenario.role_names, snapshot.crew, strict=True)
        ],
    }


def _skill_names(skills: Skills) -> list[str]:
    return sorted(SKILL_NAMES[skill] for skill in Skill for _ in range(skills[skill]))


def _piles(scenario: Scenario, counts: Mapping[int, int]) -> dict[str, int]:
    return {scenario.tunnels.name(location): count for location, count in sorted(counts.items()) if count}


def _devices(scenario: Scenario, snapshot: Snapshot) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for device, location in sorted(snapshot.devices.items()):
        at = scenario.tunnels.name(location)
        keys[DEVICE_NAMES[device]] = (
            {"at": at, "damage": snapshot.force_field_damage} if device == Device.FORCE_FIELD else at
        )
    keys |= unless_empty({"destroyed": sorted(DEVICE_NAMES[device] for device in snapshot.lost_devices)})
    if snapshot.frozen:
        location, bugs = snapshot.frozen
        at = scenario.tunnels.name(location)
        keys["frozen"] = at if bugs == snapshot.bugs[location] else {"at": at, "bugs": bugs}
    return keys
