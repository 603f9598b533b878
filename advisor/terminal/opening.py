"""``advisor play`` from end to end: finding or making the game, its set-up, the conversation, and leaving."""

from contextlib import suppress
from dataclasses import replace

from advisor.base.shell import quoted
from advisor.companion.history import History
from advisor.companion.log import is_own
from advisor.companion.opening import Request, open_game
from advisor.companion.session import Session
from advisor.games import get_game
from advisor.search.budget import Budget
from advisor.terminal.catalog import from_play
from advisor.terminal.commands import how_to_play
from advisor.terminal.conversation import Conversation
from advisor.terminal.keyboard import Keyboard
from advisor.terminal.menu import choose
from advisor.terminal.screen import Screen
from advisor.terminal.set_up import set_up
from advisor.terminal.sitting import Sitting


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
        _sit(Sitting(session, keyboard, screen, request.hints), resumed)
    screen.path("Saved in", history.log.path)
    over = bool(history.timeline) and history.now.entry.result != "playing"
    named = "" if is_own(history.log.path) else f" {quoted(str(history.log.path))}"
    screen.say(f"`advisor review{named}` grades it." if over else f"`advisor play{named}` resumes it.", "dim")


def _sit(sitting: Sitting, resumed: bool) -> None:
    history, conversation = sitting.history, Conversation(sitting)
    with suppress(EOFError):
        if not history.timeline:
            set_up(sitting)
        if sitting.keyboard.interactive and len(history.timeline) == 1 and history.log.header.seed is None:
            from_play.check(sitting)
        _greet(sitting, resumed)
        conversation.run()
    with suppress(EOFError):
        if history.timeline:
            conversation.offer_cards()


def _greet(sitting: Sitting, resumed: bool) -> None:
    history, screen, position = sitting.history, sitting.screen, sitting.position
    if history.log.header.mode != "practice" and not sitting.view.awaited:  # which draws it at every turn
        screen.show("")
        sitting.show_table()
    screen.show(*(f"Note: {note}" for note in position.notes))
    if resumed and len(history.timeline) > 1:
        screen.say(f"The last entry was [{len(history.timeline) - 1}] {sitting.view.log[-1].text}")
    screen.say(f'{how_to_play(sitting)}. "help" lists the rest.', "dim")
    sitting.pass_if_done()


def _open(request: Request, budget: Budget, keyboard: Keyboard, screen: Screen) -> tuple[History, bool]:
    """The game, and whether it is an earlier one."""
    if request.file is None and request.mode is None and request.players is None:
        choice = choose(get_game(request.game).name, keyboard, screen)
        if isinstance(choice, History):
            return choice, True
        request = replace(request, mode=choice)
    return open_game(request, budget.seed)
