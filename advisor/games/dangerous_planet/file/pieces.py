"""Reading the pieces of a position file: Bugs, Artifacts, Devices and the crew."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import fold, unknown
from advisor.gamekit.keys import Faults
from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    BUG_TOKENS,
    MAX_HAND,
    MAX_TOOLS,
    SHUTTLE,
    Device,
)
from advisor.games.dangerous_planet.file.schema import DeviceKeys, FrozenKeys, MemberKeys, PlacedKeys
from advisor.games.dangerous_planet.model.names import DEVICE_NAMES, DEVICE_TITLES, parse_device, parse_skills
from advisor.games.dangerous_planet.model.rules import NO_SKILLS
from advisor.games.dangerous_planet.model.snapshot import HeldTool, Member, Snapshot
from advisor.games.dangerous_planet.model.tunnels import tile_of
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.phrases.templates import parse_each
from advisor.games.dangerous_planet.scenario.compiled import Scenario

# What may follow a Tool's name, and whether it is then flipped. Where two spellings meet, the later counts.
_SIDES = {form.format(side): side == "b" for form in (" side {}", " (side {})", " ({})", " {}", "") for side in "ba"}


@dataclass(frozen=True)
class BoardReader:
    """Fills in a snapshot whose revealed tiles are known. Only what is physically impossible is a fault."""

    scenario: Scenario
    snapshot: Snapshot
    faults: Faults
    mapped: bool  # if the map itself is at fault, no location can be checked

    def read_bugs(self, entries: Mapping[str, Any], marching: bool) -> None:
        for typed, location, count in self._piles("bugs", entries):
            if location == SHUTTLE and not marching:
                self.faults.add(f"bugs.{typed}", "Bugs never stay in the Shuttle; lower shuttle.hull for their damage")
            self.snapshot.bugs[location] = count

    def read_artifacts(self, entries: Mapping[str, Any]) -> None:
        for typed, location, count in self._piles("artifacts", entries):
            with self.faults.at(f"artifacts.{typed}"):
                if location == SHUTTLE:
                    raise InputError("Artifacts in the Shuttle are on the track; count them in shuttle.collected")
                self._check_floor("an Artifact", location)
                self.snapshot.artifacts[location] = count

    def read_devices(self, keys: DeviceKeys) -> None:
        for name in keys.destroyed:
            with self.faults.at("devices.destroyed"):
                self.snapshot.lost_devices.add(parse_device(name))
        for device, name in DEVICE_NAMES.items():
            if (value := getattr(keys, name)) is not None:
                key = f"devices.{name}"
                placed = self.faults.check(PlacedKeys, value if isinstance(value, Mapping) else {"at": value}, key)
                with self.faults.at(key):
                    self._damage(device, placed.damage)
                with self.faults.at(key):
                    if (location := self._location(placed.at, key)) is not None:
                        self._deploy(device, location)
        if keys.frozen is not None:
            key, value = "devices.frozen", keys.frozen
            frozen = self.faults.check(FrozenKeys, value if isinstance(value, Mapping) else {"at": value}, key)
            with self.faults.at(key):
                if (location := self._location(frozen.at, key)) is not None and not self.faults.under("bugs"):
                    self._freeze(location, frozen.bugs)

    def read_member(self, keys: MemberKeys, tools: list[HeldTool], key: str) -> None:
        member = Member(tools=tools, injured=keys.injured, carried=keys.carrying)
        self.snapshot.crew.append(member)
        with self.faults.at(f"{key}.at"):
            if self.mapped:
                member.at = self.scenario.tunnels.location(keys.at)
                self._check_floor("a pawn", member.at)
        with self.faults.at(f"{key}.hand"):
            member.hand = read_skills(keys.hand)
        if (held := sum(member.hand) + len(member.tools)) > MAX_HAND:
            self.faults.add(f"{key}.hand", f"{held} cards are more than the limit of {MAX_HAND} in one hand")
        if keys.carrying and Variant.GET_TO_THE_SHUTTLE not in self.scenario.variants:
            self.faults.add(f"{key}.carrying", f"Artifacts are carried only in {Variant.GET_TO_THE_SHUTTLE}")
        elif keys.carrying and keys.injured:
            self.faults.add(f"{key}.carrying", "an injured player has dropped them; list them under [artifacts]")

    def check_supplies(self) -> None:
        """No more pieces are in play than the box holds."""
        snapshot, crew = self.snapshot, self.snapshot.crew
        bugs = sum(snapshot.bugs.values()) + snapshot.force_field_damage
        if bugs > BUG_TOKENS:
            under = ", those under the Force Field included" * bool(snapshot.force_field_damage)
            self.faults.add("bugs", f"{bugs} Bugs are on the table{under}; the box has {BUG_TOKENS}")
        loose = sum(snapshot.artifacts.values()) + sum(member.carried for member in crew)
        if snapshot.collected + snapshot.destroyed + loose > ARTIFACT_TOKENS:
            counts = f"{snapshot.collected} collected, {snapshot.destroyed} destroyed and {loose} in the tunnels"
            self.faults.add("artifacts", f"{counts} are more than the box's {ARTIFACT_TOKENS} Artifacts")
        if (tools := sum(len(member.tools) for member in crew)) > MAX_TOOLS:
            self.faults.add("crew", f"the crew holds {tools} Tools; the box has {MAX_TOOLS}")
        skills = sum(map(sum, (snapshot.face_up_skills, snapshot.discards, *(member.hand for member in crew))))
        if skills > (box := sum(self.scenario.catalog["skills"])) and not self.faults.under("crew"):
            self.faults.add("skills", f"{skills} Skills are in hands, face up or discarded; the box has {box}")

    def _piles(self, key: str, entries: Mapping[str, Any]) -> list[tuple[str, int, int]]:
        """Each entry that is not 0: its name as typed, its location and its count."""
        piles = []
        names: dict[int, str] = {}
        for typed, value in entries.items():
            shown = typed[:60]
            count = self.faults.count(value, f"{key}.{shown}")
            with self.faults.at(f"{key}.{shown}"):
                if (location := self._location(typed, f"{key}.{shown}")) is None:
                    continue
                if names.setdefault(location, shown) != shown:
                    raise InputError(f"this is the same location as {names[location]}; list it once")
                if count:
                    piles.append((shown, location, count))
        return piles

    def _location(self, text: str | None, key: str) -> int | None:
        """None if an earlier fault leaves it unknown."""
        if text is None and not self.faults.under(key):
            raise InputError('needs its location, as in { at = "A3f" }')
        return None if text is None or not self.mapped else self.scenario.tunnels.location(text)

    def _check_floor(self, piece: str, location: int) -> None:
        tile, tunnels = tile_of(location), self.scenario.tunnels
        if tile is None and location != SHUTTLE:
            raise InputError(f"{piece} cannot be on a Nest")
        if tile is not None and tile not in self.snapshot.revealed and not self.faults.under("tunnels"):
            raise InputError(
                f'{piece} cannot be on a face-down tile; add "{tunnels.tile_names[tile]}" to tunnels.revealed'
            )

    def _deploy(self, device: Device, location: int) -> None:
        if location == SHUTTLE:
            raise InputError("a Device cannot be in the Shuttle; leave out one that has not been deployed")
        self._check_floor("a Device", location)
        if device in self.snapshot.lost_devices:
            raise InputError("it is also listed as destroyed")
        for other, taken in self.snapshot.devices.items():
            if taken == location:
                raise InputError(f"the {DEVICE_TITLES[other]} is there too, and a location holds one Device")
        self.snapshot.devices[device] = location

    def _damage(self, device: Device, damage: int) -> None:
        limit = self.scenario.catalog.devices[device].strength if device == Device.FORCE_FIELD else 1
        if damage >= limit:
            raise InputError(f"damage {limit} destroys it: the most is {limit - 1}, or list it under devices.destroyed")
        if damage:
            self.snapshot.force_field_damage = damage

    def _freeze(self, location: int, bugs: int | None) -> None:
        stack = self.snapshot.bugs.get(location, 0)
        if stack < (bugs or 1):
            raise InputError(f"the Stasis marker needs its Bugs, and [bugs] has {stack} there")
        self.snapshot.frozen = location, bugs or stack


def read_tools(
    scenario: Scenario, crew: Mapping[str, MemberKeys], faults: Faults
) -> tuple[Scenario, dict[str, list[HeldTool]]]:
    """Each member's Tools, and the table with any that the file defines."""
    held: dict[str, list[HeldTool]] = {key: [] for key in crew}
    for key, member in crew.items():
        for text in member.tools:
            with faults.at(f"{key}.tools"):
                scenario, tool = read_tool(scenario, text)
                held[key].append(tool)
    return scenario, held


def read_tool(scenario: Scenario, text: str) -> tuple[Scenario, HeldTool]:
    """``NAME``, or ``NAME B`` once flipped; then ``= TEXT`` if the catalog lacks it. ``Name: text`` will do too."""
    known = {
        fold(name) + side: HeldTool(kind, flipped)
        for side, flipped in _SIDES.items()
        for kind, name in enumerate(scenario.tool_names)
    }
    name, equals, definition = text.partition("=")
    if not equals and fold(text) in known:
        tool = known[fold(text)]
    elif equals or ":" in text:
        sided = re.fullmatch(r"(.+) ([ABab]) *", name) if equals else None
        scenario, kind = scenario.with_tool(f"{sided[1]}={definition}" if sided else text)
        tool = HeldTool(kind, bool(sided and sided[2] in "bB"))
    else:
        hint = 'A Tool that the catalog lacks is written "NAME = TEXT"' + worded(", or added with `advisor cards`")
        raise InputError(f"{unknown('Tool', text, scenario.tool_names)}. {hint}")
    if tool.flipped and len(scenario.tools[tool.kind].tool.sides) < 2:
        raise InputError(f"the {scenario.tool_names[tool.kind]} has no side B; once used, leave it out")
    return scenario, tool


def read_skills(entries: Sequence[str]) -> tuple[int, ...]:
    """The count of each Skill in a list of names or letters. The error names every entry that is neither."""
    return tuple(map(sum, zip(NO_SKILLS, *parse_each(parse_skills, entries), strict=True)))
