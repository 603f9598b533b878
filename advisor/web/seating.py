"""What the page keeps beside a saved game: how its map lies on the table, and which device holds which seat."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from advisor.base.errors import InputError
from advisor.base.storage import data_folder, write_atomically

_Length = Annotated[float, Field(ge=-20, le=20)]
_Way = Annotated[list[tuple[_Length, _Length]], Field(max_length=64)]
# For each far end of a map, the strides that lead there from its start. Empty for a map as the game lays it out.
Arrangement = Annotated[dict[Annotated[str, Field(max_length=16)], _Way], Field(max_length=16)]


class _Kept(BaseModel):
    arrangement: Arrangement = {}
    holders: dict[str, str] = {}  # by seat


class Seating:
    """The terminal has no use for any of it, so it is not in the saved game. Losing it loses no entry."""

    def __init__(self, game: str) -> None:
        self._path: Path = data_folder() / "page" / f"{game}.json"
        self._kept = _Kept()
        with suppress(OSError, ValidationError):
            self._kept = _Kept.model_validate_json(self._path.read_bytes())

    @property
    def arrangement(self) -> Arrangement:
        return self._kept.arrangement

    def arrange(self, arrangement: Arrangement) -> None:
        self._keep(arrangement=arrangement)

    def holder(self, seat: str) -> str | None:
        return self._kept.holders.get(seat)

    def seat_of(self, device: str) -> str | None:
        return next((seat for seat, holder in self._kept.holders.items() if holder == device), None)

    def take(self, seat: str, device: str) -> None:
        if held := self.seat_of(device):
            raise InputError(f"this device is {held}'s; leave that seat first")
        if self.holder(seat):
            raise InputError(f"{seat} is on another device")
        self._keep(holders=self._kept.holders | {seat: device})

    def free(self, seat: str) -> None:
        self._keep(holders={each: holder for each, holder in self._kept.holders.items() if each != seat})

    def _keep(self, **changes: object) -> None:
        kept = self._kept.model_copy(update=changes)
        write_atomically(self._path, kept.model_dump_json())
        self._kept = kept
