"""From a position file's keys to a table and its state. Every fault is found here, before the engine sees anything."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from advisor.base.errors import Fault, InputError
from advisor.base.names import fold, look_up
from advisor.gamekit.keys import FORMAT, Faults, Keys
from advisor.games.dangerous_planet.catalog import Catalog, RoleCard
from advisor.games.dangerous_planet.catalog.box import GAME
from advisor.games.dangerous_planet.catalog.layouts import read_map
from advisor.games.dangerous_planet.codes import FACE_UP_SKILLS, MAX_ACTIONS, MAX_GLIMPSES, Do
from advisor.games.dangerous_planet.fields import FIELDS
from advisor.games.dangerous_planet.file.alert_deck import read_alerts
from advisor.games.dangerous_planet.file.pending import actions_are_over, read_pending, read_spent
from advisor.games.dangerous_planet.file.pieces import BoardReader, read_skills, read_tools
from advisor.games.dangerous_planet.file.schema import (
    OUTCOME_NAMES,
    UNKNOWN_CARD,
    FileKeys,
    MemberKeys,
    SpentKeys,
    TunnelKeys,
)
from advisor.games.dangerous_planet.model.names import parse_system
from advisor.games.dangerous_planet.model.snapshot import Snapshot
from advisor.games.dangerous_planet.model.tunnels import Tunnel, Tunnels, tile_of
from advisor.games.dangerous_planet.model.variants import Variant, combine, read_variant
from advisor.games.dangerous_planet.scenario.compiled import Scenario
from advisor.games.dangerous_planet.scenario.dealing import DEFAULT_DIFFICULTY, check_crew_size, read_difficulty

_NO_MAP = Tunnels.build({0: Tunnel(1)})  # lets the rest of a file be checked when its map is at fault


def read_document(document: Mapping[str, Any], catalog: Catalog) -> tuple[Scenario, bytes]:
    """Raises ``InputError`` with all of the document's faults."""
    faults = Faults()
    keys = FIELDS.check(faults, "", document)
    if faults.under("format"):
        raise InputError(Fault("format", f"this version of the advisor reads only format {FORMAT}"))
    if keys.game and fold(keys.game) != fold(GAME):
        faults.add("game", f'this is not a position of "{GAME}"')
    with faults.at("crew"):
        if not keys.crew and not faults.under("crew"):
            raise InputError(
                'is missing; give each member a [[crew]] heading, with role = "Soldier" or the like under it'
            )
        check_crew_size(len(keys.crew) or 1)
    members = {f"crew[{seat}]": member for seat, member in enumerate([] if faults.under("crew") else keys.crew, 1)}
    crew = {key: FIELDS.check(faults, "[[crew]]", member, key) for key, member in members.items()}
    tunnel_keys = FIELDS.check(faults, "[tunnels]", keys.tunnels)
    tunnels = _read_tunnels(catalog, tunnel_keys, faults)
    roles = _read_roles(catalog, crew, faults)
    variants = _read_variants(keys.variants, faults)
    scenario = Scenario.lay_out(catalog, tunnels or _NO_MAP, roles, variants, _read_target(catalog, keys, faults))

    snapshot = Snapshot(crew=[], alerts_left=())
    scenario = _read_shuttle(scenario, snapshot, FIELDS.check(faults, "[shuttle]", keys.shuttle), faults)
    _read_skills(snapshot, FIELDS.check(faults, "[skills]", keys.skills), faults)
    scenario = read_alerts(scenario, snapshot, FIELDS.check(faults, "[alerts]", keys.alerts), keys.setup, faults)
    pending = FIELDS.check(faults, "[pending]", keys.pending)
    if tunnels:
        scenario = _read_tiles(scenario, snapshot, tunnel_keys, faults)
    scenario, tools = read_tools(scenario, crew, faults)
    board = BoardReader(scenario, snapshot, faults, mapped=tunnels is not None)
    board.read_bugs(keys.bugs, marching=pending.march is not None)
    board.read_artifacts(keys.artifacts)
    board.read_devices(FIELDS.check(faults, "[devices]", keys.devices))
    for key, member in crew.items():
        board.read_member(member, tools[key], key)
    board.check_supplies()
    if tunnels and crew and len(roles) == len(crew):
        scenario = read_pending(scenario, snapshot, pending, keys.setup, faults)
        scenario = read_spent(scenario, snapshot, faults.check(SpentKeys, keys.spent, "spent"), faults)
        scenario = _read_known_tiles(scenario, snapshot, tunnel_keys.known, faults)
    _read_turn(scenario, snapshot, keys, faults)
    if not tunnels and (keys.bugs or keys.artifacts or keys.devices or tunnel_keys.revealed):
        faults.add("tunnels", "no location has been checked, since that needs the map")
    faults.raise_any()
    return scenario, _pack(scenario, snapshot, keys.actions_left)


def _pack(scenario: Scenario, snapshot: Snapshot, actions_left: int | None) -> bytes:
    engine = scenario.engine
    try:
        if not actions_are_over(snapshot.agenda):
            if actions_left is None:
                idle = engine.pack(replace(snapshot, agenda=[], drawn=None, march=None, bugs={}, frozen=None))
                actions_left = min(engine.full_actions(idle, snapshot.turn), MAX_ACTIONS)
            snapshot.actions_left = actions_left
        return engine.pack(snapshot)
    except ValueError as error:
        raise InputError(f"this table cannot come about: {error}") from None


def _read_tunnels(catalog: Catalog, keys: TunnelKeys, faults: Faults) -> Tunnels | None:
    with faults.at("tunnels"):
        tunnels = read_map(catalog, keys)
        return None if faults.under("tunnels.layout", "tunnels.nests") else tunnels
    return None


def _read_roles(catalog: Catalog, crew: Mapping[str, MemberKeys], faults: Faults) -> list[RoleCard]:
    roles: list[RoleCard] = []
    for key, member in crew.items():
        with faults.at(f"{key}.role"):
            if member.role is None:
                if not faults.under(f"{key}.role"):
                    raise InputError('is missing; name the Role, as in role = "Soldier"')
            elif (role := catalog.role(member.role)) in roles:
                raise InputError(f"the {role.name} is listed twice")
            else:
                roles.append(role)
    return roles


def _read_variants(names: Sequence[str], faults: Faults) -> tuple[Variant, ...]:
    variants = []
    for name in names:
        with faults.at("variants"):
            variants.append(read_variant(name))
    with faults.at("variants"):
        return combine(variants)
    return ()


def _read_target(catalog: Catalog, keys: FileKeys, faults: Faults) -> int:
    with faults.at("difficulty"):
        if keys.difficulty is not None:
            target = read_difficulty(catalog, keys.difficulty)
            if keys.target not in (None, target):
                raise InputError(f"it means a target of {target}, not {keys.target}; give only one of the two keys")
            return target
    return keys.target or catalog.targets[DEFAULT_DIFFICULTY]


def _read_turn(scenario: Scenario, snapshot: Snapshot, keys: FileKeys, faults: Faults) -> None:
    with faults.at("turn"):
        if keys.turn is not None and scenario.roles and len(scenario.roles) == len(snapshot.crew):
            snapshot.turn = scenario.seat(keys.turn)
        elif keys.turn is not None:
            scenario.catalog.role(keys.turn)
    with faults.at("outcome"):
        if keys.outcome is not None:
            snapshot.outcome = look_up("outcome", keys.outcome, {name: each for each, name in OUTCOME_NAMES.items()})


def _read_shuttle(scenario: Scenario, snapshot: Snapshot, keys: Keys, faults: Faults) -> Scenario:
    snapshot.hull = scenario.max_hull if keys.hull is None else keys.hull
    snapshot.swarm, snapshot.collected, snapshot.destroyed = keys.swarm, keys.collected, keys.destroyed
    for key, value, most in (
        ("hull", snapshot.hull, scenario.max_hull),
        ("swarm", keys.swarm, scenario.catalog["max-swarm"]),
    ):
        if value > most:
            faults.add(f"shuttle.{key}", f"{value} is too high; the most is {most}")
    for name in keys.offline:
        with faults.at("shuttle.offline"):
            snapshot.offline.add(parse_system(name))
    for text in keys.anomalies:
        with faults.at("shuttle.anomalies"):
            scenario, anomaly = scenario.with_anomaly(scenario.anomaly_face(text))
            scenario = scenario.with_name(scenario.anomalies[anomaly], text)
            snapshot.anomalies.append(anomaly)
    for text in keys.relics:
        with faults.at("shuttle.relics"):
            scenario, relic = scenario.with_relic(text, snapshot.relics)
            if relic in snapshot.relics:
                raise InputError(f'"{scenario.relic_names[relic]}" is listed twice')
            snapshot.relics.add(relic)
    return scenario


def _read_skills(snapshot: Snapshot, keys: Keys, faults: Faults) -> None:
    def known(entries: Sequence[str]) -> tuple[int, ...]:
        return read_skills([entry.replace(UNKNOWN_CARD, " ") for entry in entries])

    with faults.at("skills.face_up"):
        snapshot.face_up_skills = known(keys.face_up)
        count = sum(snapshot.face_up_skills) + "".join(keys.face_up).count(UNKNOWN_CARD)
        if count > FACE_UP_SKILLS:
            raise InputError(f"at most {FACE_UP_SKILLS} Skills are face up, not {count}")
    with faults.at("skills.discard"):
        snapshot.discards = known(keys.discard)


def _read_tiles(scenario: Scenario, snapshot: Snapshot, keys: TunnelKeys, faults: Faults) -> Scenario:
    for text in keys.revealed:
        with faults.at("tunnels.revealed"):
            snapshot.revealed.update(scenario.tunnels.tiles(text))
    for text in keys.seen:
        with faults.at("tunnels.seen"):
            if text.strip() != UNKNOWN_CARD:
                scenario, card = scenario.with_tile(text)
                scenario = scenario.with_name((card, snapshot.seen.get(card, 0)), text)
                snapshot.seen[card] = snapshot.seen.get(card, 0) + 1
    if len(keys.seen) > len(snapshot.revealed) and not faults.under("tunnels.revealed"):
        faults.add(
            "tunnels.seen", f"lists {len(keys.seen)} faces, but only {len(snapshot.revealed)} tiles are revealed"
        )
    return scenario


def _read_known_tiles(scenario: Scenario, snapshot: Snapshot, faces: Mapping[str, str], faults: Faults) -> Scenario:
    """The face-down tiles that the players have looked at. The snapshot's agenda must have been read."""
    turned = snapshot.revealed - {tile_of(op.arg) for op in snapshot.agenda if op.do == Do.TILE}
    for name, text in faces.items():
        with faults.at("tunnels.known"):
            scenario, card = scenario.with_tile(text)
            if (tile := scenario.tunnels.tile(name)) in turned:  # as when a correction has revealed it
                snapshot.seen[card] = snapshot.seen.get(card, 0) + 1
            else:
                snapshot.known_tiles[tile] = card
    if len(snapshot.known_tiles) + len(snapshot.known_alerts) > MAX_GLIMPSES:
        faults.add("tunnels.known", f"with alerts.known, it lists more than the limit of {MAX_GLIMPSES} cards")
    return scenario
