"""The games that are open. A page names one by its file's name, and never by a path."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import RLock
from typing import Self

from advisor.base.errors import InputError
from advisor.companion.history import History
from advisor.companion.log import is_own, saved_games
from advisor.companion.search_thread import SearchThread
from advisor.companion.session import Session
from advisor.protocol import CatalogChoice
from advisor.search.budget import Budget
from advisor.web.reviewing import Reviewing
from advisor.web.room import Room

IDLE_ROOMS = 3  # that nobody watches and that stay open


class NoSuchGameError(InputError):
    pass


class Rooms:
    def __init__(self, budget: Budget, catalog: CatalogChoice, door: str = "") -> None:
        self.budget, self.catalog, self._door = budget, catalog, door
        self.closing = False
        self._searching, self._reviewing = SearchThread(), ThreadPoolExecutor(1, "review")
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
        return {_name(path): path for path in saved_games() if is_own(path)} | self._given

    def add(self, history: History) -> Room:
        path = history.log.path
        with self._lock:
            if self.files().get(name := _name(path), Path()).resolve() != path.resolve():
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
                raise NoSuchGameError("there is no saved game of that name")
        room.catch_up()
        return room

    def _room(self, name: str, history: History) -> Room:
        """Each device says with its entry whether it wants the tutor."""
        sit = partial(Session, budget=self.budget, catalog=self.catalog, eager=True, tutor=True, thread=self._searching)
        return Room(name, self._door, history, sit, Reviewing(self.budget, self._reviewing))

    def _keep(self, room: Room) -> Room:
        for idle in [each for each in self._open.values() if not each.watchers][:-IDLE_ROOMS]:
            self._open.pop(idle.name).close()
        self._open[room.name] = room
        return room


def _name(path: Path) -> str:
    """Fit for a link, whatever the owner has called the file."""
    return re.sub(r"[^a-zA-Z0-9-]", lambda match: f"_{ord(match[0]):x}_", path.stem)
