"""Asking the set-up's questions."""

from advisor.base.errors import InputError
from advisor.companion.set_up import BACK, START
from advisor.gamekit.companion import DONT_KNOW, Question
from advisor.terminal.keyboard import Pipe
from advisor.terminal.sitting import Sitting

HELP = f'Enter takes the [default], {DONT_KNOW} is "don\'t know". Also: back, start (skip the rest).'


def set_up(sitting: Sitting) -> None:
    """Until the game has its start. Raises ``EOFError`` if the player leaves."""
    session, screen, interactive = sitting.session, sitting.screen, sitting.keyboard.interactive
    if interactive:
        screen.say(HELP, "dim")
    hinted = set()
    while not sitting.history.timeline:
        if (question := session.question()) is None:
            sitting.say_notes(sitting.submit(START))
            return
        if interactive and question.hint and question.hint not in hinted:
            hinted.add(question.hint)
            screen.show(question.picture and question.picture())
            screen.say(question.hint, "dim")
        try:
            _ask(sitting, question)
        except InputError as error:
            screen.refuse(error)


def _ask(sitting: Sitting, question: Question) -> None:
    session, keyboard, may_start = sitting.session, sitting.keyboard, sitting.session.set_up.may_start
    prompt = f"{question.prompt}{f' [{question.default}]' if question.default else ''}> "
    try:
        line = keyboard.read(prompt if keyboard.interactive or not may_start else "> ", question.completions)
    except EOFError:
        if keyboard.interactive or not may_start:
            raise
        line = START
    word = line.casefold()
    if isinstance(keyboard, Pipe) and may_start and word not in (*BACK, START):
        if keyed := session.set_up.questions.keyed(sitting.history.answers, line):
            sitting.say_notes(session.answer(*keyed, session.version))
            return
        keyboard.put_back(line)  # a pipe is asked no optional questions, so this is the game's first entry
        line = START
    elif word in ("quit", "q", "exit"):
        raise EOFError
    elif word == "help" or (word == START and not may_start) or (word in ("", DONT_KNOW) and question.default is None):
        sitting.screen.say(f"{question.hint}\n{HELP}".strip(), "dim")
        return
    sitting.say_notes(sitting.submit(line))
