"""From a table and its state to the position file, in the canonical form."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from advisor.files import unless_empty
from advisor.games.dangerous_planet.alert_deck import write_alerts
from advisor.games.dangerous_planet.codes import FACE_UP_SKILLS, Deck, Device, Outcome, Skill
from advisor.games.dangerous_planet.dealing import opening_agenda
from advisor.games.dangerous_planet.layouts import write_map
from advisor.games.dangerous_planet.pending import write_pending
from advisor.games.dangerous_planet.rules import Skills
from advisor.games.dangerous_planet.schema import GAME_NAME, OUTCOME_NAMES, UNKNOWN_CARD
from advisor.games.dangerous_planet.snapshot import Snapshot
from advisor.games.dangerous_planet.table import Table
from advisor.games.dangerous_planet.variants import Variant
from advisor.games.dangerous_planet.vocabulary import DEVICE_NAMES, SKILL_NAMES, SYSTEM_NAMES
from advisor.keys import FORMAT


def write_document(table: Table, snapshot: Snapshot) -> dict[str, Any]:
    setup = snapshot.agenda == opening_agenda(table, snapshot.crew)
    outcome = snapshot.outcome != Outcome.PLAYING and OUTCOME_NAMES[snapshot.outcome]
    face_up = _skill_names(snapshot.face_up_skills)
    seen_tiles = (card for card in Counter(snapshot.seen).elements() if table.cards[card].deck == Deck.TILES)
    return {
        "game": GAME_NAME,
        "format": FORMAT,
        **({"difficulty": table.difficulty} if table.difficulty else {"target": table.target}),
        "variants": [variant.value for variant in table.variants],
        **unless_empty({"setup": setup, "outcome": outcome}),
        "turn": table.role_names[snapshot.turn],
        "actions_left": snapshot.actions_left,
        "shuttle": {
            "hull": snapshot.hull,
            "swarm": snapshot.swarm,
            "collected": snapshot.collected,
            "destroyed": snapshot.destroyed,
            "offline": sorted(SYSTEM_NAMES[system] for system in snapshot.offline),
            "anomalies": sorted(table.anomalies[anomaly].text for anomaly in snapshot.anomalies),
            "relics": sorted(table.relic_names[relic] for relic in snapshot.relics),
        },
        "skills": {
            "face_up": face_up + [UNKNOWN_CARD] * (FACE_UP_SKILLS - len(face_up)),
            **unless_empty({"discard": _skill_names(snapshot.discards)}),
        },
        "alerts": write_alerts(table, snapshot),
        "tunnels": {
            **write_map(table.tunnels),
            "revealed": [table.tunnels.tile_name(tile) for tile in sorted(snapshot.revealed)],
            **unless_empty({"seen": sorted(map(table.card_name, seen_tiles))[: len(snapshot.revealed)]}),
        },
        "bugs": _piles(table, snapshot.bugs),
        "artifacts": _piles(table, snapshot.artifacts),
        "devices": _devices(table, snapshot),
        **unless_empty({"pending": write_pending(table, snapshot, setup)}),
        "crew": [
            {
                "role": role,
                "at": table.tunnels.name(member.at),
                "hand": _skill_names(member.hand),
                "injured": member.injured,
                "tools": sorted(map(table.tool_name, member.tools)),
                **({"carrying": member.carried} if Variant.GET_TO_THE_SHUTTLE in table.variants else {}),
            }
            for role, member in zip(table.role_names, snapshot.crew, strict=True)
        ],
    }


def _skill_names(skills: Skills) -> list[str]:
    return sorted(SKILL_NAMES[skill] for skill in Skill for _ in range(skills[skill]))


def _piles(table: Table, counts: Mapping[int, int]) -> dict[str, int]:
    return {table.tunnels.name(location): count for location, count in sorted(counts.items()) if count}


def _devices(table: Table, snapshot: Snapshot) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for device, location in sorted(snapshot.devices.items()):
        at = table.tunnels.name(location)
        keys[DEVICE_NAMES[device]] = (
            {"at": at, "damage": snapshot.force_field_damage} if device == Device.FORCE_FIELD else at
        )
    keys |= unless_empty({"destroyed": sorted(DEVICE_NAMES[device] for device in snapshot.lost_devices)})
    if snapshot.frozen:
        location, bugs = snapshot.frozen
        at = table.tunnels.name(location)
        keys["frozen"] = at if bugs == snapshot.bugs[location] else {"at": at, "bugs": bugs}
    return keys
