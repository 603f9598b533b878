"""Who may sit where, in a game whose seats have secrets.

A free seat goes to whoever asks. One that is held goes to another device only if its holder agrees; or, while the
holder is away, if most of the other seats do. Any one of them can refuse. Every change is put in the log.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from time import monotonic
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from advisor.base.errors import InputError
from advisor.base.storage import data_folder, locked, read_start, write_atomically
from advisor.text.sentences import listing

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
    """What the page keeps beside a saved game: how its map lies on the table, and which device holds which seat.

    The terminal has no use for any of it, so it is not in the saved game. Losing it loses no entry.
    """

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


AWAY_AFTER = 8.0  # seconds without a word from a device; an open page answers the server's pulse every two


@dataclass
class _Request:
    number: int  # so that an answer cannot fall to a later request
    device: str
    agreed: set[str] = field(default_factory=set)  # devices


class SeatRules:
    """Only one thread at a time may use it. ``place`` gives the length of the game's log, and the turn."""

    def __init__(self, seating: Seating, place: Callable[[], tuple[int, int]]) -> None:
        self._seating, self._place = seating, place
        self._heard: dict[str, float] = {}
        self._present: set[str] = set()
        self._requests: dict[str, _Request] = {}  # by seat
        self._numbers = count(1)

    def hear(self, device: str) -> None:
        self._heard[device] = monotonic()

    def is_present(self, device: str) -> bool:
        return device in self._heard and monotonic() - self._heard[device] < AWAY_AFTER

    def look_round(self) -> bool:
        """Notes who has come or gone, and returns whether a page would show it. A request leaves with its device."""
        self._heard = {device: when for device, when in self._heard.items() if self.is_present(device)}
        self._requests = {seat: each for seat, each in self._requests.items() if each.device in self._heard}
        concerned = {*self._seating.kept.holders.values(), *(each.device for each in self._requests.values())}
        before, self._present = self._present, concerned & self._heard.keys()
        return before != self._present

    def take(self, seat: str, device: str) -> None:
        """Or asks for it."""
        with self._seating.changing() as kept:
            if held := next((each for each, holder in kept.holders.items() if holder == device), None):
                raise InputError(f"this device is {held.title()}'s; leave that seat first")
            if seat not in kept.holders:
                self._requests.pop(seat, None)
                self._seat(kept, seat, device, "")
            elif self._requests.setdefault(seat, _Request(next(self._numbers), device)).device != device:
                raise InputError(f"another device has asked for {seat.title()}'s seat, and waits for the answer")
            self._requests = {at: each for at, each in self._requests.items() if each.device != device or at == seat}

    def leave(self, seat: str, device: str) -> None:
        with self._seating.changing() as kept:
            if kept.holders.get(seat) != device:
                raise InputError(f"this device does not hold {seat.title()}'s seat")
            kept.former[kept.holders.pop(seat)] = seat
            self._requests.pop(seat, None)
            self._log(kept, f"{seat.title()}'s device left its seat.", routine=True)
            self._settle(kept)

    def answer(self, seat: str, number: int, device: str, agrees: bool) -> None:
        """The device that asked may refuse too, which takes its request back."""
        with self._seating.changing() as kept:
            request = self._requests.get(seat)
            if request is None or request.number != number:
                raise InputError(f"that request for {seat.title()}'s seat is over")
            voters = self._voters(seat, kept)
            if device not in voters and (agrees or device != request.device):
                raise InputError(f"this device has no say in who takes {seat.title()}'s seat")
            if not agrees:
                del self._requests[seat]
                if device != request.device:
                    self._log(
                        kept,
                        f"{voters[device].title()} refused {seat.title()}'s seat to {_named(kept, request.device)}.",
                    )
                return
            request.agreed.add(device)
            self._settle(kept)

    def describe(self, seat: str, device: str) -> dict[str, Any]:
        """For this device's page."""
        kept, request = self._seating.kept, self._requests.get(seat)
        holder = kept.holders.get(seat)
        described = {"name": seat, "taken": holder is not None, "away": bool(holder and not self.is_present(holder))}
        if request is None or holder is None:
            return described
        voters = self._voters(seat, kept)
        open_votes = {each: name for each, name in voters.items() if each not in request.agreed}
        asked = {
            "number": request.number,
            "by": _named(kept, request.device),
            "mine": request.device == device,
            "to_answer": device in open_votes,
            "lacking": len(voters) // 2 + 1 - (len(voters) - len(open_votes)),
            "awaited": [*open_votes.values()],
        }
        return described | {"request": asked}

    def _settle(self, kept: Kept) -> None:
        """Grants each request that enough of the seats have agreed to, as they are held now."""
        for seat, request in [*self._requests.items()]:
            voters = self._voters(seat, kept)
            agreed = [name.title() for each, name in voters.items() if each in request.agreed]
            if len(agreed) > len(voters) // 2:
                del self._requests[seat]
                self._seat(kept, seat, request.device, f", and {listing(agreed)} agreed")

    def _voters(self, seat: str, kept: Kept) -> dict[str, str]:
        """Their seats, by device."""
        holders = kept.holders
        present = self.is_present(holders.get(seat, ""))
        return {device: each for each, device in holders.items() if (each == seat) == present}

    def _seat(self, kept: Kept, seat: str, device: str, consent: str) -> None:
        routine, who = not consent and kept.former.get(device, seat) == seat, _named(kept, device)
        if seat in kept.holders:
            kept.former[kept.holders[seat]] = seat
        kept.holders[seat] = device
        self._log(kept, f"{who[0].upper()}{who[1:]} took {seat.title()}'s seat{consent}.", routine)

    def _log(self, kept: Kept, text: str, routine: bool = False) -> None:
        after, turn = self._place()
        kept.changes.append(SeatChange(after=after, turn=turn, text=text, routine=routine))


def _named(kept: Kept, device: str) -> str:
    return f"the device that was {kept.former[device].title()}'s" if device in kept.former else "a new device"
