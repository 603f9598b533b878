"""What each of the table's saved games has shown of its play: for the chance without advice, the trend and the drill.

A scorecard is only ever worked out from a saved game, so one that is lost or damaged is passed over.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field, ValidationError

from advisor.base.errors import InputError
from advisor.base.storage import data_folder, locked, read_start, write_atomically
from advisor.companion.saved.log import MAX_BYTES, is_own, saved_games
from advisor.companion.saved.records import Stored
from advisor.protocol.advice import MOST_LOST

TREND = 10  # games
MEMORY = 100  # turns without advice: the level is that of the latest games which hold so many
LEAST_TURNS = 3  # before anything is said of it


def counted_loss(actions_lost: float, weighted_loss: float | None, result: str) -> float:
    """What a level counts. The stakes even out only over a whole game, since its early turns are the safest."""
    return actions_lost if weighted_loss is None or result == "playing" else weighted_loss


class Slip(Stored):
    """A mistake, or a lesser example of a habit, as the review and the drill find it again."""

    entry: int
    played: list[str]
    actions_lost: float
    solved: int = 0
    is_mistake: bool = True
    habits: list[str] = []
    better: list[str] = []
    why: list[str] = []


class Tally(Stored):
    """Of the decisions that the same habits could lie behind."""

    habits: list[str]
    turns: int = 0
    actions_lost: float = Field(default=0, ge=0, allow_inf_nan=False)


class Scorecard(Stored):
    model_config = ConfigDict(populate_by_name=True)

    game: str
    began: str
    result: str = "playing"
    unit: str = "action"
    turns: int = Field(default=0, ge=0)  # that had a decision which was not the advice
    actions_lost: float = Field(default=0, ge=0, allow_inf_nan=False)
    # Those actions, weighed by the stakes. The alias is its key in the file.
    weighted_loss: float | None = Field(default=None, ge=0, allow_inf_nan=False, alias="toll")
    reviewed: int | None = None  # how many changes the saved game had then
    slips: list[Slip] = []
    tallies: list[Tally] | None = None  # None until it has been reviewed for habits

    @property
    def weighed(self) -> float:
        return counted_loss(self.actions_lost, self.weighted_loss, self.result)

    @property
    def level(self) -> float | None:
        return self.weighed / self.turns if self.turns else None

    def to_json(self) -> dict[str, Any]:
        figures = {"actions_lost": round(self.actions_lost, 2), "level": round(self.level or 0, 2)}
        return {"began": self.began, "result": self.result, "turns": self.turns, **figures}


def read(saved_game: Path) -> Scorecard | None:
    with suppress(InputError, ValidationError):
        if is_own(saved_game):
            return Scorecard.model_validate_json(read_start(_path(saved_game), MAX_BYTES))
    return None


def update(saved_game: Path, change: Callable[[Scorecard | None], Scorecard | None]) -> None:
    """Changes the card as it is now, since another program may have the game open too. None leaves it as it is.

    Only the table's own games have one, which are those in the data folder.
    """
    if is_own(saved_game):
        with suppress(InputError), locked(path := _path(saved_game)):
            if card := change(read(saved_game)):
                write_atomically(path, card.model_dump_json(by_alias=True))


def latest(game: str, besides: Path | None = None) -> Iterator[Scorecard]:
    """Of the saved games in which the table played on its own, the last one played first."""
    with suppress(InputError):
        for saved_game in saved_games():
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


def _path(saved_game: Path) -> Path:
    return data_folder() / "scorecards" / f"{saved_game.stem}.json"
