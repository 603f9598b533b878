"""A saved game in memory: its entries, the table after each, and the way back and forth between its versions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from advisor.base.errors import Fault, InputError
from advisor.cards.box import Box
from advisor.cards.edits import entries
from advisor.cards.file import nested
from advisor.companion.saved.log import Log
from advisor.companion.saved.records import (
    FORMAT,
    Answered,
    Entered,
    Entry,
    Header,
    KeptCatalog,
    Kind,
    Mode,
    Moved,
    Record,
    Seen,
    changes,
    patched,
)
from advisor.gamekit.companion import Answers
from advisor.games import get_game
from advisor.protocol import Position


@dataclass
class Moment:
    """An entry, with all that holds after it."""

    entry: Entry
    document: dict[str, Any]
    box: Box
    position: Position | None = field(default=None, repr=False)  # read from the document when it is first needed


Timeline = Sequence[Moment]  # the first is the start, so an entry's number is its index


@dataclass(frozen=True, eq=False, slots=True)
class Version:
    """A timeline, as its last moment and the timeline before that. Versions share all that they have in common."""

    moment: Moment
    earlier: "Version | None" = field(repr=False)
    length: int

    def first(self, count: int) -> "Version | None":
        version: Version | None = self
        while version and version.length > count:
            version = version.earlier
        return version


class History:
    """Every change is written to the log first, and does not happen if that fails."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._answered: list[Answers] = [{}]  # as the set-up's answers have stood, less what `back` has taken back
        self.guesses_seen = False
        self.recorded = 0  # changes of any kind, undone ones and undoing too
        self._versions: list[Version] = []  # `undo` goes to the one before
        self._done = 0  # how many of them are not undone
        self._listed: list[Version] = []  # the one that ends with each moment of `_timeline`
        self._timeline: list[Moment] = []
        try:
            self.game = get_game(log.header.game)
            self.companion, self._reference = self.game.companion, self.game.load_catalog.reference
            self.first_box = restore(log.header.catalog, self._reference)
        except InputError as error:
            raise self._in_file(error) from None
        for number, record in log.records:
            try:
                self._follow(record)
            except (IndexError, InputError):
                raise log.damaged(number) from None

    @classmethod
    def create(
        cls,
        game: str,
        box: Box,
        mode: Mode,
        seed: int | None = None,
        *,
        doubted: bool = True,
        offered: Answers | None = None,
    ) -> Self:
        """A set-up that starts with ``offered`` answers, even none, is not saved until the player gives one."""
        began = datetime.now().astimezone().isoformat(timespec="seconds")
        header = Header(
            saved_game=FORMAT, game=game, began=began, mode=mode, seed=seed, catalog=keep(box), doubted=doubted
        )
        first = None if offered is None else [Answered(type="answers", answers=dict(offered))] * bool(offered)
        return cls(Log.create(header, first))

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Log.open(path))

    @property
    def timeline(self) -> Timeline:
        """Empty until the set-up is done. Copy it to keep it past the next change."""
        version, listed, new = self.version, self._listed, []
        while version and (version.length > len(listed) or listed[version.length - 1] is not version):
            new.append(version)
            version = version.earlier
        shared = version.length if version else 0
        listed[shared:] = reversed(new)
        self._timeline[shared:] = (each.moment for each in reversed(new))
        return self._timeline

    @property
    def version(self) -> Version | None:
        return self._versions[self._done - 1] if self._done else None

    def last_versions(self, count: int) -> Sequence[Version]:
        """Those that ``undo(count)`` would take back."""
        return self._versions[max(0, self._done - count) : self._done]

    @property
    def now(self) -> Moment:
        return self.timeline[-1]

    @property
    def position(self) -> Position:
        return self.position_at(self.now)

    def position_at(self, moment: Moment) -> Position:
        if moment.position is None:
            try:
                moment.position = self.game.read(moment.document, moment.box)
            except InputError as error:
                raise self._in_file(error) from None
        header = self.log.header
        if header.doubted and header.mode != "practice":
            moment.position = moment.position.with_doubt()
        return moment.position

    @property
    def answers(self) -> Answers:
        return self._answered[-1]

    @property
    def earlier_answers(self) -> Answers | None:
        """As they were before the last one was given or changed."""
        return self._answered[-2] if len(self._answered) > 1 else None

    def answer(self, answers: Answers) -> None:
        self._write(Answered(type="answers", answers=dict(answers)))

    def see_guesses(self) -> None:
        self._write(Seen(type="guesses seen"))

    def arranged(self, position: Position) -> Position:
        """For drawing it as the players laid it out."""
        return position.arranged(self.timeline[0].entry.arrangement)

    def start(self, position: Position, box: Box, like: Position | None = None) -> None:
        """It is laid out as ``like`` is, or else as itself."""
        document = position.document()
        entry = Entry(
            kind="start",
            turn=int(self.game.view.player(position) is not None),
            result=position.result,
            changes=document,
            arrangement=(like or position).arrangement,
            catalog=None if box.overlay() == self.first_box.overlay() else keep(box),
        )
        self.enter([Moment(entry, document, box, position)])

    def enter(self, moments: Sequence[Moment], after: int | None = None) -> None:
        """Adds entries; or, as one thing to undo, puts them in place of all that follow entry ``after``."""
        kept = len(self.timeline) if after is None else after + 1
        self.log.append(Entered(type="entries", keep=kept, entries=[moment.entry for moment in moments]))
        self._push(self.version and self.version.first(kept), moments)
        self.recorded += 1

    def undo(self, times: int = 1) -> None:
        self._move(Moved(type="undo", times=times), self._done - 1)

    @property
    def may_reopen(self) -> bool:
        """Whether the start is all that is left to undo, and came from a set-up."""
        return self._done == 1 and self.log.header.mode in ("new", "join")

    def reopen(self) -> None:
        """Goes back to the set-up."""
        self._move(Moved(type="undo", times=1), self.may_reopen)

    def redo(self, times: int = 1) -> None:
        self._move(Moved(type="redo", times=times), len(self._versions) - self._done)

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
        self.recorded += 1
        if isinstance(record, Answered):
            went_back = self._answered[-2:-1] == [record.answers]
            self._answered = self._answered[:-1] if went_back else [*self._answered, record.answers]
        elif isinstance(record, Seen):
            self.guesses_seen = True
        elif isinstance(record, Entered):
            kept = self.version and self.version.first(record.keep)
            if record.keep != (kept.length if kept else 0) or not (kept or record.entries[0].kind == "start"):
                raise IndexError("the entries do not follow on")
            document, box = (kept.moment.document, kept.moment.box) if kept else ({}, self.first_box)
            moments = []
            for entry in record.entries:
                document = patched(document, entry.changes)
                box = restore(entry.catalog, self._reference) if entry.catalog else box
                moments.append(Moment(entry, document, box))
            self._push(kept, moments)
        else:
            done = self._done + (record.times if record.type == "redo" else -record.times)
            if not (self.log.header.mode not in ("new", "join")) <= done <= len(self._versions):
                raise IndexError("there is no such version")
            self._done, self.guesses_seen = done, self.guesses_seen and done > 0

    def _push(self, version: Version | None, moments: Sequence[Moment]) -> None:
        for moment in moments:
            version = Version(moment, version, version.length + 1 if version else 1)
        assert version
        self._versions[self._done :] = [version]
        self._done += 1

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


def keep(box: Box) -> KeptCatalog:
    """For a saved game, whose catalog neither the owner's later edits nor a new release can change."""
    return KeptCatalog(own=box.overlay(), values=_values(box), spared=box.spared)


def restore(kept: KeptCatalog, reference: Box) -> Box:
    """Where the shipped values have changed since, the kept ones are laid over them."""
    box = reference.with_overlay(kept.own, kept.spared)
    now = _values(box)
    changed = {key: value for key, value in kept.values.items() if now.get(key) != value}
    return box.with_overlay(nested(entries(box) | changed)) if changed else box


def _values(box: Box) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for value in box.listing:
        if value.key in box.decks:
            values[value.key] = sorted([*values.get(value.key, ()), *[value.line] * value.copies])
        else:
            values[value.key] = value.text
    return values
