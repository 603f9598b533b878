"""The lines of a saved game. ``docs/reference/saved-games.md`` describes them. Every later version reads them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from advisor.base.options import SEEDS
from advisor.protocol import Result

FORMAT = 1

Mode = Literal["new", "join", "position", "practice"]
Kind = Literal["start", "steps", "set", "card"]


class Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)  # `advise` imports these, and seldom reads one


class KeptCatalog(Stored):
    own: dict[str, Any]  # the keys of a catalog file
    values: dict[str, str | list[str]]  # every value and deck, the shipped ones too
    spared: Sequence[str] = ()  # the stand-ins that were on the table when a card was entered


class Header(Stored):
    saved_game: int  # the format
    game: str
    began: str
    mode: Mode
    seed: int | None = Field(None, ge=0, lt=SEEDS)  # of the decks, in a practice game
    catalog: KeptCatalog
    doubted: bool = True  # False under the reference catalog. A practice game's cards are never in doubt


class Entry(Stored):
    """One line that the player entered, with its result. Opening a game reads the results, and replays no rule."""

    kind: Kind
    lines: list[str] = []  # the steps in full, or the texts after `set` or `card`
    followed: bool = False  # the steps were the advice
    turn: int = Field(ge=0)  # afterwards; 0 is the set-up
    result: Result = "playing"
    changes: dict[str, Any] = {}  # to the position file's keys, as a JSON merge patch
    catalog: KeptCatalog | None = None  # in force from here on
    arrangement: str = ""  # of the start: how the players laid the table out, for drawing it

    def __str__(self) -> str:
        return "; ".join(line if self.kind == "steps" else f"{self.kind} {line}" for line in self.lines)


class Answered(Stored):
    type: Literal["answers"]
    answers: dict[str, str]  # all of the set-up's so far


class Entered(Stored):
    type: Literal["entries"]
    keep: int = Field(ge=0)  # how many of the entries so far stay; fewer than all for an amendment
    entries: list[Entry]


class Moved(Stored):
    type: Literal["undo", "redo"]
    times: int = Field(1, ge=1)


class Seen(Stored):
    type: Literal["guesses seen"]


Record = Annotated[Answered | Entered | Moved | Seen, Field(discriminator="type")]


def changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """The merge patch from one document to another."""
    patch: dict[str, Any] = dict.fromkeys(key for key in before if key not in after)
    for key, value in after.items():
        if value != (old := before.get(key)):
            patch[key] = changes(old, value) if isinstance(old, Mapping) and isinstance(value, Mapping) else value
    return patch


def patched(document: Mapping[str, Any], patch: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(document)
    for key, value in patch.items():
        old = merged.get(key)
        merged[key] = patched(old, value) if isinstance(old, Mapping) and isinstance(value, Mapping) else value
    return {key: value for key, value in merged.items() if value is not None}
