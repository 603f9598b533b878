"""What the page keeps beside a saved game: how its map lies on the table, and which device holds which seat."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from advisor.base.errors import InputError
from advisor.base.storage import data_folder, locked, read_start, write_atomically

MAX_BYTES = 1 << 20
MOST_CHANGES = 1000  # of seats, in one game

_Length = Annotated[float, Field(ge=-20, le=20)]
_Way = Annotated[list[tuple[_Length, _Length]], Field(max_length=64)]
# For each far end of a map, the strides that lead there from its start. Empty for a map as the game lays it out.
Arrangement = Annotated[dict[Annotated[str, Field(max_length=16)], _Way], Field(max_length=16)]


class SeatChange(BaseModel):
    """A line of the page's log."""

    after: int  # entries
    turn: int
    text: str
    routine: bool  # a device took its first seat, which was free


class Kept(BaseModel):
    arrangement: Arrangement = {}
    holders: dict[str, str] = {}  # devices, by seat
    former: dict[str, str] = {}  # by device, the last seat that it gave up
    changes: list[SeatChange] = []
    door: str = ""  # stands for the address and the key, by which alone the holders can come back


class Seating:
    """The terminal has no use for any of it, so it is not in the saved game. Losing it loses no entry."""

    def __init__(self, game: str, door: str) -> None:
        self._path, self._door = data_folder() / "page" / f"{game}.json", door
        self.kept = self._read()

    def refresh(self) -> bool:
        """Whether another server has changed it."""
        before, self.kept = self.kept, self._read()
        return before != self.kept

    @contextmanager
    def changing(self) -> Iterator[Kept]:
        """Yields it as it is on the disk, and saves it if the block ends well."""
        with locked(self._path):
            yield (kept := self._read())
            del kept.changes[:-MOST_CHANGES]
            write_atomically(self._path, kept.model_dump_json())
            self.kept = kept

    def seat_of(self, device: str) -> str | None:
        return next((seat for seat, holder in self.kept.holders.items() if holder == device), None)

    def _read(self) -> Kept:
        kept = Kept()
        with suppress(InputError, ValidationError):
            kept = Kept.model_validate_json(read_start(self._path, MAX_BYTES))
        if kept.door not in ("", self._door):
            kept.holders, kept.former = {}, {}
        kept.door = self._door
        return kept
