"""``set``: correcting a position's document in the words of the table. The position's reader checks the result."""

import re
from contextlib import suppress
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fold, split_first, split_list, unknown
from advisor.base.toml_text import parse_toml
from advisor.games.dangerous_planet.codes import Device
from advisor.games.dangerous_planet.companion.abbreviations import (
    fitting,
    one_name,
    read_names,
    split_words,
    take_name,
)
from advisor.games.dangerous_planet.file.pending import actions_are_over
from advisor.games.dangerous_planet.model.names import DEVICE_NAMES, SYSTEM_NAMES, SYSTEM_SPELLINGS
from advisor.games.dangerous_planet.model.snapshot import HeldTool
from advisor.games.dangerous_planet.model.tunnels import is_place_name, tile_of
from advisor.games.dangerous_planet.phrases.reading import is_prose
from advisor.games.dangerous_planet.position import Position

EXAMPLES = {
    "bugs": "A5f 3 nestC 2",
    "artifacts": "A4n 2",
    "device": "zapper A3f",
    "frozen": "A5f",
    "revealed": "A1-A4 C1",
    "hidden": "A4",
    "at": "sol A3f",
    "hand": "adm ccst",
    "tools": "adm grenade, medkit B",
    "injured": "sol",
    "healed": "sol",
    "carrying": "sol 1",
    "turn": "sol",
    "actions": "2",
    "hull": "3",
    "swarm": "2",
    "collected": "7",
    "destroyed": "1",
    "offline": "comm",
    "online": "comm",
    "anomalies": "move -1; swarm +1",
    "relics": "extra-move; kill +1",
    "skills": "cst",
    "discards": "ccet",
    "alerts": "3a; off comm",
    "drawn": "4c",
    "left": "19",
    "difficulty": "veteran",
}
_ALIASES = {"bug": "bugs", "artifact": "artifacts", "devices": "device", "tool": "tools", "alert": "alerts"}
_ALIASES |= {"actions left": "actions", "alerts left": "left", "alerts face up": "alerts", "alerts drawn": "drawn"}
_ALIASES |= {"skills face up": "skills", "skills discard": "discards", "tunnels revealed": "revealed"}
_ALIASES |= {"anomaly": "anomalies", "relic": "relics", "target": "difficulty", "devices frozen": "frozen"}
# Here an "=" follows the name of a card, and not a key.
_NAMES_A_CARD = re.compile(r"(alerts?|drawn|anomaly|anomalies|relics?) (?!=|(left|face.up|drawn) =)", re.IGNORECASE)
_OF_A_MEMBER = ("at", "hand", "tools", "injured", "healed", "carrying")
_SHUTTLE_COUNTS = ("hull", "swarm", "collected", "destroyed")
_NONE = ("none", "-")


def edited(position: Position, text: str) -> dict[str, Any]:
    editor = _Editor(position)
    editor.document.pop("outcome", None)
    first, value = split_first(text)
    if keyed := _keyed(position, text):
        key, value = keyed
        if not value:
            raise InputError(f'the value is missing, as in "set {key} {EXAMPLES[key]}"')
        editor.set(key, value)
    elif "." in first or first == "variants":
        editor.set_raw(first.split("."), value.removeprefix("=").strip())
    else:
        raise InputError(unknown("key", first, EXAMPLES) + '. Plain "set" lists them')
    return editor.document


def _keyed(position: Position, text: str) -> tuple[str, str] | None:
    """A key and its value. A position file's keys will do too, and a Role or a Device may come first."""
    first, rest = split_first(text if _NAMES_A_CARD.match(text) else text.replace(" = ", " ", 1))
    if first.casefold().startswith(("alerts.seen", "alerts.pass", "devices.destroyed")):
        return None
    words = [*re.split("[._]", first), *rest.split()]
    if len(words) > 1 and words[0].casefold() in ("shuttle", "crew"):
        del words[0]
    for length in (3, 2, 1):
        key = fold(" ".join(words[:length]))
        if (key := _ALIASES.get(key, key)) in EXAMPLES:
            return key, " ".join(words[length:])
    for length in (1, 2):
        name, key = " ".join(words[:length]), fold(" ".join(words[length : length + 1]))
        if key in _OF_A_MEMBER and fitting(name, position.scenario.role_names):
            return key, " ".join([name, *words[length + 1 :]])
    if len(first) > 2 and fitting(words[0], DEVICE_NAMES.values()):
        return "device", " ".join(words)
    return None


class _Editor:
    def __init__(self, position: Position) -> None:
        self.scenario = position.scenario
        self.document = position.document()
        self._actions_are_over = position.result == "playing" and actions_are_over(position.snapshot.agenda)

    def set(self, key: str, value: str) -> None:
        """Counts and pieces change only where they are named. Lists of cards are replaced whole."""
        document, shuttle, scenario = self.document, self.document["shuttle"], self.scenario
        text = "" if value.casefold() in _NONE else value
        match key:
            case "bugs" | "artifacts":
                self._piles(key, text)
            case "device":
                self._devices(split_words(text))
            case "frozen":
                document["devices"].pop("frozen", None)
                document["devices"] |= {"frozen": text} if text else {}
            case "revealed" | "hidden":
                self._tiles(text, key == "revealed")
            case "injured" | "healed":
                self._injuries(split_words(text), key == "injured")
            case _ if key in _OF_A_MEMBER:
                self._member(key, split_words(text))
            case "turn":
                document["turn"] = one_name("crew member", value, scenario.role_names)
                for spent in ("actions_left", "pending", "setup"):
                    document.pop(spent, None)
                document["alerts"].pop("drawn", None)
            case "actions" if self._actions_are_over:
                again = f"set turn {self.document['turn']}"
                raise InputError(
                    f'this turn\'s actions are over; "undo" goes back, and "{again}" starts the turn again'
                )
            case "actions":
                document["actions_left"] = _number(value)
            case _ if key in _SHUTTLE_COUNTS:
                shuttle[key] = _number(value)
            case "offline" | "online":
                named = set(_systems(text))
                offline = {*shuttle["offline"]}
                shuttle["offline"] = sorted(offline - named if key == "online" else offline | named if text else ())
            case "anomalies":
                shuttle[key] = [scenario.anomaly_face(each).line for each in split_list(text, ";")]
            case "relics":
                shuttle[key] = self._relics(text)
            case "skills" | "discards":
                document["skills"]["face_up" if key == "skills" else "discard"] = text
            case "alerts":
                document["alerts"]["face_up"] = [self._alert(each) for each in split_list(text, ";")]
            case "drawn":
                document["alerts"]["drawn"] = self._alert(value)
            case "left":
                document["alerts"]["left"] = _number(value)
            case "difficulty":
                document.pop("difficulty", None)
                document.pop("target", None)
                names = scenario.catalog.targets
                document |= {"target": _number(value)} if value.isdecimal() else {key: one_name(key, value, names)}

    def set_raw(self, path: list[str], text: str) -> None:
        """Any other key of the position file, with a value in TOML."""
        value: object = text
        with suppress(InputError):
            value = parse_toml(f"value = {text}")["value"]
        keys = self.document
        for key in path[:-1]:
            if not isinstance(keys := keys.setdefault(key, {}), dict):
                raise InputError(f'"{key}" has no keys under it. Plain "set" lists what can be set')
        keys[path[-1]] = value
        if text in _NONE:
            del keys[path[-1]]

    def _piles(self, key: str, text: str) -> None:
        words = split_words(text.replace("=", " "))
        if not words:
            self.document[key] = {}
        named = set()
        while words:
            count = _number(words.pop(0)) if words[0].isdecimal() else None
            place = self._take_place(words, stood_on=key == "artifacts")
            if count is None and not words:
                raise InputError(f'each location needs its count, as in "{EXAMPLES[key]}"')
            if place in named:
                raise InputError(f"{place} is given twice")
            named.add(place)
            self.document[key][place] = _number(words.pop(0)) if count is None else count
        devices = self.document["devices"]
        if frozen := devices.get("frozen"):
            at, held = (frozen["at"], frozen["bugs"]) if isinstance(frozen, dict) else (frozen, 0)
            if (bugs := self.document["bugs"].get(at, 0)) <= held:
                devices["frozen"] = at if bugs else None

    def _devices(self, words: list[str]) -> None:
        if not words:
            self.document["devices"] = {}
        devices = self.document["devices"]
        while words:
            name = take_name("Device", words, DEVICE_NAMES.values())
            devices.pop(name, None)
            devices["destroyed"] = [lost for lost in devices.get("destroyed", ()) if lost != name]
            if words and words[0].casefold() in (*_NONE, "destroyed", "lost"):
                devices["destroyed"] += [name] * (words.pop(0).casefold() not in _NONE)
                continue
            devices[name] = {"at": self._take_place(words)}
            if words and name == DEVICE_NAMES[Device.FORCE_FIELD] and words[0].isdecimal():
                devices[name]["damage"] = _number(words.pop(0))

    def _tiles(self, text: str, revealed: bool) -> None:
        tunnels, keys = self.scenario.tunnels, self.document["tunnels"]
        runs = split_words(re.sub(r"\s*(-|\bto\b)\s*", "-", text))
        named = {tunnels.tile_name(tile) for run in runs for tile in tunnels.tiles(run)}
        keys["revealed"] = sorted(
            {*keys["revealed"]} - named if not revealed else {*keys["revealed"], *named} if runs else ()
        )
        if len(keys.get("seen", ())) > len(keys["revealed"]):
            del keys["seen"]  # which face went back down is not known

    def _injuries(self, words: list[str], injured: bool) -> None:
        if not words:
            for member in self.document["crew"]:
                member["injured"] = False
        while words:
            member = self._take_member(words)
            stated = (
                words.pop(0).casefold() if words and words[0].casefold() in ("yes", "true", "no", "false") else "yes"
            )
            member["injured"] = injured == (stated in ("yes", "true"))

    def _member(self, key: str, words: list[str]) -> None:
        member = self._take_member(words)
        if not words:
            raise InputError(f'the value is missing, as in "set {key} {EXAMPLES[key]}"')
        words = [word for word in words if word.casefold() not in _NONE]
        if key == "at":
            member[key] = self._take_place(words)
            if words:
                raise InputError(f'"{" ".join(words)}" is left over at the end')
        elif key == "tools":
            member[key] = self._tools(words)
        else:
            member[key] = " ".join(words) if key == "hand" else _number(" ".join(words) or "0")

    def _alert(self, text: str) -> str:
        """The document cannot call a card by the name that only the table gave it."""
        named = (index for index, card in enumerate(self.scenario.cards) if fold(card.face.name) == fold(text))
        return next(map(self.scenario.card_name, named), text)

    def _relics(self, text: str) -> list[str]:
        """Commas part Relics too, except in a name or a sentence."""
        lines = {fold(name): self.scenario.relic_line(index) for index, name in enumerate(self.scenario.relic_names)}
        whole = ":" in text or "=" in text or is_prose(text)
        parts = (
            each
            for part in split_list(text, ";")
            for each in ([part] if whole or fold(part) in lines else split_list(part, ","))
        )
        return [lines.get(fold(part), part) for part in parts]

    def _tools(self, words: list[str]) -> list[str]:
        tools = []
        while words:
            if not fitting(words[0], self.scenario.tool_names):
                known = ", ".join(self.scenario.tool_names)
                new = f'Describe it: "{words[0]} = EFFECT" in the set-up, "card tools {words[0]} = EFFECT" in play'
                raise InputError(f'the catalog has no Tool "{words[0]}", only {known}. {new}')
            kind = self.scenario.tool_names.index(take_name("Tool", words, self.scenario.tool_names))
            side = words.pop(0).casefold() if words and words[0].casefold() in ("a", "b") else "a"
            tools.append(self.scenario.tool_line(HeldTool(kind, side == "b")))
        return tools

    def _take_member(self, words: list[str]) -> dict[str, Any]:
        member: dict[str, Any] = self.document["crew"][
            self.scenario.seat(take_name("crew member", words, self.scenario.role_names))
        ]
        return member

    def _take_place(self, words: list[str], stood_on: bool = True) -> str:
        """A tile that something stands on is face up, whatever the advisor thought."""
        if not words:
            raise InputError("the location is missing, such as A3f, nestC or shuttle")
        tunnels = self.scenario.tunnels
        length = next((n for n in (3, 2) if is_place_name(fold(" ".join(words[:n])))), 1)
        typed = " ".join(words[:length])
        location = tunnels.location("shuttle" if len(typed) > 1 and fitting(typed, ["shuttle"]) else typed)
        del words[:length]
        if stood_on and (tile := tile_of(location)) is not None:
            self.document["tunnels"]["revealed"].append(tunnels.tile_name(tile))
        return tunnels.name(location)


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text):
        raise InputError(f'needs a whole number from 0 up, not "{text[:40]}"')
    return int(text)


def _systems(text: str) -> list[str]:
    words = [word for word in split_words(text) if word.casefold() not in ("external", "internal", "system")]
    spelled = (SYSTEM_NAMES[SYSTEM_SPELLINGS[fold(word)]] if fold(word) in SYSTEM_SPELLINGS else word for word in words)
    return read_names("System", " ".join(spelled), SYSTEM_NAMES.values())
