"""A saved game's file: lines of JSON that are only ever added to, each on the disk before it is acknowledged."""

import codecs
import errno
import json
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache
from itertools import count
from pathlib import Path
from typing import Self

from pydantic import BaseModel, TypeAdapter, ValidationError

from advisor.base.errors import Fault, InputError
from advisor.base.faces import worded
from advisor.base.storage import data_folder, exists, locked, read_start, write_atomically
from advisor.companion.saved.records import FORMAT, Header, Record

MAX_BYTES = 16 << 20  # a whole game takes about a hundredth of this
SUFFIX = ".jsonl"
_ORDER = "games/order.json"
_DELETED = "games/deleted"


@cache
def _records() -> TypeAdapter[Record]:
    return TypeAdapter(Record)


def saved_games() -> list[Path]:
    """The last one played comes first. Any that this data folder has not seen played follow, the newest first."""
    folder = data_folder() / "games"
    try:
        files = folder.iterdir() if exists(folder) else ()
        paths = [path for path in files if path.suffix == SUFFIX and path.is_file()]
    except OSError as error:
        raise InputError(Fault(str(folder), f"cannot be read: {error.strerror}")) from None
    paths.sort(key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)
    places = {name: place for place, name in enumerate(_played())}
    return sorted(paths, key=lambda path: places.get(path.name, len(places)))


def deleted_games() -> list[Path]:
    return sorted((data_folder() / _DELETED).glob(f"*{SUFFIX}"), reverse=True)


def set_deleted(saved_game: Path, deleted: bool) -> None:
    """A deleted game is only moved to a folder of its own."""
    moved = data_folder() / (_DELETED if deleted else "games") / saved_game.name
    try:
        moved.parent.mkdir(exist_ok=True)
        if exists(moved):
            raise InputError(Fault(str(moved), "is another game of the same name, so this one stays where it is"))
        saved_game.rename(moved)
    except OSError as error:
        raise InputError(Fault(str(saved_game), f"cannot be moved: {error.strerror}")) from None


def is_own(saved_game: Path) -> bool:
    """Whether it is in the data folder."""
    return saved_game.resolve().parent == (data_folder() / "games").resolve()


def _played() -> list[str]:
    """The order of play is kept in a file, because the files' times go wrong whenever the clock is put back."""
    with suppress(InputError, ValidationError):
        return TypeAdapter(list[str]).validate_json(read_start(data_folder() / _ORDER, MAX_BYTES))
    return []


def _put_first(saved_game: Path) -> None:
    """The game is saved already, so it stays so if this fails."""
    name, order = saved_game.resolve().name, data_folder() / _ORDER
    if is_own(saved_game) and _played()[:1] != [name]:
        with suppress(InputError), locked(order):
            write_atomically(order, json.dumps([*dict.fromkeys([name, *(path.name for path in saved_games())])]))


def last_game() -> Path:
    for path in saved_games():
        return path
    raise InputError(f"no game is saved in {data_folder() / 'games'}; `advisor play` starts one")


def is_saved_game(file: str) -> bool:
    """As against a position file, which cannot start with a brace."""
    with suppress(OSError):
        if Path(file).is_file():
            with Path(file).open("rb") as opened:
                return file.endswith(SUFFIX) or starts_like_a_game(opened.read(64))
    return file.endswith(SUFFIX)


def starts_like_a_game(content: bytes) -> bool:
    return content.removeprefix(codecs.BOM_UTF8).lstrip()[:1] == b"{"


class Shelf:
    """Finds the place for each saved game that comes from elsewhere. A game is known by its lines, not by its name."""

    def __init__(self) -> None:
        self._games = {path: _lines(read_start(path, MAX_BYTES)) for path in (*saved_games(), *deleted_games())}

    def place(self, name: str, content: bytes) -> tuple[str, Path | None]:
        """What becomes of it, and where to ``adopt`` it, unless that would add nothing."""
        lines = _lines(content)
        alike = {path: own for path, own in self._games.items() if own[:1] == lines[:1]}
        for path, own in alike.items():
            if own[: len(lines)] == lines:
                kept = "Yours has gone further." if len(own) > len(lines) else "You have it already."
                return kept if is_own(path) else "It is among your deleted games.", None
        outcome = "It has gone further than yours, which it continues."
        if not (
            found := next((path for path, own in alike.items() if is_own(path) and lines[: len(own)] == own), None)
        ):
            outcome = "It went another way than yours, so both are kept." if any(map(is_own, alike)) else "It is new."
            stem = (re.sub(r"[^\w-]", "-", name)[:60] or "game") + "-from-a-backup" * bool(alike)
            taken = {path.stem.casefold() for path in self._games}
            names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            found = data_folder() / "games" / (next(each for each in names if each.casefold() not in taken) + SUFFIX)
        self._games[found] = lines
        return outcome, found


def adopt(path: Path, content: bytes) -> None:
    """It becomes the last one played."""
    with locked(path):
        if exists(path) and (own := _lines(_content(path))) != _lines(content)[: len(own)]:
            raise InputError(Fault(str(path), "has been played on meanwhile, so it stays as it is; try again"))
        write_atomically(path, content)
    _put_first(path)


def _lines(content: bytes) -> list[bytes]:
    """A last one that was cut off is no part of the game."""
    lines = [line.strip() for line in content.removeprefix(codecs.BOM_UTF8).splitlines() if line.strip()]
    try:
        json.loads(b"".join(lines[-1:]))
    except (ValueError, RecursionError):
        return lines[:-1]
    return lines


class Log:
    def __init__(self, path: Path, header: Header, size: int) -> None:
        self.path = path
        self.header = header
        self.records: list[tuple[int, Record]] = []  # those that were read, each with the number of its line
        self._size = size
        self._torn = 0  # bytes of a last line that was cut off

    @classmethod
    def create(cls, header: Header, first: Sequence[Record] | None = None) -> Self:
        """With ``first`` records, even none, there is no file until another is added."""
        path = data_folder() / "games" / f"{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(2).hex()}{SUFFIX}"
        log = cls(path, header, 0)
        log.records = [*enumerate(first or (), 2)]
        if first is None:
            log._begin()
        return log

    def _begin(self, *more: Record) -> None:
        content = b"".join(map(_line, (self.header, *(record for _, record in self.records), *more)))
        try:
            write_atomically(self.path, content)
        except InputError as error:
            way_on = worded("set ADVISOR_HOME to a folder that can be written", "nothing was entered")
            raise InputError([*error.faults, Fault("", way_on)]) from None
        self._size = len(content)
        _put_first(self.path)

    @classmethod
    def open(cls, path: Path) -> Self:
        content = _content(path)
        lines = re.split(rb"\r\n?|\n", content.removeprefix(codecs.BOM_UTF8))
        filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
        if not filled:
            raise InputError(Fault(str(path), f"the saved game is empty{_another()}"))
        log = cls(path, _header(path, filled[0][1]), len(content))
        for number, line in filled[1:]:
            try:
                log.records.append((number, _records().validate_json(line)))
            except ValidationError:
                if number < len(lines):
                    raise log.damaged(number) from None
                log._torn = len(line)
        return log

    @property
    def changed_elsewhere(self) -> bool:
        with suppress(OSError):
            return self.path.stat().st_size != self._size
        return False

    @property
    def cut_off(self) -> bool:
        return self._torn > 0

    def damaged(self, number: int) -> InputError:
        way_back = "delete it and the lines after it to get the game back up to there"
        return InputError(Fault(str(self.path), f"line {number} is damaged; {way_back}{_another(', or')}"))

    def append(self, record: Record) -> None:
        """Returns once the record is on the disk, or raises ``InputError``."""
        if not self._size:
            self._begin(record)
            return
        try:
            with self.path.open("r+b", buffering=0) as file, locked(self.path):
                if file.seek(0, os.SEEK_END) != self._size:
                    reason = "another program has changed it, so this entry was not made"
                    way_on = worded("quit, and `advisor play` resumes from there", "look at the table again")
                    raise InputError(Fault(str(self.path), f"{reason}; {way_on}"))
                end = self._size - self._torn
                file.seek(end - 1)
                content = b"\n" * (file.read(1) != b"\n") + _line(record)
                if end + len(content) > MAX_BYTES:
                    raise OSError(errno.EFBIG, f"a saved game has at most {MAX_BYTES >> 20} MB")
                try:
                    file.truncate(end)
                    self._size, self._torn = end, 0
                    unwritten = memoryview(content)
                    while unwritten:
                        unwritten = unwritten[file.write(unwritten) :]
                    os.fsync(file.fileno())
                except OSError:
                    file.truncate(end)
                    raise
                self._size += len(content)
        except OSError as error:
            way_on = worded(
                '"export FILE" keeps the position, and `advisor play FILE` goes on from it',
                "the earlier ones are safe. Make room on the disk, and try again",
            )
            message = f"cannot be written ({error.strerror}), so this entry was not made; {way_on}"
            raise InputError(Fault(str(self.path), message)) from None
        _put_first(self.path)


def _another(joint: str = ";") -> str:
    return worded(f"{joint} `advisor play --new` starts another game")


def read_header(path: Path) -> Header:
    return _header(path, read_start(path, MAX_BYTES).removeprefix(codecs.BOM_UTF8).lstrip().partition(b"\n")[0])


def _line(record: BaseModel) -> bytes:
    return json.dumps(record.model_dump(exclude_defaults=True), separators=(",", ":")).encode() + b"\n"


def _content(path: Path) -> bytes:
    content = sys.stdin.buffer.read(MAX_BYTES + 1) if str(path) == "-" else read_start(path, MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(Fault(str(path), f"it is larger than the limit of {MAX_BYTES >> 20} MB"))
    return content


class _Version(BaseModel):
    saved_game: int


def _header(path: Path, line: bytes) -> Header:
    try:
        if (version := _Version.model_validate_json(line).saved_game) != FORMAT:
            message = f"this version of advisor reads saved games of format {FORMAT}, not {version}; upgrade it"
            raise InputError(Fault(str(path), message))
        return Header.model_validate_json(line)
    except ValidationError:
        message = "this is not a game that advisor saved (UTF-8, a record a line), or its first line is damaged"
        raise InputError(Fault(str(path), message + _another())) from None
