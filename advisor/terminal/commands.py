"""What can be typed in a game besides its steps."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import partial
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from advisor.base.errors import InputError
from advisor.base.names import first_word, look_up
from advisor.companion import entries
from advisor.companion.advising import tutor
from advisor.companion.owners_cards import new_cards
from advisor.companion.replies import LogLine
from advisor.companion.saved.log import is_saved_game
from advisor.companion.session import number
from advisor.games.loading import position_file
from advisor.terminal import board, comparison
from advisor.terminal.catalog import from_play
from advisor.terminal.explanation import explain, whole_game
from advisor.terminal.game import TerminalGame, entry_line, entry_text
from advisor.text.layout import columns
from advisor.text.sentences import listing

MOST_SECONDS = 600
LOG_LINES = 15
MODES = {  # whether Enter gives hints, whether the tutor is on, and what to expect
    "advice": (False, False, "Enter plays the plan, or type your own steps"),
    "hints": (True, False, "Type your steps; Enter gives a hint"),
    "tutor": (False, True, "Type your steps, and the tutor rates them; Enter shows the advice"),
    "both": (True, True, "Type your steps, and the tutor rates them; Enter gives a hint"),
}


class Command(NamedTuple):
    run: Callable[[TerminalGame, str], None]
    usage: str
    help: str
    takes_text: bool = False
    needs_advice: bool = False  # a pipe that has such an entry waiting is shown the advice first


def ok(terminal: TerminalGame, text: str) -> None:
    """Plays the plan that was shown, whatever the search has found since."""
    number(text, "ok 2")
    if not terminal.advice:
        terminal.advise()
    terminal.enter(f"ok {text}")


def _jump(verb: str, terminal: TerminalGame, text: str) -> None:
    reply = terminal.submit(f"{verb} {text}")
    # An amendment's later entries are only replayed, and so are on both sides.
    gone, back = _beyond(reply.taken_back, reply.entered), _beyond(reply.entered, reply.taken_back)
    for title, lines in (("Taken back:", gone), ("Brought back:", back)):
        if lines:
            terminal.screen.show(title, *map(entry_line, lines[:LOG_LINES]))
    terminal.screen.show(board.totals(terminal.position))
    terminal.say_notes(reply)
    terminal.pass_if_done()


def _beyond(lines: Sequence[LogLine], others: Sequence[LogLine]) -> list[LogLine]:
    matcher = SequenceMatcher(a=[line.text for line in lines], b=[line.text for line in others], autojunk=False)
    return [line for change, start, end, *_ in matcher.get_opcodes() if change != "equal" for line in lines[start:end]]


def _log(terminal: TerminalGame, text: str) -> None:
    lines = terminal.view.log[-(number(text, "log 40") or LOG_LINES) :]
    rows = [(f"[{line.number}]", Text(f"turn {line.turn}", "dim"), entry_text(line)) for line in lines]
    terminal.screen.show(columns(rows, None, None, None) if rows else "Nothing has been entered yet.")


def _amend(terminal: TerminalGame, text: str) -> None:
    if not first_word(text)[1]:
        _log(terminal, "")
    reply = terminal.submit(f"amend {text}")
    amended, *replayed = reply.taken_back
    dropped, later = len(reply.entered) == len(replayed), len(replayed)
    terminal.screen.show(f"Entry {amended.number} is dropped." if dropped else entry_line(reply.entered[0]))
    terminal.screen.say(f"Replayed {later} later {'entry' if later == 1 else 'entries'}. Compare with the table:")
    terminal.screen.show(board.totals(terminal.position))
    terminal.say_notes(reply)
    terminal.pass_if_done()


def _set(terminal: TerminalGame, text: str) -> None:
    if text:
        terminal.enter(f"set {text}")
        return
    examples = [f"set {key} {example}" for key, example in terminal.companion.fields.examples.items()]
    half = (len(examples) + 1) // 2
    terminal.screen.show(columns(zip(examples[:half], [*examples[half:], ""], strict=False), 38, None))
    terminal.screen.say('"none" clears a value.', "dim")


def _pass(terminal: TerminalGame, text: str) -> None:
    if terminal.view.seats:
        terminal.pass_to(text)
    else:
        terminal.submit(f"pass {text}")
        terminal.hand_over(secret=True)


def _card(terminal: TerminalGame, text: str) -> None:
    terminal.enter(f"card {text}")


def _check(terminal: TerminalGame, _: str) -> None:
    from_play.check(terminal)


def _learn(terminal: TerminalGame, _: str) -> None:
    if cards := new_cards(terminal.history, terminal.session.owner):
        from_play.learn(terminal, cards)
    else:
        terminal.screen.say("There is nothing here to learn: your catalog has these cards, or their decks are full.")


def _plan(terminal: TerminalGame, _: str) -> None:
    advice = terminal.advice or terminal.advise()
    terminal.screen.show(explain(terminal.position, advice))


def _hint(terminal: TerminalGame, _: str) -> None:
    terminal.hint()


def _why(terminal: TerminalGame, _: str) -> None:
    advice = terminal.advice
    if advice is None or len(advice.plans) < 2:
        terminal.seen(advice := terminal.wait_for(terminal.adviser.advise))
    best = advice.best
    coming = terminal.wait_for(lambda _: terminal.adviser.coming_round(best))
    terminal.screen.show(comparison.why(terminal.position, advice, coming))


def _game_plan(terminal: TerminalGame, _: str) -> None:
    told = list(whole_game(terminal.wait_for(lambda _: terminal.adviser.game_plan())))
    terminal.screen.show(*told or ["There is nothing left to plan beyond this turn."])


def _try(terminal: TerminalGame, text: str) -> None:
    terminal.position.decision()
    if not (legs := tutor.legs(terminal.companion, terminal.position, entries.split_steps(text))):
        raise InputError('give your own steps, as in "try STEP; STEP"')
    silent = terminal.silent and terminal.advice is None
    terminal.wait_for(partial(terminal.adviser.attempt, legs, publish=not silent))
    terminal.screen.show(comparison.tried(legs, silent))
    if not silent and legs[0].advice:
        terminal.seen(legs[0].advice)
    terminal.screen.say(
        "Nothing was played." + f" {terminal.plays} plays the best plan." * bool(terminal.advice), "dim"
    )


def _mode(terminal: TerminalGame, text: str) -> None:
    if text:
        terminal.hints, terminal.session.tutor, _ = look_up("mode", text, MODES)
    terminal.screen.say(f"{how_to_play(terminal)}. The modes are {listing(MODES)}.")


def how_to_play(terminal: TerminalGame) -> str:
    return next(words for *mode, words in MODES.values() if mode == [terminal.hints, terminal.session.tutor])


def _more(terminal: TerminalGame, text: str) -> None:
    seconds = number(text, "more 30")
    if seconds and seconds > MOST_SECONDS:
        raise InputError(f"it thinks for at most {MOST_SECONDS} seconds at once")
    advice = terminal.show(terminal.wait_for(partial(terminal.adviser.think_more, seconds)))
    terminal.screen.say(f"After {advice.simulations:,} simulations.", "dim")


def _show(terminal: TerminalGame, _: str) -> None:
    terminal.show_table()
    terminal.screen.show(*(f"Note: {note}" for note in terminal.position.notes))


def _read(terminal: TerminalGame, _: str) -> None:
    rows: dict[str, tuple[Text, str]] = {}
    for panel in terminal.game.view.board(terminal.position).panels:
        named = [
            (panel.title, panel.words),
            *((item.label, item.words) for item in panel.items if item.kind != "symbol"),
        ]
        rows |= {label: (Text(label, "bold"), words) for label, words in named if words}
    terminal.screen.show(columns(rows.values(), 24, None) if rows else "No card with a text is in play.")


def _threats(terminal: TerminalGame, _: str) -> None:
    terminal.position.decision()
    terminal.screen.show(board.threats(terminal.position))


def _moves(terminal: TerminalGame, _: str) -> None:
    verbs: dict[str, list[str]] = {}
    for verb, rest in map(first_word, map(terminal.position.spoken, terminal.game.view.listed(terminal.position))):
        verbs.setdefault(verb, []).append(rest)
    rows = [(Text(verb, "cyan"), "; ".join(filter(None, rests))) for verb, rests in verbs.items()]
    terminal.screen.show(
        columns(rows, None, None)
        if rows
        else "The game is over."
        if terminal.position.result != "playing"
        else "Another seat is next."
    )


def _export(terminal: TerminalGame, text: str) -> None:
    name = re.sub(r"""^(["'])(.*)\1$""", r"\2", text)
    if not name or "\0" in name:
        raise InputError('name the file, as in "export table.toml"')
    path = Path(name)
    with suppress(RuntimeError):  # "~name" for a user that does not exist is a plain name
        path = path.expanduser()
    if is_saved_game(str(path)):
        raise InputError(f"{path} is a saved game, or has the name of one; name another file")
    (kind := position_file(terminal.history.now.box)).check(path)
    if lexists(path) and terminal.keyboard.interactive and not terminal.confirm(f"Replace {path}?", False):
        return
    kind.write(path, terminal.position.text())
    terminal.screen.path("Wrote", path)


def _help(terminal: TerminalGame, _: str) -> None:
    offered = (each for each in COMMANDS.values() if each.run is not _pass or terminal.game.capabilities.seats)
    rows = [(Text(command.usage, "cyan"), command.help) for command in offered if command.help]
    terminal.screen.show(columns(rows, None, None))


def _short(terminal: TerminalGame, _: str) -> None:
    terminal.screen.show(
        columns(((Text(kind, "bold"), forms) for kind, forms in terminal.companion.short_forms), None, None)
    )


def _quit(terminal: TerminalGame, _: str) -> None:
    raise EOFError


COMMANDS = {
    "ok": Command(ok, "Enter, ok [N]", "Play the plan, or its first N steps. Or type steps: STEP; STEP", True, True),
    "short": Command(_short, "short", "The short forms of steps and cards. Tab completes"),
    "moves": Command(_moves, "moves", "Every legal step"),
    "show": Command(_show, "show", "Draw the table"),
    "read": Command(_read, "read", "What each card in play does"),
    "threats": Command(_threats, "threats", "What is hit if nobody acts"),
    "hint": Command(_hint, "hint", "What matters now; asked again, where; and then the plan"),
    "plan": Command(_plan, "plan", "The advice in full, with all that it sets off", needs_advice=True),
    "why": Command(_why, "why", "The plan's reasons, its lead over the next, and the coming round", needs_advice=True),
    "gameplan": Command(_game_plan, "gameplan", "Who should do what, what to save up for, and the pace"),
    "try": Command(_try, "try STEP; STEP", "Rate your own idea, without playing it", True),
    "more": Command(_more, "more [SECONDS]", "Think longer", True),
    "mode": Command(_mode, "mode NAME", "advice, hints (silent until asked), tutor, or both", True),
    "undo": Command(partial(_jump, "undo"), "undo [N]", "Take back the last entry, or N of them", True),
    "redo": Command(partial(_jump, "redo"), "redo [N]", "Bring back what was undone", True),
    "log": Command(_log, "log [N]", "The last entries, with their numbers", True),
    "amend": Command(_amend, "amend N ENTRY", "Correct an earlier entry, and replay those after it", True),
    "set": Command(_set, "set KEY VALUE", 'Make anything match the table. Plain "set" lists the keys', True),
    "card": Command(_card, "card KEY TEXT", "Correct a stand-in, as `advisor cards set` does", True),
    "check": Command(_check, "check", "Confirm, retype or drop the guesses that this game leans on"),
    "learn": Command(_learn, "learn", "Add the cards that this game has shown to your catalog"),
    "pass": Command(_pass, "pass [SEAT]", "Hide this seat's secrets, and pass the computer on", True),
    "export": Command(_export, "export FILE", "Write the position file", True),
    "help": Command(_help, "help", ""),
    "quit": Command(_quit, "quit", "Leave. Every entry is saved already", needs_advice=True),
}
ALIASES = {"": "ok", "u": "undo", "w": "why", "q": "quit", "exit": "quit", "h": "help", "?": "help"}
