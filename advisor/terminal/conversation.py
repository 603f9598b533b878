"""The loop of a game: advise or ask, read a line, and act on it."""

from contextlib import nullcontext

from advisor.base.errors import IllegalStepError, InputError
from advisor.base.names import first_word, nearest
from advisor.cards.values import Card
from advisor.companion.entries import split_steps
from advisor.companion.owners_cards import new_cards
from advisor.companion.session import MAX_ENTRY, check_length
from advisor.gamekit.companion import DONT_KNOW, Question
from advisor.terminal.catalog import from_play
from advisor.terminal.commands import ALIASES, COMMANDS, Command
from advisor.terminal.sitting import Sitting

_REALLY = 'If it really happened, "set" changes the table, and "card" a stand-in.'


class Conversation:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._screen = sitting.screen
        self._hinted: set[str] = set()
        self._ended = False  # the result has been announced
        self._declined: list[Card] = []

    def run(self) -> None:
        """Until the player leaves, which raises ``EOFError``."""
        while True:
            question = self._sitting.session.question(self._sitting.seat)
            try:
                self._prepare(question)
            except KeyboardInterrupt:
                self._screen.say("Interrupted.")
            line = self._read(question)
            self._sitting.just_entered = []
            try:
                self._act(line, question)
            except InputError as error:
                self._screen.refuse(error, self._way_on(error, line, question))
            except KeyboardInterrupt:
                self._screen.say('Interrupted. "log" shows what has been entered.')

    def offer_cards(self) -> None:
        sitting = self._sitting
        try:
            if (
                sitting.keyboard.interactive
                and (cards := new_cards(sitting.history, sitting.session.owner))
                and cards != self._declined
            ):
                self._declined = cards
                from_play.learn(sitting, cards)
        except InputError as error:
            self._screen.refuse(error)

    def _prepare(self, question: Question | None) -> None:
        sitting, position = self._sitting, self._sitting.position
        if position.result != "playing" and not self._ended:
            self._screen.show(self._screen.rule(f"The game is {position.result}: {position.ending}"))
            self.offer_cards()
            self._screen.say('"quit" leaves, and "undo" goes back.', "dim")
        self._ended = position.result != "playing"
        if question:
            self._hint(question)
        elif sitting.deciding and sitting.advice is None:
            if sitting.silent:
                sitting.watch()
            elif self._wants_advice():
                sitting.advise_unasked()

    def _wants_advice(self) -> bool:
        """A pipe whose next entry is waiting would not read advice that the entry has no use for."""
        if (line := self._sitting.keyboard.peek()) is None:
            return True
        command = _command(line)
        return command is not None and command.needs_advice

    def _hint(self, question: Question, again: bool = False) -> None:
        if again or (question.key not in self._hinted and self._sitting.keyboard.interactive):
            self._hinted.add(question.key)
            self._screen.say(question.hint + f". {DONT_KNOW} if unknown" * (question.default is not None), "dim")

    def _read(self, question: Question | None) -> str:
        sitting = self._sitting
        if not sitting.keyboard.interactive:
            return sitting.keyboard.read(f"{question.prompt if question else ''}> ")
        words = [*COMMANDS, *(f"set {key}" for key in sitting.companion.fields.examples)]
        if question:
            return sitting.keyboard.read(f"{question.prompt}> ", [*question.completions, *words])
        steps = sitting.position.moves()
        with sitting.pondering() if sitting.deciding else nullcontext() as status:
            return sitting.keyboard.read("> ", [*steps, *words, *(f"try {step}" for step in steps)], status)

    def _act(self, line: str, question: Question | None) -> None:
        sitting = self._sitting
        check_length(line)
        (word, rest), command = first_word(line), _command(line)
        if question and question.default is not None and line == DONT_KNOW:
            sitting.enter(line)
        elif question and (line in ("", DONT_KNOW) or (word == "ok" and question.default is None)):
            self._screen.say("Type the card that the table shows:")
            self._hint(question, again=True)
        elif sitting.position.result != "playing" and not line:
            self._screen.say('The game is over. "quit" leaves, and "undo" goes back.', "dim")
        elif not line and sitting.hints:
            sitting.hint()
        elif sitting.advice is None and not line and sitting.silent and len(sitting.position.moves()) == 1:
            sitting.enter(sitting.position.moves()[0])
        elif sitting.advice is None and not line and (sitting.session.tutor or sitting.keyboard.interactive):
            sitting.advise()
        elif command and rest and not command.takes_text:
            raise InputError(f'"{command.usage}" takes nothing after it')
        elif command:
            command.run(sitting, rest)
        elif not line.startswith("#"):
            sitting.enter(line)

    def _way_on(self, error: InputError, line: str, question: Question | None) -> str:
        word, _ = first_word(line)
        if _command(line):
            return ""
        sitting = self._sitting
        for reading in sitting.companion.readings(sitting.position, split_steps(line[:MAX_ENTRY]), question):
            kept, cursor = reading.retry
            if kept and not reading.understood and sitting.keyboard.interactive:
                sitting.keyboard.offer(line, min(max(line.find(kept), 0) + cursor, len(line)))
                return (
                    'The rest is understood. Mend the line, or clear it with Ctrl-C; "NAME = by hand" takes any card.'
                )
        if isinstance(error, IllegalStepError):
            return _REALLY if self._sitting.position.result == "playing" and "not now" not in str(error) else ""
        steps = {first_word(step)[0] for step in self._sitting.position.moves()}
        if (near := nearest(word, [*steps, *COMMANDS])[0]) in COMMANDS and len(set(near) ^ set(word)) <= 2:
            return f'Did you mean "{near}"?'
        return question.hint if question else ""


def _command(line: str) -> Command | None:
    word, rest = first_word(line)
    command = COMMANDS.get(ALIASES.get(word, word))
    starts_a_step = word in ALIASES and rest and command and not command.takes_text  # a letter may be a short form
    return None if starts_a_step else command
