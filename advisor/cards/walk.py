"""Going through a deck card by card, or through a topic value by value."""

import re
from collections.abc import Iterable, Sequence

from advisor.base.errors import Fault, InputError
from advisor.base.names import fold
from advisor.cards import edits
from advisor.cards.box import Box
from advisor.cards.file import game_option
from advisor.cards.values import Card, Value

DONE, UNDO, OK = "done", "undo", "ok"


class Walk:
    """The questions, in order. A deck's is asked until the owner has entered all of its cards."""

    def __init__(self, box: Box, values: Sequence[Value]) -> None:
        """Through these decks, and through the stand-ins among the other values, or all if there are none."""
        open_values = [value for value in values if value.key in box.decks or not value.confirmed] or values
        self.questions, self.place = list({value.key: value for value in open_values}.values()), 0
        self.typed: list[Card] = []  # the answers that were taken
        self._history: list[tuple[int, Box, Box]] = []  # each answer's place, before and after
        if self.question(box) is None:
            deck, option = values[0].key, game_option(box.schema.game)
            raise InputError(f"all of {deck} is entered. `advisor cards reset {deck}{option}` starts it again")

    def question(self, box: Box) -> Value | None:
        """None when the walk is over."""
        for index, value in enumerate(self.questions[self.place :], self.place):
            if value.key not in box.decks or _entered(box, value.key) < box.decks[value.key]:
                self.place = index
                return value
        return None

    def prompt(self, box: Box, question: Value) -> str:
        if question.key in box.decks:
            return f"{question.key} {_entered(box, question.key) + 1}/{box.decks[question.key]}> "
        return f"{question.key} [{question.text}]> "

    def answer(self, box: Box, line: str) -> Box:
        """The box after one line. A line that is refused changes nothing, and the same question stands."""
        question = self.question(box)
        if fold(line) == UNDO:
            if not self._history:
                raise InputError("there is nothing to undo")
            self.place, before, after = self._history.pop()
            return edits.revert(box, before, after)
        if fold(line) == DONE:
            self.place = len(self.questions)
            return box
        in_deck = question is None or question.key in box.decks
        if re.match(r"\s*#(?![0-9])", line) or (in_deck and not line.strip()):  # "#1" numbers a card
            return box
        if question is None:
            raise InputError("this line is one too many: everything was entered before it")
        if not in_deck and fold(line) == OK:
            after = edits.confirm(box, [question])
        else:
            after = edits.enter(box, question.key, line) if line.strip() else box
        self.typed.append(Card(question.key, line))
        self._history.append((self.place, box, after))
        self.place += not in_deck
        return after

    def answer_all(self, box: Box, lines: Iterable[str]) -> Box:
        """For lines from a file. Raises ``InputError`` with the faults of them all."""
        faults: list[Fault] = []
        for number, line in enumerate(lines, 1):
            try:
                box = self.answer(box, line)
            except InputError as error:
                faults += [Fault(f"line {number}", str(fault)) for fault in error.faults]
                question = self.question(box)
                self.place += question is not None and question.key not in box.decks
        if faults:
            raise InputError([*faults, Fault("", "nothing was saved")])
        return box


def _entered(box: Box, deck: str) -> int:
    return len(box.own.decks.get(deck, ()))
