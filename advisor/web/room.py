"""One open game, with the pages that watch it."""

from collections import Counter
from collections.abc import Callable, Hashable
from threading import RLock

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.companion.history import History
from advisor.companion.session import Session
from advisor.companion.thinker import Effort
from advisor.protocol import CatalogChoice
from advisor.web.reviewing import Reviewing
from advisor.web.seating import Arrangement, Seating


class Room:
    def __init__(self, name: str, history: History, effort: Effort, catalog: CatalogChoice) -> None:
        self.name = name
        self.seating = Seating(name)
        self.reviewing = Reviewing(effort)
        self.watchers: set[Callable[[], None]] = set()  # each is called on any thread when there is something new
        self.pages = Counter[str]()  # the open ones, by device
        self.revision = 0  # grows with all that a page would show, where the session's version counts entries alone
        self._effort, self._catalog = effort, catalog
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
        with self._lock:
            self.seating.arrange(arrangement)
        self._tell()

    def take_seat(self, typed: str, device: str) -> None:
        with self._lock:
            self.seating.take(self._seat(typed), device)
        self._tell()

    def free_seat(self, typed: str, device: str) -> None:
        """Another device's seat can be freed only while that device is away, as when its battery has run out."""
        with self._lock:
            holder = self.seating.holder(seat := self._seat(typed))
            if holder and holder != device and self.pages[holder]:
                raise InputError(f"{seat}'s page is open, so only that device can leave the seat")
            self.seating.free(seat)
        self._tell()

    def _seat(self, typed: str) -> str:
        return look_up("seat", typed, {seat: seat for seat in self.session.view().seats})

    def _sit(self, history: History) -> Session:
        """Each device says with its entry whether it wants the tutor."""
        session = Session(history, self._effort, self._catalog, eager=True, tutor=True)
        session.listen(lambda _: self._tell())
        return session

    def _tell(self) -> None:
        self.revision += 1
        for watcher in tuple(self.watchers):
            watcher()
