"""Reading the keys of a position file, and gathering all of its faults at once."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from advisor.base.errors import Fault, InputError
from advisor.base.names import fold, unknown

FORMAT = 1  # of position files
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
# The limit comes last: straight on the list, it would replace the lower one that a key may set for itself.
Names = Annotated[list[Text], BeforeValidator(_split), Field(max_length=MAX_ENTRIES)]
Phrases = Annotated[list[Text], BeforeValidator(_listed), Field(max_length=MAX_ENTRIES)]
Section = Annotated[dict[str, Any], Field(max_length=MAX_ENTRIES)]


class Keys(BaseModel):
    """One table of the file. Every key has a default, which stands in for a bad value while the rest is checked.

    A key's description, if it has one, is the message for a value of the wrong shape.
    """

    model_config = ConfigDict(defer_build=True)

    if TYPE_CHECKING:  # a game's table of fields adds the plain keys

        def __getattr__(self, name: str) -> Any: ...


class TopKeys(Keys):
    """What every game's file starts with. A game adds its own keys."""

    game: Text = ""
    format: Number = Field(FORMAT, ge=1, le=FORMAT)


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

    def check(self, shape: type[K], table: Mapping[str, Any], key: str = "", homes: Mapping[str, str] = {}) -> K:
        """Reads one table of the file, with the default for each value that is at fault.

        ``homes`` says where the keys of other tables belong, since one is easily typed below the wrong heading.
        """
        names = {_squeeze(field.alias or name): field.alias or name for name, field in shape.model_fields.items()}
        prefix = f"{key}." if key else ""
        values: dict[str, Any] = {}
        for typed, value in list(table.items())[:MAX_ENTRIES]:
            name = names.get(_squeeze(str(typed)))
            if name is None:
                home = next((home for other, home in homes.items() if _squeeze(other) == _squeeze(str(typed))), None)
                message = f'"{typed}" belongs {home}' if home else unknown("key", str(typed), names.values())
                self.add(f"{prefix}{str(typed)[:60]}", message)
            elif name in values:
                self.add(f"{prefix}{typed}", f'"{name}" is given twice')
            else:
                values[name] = value
        try:
            return shape.model_validate(values)
        except ValidationError as error:
            for problem in error.errors():
                name = str(problem["loc"][0])
                told = shape.model_fields[name].description if name in shape.model_fields else None
                self.add(prefix + name, told if told and problem["type"] != "too_long" else _describe(problem))
                values.pop(name, None)
            return shape.model_validate(values)

    def count(self, value: object, key: str) -> int:
        try:
            return CountKey.model_validate({"count": value}).count
        except ValidationError as error:
            self.add(key, _describe(error.errors()[0]))
            return 0


def _squeeze(key: str) -> str:
    return fold(key).replace(" ", "")


def _describe(problem: Mapping[str, Any]) -> str:
    kind, limits, value = problem["type"], problem.get("ctx", {}), problem["input"]
    shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
    shown = shown if len(shown) <= 40 else shown[:37] + "..."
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
