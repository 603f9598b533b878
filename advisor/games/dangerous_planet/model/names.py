"""The names of Skills, Systems and Devices, and how costs are written."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import TypeVar

from advisor.base.errors import InputError
from advisor.base.names import fold, unknown
from advisor.games.dangerous_planet.codes import MAX_HAND, Device, Skill, System
from advisor.games.dangerous_planet.model.rules import Cost, Skills

T = TypeVar("T")

SKILL_LETTERS = "CESTA"
NEST_LETTERS = "ABCDEF"
OPTIONS = ("first", "second")
MAX_COST_ACTIONS = 9

# Names are for files and steps, titles for sentences.
SKILL_NAMES = {skill: skill.name.lower() for skill in Skill}
SYSTEM_NAMES = {system: system.name.lower() for system in System}
DEVICE_NAMES = {device: device.name.lower() for device in Device}
SKILL_TITLES = {skill: name.title() for skill, name in SKILL_NAMES.items()} | {Skill.ALIEN: "Alien Language"}
SYSTEM_TITLES = {
    System.TELEPORTER: "Teleporter",
    System.COMM: "Comm System",
    System.SCANNERS: "External Scanners",
    System.COMPUTERS: "Computers",
    System.SENSORS: "Internal Sensors",
}
DEVICE_TITLES = {device: fold(name).title() for device, name in DEVICE_NAMES.items()}


class Noun(Enum):
    """The kinds of thing that a step names. The value is the word for it in a message."""

    SEAT = "crew member"
    LOCATION = "location"
    TILE = "tile"
    SYSTEM = "System"
    DEVICE = "Device"
    SKILL = "Skill"
    ANOMALY = "Anomaly"
    TOOL_KIND = "Tool"
    CARD = "card"
    OPTION = "option"
    AMOUNT = "amount"
    PASSING = "Skill to give or take"


def _spellings(*names: Mapping[T, str], **more: T) -> dict[str, T]:
    found = {fold(name): member for each in names for member, name in each.items()}
    return found | {fold(name): member for name, member in more.items()}


# Every accepted spelling, folded.
SKILL_SPELLINGS = _spellings(SKILL_NAMES, SKILL_TITLES)
SYSTEM_SPELLINGS = _spellings(
    SYSTEM_NAMES,
    SYSTEM_TITLES,
    comms=System.COMM,
    scanner=System.SCANNERS,
    computer=System.COMPUTERS,
    sensor=System.SENSORS,
)
DEVICE_SPELLINGS = _spellings(
    DEVICE_NAMES,
    rail_gun=Device.RAILGUN,
    shock=Device.SHOCK_FIELD,
    stasis=Device.STASIS_FIELD,
    forcefield=Device.FORCE_FIELD,
)
_LETTERS = dict(zip(SKILL_LETTERS.lower(), Skill, strict=True))
SKILL_WORDS = SKILL_SPELLINGS | _LETTERS


def _read(kind: str, text: str, spellings: Mapping[str, T], names: Mapping[T, str]) -> T:
    if (found := spellings.get(fold(text))) is None:
        raise InputError(unknown(kind, text, names.values()))
    return found


def parse_skill(text: str) -> Skill:
    """By name or by letter."""
    return _read("Skill", text, SKILL_WORDS, SKILL_NAMES)


def parse_system(text: str) -> System:
    return _read("System", text, SYSTEM_SPELLINGS, SYSTEM_NAMES)


def parse_device(text: str) -> Device:
    return _read("Device", text, DEVICE_SPELLINGS, DEVICE_NAMES)


def _terms(text: str) -> list[tuple[int, str]]:
    """Each word of ``2 actions + science``, with its count."""
    if re.search(r"(?<![a-z])[-\u2212]\s*\d|\d{4}", text, re.IGNORECASE):
        raise InputError("a count must be from 0 to 999")
    plain = re.sub(r"[+,]|\b(and|none|free)\b|(?<=alien) language", " ", fold(text))
    terms = re.findall(r"(?:([0-9]+) *)?([^ 0-9]+|[0-9]+)", plain)
    if any(word.isdecimal() for _, word in terms):
        raise InputError('a count needs a name after it, as in "2 science" or "1 action"')
    return [(int(count or 1), word) for count, word in terms]


def _count_skills(terms: list[tuple[int, str]]) -> Skills:
    counts = [0] * len(Skill)
    for count, word in terms:
        for name in word if count == 1 and set(word) <= set(_LETTERS) else [word]:
            counts[parse_skill(name)] += count
    return tuple(counts)


def parse_skills(text: str) -> Skills:
    """Reads ``CCS``, ``c c s``, ``2 command + science`` or ``none``."""
    return _count_skills(_terms(text))


def skill_letters(skills: Skills) -> str:
    return "".join(letter * count for letter, count in zip(SKILL_LETTERS, skills, strict=True))


def skills_text(skills: Skills) -> str:
    return " + ".join(f"{skills[skill]} {name}" for skill, name in SKILL_NAMES.items() if skills[skill]) or "none"


def parse_cost(text: str) -> Cost:
    """Reads ``2 actions + 2 engineering``, ``1 action SA`` or ``free``."""
    if not text.strip():
        raise InputError('a cost is missing, such as "1 action + 2 science" or "free"')
    terms = _terms(text)
    actions = sum(count for count, word in terms if word in ("action", "actions"))
    skills = _count_skills([term for term in terms if term[1] not in ("action", "actions")])
    if actions > MAX_COST_ACTIONS or sum(skills) > MAX_HAND:
        raise InputError(f"a cost is at most {MAX_COST_ACTIONS} actions and {MAX_HAND} Skills")
    return Cost(actions, skills)


def cost_text(cost: Cost) -> str:
    parts = [f"{cost.actions} action{'s' * (cost.actions > 1)}"] if cost.actions else []
    if any(cost.skills):
        parts.append(skills_text(cost.skills))
    return " + ".join(parts) or "free"
