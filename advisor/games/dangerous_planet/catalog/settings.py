"""Every value of the catalog that is not a deck: its key, its range, and how it is read and written."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up
from advisor.cards.values import key_form
from advisor.games.dangerous_planet.codes import ARTIFACT_TOKENS, BUG_TOKENS, MAX_HAND, Device
from advisor.games.dangerous_planet.model.names import (
    DEVICE_TITLES,
    NEST_LETTERS,
    SYSTEM_NAMES,
    SYSTEM_TITLES,
    cost_text,
    parse_cost,
    parse_skills,
    skills_text,
)
from advisor.games.dangerous_planet.model.rules import Cost, Skills
from advisor.games.dangerous_planet.model.tunnels import Tunnel, Tunnels, read_fork
from advisor.games.dangerous_planet.phrases.effects import MAX_DISTANCE
from advisor.games.dangerous_planet.phrases.reading import parse_card

SKILL_CARDS = 50
MAX_DISCOUNTS = 9
DIFFICULTIES = ("novice", "normal", "veteran", "insane")
ROLE_NAMES = (
    *("Admiral", "First Officer", "Sympathizer", "Tactical Officer", "Telepath", "Crewman"),
    *("Counselor", "Medical Officer", "Diplomat", "Scholar", "Science Officer", "Cyborg"),
    *("Teleporter Chief", "Chief Engineer", "Hacker", "Ensign", "Hologram", "Janitor"),
    *("Weapons Officer", "Soldier", "Spy"),
)


class Format(NamedTuple):
    parse: Callable[[str], Any]
    write: Callable[[Any], str | int]  # what `parse` reads back
    choices: tuple[str, ...] = ()


class Setting(NamedTuple):
    key: str
    label: str
    topic: str
    format: Format

    def text(self, given: object) -> str:
        """A TOML value as it would be typed."""
        if isinstance(given, Mapping) and self.format is LAYOUT:
            return _layout_text(given)
        parts = given if isinstance(given, list | tuple) else [given]
        if any(isinstance(part, bool) or not isinstance(part, int | str) for part in parts):
            raise InputError("needs a whole number, or a text in quotes")
        return ("; " if self.format is ABILITY else ", ").join(map(str, parts))


def slug(name: str) -> str:
    return fold(name).replace(" ", "-")


def _number(least: int, most: int) -> Format:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise InputError(f'needs a number from {least} to {most}, not "{text}"')
        return int(text)

    return Format(parse, int)


def _choice(*choices: str) -> Format:
    return Format(lambda text: look_up("choice", text, {choice: choice for choice in choices}), str, choices)


def _parse_activity(text: str) -> Cost:
    cost = parse_cost(f"{text} actions" if text.isdecimal() else text)
    if not cost.actions:
        raise InputError(f'needs at least 1 action, as in "{cost_text(cost._replace(actions=1))}"')
    return cost


def _parse_skill_deck(text: str) -> Skills:
    skills = parse_skills(text)
    if sum(skills) != SKILL_CARDS:
        raise InputError(f"these are {sum(skills)} Skill cards, and the box has {SKILL_CARDS}")
    return skills


def _parse_discounts(text: str) -> Skills:
    skills = parse_skills(text)
    if sum(skills) > MAX_DISCOUNTS:
        raise InputError(f"a Role has at most {MAX_DISCOUNTS} discounts")
    return skills


def _parse_spaces(text: str) -> frozenset[int]:
    spaces = [_number(1, ARTIFACT_TOKENS).parse(word) for word in re.findall(r"[^\s,]+", text) if fold(word) != "none"]
    if len(set(spaces)) < len(spaces):
        raise InputError("a space is listed twice")
    return frozenset(spaces)


def _parse_colour(text: str) -> str:
    if not re.fullmatch(r"[\w ]{1,20}", fold(text)):
        raise InputError('needs a short name, such as "purple"')
    return fold(text)


def _parse_layout(text: str) -> dict[str, Any]:
    """Reads ``A 6, B 3 from A3`` into a position's ``[tunnels]`` keys."""
    tunnels: dict[int, Tunnel] = {}
    for part in fold(text).split(","):
        match = re.fullmatch(r"([a-f]) ?=? ?([0-9]{1,3})(?: from (.+))?", part.strip())
        if not match or (nest := NEST_LETTERS.index(match[1].upper())) in tunnels:
            raise InputError('needs each tunnel once, with its own tiles, as in "A 6, B 3 from A3, C 5"')
        tunnels[nest] = Tunnel(int(match[2]), read_fork(match[3] or "shuttle"))
    Tunnels.build(tunnels)
    return {
        NEST_LETTERS[nest]: {"from": f"{NEST_LETTERS[fork[0]]}{fork[1]}", "tiles": tiles} if fork else tiles
        for nest, (tiles, fork) in sorted(tunnels.items())
    }


def _layout_text(layout: Mapping[str, Any]) -> str:
    def tunnel(given: object) -> str:
        if not isinstance(given, Mapping):
            return str(given)
        keys = {fold(key): value for key, value in given.items()}
        return f"{keys.get('tiles')} from {keys.get('from')}"

    return ", ".join(f"{letter} {tunnel(given)}" for letter, given in layout.items())


ABILITY = Format(lambda text: parse_card("role", text)[2], lambda ability: ability.text)
LAYOUT = Format(_parse_layout, _layout_text)
_ACTIVITY = Format(_parse_activity, cost_text)
_SPACES = Format(_parse_spaces, lambda spaces: " ".join(map(str, sorted(spaces))) or "none")


def _rules() -> Iterator[tuple[str, str, Format]]:
    yield "move", "move distance", _number(1, MAX_DISTANCE)
    yield "kills", "Bugs killed an action", _number(1, BUG_TOKENS)
    yield "heal", "cost of healing", _ACTIVITY
    yield "research", "cost of research", _ACTIVITY
    yield "computers.cost", "cost of the Computers", _ACTIVITY
    yield "computers.draw", "Skills from the Computers", _number(1, MAX_HAND)
    yield "teleporter.actions", "actions for the Teleporter", _number(1, 9)
    yield "comm.actions", "actions for the Comm System", _number(1, 9)
    yield "comm.cards", "Skills for one use of the Comm System", _number(1, MAX_HAND)
    yield "pass.cards", "cards handed over for one action", _number(1, MAX_HAND)
    yield "tool-use.actions", "actions to use a Tool", _number(0, 9)
    yield "repair.actions", "actions for a repair", _number(1, 9)
    for system, name in SYSTEM_NAMES.items():
        yield f"repair.{name}", f"cost of repairing the {SYSTEM_TITLES[system]}", Format(parse_cost, cost_text)
    for difficulty in DIFFICULTIES:
        yield f"target.{difficulty}", f"Artifacts to win on {difficulty.title()}", _number(1, ARTIFACT_TOKENS)
    yield "track.swarm", "Swarm spaces of the track", _SPACES
    yield "track.relics", "Relic spaces of the track", _SPACES
    yield "max-swarm", "top of the Swarm chart", _number(1, 12)
    yield "skills", "Skill deck", Format(_parse_skill_deck, skills_text)
    yield "ruling.bugs-enter", "Nest location where Bugs enter", _choice("far", "near")
    yield "ruling.opening-anomalies", "Anomalies among the opening Alerts", _choice("stay", "discard")
    yield "ruling.sensors-offline", "face-up Skills with Internal Sensors Offline", _choice("stay", "discard")
    yield "ruling.alert-passes", "passes through the Alerts in Unending Bugs", _number(2, 9)
    yield "ruling.delivery-actions", "actions to deliver in Get To The Shuttle", _number(0, 4)


def _settings() -> Iterator[Setting]:
    for key, label, form in _rules():
        yield Setting(key, label, "rules", form)
    for role in ROLE_NAMES:
        for part, label, form in (
            ("ability", "ability", ABILITY),
            ("colour", "colour", Format(_parse_colour, str)),
            ("rank", "rank", _number(1, 99)),
            ("actions", "actions", _number(1, 9)),
            ("hand", "hand size", _number(1, MAX_HAND)),
            ("discounts", "discounts", Format(_parse_discounts, skills_text)),
        ):
            yield Setting(f"{slug(role)}.{part}", f"{role}'s {label}", "roles", form)
    for device, title in DEVICE_TITLES.items():
        yield Setting(f"{slug(title)}.cost", f"{title}'s cost", "devices", _ACTIVITY)
        if device != Device.FORCE_FIELD:
            yield Setting(f"{slug(title)}.range", f"{title}'s range", "devices", _number(1, MAX_DISTANCE))
        if device != Device.STASIS_FIELD:
            yield Setting(f"{slug(title)}.strength", f"{title}'s strength", "devices", _number(1, 20))


SETTINGS = {setting.key: setting for setting in _settings()}
_BY_FORM = {key_form(key): setting for key, setting in SETTINGS.items()}


def find_setting(key: str) -> Setting | None:
    """By a key in any spelling. Any short name after ``layout`` makes one, since owners build their own."""
    form = re.sub(r" color$", " colour", key_form(key))
    if layout := re.fullmatch(r"layout ([a-z0-9 ]{1,30})", form):
        return Setting(f"layout.{slug(layout[1])}", f"layout {slug(layout[1])}", "layouts", LAYOUT)
    return _BY_FORM.get(form)


@lru_cache(maxsize=1024)
def parse_value(key: str, text: str) -> tuple[str, Any]:
    """A value's canonical text, and its meaning."""
    form = SETTINGS[key].format if key in SETTINGS else LAYOUT
    meaning = form.parse(text)
    return str(form.write(meaning)), meaning
