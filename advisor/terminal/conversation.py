"""The loop of a game: advise or ask, read a line, and act on it."""

from contextlib import nullcontext

from advisor.base.errors import IllegalStepError, InputError, MalformedStepError
from advisor.base.names import first_word, nearest
from advisor.companion import entries
from advisor.protocol.companion import DONT_KNOW, Card, Question
from advisor.terminal.catalog import from_play
from advisor.terminal.commands import ALIASES, COMMANDS, Command
from advisor.terminal.keyboard import MAX_LINE
from advisor.terminal.session import Session

_REALLY = 'If it really happened, "set" changes the table, and "card" a stand-in.'


class Conversation:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._screen = session.screen
        self._hinted: set[str] = set()
        self._ended = False  # the result has been announced
        self._declined: list[Card] = []

    def run(self) -> None:
        """Until the player leaves, which raises ``EOFError``."""
        while True:
            question = self._session.question()
            try:
                self._prepare(question)
            except KeyboardInterrupt:
                self._screen.say("Interrupted.")
            line = self._read(question)
            self._session.just_entered = []
            try:
                self._act(line, question)
            except InputError as error:
                self._screen.refuse(error, self._way_on(error, line, question))
            except KeyboardInterrupt:
                self._screen.say('Interrupted. "log" shows what has been entered.')

    def offer_cards(self) -> None:
        session = self._session
        try:
            if session.keyboard.interactive and (cards := from_play.news(session)) and cards != self._declined:
                self._declined = cards
                from_play.learn(session, cards)
        except InputError as error:
            self._screen.refuse(error)

    def _prepare(self, question: Question | None) -> None:
        session, position = self._session, self._session.position
        if position.result != "playing" and not self._ended:
            self._screen.show(self._screen.rule(f"The game is {position.result}: {position.ending}"))
            self.offer_cards()
            self._screen.say('"quit" leaves, and "undo" goes back.', "dim")
        self._ended = position.result != "playing"
        if question:
            self._hint(question)
        elif session.deciding and session.advice is None:
            if session.tutor:
                session.head()
                if position.decision() != "actions":
                    self._screen.say(f"Choose: {'; '.join(position.moves())}")
            elif self._wants_advice():
                session.advise_unasked()

    def _wants_advice(self) -> bool:
        """A pipe whose next entry is waiting would not read advice that the entry has no use for."""
        if (line := self._session.keyboard.peek()) is None:
            return True
        command = _command(line)
        return command is not None and command.needs_advice

    def _hint(self, question: Question, again: bool = False) -> None:
        if again or (question.key not in self._hinted and self._session.keyboard.interactive):
            self._hinted.add(question.key)
            self._screen.say(question.hint + f". {DONT_KNOW} if unknown" * (question.default is not None), "dim")

    def _read(self, question: Question | None) -> str:
        session = self._session
        if not session.keyboard.interactive:
            return session.keyboard.read(f"{question.prompt if question else ''}> ")
        words = [*COMMANDS, *(f"set {key}" for key in session.companion.settings)]
        if question:
            return session.keyboard.read(f"{question.prompt}> ", [*question.completions, *words])
        steps = session.position.moves()
        plan = session.advice.best.steps if session.advice else None
        with session.thinker.pondering(session.position, plan) if session.deciding else nullcontext() as status:
            return session.keyboard.read("> ", [*steps, *words, *(f"try {step}" for step in steps)], status)

    def _act(self, line: str, question: Question | None) -> None:
        session = self._session
        if len(line) > MAX_LINE:
            raise InputError(f"an entry has at most {MAX_LINE} characters")
        (word, rest), command = first_word(line), _command(line)
        if question and question.default is not None and line == DONT_KNOW:
            session.pass_over(question)
        elif question and (line in ("", DONT_KNOW) or (word == "ok" and question.default is None)):
            self._screen.say("Type the card that the table shows:")
            self._hint(question, again=True)
        elif session.position.result != "playing" and not line:
            self._screen.say('The game is over. "quit" leaves, and "undo" goes back.', "dim")
        elif session.advice is None and not line and (session.tutor or session.keyboard.interactive):
            session.advise()
        elif command and rest and not command.takes_text:
            raise InputError(f'"{command.usage}" takes nothing after it')
        elif command:
            command.run(session, rest)
        elif not line.startswith("#"):
            self._enter(line, question)

    def _enter(self, line: str, question: Question | None) -> None:
        """Steps; or else a correction without its "set", such as ``hand adm ccst``."""
        session = self._session
        try:
            session.play(entries.split_steps(line), question)
        except MalformedStepError as error:
            word, rest = first_word(line)
            if word not in session.companion.settings or not rest:
                raise
            try:
                COMMANDS["set"].run(session, line)
            except InputError as other:
                raise (error if question else other) from None

    def _way_on(self, error: InputError, line: str, question: Question | None) -> str:
        word, _ = first_word(line)
        if _command(line):
            return ""
        if isinstance(error, IllegalStepError):
            return _REALLY if self._session.position.result == "playing" and "not now" not in str(error) else ""
        steps = {first_word(step)[0] for step in self._session.position.moves()}
        if (near := nearest(word, [*steps, *COMMANDS])[0]) in COMMANDS and len(set(near) ^ set(word)) <= 2:
            return f'Did you mean "{near}"?'
        return question.hint if question else ""


def _command(line: str) -> Command | None:
    word, rest = first_word(line)
    command = COMMANDS.get(ALIASES.get(word, word))
    starts_a_step = word in ALIASES and rest and command and not command.takes_text  # a letter may be a short form
    return None if starts_a_step else command
