"""The guided way to a first position. Every answer is checked against the whole table, and saved."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from advisor.base.errors import InputError
from advisor.base.names import first_word
from advisor.cards.edits import with_cards
from advisor.cards.values import Card
from advisor.companion.history import History
from advisor.companion.questions import Questions
from advisor.companion.recent import last_answers
from advisor.gamekit.companion import DONT_KNOW, Answers, Question

BACK = ("back", "undo", "u")
START = "start"


class SetUp:
    def __init__(self, history: History) -> None:
        self._history = history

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
            if not answers:
                raise InputError("this is the first question")
            self._history.answer(dict(list(answers.items())[:-1]))
            return ()
        if question is None or (word == START and self.may_start):
            return self._start()
        if word == START or (word in ("", DONT_KNOW) and question.default is None):
            raise InputError(f'"{question.prompt}" needs an answer')
        line = line or question.default or ""
        if first_word(line)[0] != question.key.split()[0]:  # it may start with another question's key by chance
            with suppress(InputError):
                self._answer(question.key, line)
                return self._start_if_done()
        return self.answer(*self.questions.keyed(answers, line) or (question.key, line))

    def answer(self, key: str, text: str) -> Sequence[Card]:
        """``take``, for any question that can be asked so far."""
        self._answer(key, text)
        return self._start_if_done()

    def _questions(self) -> Sequence[Question]:
        return self.questions.asked(self._history.answers)

    def _answer(self, key: str, text: str) -> None:
        if text == DONT_KNOW:
            text = next((each.default for each in self._questions() if each.key == key), None) or text
        answers = {name: answer for name, answer in self._history.answers.items() if name != key} | {key: text}
        if any(each.default is None and each.key not in answers for each in self.questions.asked(answers)):
            raise InputError(f'"{self._questions()[0].key}" comes first')
        self.questions.lay_out(answers)
        self._history.answer(answers)

    def _start_if_done(self) -> Sequence[Card]:
        return () if self.open_questions() else self._start()

    def _start(self) -> Sequence[Card]:
        position, cards = self.questions.lay_out(self._history.answers)
        self._history.start(position, with_cards(self._history.first_box, cards))
        return cards
