"""The loop of a game: advise or ask, read a line, and act on it."""

from collections import Counter
from contextlib import nullcontext

from advisor.base.errors import IllegalStepError, InputError
from advisor.base.names import first_word, nearest
from advisor.companion.entries import split_steps
from advisor.companion.owners_cards import new_cards
from advisor.companion.session import MAX_ENTRY, check_length
from advisor.gamekit.companion import DONT_KNOW, Question
from advisor.terminal.catalog import from_play
from advisor.terminal.commands import ALIASES, COMMANDS, Command
from advisor.terminal.game import TerminalGame

_REALLY = 'If it really happened, "set" changes the table, and "card" a stand-in.'


class Conversation:
    def __init__(self, terminal: TerminalGame) -> None:
        self._terminal = terminal
        self._screen = terminal.screen
        self._hinted: set[str] = set()
        self._ended = False  # the result has been announced

    def run(self) -> None:
        """Until the player leaves, which raises ``EOFError``."""
        while True:
            question = self._terminal.session.question(self._terminal.seat)
            try:
                self._prepare(question)
            except KeyboardInterrupt:
                self._screen.say("Interrupted.")
            line = self._read(question)
            self._terminal.just_entered = []
            try:
                self._act(line, question)
            except InputError as error:
                self._screen.refuse(error, self._way_on(error, line, question))
            except KeyboardInterrupt:
                self._screen.say('Interrupted. "log" shows what has been entered.')

    def offer_cards(self) -> None:
        terminal = self._terminal
        try:
            cards = new_cards(terminal.history, terminal.session.owner) if terminal.keyboard.interactive else []
            if unasked := [*(Counter(cards) - terminal.offered).elements()]:
                from_play.learn(terminal, unasked)
        except InputError as error:
            self._screen.refuse(error)

    def _prepare(self, question: Question | None) -> None:
        terminal, position = self._terminal, self._terminal.position
        if position.result != "playing" and not self._ended:
            self._screen.show(self._screen.rule(f"The game is {position.result}: {position.ending}"))
            self.offer_cards()
            self._screen.say('"quit" leaves, and "undo" goes back.', "dim")
        self._ended = position.result != "playing"
        if question:
            self._hint(question)
        elif terminal.deciding and terminal.advice is None:
            if terminal.silent:
                terminal.watch()
            elif self._wants_advice():
                terminal.advise_unasked()

    def _wants_advice(self) -> bool:
        """A pipe whose next entry is waiting would not read advice that the entry has no use for."""
        if (line := self._terminal.keyboard.peek()) is None:
            return True
        command = _command(line)
        return command is not None and command.needs_advice

    def _hint(self, question: Question, again: bool = False) -> None:
        if again or (question.key not in self._hinted and self._terminal.keyboard.interactive):
            self._hinted.add(question.key)
            self._screen.say(question.hint + f". {DONT_KNOW} if unknown" * (question.default is not None), "dim")

    def _read(self, question: Question | None) -> str:
        terminal = self._terminal
        if not terminal.keyboard.interactive:
            return terminal.keyboard.read(f"{question.prompt if question else ''}> ")
        words = [*COMMANDS, *(f"set {key}" for key in terminal.companion.fields.examples)]
        if question:
            return terminal.keyboard.read(f"{question.prompt}> ", [*question.completions, *words])
        steps = [*map(terminal.position.spoken, terminal.position.moves())]
        with terminal.pondering() if terminal.deciding else nullcontext() as status:
            return terminal.keyboard.read("> ", [*steps, *words, *(f"try {step}" for step in steps)], status)

    def _act(self, line: str, question: Question | None) -> None:
        terminal = self._terminal
        check_length(line)
        (word, rest), command = first_word(line), _command(line)
        is_card = question and (
            question.offers(line) or (command and rest and not command.takes_text and ":" in rest.replace("=", ":"))
        )
        if is_card or (question and question.default is not None and line == DONT_KNOW):
            terminal.enter(line)
        elif question and (line in ("", DONT_KNOW) or (word == "ok" and question.default is None)):
            self._screen.say("Type the card that the table shows:")
            self._hint(question, again=True)
        elif terminal.position.result != "playing" and not line:
            self._screen.say('The game is over. "quit" leaves, and "undo" goes back.', "dim")
        elif not line and terminal.hints:
            terminal.hint()
        elif terminal.advice is None and not line and terminal.silent and len(terminal.position.moves()) == 1:
            terminal.enter(terminal.position.moves()[0])
        elif terminal.advice is None and not line and (terminal.session.tutor or terminal.keyboard.interactive):
            terminal.advise()
        elif command and rest and not command.takes_text:
            raise InputError(f'"{command.usage}" takes nothing after it')
        elif command:
            command.run(terminal, rest)
        elif not line.startswith("#"):
            terminal.enter(line)

    def _way_on(self, error: InputError, line: str, question: Question | None) -> str:
        word, _ = first_word(line)
        if _command(line):
            return ""
        terminal = self._terminal
        for reading in terminal.companion.readings(terminal.position, split_steps(line[:MAX_ENTRY]), question):
            kept, cursor = reading.retry
            if kept and not reading.understood and terminal.keyboard.interactive:
                terminal.keyboard.offer(line, min(max(line.find(kept), 0) + cursor, len(line)))
                return (
                    'The rest is understood. Mend the line, or clear it with Ctrl-C; "NAME = by hand" takes any card.'
                )
        if isinstance(error, IllegalStepError):
            return _REALLY if self._terminal.position.result == "playing" and "not now" not in str(error) else ""
        steps = {first_word(step)[0] for step in self._terminal.position.moves()}
        if (near := nearest(word, [*steps, *COMMANDS])[0]) in COMMANDS and len(set(near) ^ set(word)) <= 2:
            return f'Did you mean "{near}"?'
        return question.hint if question else ""


def _command(line: str) -> Command | None:
    word, rest = first_word(line)
    command = COMMANDS.get(ALIASES.get(word, word))
    starts_a_step = word in ALIASES and rest and command and not command.takes_text  # a letter may be a short form
    return None if starts_a_step else command
