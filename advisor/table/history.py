"""A saved game in memory: its entries, the table after each, and the way back and forth between its versions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from advisor.cards.box import Box
from advisor.cards.file import REFERENCE
from advisor.cards.owner import OwnersCatalog
from advisor.errors import Fault, InputError
from advisor.protocol import Position
from advisor.table.kept_catalog import keep, restore
from advisor.table.log import Log
from advisor.table.protocol import Answers, get_companion
from advisor.table.records import (
    FORMAT,
    Answered,
    Entered,
    Entry,
    Header,
    Kind,
    Mode,
    Moved,
    Record,
    changes,
    patched,
)


@dataclass
class Moment:
    """An entry, with all that holds after it."""

    entry: Entry
    document: dict[str, Any]
    box: Box
    position: Position | None = field(default=None, repr=False)  # read from the document when it is first needed


Timeline = tuple[Moment, ...]  # the first is the start, so an entry's number is its index


class History:
    """Every change is written to the log first, and does not happen if that fails."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.answers: Answers = {}
        self._versions: list[Timeline] = []  # `undo` goes to the one before
        self._undone: list[Timeline] = []
        try:
            self.companion = get_companion(log.header.game)
            self._reference = OwnersCatalog(log.header.game, REFERENCE).reference
            self.first_box = restore(log.header.catalog, self._reference)
        except InputError as error:
            raise self._in_file(error) from None
        for number, record in log.records:
            try:
                self._follow(record)
            except (IndexError, InputError):
                raise log.damaged(number) from None

    @classmethod
    def create(cls, game: str, box: Box, mode: Mode, seed: int | None = None) -> Self:
        get_companion(game)  # a game without one is refused before anything is saved
        began = datetime.now().astimezone().isoformat(timespec="seconds")
        return cls(
            Log.create(Header(saved_game=FORMAT, game=game, began=began, mode=mode, seed=seed, catalog=keep(box)))
        )

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Log.open(path))

    @property
    def timeline(self) -> Timeline:
        """Empty until the set-up is done."""
        return self._versions[-1] if self._versions else ()

    @property
    def versions(self) -> Sequence[Timeline]:
        """What ``undo`` goes back through, the present last."""
        return self._versions

    @property
    def now(self) -> Moment:
        return self.timeline[-1]

    @property
    def position(self) -> Position:
        return self.position_at(self.now)

    def position_at(self, moment: Moment) -> Position:
        if moment.position is None:
            try:
                moment.position = self.companion.read(moment.document, moment.box)
            except InputError as error:
                raise self._in_file(error) from None
        return moment.position

    def answer(self, answers: Answers) -> None:
        self._write(Answered(type="answers", answers=dict(answers)))

    def start(self, position: Position, box: Box) -> None:
        document = position.document()
        entry = Entry(
            kind="start",
            turn=int(self.companion.player(position) is not None),
            result=position.result,
            changes=document,
            catalog=None if box.overlay() == self.first_box.overlay() else keep(box),
        )
        self.enter([Moment(entry, document, box, position)])

    def enter(self, moments: Sequence[Moment], after: int | None = None) -> None:
        """Adds entries; or, as one thing to undo, puts them in place of all that follow entry ``after``."""
        kept = len(self.timeline) if after is None else after + 1
        self.log.append(Entered(type="entries", keep=kept, entries=[moment.entry for moment in moments]))
        self._push((*self.timeline[:kept], *moments))

    def undo(self, times: int = 1) -> None:
        self._move(Moved(type="undo", times=times), len(self._versions) - 1)

    def redo(self, times: int = 1) -> None:
        self._move(Moved(type="redo", times=times), len(self._undone))

    def _move(self, record: Moved, most: int) -> None:
        if record.times > most:
            raise InputError(
                f"there {f'are only {most}' if most > 1 else 'is only 1' if most else 'is nothing'} to {record.type}"
            )
        self._write(record)

    def _write(self, record: Record) -> None:
        self.log.append(record)
        self._follow(record)

    def _follow(self, record: Record) -> None:
        if isinstance(record, Answered):
            self.answers = record.answers
        elif isinstance(record, Entered):
            timeline = list(self.timeline[: record.keep])
            for entry in record.entries:
                document, box = (timeline[-1].document, timeline[-1].box) if timeline else ({}, self.first_box)
                box = restore(entry.catalog, self._reference) if entry.catalog else box
                timeline.append(Moment(entry, patched(document, entry.changes), box))
            if record.keep > len(self.timeline) or timeline[0].entry.kind != "start":
                raise IndexError("the entries do not follow on")
            self._push(tuple(timeline))
        else:
            for _ in range(record.times):
                if record.type == "undo":
                    self._undone.append(self._versions.pop())
                else:
                    self._versions.append(self._undone.pop())
            if not self._versions:
                raise IndexError("the start cannot be undone")

    def _push(self, timeline: Timeline) -> None:
        self._versions.append(timeline)
        self._undone.clear()

    def _in_file(self, error: InputError) -> InputError:
        return InputError(Fault(str(self.log.path), str(fault)) for fault in error.faults)


def following(
    before: Moment,
    kind: Kind,
    lines: Sequence[str],
    position: Position,
    *,
    box: Box | None = None,
    turns_ended: int = 0,
    followed: bool = False,
) -> Moment:
    """The moment that an entry leads to."""
    document = position.document()
    entry = Entry(
        kind=kind,
        lines=list(lines),
        followed=followed,
        turn=before.entry.turn + turns_ended,
        result=position.result,
        changes=changes(before.document, document),
        catalog=keep(box) if box else None,
    )
    return Moment(entry, document, box or before.box, position)
