"""``advisor play`` from end to end: the menu of games, the set-up's questions, the conversation, and leaving."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from rich.text import Text

from advisor.base.errors import InputError
from advisor.base.printing import quoted
from advisor.companion.guesses import is_due
from advisor.companion.opening import Request, describe, is_unfinished, open_game, recent_games
from advisor.companion.saved.history import History
from advisor.companion.saved.log import saved_games
from advisor.companion.saved.records import Mode
from advisor.companion.session import Session
from advisor.companion.set_up import BACK, START
from advisor.gamekit.companion import DONT_KNOW, Question
from advisor.games import GAMES, get_game
from advisor.protocol import DEFAULT_GAME
from advisor.search.budget import Budget
from advisor.terminal.catalog import from_play
from advisor.terminal.commands import how_to_play
from advisor.terminal.conversation import Conversation
from advisor.terminal.game import TerminalGame
from advisor.terminal.keyboard import QUIT, Keyboard, Pipe
from advisor.terminal.screen import Screen
from advisor.text.layout import columns


def play(request: Request, budget: Budget, keyboard: Keyboard, screen: Screen) -> None:
    try:
        history, resumed = _open(request, budget, keyboard, screen)
    except EOFError:
        return
    screen.path("Resuming" if resumed else "Saving to", history.log.path)
    if history.log.cut_off:
        screen.say("Its last line was cut off, so it resumes from the entry before.", "yellow")
    with Session(
        history, budget, request.catalog, tutor=request.tutor, optional_questions=keyboard.interactive
    ) as session:
        _sit(terminal := TerminalGame(session, keyboard, screen, request.hints), resumed)
    screen.path("Saved in", history.log.path)
    over = bool(history.timeline) and history.now.entry.result != "playing"
    is_last = history.log.path.resolve() in map(Path.resolve, saved_games()[:1])
    named = "" if is_last else f" {quoted(str(history.log.path))}"
    mode = " --hints" * terminal.hints + " --tutor" * session.tutor
    screen.say(f"`advisor review{named}` grades it." if over else f"`advisor play{named}{mode}` resumes it.", "dim")


def _sit(terminal: TerminalGame, resumed: bool) -> None:
    history, conversation = terminal.history, Conversation(terminal)
    with suppress(EOFError):
        if not history.timeline:
            set_up(terminal)
        if is_due(history):
            from_play.check(terminal, asking=terminal.keyboard.interactive)
        _greet(terminal, resumed)
        conversation.run()
    with suppress(EOFError):
        if history.timeline:
            conversation.offer_cards()


def _greet(terminal: TerminalGame, resumed: bool) -> None:
    history, screen, position = terminal.history, terminal.screen, terminal.position
    if history.log.header.mode != "practice" and not terminal.view.awaited:  # which draws it at every turn
        screen.show("")
        terminal.show_table()
    screen.show(*(f"Note: {note}" for note in position.notes))
    if resumed and len(history.timeline) > 1:
        screen.say(f"The last entry was [{len(history.timeline) - 1}] {terminal.view.log[-1].text}")
    screen.say(f'{how_to_play(terminal)}. "help" lists the rest.', "dim")
    terminal.pass_if_done()


def _open(request: Request, budget: Budget, keyboard: Keyboard, screen: Screen) -> tuple[History, bool]:
    """The game, and whether it is an earlier one."""
    if request.file is None and request.mode is None and request.players is None:
        choice = choose(get_game(request.game).name, keyboard, screen)
        if isinstance(choice, History):
            return choice, True
        request = replace(request, mode=choice)
    return open_game(request, budget.seed)


_MODES: dict[Mode, str] = {
    "new": "Set up a new game",
    "join": "Enter a game in progress",
    "practice": "Practise without the box",
}


def choose(game: str, keyboard: Keyboard, screen: Screen) -> History | Mode:
    """A pipe is not asked: it resumes the last game of this kind, if that is unfinished."""

    def resumable(history: History) -> bool:
        return is_unfinished(history) and game in (DEFAULT_GAME, history.log.header.game)

    if not keyboard.interactive:
        begun = (each for each in map(History.open, saved_games()) if each.timeline or each.answers)
        last = next((each for each in begun if game in (DEFAULT_GAME, each.log.header.game)), None)
        return last if last and resumable(last) else "new"
    choices: dict[str, History | Mode] = {}
    rows = []
    for history in islice(filter(resumable, recent_games(lambda error: screen.say(str(error), "yellow"))), 3):
        choices[key := str(len(choices) + 1)] = history
        rows.append((Text(key, "cyan"), f"Resume {describe(history)}"))
    choices |= {mode: mode for mode in _MODES}
    screen.show(columns([*rows, *((Text(mode, "cyan"), words) for mode, words in _MODES.items())], 9, None))
    others = " or ".join(name for name in GAMES if name != game)
    screen.say(f"A new game is {game}; --game takes {others}.", "dim")
    first = next(iter(choices))
    while True:
        typed = keyboard.read(f"Which [{first}]> ", list(choices)).casefold()
        if typed in QUIT:
            raise EOFError
        typed = first if typed in ("y", "yes", "resume", "ok") else typed
        if found := next((key for key in choices if key.startswith(typed)), None):
            return choices[found]
        screen.say(f"Type one of: {', '.join(choices)}, quit.")


HELP = f'Enter takes the [default], {DONT_KNOW} is "don\'t know". Also: back, start (skip the rest).'


def set_up(terminal: TerminalGame) -> None:
    """Until the game has its start. Raises ``EOFError`` if the player leaves."""
    session, screen, interactive = terminal.session, terminal.screen, terminal.keyboard.interactive
    if interactive:
        screen.say(HELP, "dim")
    hinted = set()
    while not terminal.history.timeline:
        if (question := session.question()) is None:
            terminal.say_notes(terminal.submit(START))
            return
        if interactive and question.hint and question.hint not in hinted:
            hinted.add(question.hint)
            screen.show(question.picture and question.picture())
            screen.say(question.hint, "dim")
        before = terminal.history.answers
        try:
            _ask(terminal, question)
        except InputError as error:
            screen.refuse(error)
        for key, answer in terminal.history.answers.items():
            if before.get(key, answer) != answer:
                screen.say(f'The answer for {key} is now "{answer}", in place of "{before[key]}".')


def _ask(terminal: TerminalGame, question: Question) -> None:
    session, keyboard, may_start = terminal.session, terminal.keyboard, terminal.session.set_up.may_start
    prompt = f"{question.prompt}{f' [{question.default}]' if question.default else ''}> "
    try:
        line = keyboard.read(prompt if keyboard.interactive or not may_start else "> ", question.completions)
    except EOFError:
        if keyboard.interactive or not may_start:
            raise
        line = START
    word = line.casefold()
    if isinstance(keyboard, Pipe) and may_start and word not in (*BACK, START):
        if keyed := session.set_up.questions.keyed(terminal.history.answers, line):
            terminal.say_notes(session.answer(dict([keyed]), session.version))
            return
        keyboard.put_back(line)  # a pipe is asked no optional questions, so this is the game's first entry
        line = START
    elif word in QUIT:
        raise EOFError
    elif word == START and not may_start:
        while not session.set_up.may_start:
            if not keyboard.interactive or (needed := session.question()) is None or needed.default is None:
                raise InputError("the game cannot start before this question is answered")
            terminal.say_notes(terminal.submit(needed.default))
    elif word == "help" or (word in ("", DONT_KNOW) and question.default is None):
        terminal.screen.say(f"{question.hint}\n{HELP}".strip(), "dim")
        return
    terminal.say_notes(terminal.submit(line))
