"""The table of fields, in the order of the set-up: the map, the Shuttle's board, the tunnels and the crew."""

from functools import partial
from typing import Any

from advisor.gamekit.controls import Builder
from advisor.gamekit.fields import Ask, Field, FieldTable, Kind, Subjects, names, number, phrases, text
from advisor.gamekit.keys import Keys, Names, Section
from advisor.games.dangerous_planet.catalog.layouts import DEFAULT_LAYOUT
from advisor.games.dangerous_planet.catalog.settings import DIFFICULTIES
from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    BUG_TOKENS,
    FACE_UP_SKILLS,
    MAX_ACTIONS,
    MAX_ANOMALIES,
    MAX_HAND,
)
from advisor.games.dangerous_planet.fields import controls, edits
from advisor.games.dangerous_planet.file import schema
from advisor.games.dangerous_planet.model.names import DEVICE_NAMES, NEST_LETTERS
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.dealing import DEFAULT_DIFFICULTY

ALERT_HINT = "Type it as printed, or in short: 3a is 3 Bugs in Nest A. Also 2b 2e, off comm"
UNKNOWN = "unknown"

_CREW = Subjects[Position]("crew member", lambda position: position.scenario.role_names)
_LOCATIONS = Subjects[Position]("location", partial(controls.locations, nests=True))
_ON_TILES = Subjects[Position]("location", controls.locations)
_TYPED = text(blank="text")
_BOARD, _TURN = "The Shuttle's board", "This turn"
_NOUGHT = Ask[Position]("0", screen=_BOARD)
_PILES = Kind(Section, {}, "place")


def _letters(position: Position) -> str:
    return "".join(NEST_LETTERS[nest] for nest in position.scenario.tunnels.paths)


def _bare_map(position: Position) -> Any:
    from advisor.games.dangerous_planet.view.tunnel_map import draw_tunnels
    from advisor.text.layout import page

    return page(draw_tunnels(position.scenario.tunnels, set(), {}))


def _current(position: Position) -> str:
    return position.scenario.role_names[position.snapshot.turn]


FIELDS = FieldTable[Position](
    {
        "": schema.FileKeys,
        "[shuttle]": Keys,
        "[alerts]": schema.AlertKeys,
        "[tunnels]": schema.TunnelKeys,
        "[devices]": schema.DeviceKeys,
        "[[crew]]": schema.MemberKeys,
        "[skills]": Keys,
        "[pending]": schema.PendingKeys,
    },
    Field(
        "crew",
        "",
        names(),
        "Crew",
        options=controls.roles,
        edit=edits.crew,
        builders=controls.crew,
        ask=Ask(
            None, "The Roles in turn order, by their first letters: adm sci tac sold", always=True, remembered=True
        ),
    ),
    Field(
        "difficulty",
        "difficulty",
        text(),
        "Difficulty",
        "veteran",
        also=["target"],
        options=lambda position: [*position.scenario.catalog.targets, *Variant],
        edit=edits.difficulty,
        builders=controls.difficulty,
        ask=Ask(
            DEFAULT_DIFFICULTY,
            f"{', '.join(DIFFICULTIES)}; then any variants, as in veteran quick",
            always=True,
            remembered=True,
        ),
    ),
    Field(
        "map",
        "",
        _TYPED,
        "Map",
        also=["layout"],
        edit=edits.tunnels,
        options=lambda position: position.scenario.catalog.layouts,
        ask=Ask(
            DEFAULT_LAYOUT,
            lambda position: (
                f"{', '.join(position.scenario.catalog.layouts)}; or each tunnel's tiles, as in a6, b3 from a3, c5"
            ),
            always=True,
            remembered=True,
        ),
    ),
    Field(
        "nests",
        "tunnels.nests",
        Kind(Names, None, "text"),
        "Nests",
        ask=Ask(
            _letters,
            lambda position: (
                f"The letters of your Nests where this drawing has {' '.join(_letters(position))}, "
                f"as in {_letters(position)[::-1].lower()}"
            ),
            always=True,
            rematch=True,
            picture=_bare_map,
        ),
    ),
    Field(
        "hull",
        "shuttle.hull",
        number(default=None),
        "Hull markers",
        "3",
        most=lambda position: position.rules.max_hull,
        ask=Ask("all", "First the Shuttle board", screen=_BOARD),
    ),
    Field(
        "swarm",
        "shuttle.swarm",
        number(1, default=1),
        "Swarm",
        "2",
        most=lambda position: position.rules.max_swarm,
        ask=Ask("1", screen=_BOARD),
    ),
    Field("collected", "shuttle.collected", number(0, ARTIFACT_TOKENS), "Artifacts collected", "7", ask=_NOUGHT),
    Field("destroyed", "shuttle.destroyed", number(0, ARTIFACT_TOKENS), "Artifacts destroyed", "1", ask=_NOUGHT),
    Field(
        "offline",
        "shuttle.offline",
        names(),
        "Systems Offline",
        "comm tel",
        ask=Ask(screen=_BOARD),
        options=controls.systems,
        edit=partial(edits.systems, True),
        corrections=controls.system,
    ),
    Field("online", "", names(), "Systems Online", "comm", edit=partial(edits.systems, False)),
    Field(
        "anomalies",
        "shuttle.anomalies",
        phrases(most=MAX_ANOMALIES),
        "Anomalies",
        "move -1; swarm +1",
        also=["anomaly"],
        typed=controls.ANOTHER,
        ask=Ask(screen="Anomalies and Relics"),
        edit=edits.anomalies,
        options=controls.anomalies,
        held=lambda position, _: [position.scenario.anomaly_names[each] for each in position.snapshot.anomalies],
    ),
    Field(
        "relics",
        "shuttle.relics",
        phrases("some"),
        "Relics",
        "extra-move; kill +1",
        also=["relic"],
        typed="Or another, as in NAME: its text",
        ask=Ask(screen="Anomalies and Relics"),
        edit=edits.relics,
        options=controls.relics,
        held=lambda position, _: [position.scenario.relic_line(each) for each in sorted(position.snapshot.relics)],
    ),
    Field(
        "skills",
        "skills.face_up",
        names("many"),
        "Face-up Skills",
        "cst",
        options=controls.skills,
        held=lambda position, _: [
            each for each in position.document()["skills"]["face_up"] if each != schema.UNKNOWN_CARD
        ],
        most=lambda _: FACE_UP_SKILLS,
        ask=Ask(UNKNOWN, "Three letters, as in cst", always=True),
    ),
    Field("discards", "skills.discard", names("many"), "Discarded Skills", "ccet", options=controls.skills),
    Field(
        "left",
        "alerts.left",
        Kind(Any, None, "count"),
        "Alerts left",
        "19",  # a count, or `ColourKeys`
        most=lambda position: sum(position.rules.alert_counts),
        held=lambda position, _: [str(sum(position.snapshot.alerts_left))],
        ask=Ask("as after the set-up", "The deck and the face-up ones together", screen=_BOARD),
    ),
    Field(
        "alerts",
        "alerts.face_up",
        phrases(),
        "Face-up Alerts",
        "3a; off comm",
        also=["alert"],
        typed=controls.ANOTHER,
        options=controls.alerts,
        edit=edits.face_up_alerts,
        builders=controls.face_up_alerts,
        ask=Ask(UNKNOWN, f"The next first, with ; between. {ALERT_HINT}"),
    ),
    Field(
        "drawn",
        "alerts.drawn",
        text(),
        "The Alert that was drawn",
        "4c",
        options=controls.alerts,
        typed=controls.ANOTHER,
        edit=edits.drawn_alert,
        held=lambda position, _: controls.alert_names(position, position.snapshot.drawn),
    ),
    Field(
        "revealed",
        "tunnels.revealed",
        names("places"),
        "Revealed tiles",
        "A1-A4 C1",
        subjects=_ON_TILES,
        options=controls.tiles,
        edit=partial(edits.tiles, True),
        corrections=controls.tile,
        ask=Ask(hint="Now the tunnels. Tiles or runs of them, as in a1-4 c1 c2"),
    ),
    Field("hidden", "", names("places"), "Face-down tiles", "A4", edit=partial(edits.tiles, False)),
    Field(
        "bugs",
        "bugs",
        _PILES,
        "Bugs",
        "A5f 3 nestC 2",
        also=["bug"],
        subjects=_LOCATIONS,
        edit=partial(edits.piles, "bugs"),
        builders=partial(controls.piles, "Bugs"),
        corrections=partial(controls.pile, "Bugs", BUG_TOKENS),
        ask=Ask(hint="Each location (n near, f far) and its count, as in a5f 3 nestc 2"),
    ),
    Field(
        "artifacts",
        "artifacts",
        _PILES,
        "Artifacts in the tunnels",
        "A4n 2",
        also=["artifact"],
        ask=Ask(),
        subjects=_ON_TILES,
        edit=partial(edits.piles, "artifacts"),
        builders=partial(controls.piles, "Artifacts"),
        corrections=partial(controls.pile, "Artifacts", ARTIFACT_TOKENS),
    ),
    Field(
        "device",
        "",
        _TYPED,
        "Devices",
        "zapper A3f",
        also=["devices"],
        options=lambda _: DEVICE_NAMES.values(),
        edit=edits.devices,
        builders=controls.devices,
        corrections=controls.device,
        ask=Ask(hint="As in zap a3f, blast lost, force c1n 2 (its damage)"),
    ),
    Field(
        "frozen",
        "devices.frozen",
        Kind(Any, None, "place"),
        "Stasis marker",
        "A5f",  # a location, or `FrozenKeys`
        subjects=Subjects("location", lambda position: [*position.document()["bugs"]]),
        corrections=controls.stasis_marker,
    ),
    Field(
        "at",
        "crew.{}.at",
        text("shuttle", "place"),
        "{}'s location",
        "sol A3f",
        subjects=_CREW,
        edit=edits.location,
        options=partial(controls.locations, shuttle=True),
        ask=Ask("shuttle", "Now the crew. A location, as in a3f"),
    ),
    Field(
        "hand",
        "crew.{}.hand",
        names("many"),
        "{}'s Skills",
        "adm ccst",
        subjects=_CREW,
        options=controls.skills,
        most=lambda _: MAX_HAND,
        ask=Ask(
            hint="Letters: Command, Engineering, Science, Tactical, Alien Language, as in ccest. "
            "Before the opening discard, all five",
            always=True,
        ),
    ),
    Field(
        "tools",
        "crew.{}.tools",
        names("many")._replace(joiner="; "),
        "{}'s Tools",
        "adm grenade, medkit B",
        also=["tool"],
        subjects=_CREW,
        options=controls.tools,
        typed="Or another, as in NAME: its text",
        edit=edits.tools,
        held=lambda position, role: [
            *map(position.scenario.tool_name, position.snapshot.crew[position.scenario.seat(role)].tools)
        ],
        ask=Ask(hint='A name or its start; for one that is new, "Name: its text" or "NAME = by hand"', always=True),
    ),
    Field(
        "injured",
        "",
        names(),
        "Injured",
        "sol",
        ask=Ask(hint="Their Roles", screen=_TURN),
        subjects=_CREW,
        options=_CREW.of,
        edit=partial(edits.injuries, True),
        corrections=controls.injury,
        held=lambda position, _: [each["role"] for each in position.document()["crew"] if each["injured"]],
    ),
    Field("healed", "", names(), "Healed", "sol", edit=partial(edits.injuries, False)),
    Field(
        "carrying",
        "crew.{}.carrying",
        number(0, ARTIFACT_TOKENS),
        "{}'s Artifacts",
        "sol 1",
        subjects=_CREW,
        most=lambda position: ARTIFACT_TOKENS * position.rules.carry_artifacts,
    ),
    Field(
        "turn",
        "turn",
        text(),
        "Whose turn",
        "sol",
        ask=Ask(_current, screen=_TURN),
        subjects=_CREW,
        options=_CREW.of,
        edit=edits.turn,
        clears=["actions_left", "setup", "alerts.drawn"],
        corrections=lambda position, role: [Builder("It is their turn", f"turn {role}")] * (role != _current(position)),
    ),
    Field(
        "actions",
        "actions_left",
        number(0, MAX_ACTIONS, None),
        "Actions left",
        "2",
        ask=Ask("all", screen=_TURN),
        edit=edits.actions,
        subjects=Subjects("crew member", lambda position: [_current(position)]),
    ),
)
