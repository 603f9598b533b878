"""The values and cards of a catalog, their keys, and what was made of a typed line.

An *overlay* is the owner's file as a mapping: only what they entered. A key is a dotted path into it. Under
a deck's key is a list with a line of text for each card; under any other, a number or a text.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from advisor.base.errors import Fault
from advisor.base.names import keyboard_form
from advisor.base.printing import quoted

Source = Literal["rulebook", "review", "stand-in", "mine"]  # a review is a published one of the game
Overlay = Mapping[str, Any]


@dataclass(frozen=True)
class Value:
    """One number or text of the catalog, or one kind of card in a deck."""

    key: str
    label: str  # for sentences: "Admiral's ability"
    text: str
    source: Source
    command: str  # sets it to what it is now, for the owner to edit
    topic: str
    name: str | None = None  # a card's
    copies: int = 1

    @property
    def confirmed(self) -> bool:
        return self.source in ("rulebook", "mine")

    @property
    def line(self) -> str:
        """As it is typed."""
        return f"{self.name} = {self.text}" if self.name else self.text

    def to_json(self) -> dict[str, str]:
        """As a stand-in that a plan uses. Dangerous Planet's JSON has promised the text under "value" too."""
        return {"key": self.key, "label": self.label, "text": self.text, "value": self.text, "command": self.command}


class Card(NamedTuple):
    """One card or value, as ``advisor cards set`` takes it."""

    key: str
    text: str


class Total(NamedTuple):
    """A count that the box fixes."""

    label: str
    expected: int
    found: int
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.found} {self.label}, and the box has {self.expected}" + f": {self.remedy}" * bool(self.remedy)


class Part(NamedTuple):
    """A sentence of a typed line, or the end of one."""

    start: int  # it is ``line[start:end]``
    end: int
    problem: str | None = None  # None if it is understood
    story: bool = False  # it is not understood, and only the owner can say whether it is a rule or flavour


@dataclass(frozen=True)
class Reading:
    """What was made of a typed card or value. Nothing has been entered."""

    line: str  # as typed, with single spaces
    name: str = ""
    text: str = ""  # in the canonical spelling; if some parts are not understood, that of the others
    words: str = ""  # the same in plain sentences, where the game has them
    parts: tuple[Part, ...] = ()  # none for a text that was read in one piece
    problem: str | None = None  # with the line as a whole
    set_aside: tuple[str, ...] = ()  # the sentences of flavour
    assumed: tuple[str, ...] = ()  # a sentence for each thing that the card leaves open, and what is taken to hold
    values: tuple[Card, ...] = ()  # what it sets, if it is no card of a deck but gives values, as a Role card does

    @property
    def faults(self) -> list[Fault]:
        parts = [f'"{self.line[part.start : part.end]}": {part.problem}' for part in self.parts if part.problem]
        return [Fault("", message) for message in (*parts, *filter(None, [self.problem]))]

    @property
    def understood(self) -> bool:
        return not self.faults

    @property
    def retry(self) -> tuple[str, int]:
        """The line to offer for another try, if any of it was understood, and the end of its first fault."""
        if not (self.name or self.text or any(part.problem is None for part in self.parts)):
            return "", 0
        return self.line, next((part.end for part in self.parts if part.problem), len(self.line))

    def told(self, words: str) -> "Reading":
        """With these words, followed by its defaults and its flavour."""
        aside = (f'Set aside as flavour: "{each}"' for each in self.set_aside)
        return replace(self, words=" ".join(filter(None, (words, *self.assumed, *aside))))

    def to_json(self) -> dict[str, Any]:
        parts = [{"text": self.line[part.start : part.end], **part._asdict()} for part in self.parts]
        return vars(self) | {"parts": parts, "understood": self.understood}


def count_confirmed(values: Sequence[Value]) -> tuple[int, int]:
    """How many values and cards come from the rulebook or the owner, and how many there are."""
    return sum(value.copies for value in values if value.confirmed), sum(value.copies for value in values)


def has_stand_ins(values: Iterable[Value]) -> bool:
    return any(value.source == "stand-in" for value in values)


def key_form(key: str) -> str:
    """The form in which keys are compared: ``First Officer's ability`` is ``first-officer.ability``."""
    return " ".join(re.sub(r"'s\b|[._-]", " ", keyboard_form(key).casefold()).split())


def correction(key: str, text: str, options: str = "") -> str:
    """The command that sets a value."""
    return f"advisor cards set {key} {quoted(text)}{options}"
