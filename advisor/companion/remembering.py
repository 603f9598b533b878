"""Keeping a group's own store in step with the entries of one of its games, undone and amended ones too."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import takewhile
from typing import Any

from advisor.base.errors import InputError
from advisor.companion.replies import Note
from advisor.companion.saved.history import History, Moment, Timeline
from advisor.companion.visibility import Visibility
from advisor.gamekit.capabilities import GroupMemory


class Remembering:
    def __init__(self, history: History, visibility: Visibility) -> None:
        self._history, self._seen_at = history, visibility.seen_at
        self._memory = None if history.log.header.mode == "practice" else history.game.capabilities.memory
        # As of which the store is up to date. A game passes its start on as it begins, and not when it is resumed.
        self._timeline: Timeline = tuple(history.timeline) if history.log.records or history.recorded > 1 else ()
        self.unsaid: list[Note] = []  # of the start, until the next `catch_up`
        if history.timeline and not self._timeline:
            self.unsaid = self.catch_up()

    def is_news(self, setting: str) -> bool:
        return bool(self._memory and self._memory.is_news(self._seen_at(self._history.now), setting))

    def catch_up(self, restated: str | None = None, returning: bool = False) -> list[Note]:
        """``restated`` is a ``set`` that changes nothing, of which there may be something to say. Entries that are
        ``returning`` by an undo or a redo count as said when they were first made.

        The entries are saved already, so a failure is only a note, and the next entry tries again.
        """
        notes, self.unsaid = self.unsaid, []
        try:
            for text in self._changes(self._memory, restated, returning) if self._memory else ():
                notes.append(Note(text))
            self._timeline = tuple(self._history.timeline)
        except InputError as error:
            notes.append(Note(f"Nothing was kept for the group's next game: {error}", warning=True))
        return notes

    def _changes(self, memory: GroupMemory[Any], restated: str | None, returning: bool) -> Iterator[str]:
        """Where an entry has changed, the later ones on its subjects are taken back and stated again. No other is."""
        timeline, game = tuple(self._history.timeline), self._history.log.path.stem
        old, now = self._timeline or timeline[:1], self._seen_at(timeline[-1])
        if not self._timeline:
            yield from memory.follow(None, self._seen_at(timeline[0]), game)
        were, are = (self._settings(memory, each) for each in (old, timeline))
        gone = {at: f"{game} {len(were[at])} {old[at].entry}" for at in _beyond(were, are)}
        new = _beyond(are, were)
        touched = [*(old[at] for at in gone), *(timeline[at] for at in new)]
        told = memory.watch(map(self._seen_at, touched), undoing=not new)
        for at in reversed(gone):
            memory.take_back(self._seen_at(old[at]), gone[at])
        for at in new:
            entry, before, after = timeline[at].entry, self._seen_at(timeline[at - 1]), self._seen_at(timeline[at])
            replayed = takewhile(_are_alike, zip(reversed(old), reversed(timeline[at:]), strict=False))
            first = len(old) - len([*replayed])  # from here on, the old entries have only been entered again
            name, later = f"{game} {len(are[at])} {entry}", [gone[number] for number in gone if number >= first]
            yield from memory.state(before, after, entry.lines[0], name, later + [name] * returning)
        if restated:
            yield from memory.state(now, now, restated, "")
        yield from memory.follow(self._seen_at(old[-1]), now, game)
        yield from told()

    def _settings(self, memory: GroupMemory[Any], timeline: Timeline) -> dict[int, tuple[Hashable, ...]]:
        """Each ``set`` by its number: the earlier ones that bear on its subjects, and then itself."""
        bearing, said = dict[Hashable, set[int]](), dict[int, Hashable]()
        settings = dict[int, tuple[Hashable, ...]]()
        for at, moment in enumerate(timeline):
            if moment.entry.kind == "set":
                about = memory.subjects(self._seen_at(timeline[at - 1]), self._seen_at(moment), moment.entry.lines[0])
                said[at], numbers = (about, str(moment.entry)), {at}.union(*(bearing.get(each, ()) for each in about))
                bearing |= dict.fromkeys(about, numbers)
                settings[at] = tuple(said[each] for each in sorted(numbers))
        return settings


def _are_alike(moments: tuple[Moment, Moment]) -> bool:
    return str(moments[0].entry) == str(moments[1].entry)


def _beyond(settings: Mapping[int, Hashable], others: Mapping[int, Hashable]) -> list[int]:
    """The numbers of those that the others lack."""
    return [at for at, setting in settings.items() if setting not in others.values()]
