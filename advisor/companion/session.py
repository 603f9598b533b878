"""A game in progress, for any face: entries go in, and events or a question come out.

An entry is a line as a player would type it: steps, the answer to the open question, or one of ``VERBS``; "set" takes
several corrections, a line each. An entry is made against a version of the game. If another entry has come first, it is
refused and changes nothing. It is on the disk before ``submit`` returns. Any thread may call any method, and none waits
for a player.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import RLock
from typing import Literal, Self

from advisor.base.errors import InputError, MalformedStepError
from advisor.base.faces import worded
from advisor.base.names import first_word
from advisor.cards.box import Box
from advisor.cards.edits import revert, with_cards
from advisor.cards.values import Card
from advisor.companion import entries, guesses
from advisor.companion.advising import tutor
from advisor.companion.advising.adviser import Adviser, OnProgress, rest_of
from advisor.companion.advising.search import GameSearch, SearchThread
from advisor.companion.checklist import Checklist, put_back
from advisor.companion.owners_cards import add_to_catalog, echoes, edit_catalog, left_in_catalog
from advisor.companion.remembering import Remembering
from advisor.companion.replies import News, Note, Reply, SeatView, StaleError
from advisor.companion.review.level import LevelTracker
from advisor.companion.saved.history import History, Timeline, Version
from advisor.companion.set_up import SetUp
from advisor.companion.visibility import Visibility
from advisor.gamekit.companion import DONT_KNOW, Answers, Question
from advisor.gamekit.view import Board, Event
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import CatalogChoice, Position
from advisor.protocol.advice import Advice
from advisor.search.budget import Budget

MAX_ENTRY = 2000  # characters
VERSION_STEP = 1000  # for each saved change, which leaves room for the questions that are passed over between two
VERBS = ("ok", "undo", "redo", "amend", "set", "card", "check", "pass")

_SINCE = "; then more was entered"
_REVISIONS = {"undo": "Undone", "redo": "Done again", "amend": "Replaced"}

Listener = Callable[[News], None]


class Session:
    """A method that takes a player's text raises ``InputError`` if it cannot be used, and then changes nothing."""

    def __init__(
        self,
        history: History,
        budget: Budget,
        catalog: CatalogChoice = None,
        *,
        eager: bool = False,
        tutor: bool = False,
        optional_questions: bool = True,
        thread: SearchThread | None = None,
    ) -> None:
        """An ``eager`` session thinks about each decision unasked. With ``tutor``, a costly entry is held at first.

        Without ``optional_questions``, whatever has a default stays unknown unless it is entered. Games that are open
        together share a ``thread``.
        """
        self.history = history
        self.game, self.companion = history.game, history.companion
        self.owner = OwnersCatalog(history.log.header.game, catalog)
        self.set_up = SetUp(history, remembering=optional_questions)
        self.search = GameSearch(budget, thread or SearchThread(), lambda: len(self.seats))
        self.tutor = tutor
        self._level = LevelTracker(history)
        self._eager, self._optional_questions = eager, optional_questions
        self._visibility = Visibility(history)
        self._lock = RLock()
        self._listeners: list[Listener] = []
        self._advisers: dict[str | None, Adviser] = {}
        self.checklist = Checklist()
        self._sealed: Version | None = None  # as `pass` left it: undoing that would bring back secrets
        self._taught: dict[Version | None, tuple[Box, Box]] = {}  # the owner's catalog around each answer to a guess
        self._unknown: set[str] = set()  # the optional questions that were passed over in this turn
        self._passes = 0  # of those, how many since the last saved entry
        self._remembering = Remembering(history, self._visibility)
        self._think_unasked()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.search.close()
        self._level.save()

    # Looking

    @property
    def version(self) -> int:
        """It grows with every change, and means the same table after a restart. It tells nothing of an entry."""
        with self._lock:
            return self._version()

    @property
    def seats(self) -> Sequence[str]:
        """Empty if everyone sees the same."""
        with self._lock:
            return self._visibility.seats

    @property
    def outdated(self) -> bool:
        """Whether another program has played on in the saved game, which must then be opened again."""
        with self._lock:
            return self.history.log.changed_elsewhere

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Returns the function that stops it. A listener is called on any thread, and must not block."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def view(self, seat: str | None = None) -> SeatView:
        with self._lock:
            if not self.history.timeline:
                return SeatView(self.version, seat, (), None, 0, self.question(), None, (), ())
            visibility = self._visibility
            return SeatView(
                version=self.version,
                seat=seat,
                seats=visibility.seats,
                position=visibility.position(seat),
                turn=self.history.now.entry.turn,
                question=self.question(seat),
                advice=self.adviser(seat).advice,
                log=visibility.log(seat),
                awaited=visibility.awaited,
                notice=visibility.notice(seat),
                events=self.checklist.events,
                earlier=self.checklist.earlier,
                revision=self.checklist.revision,
            )

    def position(self, seat: str | None = None) -> Position:
        """That of ``view``, once the set-up is done."""
        with self._lock:
            return self._visibility.position(seat)

    def before_entry(self, number: int) -> Position:
        """The whole table, for amending that entry."""
        with self._lock:
            self._visibility.allow("amend")
            if not 1 <= number < len(self.history.timeline):
                raise InputError(f"there is no entry {number}")
            return self.history.position_at(self.history.timeline[number - 1])

    def question(self, seat: str | None = None) -> Question | None:
        """What the table shows and the session has not been told."""
        with self._lock:
            if not self.history.timeline:
                return next(iter(self.set_up.open_questions()), None)
            question = self.companion.awaited(self._visibility.position(seat))
            if question and question.default is not None:
                return question if self._optional_questions and question.key not in self._unknown else None
            return question

    def adviser(self, seat: str | None = None) -> Adviser:
        """The seat's advice, and the way to ask for more."""
        with self._lock:
            seat = self._visibility.known(seat)
            if seat not in self._advisers:
                adviser = self._advisers[seat] = Adviser(self.search, seat, self._level, lambda: self._tell("advice"))
                if self.history.timeline:
                    adviser.move_to(self._visibility.position(seat), self.history.now.entry.turn)
            return self._advisers[seat]

    # Entering

    def submit(
        self,
        entry: str,
        version: int,
        seat: str | None = None,
        *,
        anyway: bool = False,
        advised: bool = True,
        on_progress: OnProgress = None,
    ) -> Reply:
        """Only two entries wait for the search: "ok" before there is advice, and steps that the tutor has to rate.

        Unless the player was ``advised``, which is to say shown the plan, even the best steps count as their own.
        """
        check_length(entry)
        entry = entry.strip()
        word, rest = first_word(entry)
        with self._at(version):
            if not self.history.timeline:
                return self._set_up(self.set_up.take(entry))
            question, adviser = self.question(seat), self.adviser(seat)
            if question and question.default is not None and entry == DONT_KNOW:
                return self._pass_over(question, seat)
            word = "" if question and question.offers(entry) else word
            if word in VERBS and word != "ok":
                return self._command(word, rest, seat)
            if question and (defined := self.companion.defined(question.key, entry))[1]:
                entry, (card,) = defined
                version = self._card(card, seat).version
        if word == "ok":
            wanted = number(rest, "ok 2")
            steps = (adviser.advice or adviser.advise(on_progress).result()).best.steps
            return self._steps(steps[:wanted], None, version, seat, True, True, None)
        try:
            return self._steps(entries.split_steps(entry), question, version, seat, anyway, advised, on_progress)
        except MalformedStepError as error:  # it may be a correction without its "set", such as `hand adm ccst`
            if word not in self.companion.fields.examples or not rest:
                raise
            with self._at(version):
                try:
                    return self._command("set", entry, seat)
                except InputError as other:
                    raise (error if question else other) from None

    def tick_off(self, version: int) -> None:
        """The real table has been brought up to that version, so the next checklist starts afresh."""
        with self._lock:
            if version == self.version:
                self.checklist = Checklist()

    def answer(self, answers: Answers, version: int) -> Reply:
        """Answers any questions of the set-up, or answers them again. Only "start" then starts the game."""
        with self._at(version):
            if self.history.timeline:
                raise StaleError("the game has started, so that answer was not taken")
            self.set_up.answer(answers)
            return self._set_up(())

    def reopen(self, version: int) -> None:
        """Undoes the start. The set-up then goes on in a new session."""
        with self._at(version):
            self.history.reopen()

    @contextmanager
    def _at(self, version: int) -> Iterator[None]:
        with self._lock:
            if version != self.version:
                raise StaleError("another entry came first, so this one was not made; look at the table again")
            yield

    def _steps(
        self,
        texts: Sequence[str],
        question: Question | None,
        version: int,
        seat: str | None,
        anyway: bool,
        advised: bool,
        on_progress: OnProgress,
    ) -> Reply:
        if not texts:
            raise InputError("the entry is empty")
        with self._at(version):
            before, adviser, position = self.history.now, self.adviser(seat), self._visibility.position(seat)
            played, advice = self._visibility.play(texts, question, seat), adviser.advice if advised else None
        chosen = [step for step in played.steps if not self.companion.is_reveal(step)]
        followed = advice is not None and bool(chosen) and tuple(chosen) == advice.best.steps[: len(chosen)]
        own, notes = () if followed else tutor.own_steps(self.companion, position, played), []
        if self.tutor and not (followed or anyway):  # the lock is free meanwhile, so other faces are answered
            seen = (own and self.companion.play(position, own)) if self._visibility.seats else played
            for leg in tutor.chosen_legs(self.companion, position, seen) if seen else ():
                is_present = leg.position is position
                if is_present:
                    leg.advice = adviser.vet(leg.steps, on_progress).result()
                else:
                    adviser.attempt([leg], on_progress).result()
                notes = [tutor.note(leg, is_present)]
                if notes[0].warning:
                    return Reply(version, question, held=True, notes=notes, rated=leg.advice if is_present else None)
        with self._at(version):
            self.history.enter([entries.after_steps(before, played, followed)])
            if own:
                adviser.count(own, len(self.history.timeline) - 1)
            if played.turns_ended:
                self._unknown.clear()
            rest = rest_of(advice, played) if advice and followed and not self._visibility.seats else None
            events, entry = self._visibility.events(played), len(self.history.timeline) - 1
            listed = [each for each in events if each.kind != "implied" and not (followed and each.kind == "step")]
            checklist = Checklist(listed, entry) if chosen else self._continued(listed, entry)
            self._changed(checklist, None if rest and self.question(seat) else rest)
            is_round_over = played.turns_ended or played.end.result != "playing"
            return Reply(
                self.version,
                self.question(seat),
                events=events,
                entered=self._visibility.log(seat, last=1),
                turns_ended=played.turns_ended,
                followed=followed,
                notes=[
                    *echoes(self.companion.readings(position, texts, question)),
                    *notes,
                    *(self._remembering.catch_up() if is_round_over or self._remembering.unsaid else ()),
                ],
            )

    def _continued(self, events: Sequence[Event] = (), entry: int = 0) -> Checklist:
        """A table that has yet to be put back is told how it should be after the new entry."""
        if not self.checklist.boards:
            return self.checklist.followed_by(events, entry)
        before, now = (self.game.view.board(self._visibility.seen_at(each)) for each in self.history.timeline[-2:])
        return self.checklist.revised(self.checklist.revision.removesuffix(_SINCE) + _SINCE, before, now, (), ())

    def _command(self, word: str, rest: str, seat: str | None) -> Reply:
        history = self.history
        self._visibility.allow(word)
        if word == "card":
            return self._card(entries.read_card(history.now.box, rest), seat)
        if word == "check":
            return self._check(rest, seat)
        before, log, notes = tuple(history.timeline), self._visibility.log(seat), list[Note]()
        if word == "undo":
            times = number(rest, "undo 3") or 1
            if self._sealed in history.last_versions(times):
                way_on = worded('"amend" and "set" correct earlier entries', "the Log corrects earlier entries")
                raise InputError(f"that would show another seat's secrets; {way_on}")
            self._visibility.allow_undoing(times, seat)
            undone = history.last_versions(times)
            history.undo(times)
            notes = self._teach_again(undone, -1)
        elif word == "redo":
            history.redo(times := number(rest, "redo 3") or 1)
            notes = self._teach_again(history.last_versions(times), 1)
        elif word == "amend":
            typed, line = first_word(rest)
            if (at := number(typed.strip("[]"), "amend 12 ENTRY")) is None or not line:
                examples = f'"amend 12 ENTRY", or "amend 12 {entries.DROP}"'
                raise InputError(f"give the number and the right entry, as in {examples}")
            history.enter(entries.amended(history, at, line), after=at - 1)
            if (typed_card := first_word(line))[0] == "card":
                notes = add_to_catalog(self.owner, [entries.read_card(history.now.box, typed_card[1])])
        elif word == "set":
            moments, cards = entries.corrected(history, rest.split("\n"), self._remembering.is_news)
            if not moments:
                if notes := self._remembering.catch_up(rest.split("\n")[-1]):
                    notes.append(Note("That changes nothing, so there is no new entry to undo."))
                    return Reply(self.version, self.question(seat), notes=notes)
                raise InputError("that would leave the table as it is")
            entries.check_revival(history, len(history.timeline), moments[-1])
            history.enter(moments)
            notes = [*entries.side_effects(history), *(add_to_catalog(self.owner, cards) if cards else ())]
        else:
            if not (seats := self.game.capabilities.seats) or history.log.header.mode == "practice":
                raise InputError("this game has no secrets to keep from another player")
            kept, moments = entries.handed_over(history, seats, rest)
            history.enter(moments, after=kept)  # the secret entries leave the game, and are typed again when shown
            self._sealed = history.version
        self._unknown.clear()
        self.search.forget()
        for adviser in self._advisers.values():
            adviser.corrected()
        first = _shared(before, history.timeline)
        self._changed(None if word == "set" else self._revised(word, before, first))
        self.search.run(None, lambda _: self._level.keep_first(first))  # after the entries that are still being counted
        return Reply(
            self.version,
            self.question(seat),
            entered=self._visibility.log(seat, last=len(history.timeline) - first),
            taken_back=[] if word == "pass" else log[first - 1 :],
            notes=[
                *notes,
                *left_in_catalog(self.owner, before, history),
                *self._remembering.catch_up(returning=word in ("undo", "redo")),
            ],
        )

    def _revised(self, word: str, before: Timeline, first: int) -> Checklist:
        """It tells only of what lies open. ``first`` is the number of the first entry that has changed."""
        if word == "pass":
            return Checklist()

        def boards(seat: str | None) -> tuple[Board, Board]:
            old, new = (self._visibility.seen_at(each, seat) for each in (before[-1], self.history.now))
            return self.game.view.board(old), self.game.view.board(new)

        old, new = boards(None)
        seats = (each for each in self._visibility.seats if put_back(*boards(each)) != put_back(old, new))
        secret = [Event("Table", f"{each.title()}: check your secret cards against your screen.") for each in seats]
        changed = (self.history.timeline if word == "redo" else before)[first : first + 1]
        named = [self._visibility.spoken(each.entry) for each in changed if not self._visibility.seats]
        if word != "amend" and first < len(before if word == "redo" else self.history.timeline):
            named = [f"the change to entry {first}"]
        done = "Taken out" if word == "amend" and len(self.history.timeline) < len(before) else _REVISIONS[word]
        standing = [each.entry.lines for each in self.history.timeline[first:]]
        void = [number for number in range(first, len(before)) if before[number].entry.lines not in standing]
        return self.checklist.revised(": ".join([done, *named]), old, new, void, secret)

    def _check(self, line: str, seat: str | None) -> Reply:
        """An answer to the guesses. "done" says that they have been seen."""
        history = self.history
        if line == "done":
            if guesses.is_due(history):
                history.see_guesses()
                self._tell("table")
            return Reply(self.version, self.question(seat))
        self._visibility.allow("card")
        answer, notes = guesses.read_answer(history, self._visibility.position(seat), line), list[Note]()
        moments = [history.now]
        if cards := guesses.lacking(history.now.box, answer.cards):
            moments.append(entries.after_cards(history, history.now, cards))
        for setting in answer.settings:
            moments.append(entries.after_set(history, moments[-1], setting))
        if moments[1:]:
            history.enter(moments[1:])
            self._changed()
        if answer.cards and not answer.dropped:
            notes, edit = edit_catalog(self.owner, lambda box: with_cards(box, guesses.lacking(box, answer.cards)))
            self._taught |= {history.version: edit} if edit and moments[1:] else {}
        return Reply(self.version, self.question(seat), notes=notes)

    def _teach_again(self, versions: Sequence[Version], way: int) -> list[Note]:
        """Takes answers to the guesses out of the owner's catalog (-1), or puts them back (1)."""
        notes, done = [], "Taken out of your catalog too." if way < 0 else "Kept in your catalog."
        for old, new in (self._taught[each][::way] for each in versions[::way] if each in self._taught):
            notes = edit_catalog(self.owner, partial(revert, before=new, after=old), done)[0]
        return notes

    def _card(self, card: Card, seat: str | None) -> Reply:
        corrected = entries.after_cards(self.history, self.history.now, cards := [card])
        if corrected.box.overlay() == self.history.now.box.overlay():
            if not (self.owner.path and (kept := add_to_catalog(self.owner, cards))):
                raise InputError("the catalog has it so already")
            return Reply(self.version, self.question(seat), notes=kept)
        self.history.enter([corrected])
        self._changed()
        notes = [*echoes([self.history.now.box.reading(*card)]), *add_to_catalog(self.owner, cards)]
        return Reply(self.version, self.question(seat), entered=self._visibility.log(seat, last=1), notes=notes)

    def _set_up(self, cards: Sequence[Card]) -> Reply:
        self._changed()
        notes = add_to_catalog(self.owner, cards) if cards else []
        notes += [Note(f"As in the last game: {key} {answer}.") for key, answer in self.set_up.carried.items()]
        notes += self._remembering.catch_up() if self.history.timeline else []
        return Reply(self.version, self.question(), notes=notes)

    def _pass_over(self, question: Question, seat: str | None) -> Reply:
        self._unknown.add(question.key)
        self._passes += 1
        self._tell("table")
        self._think_unasked()
        return Reply(self.version, self.question(seat))

    def _changed(self, checklist: Checklist | None = None, advice: Advice | None = None) -> None:
        self.checklist, self._passes = checklist or self._continued(), 0
        self.search.cut_short()
        if self.history.timeline:
            for seat, adviser in self._advisers.items():
                adviser.move_to(self._visibility.position(seat), self.history.now.entry.turn, advice)
        self._tell("table")
        self._think_unasked()

    def _think_unasked(self) -> None:
        if not self._eager or not self.history.timeline:
            return
        for seat in [*self._visibility.seats] or (None,):
            adviser = self.adviser(seat)
            if adviser.advice is None and self._visibility.position(seat).is_deciding and not self.question(seat):
                adviser.advise()

    def _version(self) -> int:
        return VERSION_STEP * self.history.recorded + self._passes

    def _tell(self, kind: Literal["table", "advice"]) -> None:
        news = News(kind, self._version())
        for listener in tuple(self._listeners):
            listener(news)


def check_length(entry: str) -> None:
    if len(entry) > MAX_ENTRY:
        raise InputError(f"an entry has at most {MAX_ENTRY} characters")


def number(text: str, example: str) -> int | None:
    if text and not re.fullmatch("[1-9][0-9]{0,5}", text):
        raise InputError(f'it takes a number from 1 up, as in "{example}"')
    return int(text) if text else None


def _shared(before: Timeline, after: Timeline) -> int:
    """How many entries two timelines start with in common."""
    pairs = enumerate(zip(before, after, strict=False))
    return next((at for at, (old, new) in pairs if old is not new), min(len(before), len(after)))
