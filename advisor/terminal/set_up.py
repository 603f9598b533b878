"""The guided way to a first position. Every answer is checked against the whole table, and saved."""

from collections.abc import Sequence
from contextlib import suppress

from advisor.base.errors import InputError
from advisor.base.names import first_word
from advisor.cards.edits import with_cards
from advisor.companion.history import History
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol.companion import DONT_KNOW, Answers, Question
from advisor.terminal.catalog.from_play import add_to_catalog
from advisor.terminal.keyboard import MAX_LINE, Keyboard, Pipe
from advisor.terminal.screen import Screen

HELP = f'Enter takes the [default], {DONT_KNOW} is "don\'t know". Also: back, start (skip the rest).'


class SetUp:
    def __init__(self, history: History, keyboard: Keyboard, screen: Screen, last: Answers) -> None:
        """``last`` has the answers of the game before."""
        self._history = history
        self._keyboard = keyboard
        self._screen = screen
        self._last = last
        self._form = history.companion.form(history.first_box, history.log.header.mode == "join")
        self._hinted: set[str] = set()

    def run(self, owner: OwnersCatalog) -> None:
        """Until the game has its start. Raises ``EOFError`` if the player leaves."""
        if self._keyboard.interactive:
            self._screen.say(HELP, "dim")
        while open_questions := [each for each in self._questions() if each.key not in self._history.answers]:
            question = open_questions[0]
            try:
                if self._ask(question, may_start=all(each.default is not None for each in open_questions)):
                    break
            except InputError as error:
                self._screen.refuse(error)
        position, cards = self._form.lay_out(self._history.answers)
        self._history.start(position, with_cards(self._history.first_box, cards))
        if cards:
            add_to_catalog(owner, self._screen, cards)

    def _questions(self) -> Sequence[Question]:
        return self._form.questions(self._history.answers)

    def _ask(self, question: Question, may_start: bool) -> bool:
        """True if the game is to start without the other answers."""
        keyboard, answers = self._keyboard, self._history.answers
        default = self._last.get(question.key, question.default) if question.remembered else question.default
        if keyboard.interactive and question.hint and question.hint not in self._hinted:
            self._hinted.add(question.hint)
            self._screen.show(question.picture)
            self._screen.say(question.hint, "dim")
        prompt = f"{question.prompt}{f' [{default}]' if default else ''}> "
        try:
            line = keyboard.read(prompt if keyboard.interactive or not may_start else "> ", question.completions)
        except EOFError:
            if keyboard.interactive or not may_start:
                raise
            return True
        word = line.casefold()
        if len(line) > MAX_LINE:
            raise InputError(f"an answer has at most {MAX_LINE} characters")
        if word in ("back", "undo", "u"):
            if not answers:
                raise InputError("this is the first question")
            self._history.answer(dict(list(answers.items())[:-1]))
        elif isinstance(keyboard, Pipe) and may_start and word != "start":
            if keyed := self._form.keyed(answers, line):
                self._answer(*keyed)
                return False
            keyboard.put_back(line)  # a pipe is asked no optional questions, so this is the game's first entry
            return True
        elif word == "start" and may_start:
            return True
        elif word in ("quit", "q", "exit"):
            raise EOFError
        elif word in ("help", "start") or (word in ("", DONT_KNOW) and default is None):
            self._screen.say(f"{question.hint}\n{HELP}".strip(), "dim")
        else:
            self._answer_either(question, line or default or "")
        return False

    def _answer_either(self, question: Question, line: str) -> None:
        """An answer may start with another question's key, so it is tried as it stands first."""
        if first_word(line)[0] != question.key.split()[0]:
            with suppress(InputError):
                self._answer(question.key, line)
                return
        self._answer(*self._form.keyed(self._history.answers, line) or (question.key, line))

    def _answer(self, key: str, text: str) -> None:
        if text == DONT_KNOW:
            text = next((each.default for each in self._questions() if each.key == key), None) or text
        answers = {name: answer for name, answer in self._history.answers.items() if name != key} | {key: text}
        if any(each.default is None and each.key not in answers for each in self._form.questions(answers)):
            raise InputError(f'"{self._questions()[0].key}" comes first')
        self._form.lay_out(answers)
        self._history.answer(answers)
