"""The games that are open. A page names one by its file's name, and never by a path."""

import re
from pathlib import Path
from threading import RLock
from typing import Self

from advisor.base.errors import InputError
from advisor.base.storage import data_folder
from advisor.companion.history import History
from advisor.companion.log import saved_games
from advisor.companion.thinker import Effort
from advisor.protocol import CatalogChoice
from advisor.web.room import Room

IDLE_ROOMS = 3  # that nobody watches and that stay open; each holds a search tree


class NoSuchGameError(InputError):
    pass


class Rooms:
    def __init__(self, effort: Effort, catalog: CatalogChoice) -> None:
        self.effort, self.catalog = effort, catalog
        self.closing = False
        self._open: dict[str, Room] = {}  # the one last asked for comes last
        self._given: dict[str, Path] = {}  # on the command line, which alone may name a file elsewhere
        self._lock = RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for room in self._open.values():
            room.close()

    def files(self) -> dict[str, Path]:
        """By name, the last one played first. A link that leads out of the data folder is left out."""
        folder = (data_folder() / "games").resolve()
        return {_name(path): path for path in saved_games() if path.resolve().parent == folder} | self._given

    def add(self, history: History) -> Room:
        path = history.log.path
        with self._lock:
            if self.files().get(name := _name(path), Path()).resolve() != path.resolve():
                name = f"file-{name}"
                self._given[name] = path
            return self._keep(Room(name, history, self.effort, self.catalog))

    def get(self, name: str) -> Room:
        with self._lock:
            if name in self._open:
                room = self._keep(self._open.pop(name))
            elif path := self.files().get(name):
                room = self._keep(Room(name, History.open(path), self.effort, self.catalog))
            else:
                raise NoSuchGameError("there is no saved game of that name")
        room.catch_up()
        return room

    def _keep(self, room: Room) -> Room:
        for idle in [each for each in self._open.values() if not each.watchers][:-IDLE_ROOMS]:
            self._open.pop(idle.name).close()
        self._open[room.name] = room
        return room


def _name(path: Path) -> str:
    """Fit for a link, whatever the owner has called the file."""
    return re.sub(r"[^a-zA-Z0-9-]", lambda match: f"_{ord(match[0]):x}_", path.stem)
