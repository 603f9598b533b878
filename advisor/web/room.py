"""One open game, with the pages that watch it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from advisor.base.names import look_up
from advisor.companion.history import History
from advisor.companion.session import Session
from advisor.web.reviewing import Reviewing
from advisor.web.seating import Arrangement, Seating
from advisor.web.seats import Seats


class Room:
    def __init__(
        self, name: str, door: str, history: History, sit: Callable[[History], Session], reviewing: Reviewing
    ) -> None:
        self.name = name
        self.seating = Seating(name, door)
        self._seats = Seats(self.seating, self._place)
        self.reviewing = reviewing
        self.watchers: set[Callable[[], None]] = set()  # each is called on any thread when there is something new
        self.pages = Counter[str]()  # the open ones, by device
        self.revision = 0  # grows with all that a page would show, where the session's version counts entries alone
        self._new_session = sit
        self._lock = RLock()
        self._remembered: dict[Hashable, tuple[Hashable, bytes]] = {}
        self.session = self._sit(history)

    def close(self) -> None:
        self.session.close()
        self.reviewing.close()

    def catch_up(self) -> None:
        """Opens the game again if it has been played on elsewhere, such as in the terminal."""
        with self._lock:
            if self.session.outdated:
                former, self.session = self.session, self._sit(History.open(self.session.history.log.path))
                former.close()
                self._tell()

    def remembered(self, what: Hashable, as_of: Hashable, make: Callable[[], bytes]) -> bytes:
        """All pages ask for the same things at the same moment, and the first works them out for the rest."""
        with self._lock:
            if self._remembered.get(what, (None,))[0] != as_of:
                self._remembered[what] = as_of, make()
            return self._remembered[what][1]

    def arrange(self, arrangement: Arrangement) -> None:
        with self._lock, self.seating.changing() as kept:
            kept.arrangement = arrangement
        self._tell()

    def hear(self, device: str) -> None:
        with self._lock:
            self._seats.hear(device)
            self.look_round()

    def is_present(self, device: str) -> bool:
        with self._lock:
            return self._seats.is_present(device)

    def look_round(self) -> None:
        with self._lock:
            if self.seating.refresh() | self._seats.look_round():
                self._tell()

    def seats(self, device: str) -> list[dict[str, Any]]:
        with self._lock:
            return [self._seats.describe(seat, device) for seat in self.session.seats]

    @contextmanager
    def reseating(self, typed: str) -> Iterator[tuple[Seats, str]]:
        """Yields the seats to change, and this one's name as the game spells it."""
        with self._lock:
            yield self._seats, look_up("seat", typed, {seat: seat for seat in self.session.seats})
            self._seats.look_round()
        self._tell()

    def _place(self) -> tuple[int, int]:
        view = self.session.view()
        return len(view.log), view.turn

    def _sit(self, history: History) -> Session:
        session = self._new_session(history)
        session.listen(lambda _: self._tell())
        return session

    def _tell(self) -> None:
        self.revision += 1
        for watcher in tuple(self.watchers):
            watcher()
