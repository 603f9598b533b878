"""The games that are open. A page names one by its file's name, and never by a path."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event, Lock, RLock
from typing import Any, Self

from pydantic import TypeAdapter, ValidationError

from advisor.base import scheduling
from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.base.storage import data_folder, read_start, write_atomically
from advisor.companion.advising.search import SearchThread
from advisor.companion.checklist import Checklist
from advisor.companion.replies import Note, Reply
from advisor.companion.review import habits
from advisor.companion.review.grades import Review
from advisor.companion.review.report import Report, report
from advisor.companion.saved.history import History
from advisor.companion.saved.log import is_own, saved_games, set_deleted
from advisor.companion.session import Session
from advisor.protocol import CatalogChoice
from advisor.search.budget import Budget
from advisor.search.tuning import SIDE_MEMORY
from advisor.web.seats import Arrangement, Seating, SeatRules

_CHECKLIST = TypeAdapter(tuple[int, Checklist])  # with the number of changes that the game had then
_MOST_CHECKLIST = 1 << 20  # bytes


class Reviewing:
    """Grades a game in the background, on the ``thread`` that all games share.

    It reads the saved game for itself, so that play can go on meanwhile.
    """

    def __init__(self, budget: Budget, thread: Executor) -> None:
        self.progress = 0.0
        self._budget = budget
        self._thread, self._lock, self._stop = thread, Lock(), Event()
        self._latest: tuple[int, Future[tuple[Review, Report]]] | None = None

    def of(self, path: Path, version: int) -> Future[tuple[Review, Report]]:
        with self._lock:
            if self._latest is None or self._latest[0] != version:
                self._stop.set()
                self._stop, self.progress = Event(), 0.0
                self._latest = version, self._thread.submit(self._grade, path, self._stop)
            return self._latest[1]

    def close(self) -> None:
        self._stop.set()

    def _grade(self, path: Path, stop: Event) -> tuple[Review, Report]:
        def on_progress(share: float) -> None:
            if stop.is_set():
                raise InputError("the game has changed, so its review starts again")
            self.progress = share

        on_progress(0.0)
        history = History.open(path)
        review, found = habits.review(history, self._budget, on_progress, SIDE_MEMORY)
        return review, report(history, review, found)


class Room:
    """One open game, with the pages that watch it."""

    def __init__(
        self, name: str, door: str, history: History, sit: Callable[[History], Session], reviewing: Reviewing
    ) -> None:
        self.name, self.closed = name, False
        self.seating = Seating(name, door)
        self._checklist_file = data_folder() / "page" / f"{name}.checklist.json"
        self._seats = SeatRules(self.seating, self._place)
        self.reviewing = reviewing
        self.watchers: set[Callable[[], None]] = set()  # each is called on any thread when there is something new
        self.pages = Counter[str]()  # the open ones, by device
        self.revision = 0  # grows with all that a page would show, where the session's version counts entries alone
        self._new_session = sit
        self._lock = RLock()
        self._remembered: dict[Hashable, tuple[Hashable, bytes]] = {}
        self.session = self._sit(history)

    def close(self) -> None:
        self.closed = True
        self.session.close()
        self.reviewing.close()
        self._tell()

    def reopen(self, version: int) -> Reply:
        """Goes back to the set-up."""
        with self._lock:
            self.session.reopen(version)
            self._sit_again()
            return Reply(self.session.version, notes=[Note("The start is undone, and the set-up is open again.")])

    def catch_up(self) -> None:
        """Opens the game again if it has been played on elsewhere, such as in the terminal."""
        with self._lock:
            if self.session.outdated:
                self._sit_again()

    def _sit_again(self) -> None:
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

    def keep_checklist(self) -> None:
        """So that it outlives the server. The entry is safe already, and must not be refused for this."""
        with self._lock, suppress(InputError):
            kept = self.session.history.recorded, replace(self.session.checklist, boards=())
            write_atomically(self._checklist_file, _CHECKLIST.dump_json(kept).decode())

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
    def reseating(self, typed: str) -> Iterator[tuple[SeatRules, str]]:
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
        with suppress(InputError, ValidationError):
            recorded, checklist = _CHECKLIST.validate_json(read_start(self._checklist_file, _MOST_CHECKLIST))
            if recorded == history.recorded:
                session.checklist = checklist
        session.listen(lambda _: self._tell())
        return session

    def _tell(self) -> None:
        self.revision += 1
        for watcher in tuple(self.watchers):
            watcher()


IDLE_ROOMS = 3  # that nobody watches and that stay open


class NoSuchGameError(InputError):
    pass


class Rooms:
    def __init__(self, budget: Budget, catalog: CatalogChoice, door: str = "") -> None:
        self.budget, self.catalog, self._door = budget, catalog, door
        self.closing = False
        self._searching, self._reviewing = SearchThread(), scheduling.current.lane("review")
        self._open: dict[str, Room] = {}  # the one last asked for comes last
        self._given: dict[str, Path] = {}  # on the command line, which alone may name a file elsewhere
        self._lock = RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for room in self._open.values():
            room.close()
        self._reviewing.shutdown()

    def files(self) -> dict[str, Path]:
        """By name, the last one played first. A link that leads out of the data folder is left out."""
        return {name_of(path): path for path in saved_games() if is_own(path)} | self._given

    def add(self, history: History) -> Room:
        path = history.log.path
        with self._lock:
            if self.files().get(name := name_of(path), Path() if path.exists() else path).resolve() != path.resolve():
                name = f"file-{name}"
                self._given[name] = path
            return self._keep(self._room(name, history))

    def get(self, name: str) -> Room:
        with self._lock:
            if name in self._open:
                room = self._keep(self._open.pop(name))
            elif path := self.files().get(name):
                room = self._keep(self._room(name, History.open(path)))
            else:
                raise NoSuchGameError("there is no saved game of that name; a deleted one is on the home screen")
        room.catch_up()
        return room

    def history(self, name: str, path: Path) -> History:
        """To look at, without opening the game."""
        room = self._open.get(name)
        return room.session.history if room and not room.session.outdated else History.open(path)

    def delete(self, name: str) -> None:
        with self._lock:
            if not (path := self.files().get(name)) or not is_own(path):
                raise NoSuchGameError("there is no game of that name in the advisor's own folder")
            if room := self._open.pop(name, None):
                room.close()
            set_deleted(path, True)

    def _room(self, name: str, history: History) -> Room:
        """Each device says with its entry whether it wants the tutor."""
        sit = partial(Session, budget=self.budget, catalog=self.catalog, eager=True, tutor=True, thread=self._searching)
        return Room(name, self._door, history, sit, Reviewing(self.budget, self._reviewing))

    def _keep(self, room: Room) -> Room:
        for idle in [each for each in self._open.values() if not each.watchers][:-IDLE_ROOMS]:
            self._open.pop(idle.name).close()
        self._open[room.name] = room
        return room


def name_of(path: Path) -> str:
    """Fit for a link, whatever the owner has called the file."""
    return re.sub(r"[^a-zA-Z0-9-]", lambda match: f"_{ord(match[0]):x}_", path.stem)
