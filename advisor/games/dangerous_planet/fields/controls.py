"""The options of the fields, and the controls of those that take more than one blank."""

from collections.abc import Mapping, Sequence

from advisor.gamekit.controls import Blank, Builder, Option, counter, options
from advisor.games.dangerous_planet.codes import BUG_TOKENS, FIRST_NEST, MAX_CREW, SHUTTLE, Device
from advisor.games.dangerous_planet.model.names import (
    DEVICE_NAMES,
    DEVICE_TITLES,
    SKILL_NAMES,
    SKILL_TITLES,
    SYSTEM_NAMES,
    SYSTEM_TITLES,
)
from advisor.games.dangerous_planet.model.snapshot import DRAWN
from advisor.games.dangerous_planet.model.tunnels import tile_of
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import offered_words, printed_words

ANOTHER = "Or another, as it is printed"


def roles(position: Position) -> list[Option]:
    return [
        Option(name, name, "role", {"colour": card.colour, "text": printed_words("role", card.value)})
        for name, card in position.scenario.catalog.roles.items()
    ]


def skills(_: Position) -> list[Option]:
    return [Option(name, SKILL_TITLES[skill], "skill") for skill, name in SKILL_NAMES.items()]


def systems(_: Position) -> list[Option]:
    return [Option(name, SYSTEM_TITLES[system]) for system, name in SYSTEM_NAMES.items()]


def tools(position: Position) -> list[Option]:
    held = {tool.kind for member in position.snapshot.crew for tool in member.tools}
    cards = [card for kind, card in enumerate(position.scenario.tools) if card.tool.copies or kind in held]
    used = (Option(f"{card.name} B", f"{card.name}, used once", "tool") for card in cards if len(card.tool.sides) > 1)
    return [*options((card.name for card in cards), "tool"), *used]


def alerts(position: Position) -> list[Option]:
    """Each once under its name, or else in plain words."""
    scenario = position.scenario
    cards = (each for each in zip(scenario.card_names, scenario.cards, strict=True) if each[1].kind == "alert")
    nameless = (
        Option(text, offered_words(card.face), "alert") for text, card in cards if not scenario.titles(card.face)
    )
    return options((*(str(card.name) for card in scenario.named_cards("alert")), *nameless), "alert")


def relics(position: Position) -> list[Option]:
    scenario = position.scenario
    return [Option(scenario.relic_line(at), card.called[0]) for at, card in enumerate(scenario.relics)]


def anomalies(position: Position) -> list[Option]:
    scenario = position.scenario
    return [
        Option(text, scenario.called(each)[0])
        for text, each in zip(scenario.anomaly_names, scenario.anomalies, strict=True)
    ]


def alert_names(position: Position, card: int | None, place: int = DRAWN) -> list[str]:
    """As it is among the options."""
    if card is None:
        return []
    scenario, copy = position.scenario, position.snapshot.copy(card, place)
    names = scenario.titles(scenario.cards[card].face, scenario.cards[card].deck)
    return [scenario.said.get(copy) or next(iter(names), scenario.card_names[card])]


def face_up_alerts(position: Position, _: str) -> list[Builder]:
    """A blank for each place, since their order decides which is drawn."""
    offered, cards = [Option("?", "Not known"), *alerts(position)], position.snapshot.face_up_alerts
    blanks = [
        Blank(label, "one", offered, alert_names(position, cards[place], place) or ["?"], typed=ANOTHER)
        for place, label in enumerate(("The next Alert", "The one after it"))
    ]
    return [Builder("Face-up Alerts", "{}; {}", blanks)]


def tiles(position: Position) -> list[Option]:
    """A tap on one takes those on the way to it too, since they have nearly always been turned."""
    names = (tunnels := position.scenario.tunnels).tile_names
    ways = {tile: path[:at] for path in tunnels.paths.values() for at, tile in enumerate(path)}
    return [
        Option(name, name, details={"places": [f"{name}n", f"{name}f"], "with": [names[each] for each in ways[tile]]})
        for tile, name in enumerate(names)
    ]


def locations(position: Position, nests: bool = False, shuttle: bool = False) -> list[str]:
    tunnels = position.scenario.tunnels
    return [tunnels.name(at) for at in tunnels.locations if (nests or at < FIRST_NEST) and (shuttle or at != SHUTTLE)]


# Values


def crew(position: Position, _: str) -> list[Builder]:
    held = position.scenario.role_names
    return [
        Builder("Crew", "{}", [Blank("Tap the Roles in turn order", "some", roles(position), held, 1, MAX_CREW, ", ")])
    ]


def difficulty(position: Position, _: str) -> list[Builder]:
    scenario = position.scenario
    levels = [Option(name, f"{name.title()}: {target}") for name, target in scenario.catalog.targets.items()]
    variants = [Option(each, each.replace("-", " ").capitalize()) for each in Variant]
    blanks = [
        Blank("Artifacts to win", "one", levels, [scenario.difficulty] if scenario.difficulty else []),
        Blank("Variants", "some", variants, [*scenario.variants], empty=""),
    ]
    return [Builder("Difficulty", "{} {}", blanks)]


def piles(label: str, position: Position, _: str) -> list[Builder]:
    blanks = [_place(position, nests=label == "Bugs"), counter(label, 1, BUG_TOKENS, 1)]
    rows = [[[place], [str(many)]] for place, many in position.document()[label.lower()].items()]
    return [Builder(label, "{} {}", blanks, " ", rows)]


def devices(position: Position, _: str) -> list[Builder]:
    now, tunnels = position.snapshot, position.scenario.tunnels
    named = {each: Option(name, DEVICE_TITLES[each]) for each, name in DEVICE_NAMES.items()}
    rows = {each: [[DEVICE_NAMES[each]], [tunnels.name(at)]] for each, at in now.devices.items()}
    any_one, field = Blank("Device", "one", [*named.values()]), named.pop(Device.FORCE_FIELD)
    fielded = [[*row, [str(now.force_field_damage)]] for row in [rows.pop(Device.FORCE_FIELD, None)] if row]
    blanks = [Blank("Device", "one", [field], [field.text]), _place(position), _damage(position)]
    return [
        Builder("Deployed", "{} {}", [Blank("Device", "one", [*named.values()]), blanks[1]], " ", [*rows.values()]),
        Builder("The Force Field", "{} {} {}", blanks, " ", fielded),
        Builder("Destroyed", "{} lost", [any_one], " ", [[[DEVICE_NAMES[each]]] for each in now.lost_devices]),
    ]


# Corrections of one subject


def pile(label: str, most: int, position: Position, place: str) -> list[Builder]:
    held = position.document()[label.lower()].get(place, 0)
    return [Builder(label, f"{label.lower()} {place} {{}}", [counter(label, held, most)])]


def tile(position: Position, place: str) -> list[Builder]:
    face_up = tile_of(position.scenario.tunnels.location(place)) in position.snapshot.revealed
    return _either("Tile", f"{{}} {place[:-1]}", {"revealed": "Face up", "hidden": "Face down"}, face_up)


def stasis_marker(position: Position, place: str) -> list[Builder]:
    frozen = position.snapshot.frozen
    here = bool(frozen and position.scenario.tunnels.name(frozen[0]) == place)
    return _either("Stasis marker", "frozen {}", {place: "Here", "none": "Off the board"}, here)


def system(position: Position, name: str) -> list[Builder]:
    offline = name in position.document()["shuttle"]["offline"]
    return _either("System", f"{{}} {name}", {"offline": "Offline", "online": "Online"}, offline)


def injury(position: Position, role: str) -> list[Builder]:
    injured = position.snapshot.crew[position.scenario.seat(role)].injured
    return _either("Injury", f"{{}} {role}", {"injured": "Injured", "healed": "Not injured"}, injured)


def device(position: Position, name: str) -> list[Builder]:
    now, tunnels = position.snapshot, position.scenario.tunnels
    blanks = [_place(position, [tunnels.name(at) for each, at in now.devices.items() if DEVICE_NAMES[each] == name])]
    if name == DEVICE_NAMES[Device.FORCE_FIELD]:
        blanks.append(_damage(position))
    return [
        Builder("Deployed", f"device {name}" + " {}" * len(blanks), blanks),
        Builder("Not deployed", f"device {name} none"),
        Builder("Destroyed", f"device {name} destroyed"),
    ]


def _damage(position: Position) -> Blank:
    most = position.rules.devices[Device.FORCE_FIELD].strength - 1
    return counter("Damage", position.snapshot.force_field_damage, most)


def _place(position: Position, value: Sequence[str] = (), nests: bool = False) -> Blank:
    return Blank("Location", "place", options(locations(position, nests)), value)


def _either(label: str, template: str, labels: Mapping[str, str], is_first: bool) -> list[Builder]:
    choices = [Option(*each) for each in labels.items()]
    return [Builder(label, template, [Blank("It is", "one", choices, [choices[not is_first].text])])]
