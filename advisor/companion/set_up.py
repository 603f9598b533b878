"""The guided way to a first position, from the game's table of fields. Every answer is checked and saved."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from typing import Any, NamedTuple

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import first_word
from advisor.cards.box import Box
from advisor.cards.edits import with_cards
from advisor.cards.values import Card
from advisor.companion.opening import last_answers
from advisor.companion.saved.history import History
from advisor.gamekit.companion import DONT_KNOW, Answers, Question
from advisor.gamekit.controls import Blank, Builder
from advisor.gamekit.fields import NONE, Ask, Edit, Field
from advisor.gamekit.game import Game
from advisor.protocol import Position
from advisor.text.sentences import capital


class _Draft(NamedTuple):
    """The table after some of the answers."""

    position: Position
    document: dict[str, Any]  # only what was answered, so that the reader still works out the rest
    cards: tuple[Card, ...] = ()  # that the answers have defined


class Questions:
    """Methods that take answers raise ``InputError`` if the table cannot be laid out so."""

    def __init__(self, game: Game[Any], box: Box, joining: bool) -> None:
        """For a new game, or for ``joining`` one in progress."""
        self._game, self._box, self._joining = game, box, joining
        self._fields = [each for each in game.companion.fields.fields if each.ask and (joining or each.ask.always)]
        self._positions: dict[str, Position] = {}  # every answer lays the table out anew, so the earlier ones are kept

    def asked(self, answers: Answers) -> list[Question]:
        """All that can be asked so far, in order. Later ones may depend on earlier answers."""
        return [question for question, _ in self._walk(answers)]

    def lay_out(self, answers: Answers) -> tuple[Position, Sequence[Card]]:
        """The table, with defaults for what is unanswered, and the cards that the answers add to the catalog."""
        draft = self._draft(answers)
        position = self._game.read(draft.document, with_cards(self._box, draft.cards))  # a group may have learned more
        if self._joining:
            return position, draft.cards
        return self._game.companion.opening(position).arranged(position.arrangement), draft.cards

    def keyed(self, answers: Answers, line: str) -> tuple[str, str] | None:
        """The key and the answer of a line that names its own question."""
        line, companion = re.sub(r"(?i)^set ", "", line), self._game.companion
        field, rest = companion.fields.find(line, self._fields.__contains__) or (None, "")
        if not (field and rest) or (companion.is_reveal(word := first_word(line)[0]) and word != field.name):
            return None
        subject, answer = field.split(self._draft(answers).position, rest)
        return f"{field.name} {subject}".strip(), answer or NONE

    def controls(self, answers: Answers, key: str) -> Sequence[Builder]:
        """For one of the questions. Their blanks start with what the answers make of it, if it has a default."""
        question, draft = next(each for each in self._walk(answers) if each[0].key == key)
        name, _, subject = key.partition(" ")
        builders = next(field for field in self._fields if field.name == name).controls(draft.position, subject)
        cards = self._game.companion.defined(name, answers.get(key, ""))[1]
        lines = {read.name: f"{read.name} = {read.text}" for read in (self._box.reading(*card) for card in cards)}

        def shown(blank: Blank) -> Blank:
            """A card that this very answer defines has to be defined again."""
            held = () if question.default is None and key not in answers else blank.value
            offered = [replace(each, text=lines.get(each.text, each.text)) for each in blank.options]
            return replace(blank, options=offered, value=[lines.get(each, each) for each in held])

        return [replace(each, blanks=[*map(shown, each.blanks)], field=key) for each in builders]

    def _empty(self) -> _Draft:
        return self._read(self._game.companion.empty_table(self._game.load_catalog(self._box)), ())

    def _draft(self, answers: Answers) -> _Draft:
        return [self._empty(), *(draft for _, draft in self._walk(answers))][-1]

    def _walk(self, answers: Answers) -> Iterator[tuple[Question, _Draft]]:
        """Each question, with the table once it is answered. Fields that share subjects go subject by subject."""
        draft = self._empty()
        for subjects, run in groupby(self._fields, lambda field: "{}" in field.label and field.subjects):
            fields = list(run)
            for subject in subjects.of(draft.position) if subjects else [""]:
                for field in fields:
                    question = _question(field, subject, draft.position)
                    answer = answers.get(question.key, question.default)
                    if answer and answer != question.default:
                        draft = self._answered(draft, field, subject, answer)
                    elif (
                        question.key not in answers
                        and field.ask
                        and field.ask.only_if
                        and not field.ask.only_if(draft.position)
                    ):
                        continue
                    yield question, draft
                    if answer is None:
                        return

    def _answered(self, draft: _Draft, field: Field[Any], subject: str, answer: str) -> _Draft:
        answer, cards = self._game.companion.defined(field.name, answer)
        draft = self._read(draft.document, (*draft.cards, *cards))
        field.change(edit := Edit(draft.position, deepcopy(draft.document)), subject, answer)
        return self._read(edit.document, draft.cards)

    def _read(self, document: dict[str, Any], cards: tuple[Card, ...]) -> _Draft:
        if (key := repr((document, cards))) not in self._positions:
            self._positions[key] = self._game.read(document, with_cards(self._box, cards))
        return _Draft(self._positions[key], document, cards)


def _question(field: Field[Any], subject: str, position: Position) -> Question:
    ask = field.ask or Ask()
    hint = ask.hint(position) if callable(ask.hint) else ask.hint
    by_example = f'As in "{field.example}"' * (field.kind.blank != "count")
    return Question(
        key=f"{field.name} {subject}".strip(),
        prompt=capital(field.label.format(subject)),
        hint=hint or by_example,
        default=ask.default(position) if callable(ask.default) else ask.default,
        completions=[option.text for option in field.offered(position)],
        remembered=ask.remembered,
        picture=ask.picture and partial(ask.picture, position),
        screen=ask.screen or (capital(subject) if subject else capital(field.label)),
    )


BACK = ("back", "undo", "u")
START = "start"


class SetUp:
    def __init__(self, history: History, remembering: bool = True) -> None:
        """Without ``remembering``, what is unanswered at the start does not depend on earlier games."""
        self._history, self._remembering = history, remembering
        self.carried: Answers = {}  # from the last game, as this one started

    @cached_property
    def questions(self) -> Questions:
        return Questions(self._history.game, self._history.first_box, self._history.log.header.mode == "join")

    @cached_property
    def _last(self) -> Answers:
        return last_answers(self._history)

    def open_questions(self) -> list[Question]:
        """In order. One that is remembered has the last game's answer as its default."""
        return [
            replace(each, default=self._last.get(each.key, each.default)) if each.remembered else each
            for each in self._questions()
            if each.key not in self._history.answers
        ]

    def expected(self) -> Answers:
        """The answers so far, and the last game's to each open question that remembers them, if they fit."""
        answers = self._history.answers
        for each in self._questions() if self._remembering else ():
            if each.remembered and each.key not in answers and self._last.get(each.key, each.default) != each.default:
                with suppress(InputError):
                    self.questions.lay_out(more := {**answers, each.key: self._last[each.key]})
                    answers = more
        return answers

    def in_sight(self) -> list[Question]:
        """Those of the table as it is expected, for a face that shows them all at once."""
        return self.questions.asked(self.expected())

    @property
    def may_start(self) -> bool:
        """Whether all that is unanswered has a default."""
        return all(each.default is not None or each.key in self._history.answers for each in self._questions())

    def take(self, line: str) -> Sequence[Card]:
        """An answer to the first open question, one that names its own question, "back" or "start".

        Returns the cards that the answers have added to the catalog, once the game has started.
        """
        answers, word, question = self._history.answers, line.casefold(), next(iter(self.open_questions()), None)
        if word in BACK:
            if (earlier := self._history.earlier_answers) is None:
                raise InputError(worded("this is the first question", "there is nothing to undo"))
            self._history.answer(earlier)
            return ()
        if question is None or (word == START and self.may_start):
            return self._start()
        if word == START or (word in ("", DONT_KNOW) and question.default is None):
            raise InputError(f'"{question.prompt}" needs an answer')
        line = line or question.default or ""
        if first_word(line)[0] != question.key.split()[0]:  # it may start with another question's key by chance
            with suppress(InputError):
                self.answer({question.key: line})
                return self._start_if_done()
        self.answer(dict([self.questions.keyed(answers, line) or (question.key, line)]))
        return self._start_if_done()

    def _questions(self) -> Sequence[Question]:
        return self.questions.asked(self._history.answers)

    def answer(self, given: Answers) -> None:
        """Any of the questions that can be asked so far, as one thing to take back. The game does not start by it."""
        defaults = {each.key: each.default for each in self._questions() if each.default is not None}
        given = {key: defaults.get(key, text) if text == DONT_KNOW else text for key, text in given.items()}
        answers = {name: answer for name, answer in self._history.answers.items() if name not in given} | given
        try:
            asked = self.questions.asked(answers)
        except InputError:  # it may fit the last game's map, which is the one in sight
            asked = self.questions.asked(answers := {**self.expected(), **answers})
        if any(each.default is None and each.key not in answers for each in asked):
            raise InputError(f'"{self._questions()[0].key}" comes first')
        self.questions.lay_out(answers)
        self._history.answer(answers)

    def _start_if_done(self) -> Sequence[Card]:
        return () if self.open_questions() else self._start()

    def _start(self) -> Sequence[Card]:
        position, cards = self.questions.lay_out(answers := self.expected())
        if answers != self._history.answers:
            self.carried = {key: answer for key, answer in answers.items() if key not in self._history.answers}
            self._history.answer(answers)
        self._history.start(position, with_cards(self._history.first_box, cards))
        return cards
