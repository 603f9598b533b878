"""The shape of a position file, and the checking that gathers all of its faults at once."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from advisor.errors import Fault, InputError
from advisor.games.dangerous_planet.codes import (
    ARTIFACT_TOKENS,
    BUG_TOKENS,
    MAX_ACTIONS,
    MAX_AGENDA,
    MAX_ANOMALIES,
    MAX_BONUSES,
    MAX_TILES,
    Outcome,
)
from advisor.names import fold, unknown

GAME_NAME = "dangerous-planet"
FORMAT = 1
UNKNOWN_CARD = "?"
OUTCOME_NAMES: dict[Outcome, str] = {
    each: each.name.lower().replace("_", "-") for each in Outcome if each != Outcome.OVERFLOW
}
MAX_TEXT = 400  # characters in one value
MAX_ENTRIES = 100  # in one list or table


def _not_a_truth(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("needs a whole number")
    return value


def _split(value: object) -> object:
    return [part for part in re.split("[,;]", value) if part.strip()] if isinstance(value, str) else value


def _listed(value: object) -> object:
    """A phrase may hold commas of its own, so a text with one could be one card or several."""
    if isinstance(value, str) and "," in value:
        raise ValueError('needs a list, with each card in its own quotes: ["...", "..."]')
    return _split(value)


Number = Annotated[int, BeforeValidator(_not_a_truth)]
Count = Annotated[Number, Field(ge=0)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
Names = Annotated[list[Text], Field(max_length=MAX_ENTRIES), BeforeValidator(_split)]
Phrases = Annotated[list[Text], Field(max_length=MAX_ENTRIES), BeforeValidator(_listed)]
Section = Annotated[dict[str, Any], Field(max_length=MAX_ENTRIES)]


class Keys(BaseModel):
    """One table of the file. Every key has a default, which stands in for a bad value while the rest is checked."""

    model_config = ConfigDict(defer_build=True)


class FileKeys(Keys):
    game: Text = ""
    format: Number = Field(FORMAT, ge=1, le=FORMAT)
    difficulty: Text | None = None
    target: Number | None = Field(None, ge=1, le=ARTIFACT_TOKENS)
    variants: Names = []
    setup: bool = False
    turn: Text | None = None
    actions_left: Count | None = Field(None, le=MAX_ACTIONS)
    outcome: Text | None = None
    shuttle: Section = {}
    skills: Section = {}
    alerts: Section = {}
    tunnels: Section = {}
    bugs: Section = {}
    artifacts: Section = {}
    devices: Section = {}
    pending: Section = {}
    crew: list[Section] = []


class ShuttleKeys(Keys):
    hull: Count | None = None
    swarm: Number = Field(1, ge=1)
    collected: Count = Field(0, le=ARTIFACT_TOKENS)
    destroyed: Count = Field(0, le=ARTIFACT_TOKENS)
    offline: Names = []
    anomalies: Phrases = Field([], max_length=MAX_ANOMALIES)
    relics: Phrases = []


class SkillKeys(Keys):
    face_up: Names = []
    discard: Names = []


class AlertKeys(Keys):
    left: Any = None  # a count, or ColourKeys
    face_up: Phrases = []
    drawn: Text | None = None
    seen: Phrases = []
    pass_: Number = Field(1, ge=1, alias="pass")


class ColourKeys(Keys):
    yellow: Count = 0
    orange: Count = 0
    red: Count = 0


class TunnelKeys(Keys):
    layout: Text | None = None
    nests: Names | None = None
    revealed: Names = []
    seen: Phrases = []
    # Each is a count of tiles, or BranchKeys.
    A: Any = None
    B: Any = None
    C: Any = None
    D: Any = None
    E: Any = None
    F: Any = None


class BranchKeys(Keys):
    from_: Text = Field("shuttle", alias="from")
    tiles: Count | None = Field(None, le=MAX_TILES)


class DeviceKeys(Keys):
    # Each is a location, or PlacedKeys.
    zapper: Any = None
    blaster: Any = None
    railgun: Any = None
    shock_field: Any = None
    stasis_field: Any = None
    force_field: Any = None
    destroyed: Names = []
    frozen: Any = None  # a location, or FrozenKeys


class PlacedKeys(Keys):
    at: Text | None = None
    damage: Count = 0


class FrozenKeys(Keys):
    at: Text | None = None
    bugs: Number | None = Field(None, ge=1, le=BUG_TOKENS)


class MemberKeys(Keys):
    role: Text | None = None
    at: Text = "shuttle"
    hand: Names = []
    injured: bool = False
    tools: Names = []
    carrying: Count = Field(0, le=ARTIFACT_TOKENS)


class PendingKeys(Keys):
    agenda: Phrases | None = Field(None, max_length=MAX_AGENDA)
    march: Section | None = None
    next_actions: Number = Field(0, ge=-MAX_ACTIONS, le=MAX_ACTIONS)
    free_teleports_used: Count = Field(0, le=99)
    free_comms_used: Count = Field(0, le=99)
    powers_used: Phrases = []
    triggers_used: Phrases = []
    discount: Names = []
    bonuses: Phrases = Field([], max_length=MAX_BONUSES)


class MarchKeys(Keys):
    from_: Text = Field("", alias="from")
    at: Text = ""
    bugs: Count = Field(0, le=BUG_TOKENS)
    steps: Count = Field(0, le=99)


class CountKey(Keys):
    """A lone count, checked like any other."""

    count: Count = 0


K = TypeVar("K", bound=Keys)


class Faults:
    """Gathers the faults of one input, so that reading can go on after each."""

    def __init__(self) -> None:
        self._found: list[Fault] = []

    def add(self, key: str, message: str) -> None:
        self._found.append(Fault(key, message))

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Files any ``InputError`` of the block under this key."""
        try:
            yield
        except InputError as error:
            for fault in error.faults:
                self.add(".".join(filter(None, (key, fault.key))), fault.message)

    def under(self, *keys: str) -> bool:
        """Whether any of these keys has a fault. Checks that rest on it would only echo that fault."""
        return any(fault.key.startswith(keys) for fault in self._found)

    def raise_any(self) -> None:
        if self._found:
            raise InputError(dict.fromkeys(self._found))

    def check(self, shape: type[K], table: Mapping[str, Any], key: str = "") -> K:
        """Reads one table of the file, with the default for each value that is at fault."""
        names = {_squeeze(field.alias or name): field.alias or name for name, field in shape.model_fields.items()}
        prefix = f"{key}." if key else ""
        values: dict[str, Any] = {}
        for typed, value in list(table.items())[:MAX_ENTRIES]:
            name = names.get(_squeeze(str(typed)))
            if name is None:
                self.add(f"{prefix}{str(typed)[:60]}", _unknown_key(str(typed), list(names.values())))
            elif name in values:
                self.add(f"{prefix}{typed}", f'"{name}" is given twice')
            else:
                values[name] = value
        try:
            return shape.model_validate(values)
        except ValidationError as error:
            for problem in error.errors():
                name = str(problem["loc"][0])
                self.add(prefix + name, _describe(name, problem))
                values.pop(name, None)
            return shape.model_validate(values)

    def count(self, value: object, key: str) -> int:
        try:
            return CountKey.model_validate({"count": value}).count
        except ValidationError as error:
            self.add(key, _describe(key, error.errors()[0]))
            return 0


def _squeeze(key: str) -> str:
    return fold(key).replace(" ", "")


def _unknown_key(typed: str, names: list[str]) -> str:
    """A key that belongs elsewhere is usually one typed below the wrong heading."""
    homes: dict[str, type[Keys]] = {
        "at the top of the file, above the first [heading]": FileKeys,
        "under [shuttle]": ShuttleKeys,
        "under [alerts]": AlertKeys,
        "under [tunnels]": TunnelKeys,
        "under [devices]": DeviceKeys,
        "under [[crew]]": MemberKeys,
    }
    for home, shape in homes.items():
        if _squeeze(typed) in map(_squeeze, shape.model_fields):
            return f'"{typed}" belongs {home}'
    return unknown("key", typed, names)


def _describe(name: str, problem: Mapping[str, Any]) -> str:
    kind, limits, value = problem["type"], problem.get("ctx", {}), problem["input"]
    shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
    shown = shown if len(shown) <= 40 else shown[:37] + "..."
    if name == "crew" and kind != "too_long":
        return "needs a [[crew]] heading, in double brackets, for each member, with a role under it"
    match kind:
        case "greater_than_equal":
            return f"{shown} is too low; the least is {limits['ge']}"
        case "less_than_equal":
            return f"{shown} is too high; the most is {limits['le']}"
        case "too_long":
            return f"has more than the limit of {limits['max_length']} entries"
        case "string_too_long":
            return f"is longer than the limit of {limits['max_length']} characters"
        case "value_error":
            return f"{limits['error']}, not {shown}"
    wanted = {"int": "a whole number", "bool": "true or false", "string": "text in quotes", "list": "a list"}
    return f"needs {(wanted | {'dict': 'a table of keys'}).get(kind.partition('_')[0], 'another value')}, not {shown}"
