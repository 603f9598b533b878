"""A run's games in a file, so that it can be resumed: a line of JSON for the set-up, then one for each game."""

import json
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path
from typing import Any, cast

from pydantic import BaseModel, ConfigDict, TypeAdapter

from advisor.arena.agents import entrant_kind
from advisor.arena.match import Entrant, Record, Setup
from advisor.base.errors import Fault, InputError
from advisor.base.storage import exists, locked, read_start

FORMAT = 1
MAX_BYTES = 128 << 20  # over 100,000 games
_KIND = "advisor arena"
_LINE = TypeAdapter(Record)


class _Header(BaseModel):
    model_config = ConfigDict(extra="allow")
    seed: int


class RecordFile:
    """Reads the file, if there is one. A last line that was cut off as it was written is dropped."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.records: list[Record] = []
        self._header: dict[str, Any] | None = None
        self._size = self._sound_bytes = 0
        self._line_open = False
        if exists(path):
            self._read()

    @property
    def seed(self) -> int | None:
        return None if self._header is None else int(self._header["seed"])

    @contextmanager
    def appending(self, setup: Setup) -> Iterator[Callable[[Record], None]]:
        """Yields a function that adds a game. Raises ``InputError`` if the file's games had another set-up."""
        header = _header(setup)
        self._check(header)
        with self._errors():
            file = self.path.open("ab", buffering=0)

        def write(line: str) -> None:
            with self._errors():
                file.write(line.encode() + b"\n")

        with file, locked(self.path, patience=0):
            if os.fstat(file.fileno()).st_size != self._size:
                raise InputError(Fault(str(self.path), "another run has just written to it; start this one again"))
            file.truncate(self._sound_bytes)
            if self._line_open:
                write("")
            if self._header is None:
                write(json.dumps(header))
            yield lambda record: write(_LINE.dump_json(record, by_alias=True).decode())

    def games_beside(self, setup: Setup, entrants: Sequence[Entrant]) -> dict[Entrant, list[Record]]:
        """The games of those of the entrants that it has, from the first deal on. The network may be another."""
        self._check({key: value for key, value in _header(setup).items() if key != "network"})
        played = {(record.entrant, record.number): record for record in self.records}
        found = {
            each._replace(source=self.path.name): [*takewhile(bool, (played.get((each, n)) for n in count()))]
            for each in entrants
            if (each, 0) in played
        }
        if not found:
            raise InputError(Fault(str(self.path), f"has no games of {' or '.join(map(str, entrants))}"))
        return cast(dict[Entrant, list[Record]], found)

    def _check(self, header: dict[str, Any]) -> None:
        if self._header is not None and (changed := [key for key in header if header[key] != self._header.get(key)]):
            raise InputError(Fault(str(self.path), f"its games were played with another {' and '.join(changed)}"))

    def _read(self) -> None:
        if not self.path.is_file():
            raise InputError(Fault(str(self.path), "is not a plain file"))
        content = read_start(self.path, MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(Fault(str(self.path), f"it is larger than the limit of {MAX_BYTES >> 20} MB"))
        self._size = len(content)
        for number, line in enumerate(content.splitlines(keepends=True), 1):
            ended = line.endswith((b"\n", b"\r"))
            try:
                self._take(line.decode("utf-8-sig").strip())
            except InputError as error:
                raise InputError(Fault(f"{self.path}, line {number}", str(error))) from None
            except (ValueError, RecursionError):
                if self._header is None:
                    raise InputError(Fault(str(self.path), "is not a UTF-8 file of arena records")) from None
                if ended:
                    raise InputError(Fault(f"{self.path}, line {number}", "is not a game's record")) from None
                return
            self._sound_bytes += len(line)
            self._line_open = not ended

    def _take(self, text: str) -> None:
        if text and self._header is not None:
            record = _LINE.validate_json(text)
            agent, _ = entrant_kind(str(self._header.get("game")), record.agent)
            record.entrant.budget.checked()
            self.records.append(replace(record, agent=agent))
        elif text:
            header = _Header.model_validate_json(text).model_dump()
            if header.get("records") != _KIND:
                raise ValueError("another kind of JSON")
            if header.get("format") != FORMAT:
                raise InputError(f"this version of advisor reads format {FORMAT}, not {header.get('format')!r}")
            self._header = header

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(Fault(str(self.path), f"cannot be written: {error.strerror}")) from None


def _header(setup: Setup) -> dict[str, Any]:
    """The first deal stands for the options, however they were spelled, and its value for the network."""
    first = setup.deal(0)
    catalog = json.dumps(setup.catalog or {}, sort_keys=True, default=str)
    return {
        "records": _KIND,
        "format": FORMAT,
        "game": setup.game,
        "seed": setup.seed,
        "set-up": zlib.crc32(json.dumps([first.document(), isinstance(setup.options.get("crew"), tuple)]).encode()),
        "catalog": zlib.crc32(catalog.encode()),
        "box": setup.box,
        "hard set": setup.hard_set or None,
        "network": zlib.crc32(str([round(part, 4) for part in first.engine.evaluate(first.state)]).encode()),
    }
