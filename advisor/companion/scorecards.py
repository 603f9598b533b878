"""What each of the table's saved games has shown of its play: for the second chance, the trend and the drill.

A scorecard is only ever worked out from a saved game, so one that is lost or damaged is passed over.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from advisor.base.errors import InputError
from advisor.base.storage import data_folder, write_atomically
from advisor.protocol.advice import MOST_LOST

TREND = 10  # games
MEMORY = 100  # turns without advice: the level is that of the latest games which hold so many
LEAST_TURNS = 3  # before anything is said of it


def weighed_loss(actions_lost: float, toll: float | None, result: str) -> float:
    """What a level counts. The stakes even out only over a whole game, since its early turns are the safest."""
    return actions_lost if toll is None or result == "playing" else toll


class Slip(BaseModel):
    """A mistake, as the drill finds it again."""

    entry: int
    played: list[str]
    actions_lost: float
    solved: int = 0


class Scorecard(BaseModel):
    game: str
    began: str
    result: str = "playing"
    unit: str = "action"
    turns: int = Field(default=0, ge=0)  # that had a decision which was not the advice
    actions_lost: float = Field(default=0, ge=0, allow_inf_nan=False)
    toll: float | None = Field(default=None, ge=0, allow_inf_nan=False)  # those actions, weighed by the stakes
    reviewed: int | None = None  # how many changes the saved game had then
    slips: list[Slip] = []

    @property
    def weighed(self) -> float:
        return weighed_loss(self.actions_lost, self.toll, self.result)

    @property
    def level(self) -> float | None:
        return self.weighed / self.turns if self.turns else None

    def to_json(self) -> dict[str, Any]:
        figures = {"actions_lost": round(self.actions_lost, 2), "level": round(self.level or 0, 2)}
        return {"began": self.began, "result": self.result, "turns": self.turns, **figures}


def read(saved_game: Path) -> Scorecard | None:
    with suppress(OSError, ValidationError):
        if path := _path(saved_game):
            return Scorecard.model_validate_json(path.read_bytes())
    return None


def write(saved_game: Path, card: Scorecard) -> None:
    """Only for the table's own games, which are those in the data folder."""
    with suppress(OSError, InputError):
        if path := _path(saved_game):
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, card.model_dump_json())


def latest(game: str, besides: Path | None = None) -> Iterator[Scorecard]:
    """Of the saved games in which the table played on its own, the newest first. Their names start with the date."""
    for saved_game in sorted((data_folder() / "games").glob("*.jsonl"), reverse=True):
        if saved_game != besides and (card := read(saved_game)) and card.game == game and card.turns:
            yield card


def level(cards: Iterable[Scorecard]) -> float | None:
    """The actions that the table loses in a turn on its own. The cards come the newest first."""
    turns, lost = 0.0, 0.0
    for card in cards:
        counted = min(card.turns, MEMORY - turns)
        turns, lost = turns + counted, lost + counted * (card.level or 0)
        if turns == MEMORY:
            break
    return min(lost / turns, MOST_LOST) if turns >= LEAST_TURNS else None


def _path(saved_game: Path) -> Path | None:
    folder = data_folder()
    is_ours = saved_game.resolve().parent == (folder / "games").resolve()
    return folder / "scorecards" / f"{saved_game.stem}.json" if is_ours else None
