"""What can be typed in a game besides its steps."""

import re
from collections.abc import Callable
from contextlib import suppress
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from advisor.base.errors import InputError
from advisor.base.names import first_word
from advisor.base.storage import write_atomically
from advisor.companion import entries
from advisor.companion.history import Timeline
from advisor.companion.log import is_saved_game
from advisor.protocol.companion import Secrets
from advisor.terminal.catalog import from_play
from advisor.terminal.comparison import compare
from advisor.terminal.session import Session, entry_line
from advisor.text.layout import columns

MORE_SHARE = 2.5  # times a turn's effort
MOST_SECONDS = 600
LOG_LINES = 15


class Command(NamedTuple):
    run: Callable[[Session, str], None]
    usage: str
    help: str
    takes_text: bool = False
    needs_advice: bool = False  # a pipe that has such an entry waiting is shown the advice first


def ok(session: Session, text: str) -> None:
    """Plays the plan that was shown, whatever the search has found since."""
    wanted = _number(text, "ok 2")
    steps = (session.advice or session.advise()).best.steps
    session.play(steps[:wanted])


def _undo(session: Session, text: str) -> None:
    times = _number(text, "undo 3") or 1
    if session.sealed in session.history.last_versions(times):
        raise InputError('that would show another seat\'s secrets; "amend" and "set" correct earlier entries')
    _jump(session, session.history.undo, times)


def _redo(session: Session, text: str) -> None:
    _jump(session, session.history.redo, _number(text, "redo 3") or 1)


def _jump(session: Session, move: Callable[[int], None], times: int) -> None:
    before = tuple(session.history.timeline)
    move(times)
    after = session.history.timeline
    shared = next((at for at, pair in enumerate(zip(before, after, strict=False)) if pair[0] is not pair[1]), None)
    first = min(len(before), len(after)) if shared is None else shared
    _list(session, "Taken back", before, first, shared is not None)
    _list(session, "Brought back", after, first, shared is not None)
    session.start_afresh()
    session.screen.show(session.companion.totals(session.position))


def _list(session: Session, title: str, timeline: Timeline, first: int, amended: bool) -> None:
    numbers = range(first, len(timeline))[: 1 if amended else None]
    if numbers:
        session.screen.show(f"{title}:", *(entry_line(number, timeline[number]) for number in numbers[:LOG_LINES]))


def _log(session: Session, text: str) -> None:
    timeline = session.history.timeline
    numbers = range(1, len(timeline))[-(_number(text, "log 40") or LOG_LINES) :]
    rows = [(f"[{at}]", Text(f"turn {timeline[at - 1].entry.turn}", "dim"), str(timeline[at].entry)) for at in numbers]
    session.screen.show(columns(rows, None, None, None) if rows else "Nothing has been entered yet.")


def _amend(session: Session, text: str) -> None:
    typed, line = first_word(text)
    number = _number(typed.strip("[]"), "amend 12 ENTRY")
    if number is None or not line:
        _log(session, "")
        raise InputError(f'give the number and the right entry, as in "amend 12 ENTRY", or "amend 12 {entries.DROP}"')
    history = session.history
    moments = entries.amended(history, number, line)
    later = len(history.timeline) - 1 - number
    history.enter(moments, after=number - 1)
    session.start_afresh()
    session.screen.show(entry_line(number, moments[0]) if len(moments) > later else f"Entry {number} is dropped.")
    session.screen.say(f"Replayed {later} later {'entry' if later == 1 else 'entries'}. Compare with the table:")
    session.screen.show(session.companion.totals(session.position))


def _set(session: Session, text: str) -> None:
    if text:
        session.enter([entries.after_set(session.history, session.history.now, text)])
        session.start_afresh()
        return
    examples = [f"set {key} {example}" for key, example in session.companion.settings.items()]
    half = (len(examples) + 1) // 2
    session.screen.show(columns(zip(examples[:half], [*examples[half:], ""], strict=False), 38, None))
    session.screen.say('"none" clears. Any other key of a position file is set by its dotted name.', "dim")


def _pass(session: Session, text: str) -> None:
    """The secret entries leave the game, and are typed again when the table shows them."""
    history, companion = session.history, session.companion
    if not isinstance(companion, Secrets) or history.log.header.mode == "practice":
        raise InputError("this game has no secrets to keep from another player")
    kept, moments = entries.handed_over(history, companion, text)
    history.enter(moments, after=kept)
    session.start_afresh()
    session.sealed = history.version
    session.screen.wipe()
    session.keyboard.forget()
    session.screen.say(f"The secrets are hidden. Pass the computer to {session.companion.player(session.position)}.")
    if session.keyboard.interactive:
        session.keyboard.read("Enter when it is yours> ")


def _card(session: Session, text: str) -> None:
    from_play.enter_cards(session, [entries.read_card(session.history.now.box, text)])


def _check(session: Session, _: str) -> None:
    if not session.companion.to_check(session.position):
        session.screen.say("Nothing that decides what is legal at this table is a stand-in.")
    from_play.check(session)


def _learn(session: Session, _: str) -> None:
    if cards := from_play.news(session):
        from_play.learn(session, cards)
    else:
        session.screen.say("There is nothing here for your catalog to learn.")


def _plan(session: Session, _: str) -> None:
    advice = session.advice or session.advise()
    session.screen.show(session.position.game.explain(session.position, advice))


def _why(session: Session, _: str) -> None:
    advice = session.advice
    if advice is None or len(advice.plans) < 2:
        advice = session.advise()
    other = advice.plans[1] if len(advice.plans) > 1 else advice.opposite
    session.screen.show(compare(session.companion, session.position, advice.best, other, "Next"))


def _try(session: Session, text: str) -> None:
    position = session.position
    position.decision()
    if not text:
        raise InputError('give your own steps, as in "try STEP; STEP"')
    steps = session.companion.play(position, entries.split_steps(text)).steps
    position.read_plan(steps)
    session.think()
    advice = session.thinker.advice(position, steps)
    session.screen.show(compare(session.companion, position, advice.best, advice.own_plan, "Yours"))
    if not session.tutor:
        session.advice = advice
        session.screen.say("Nothing was played. Enter plays the best plan.", "dim")


def _more(session: Session, text: str) -> None:
    seconds = _number(text, "more 30")
    if seconds and seconds > MOST_SECONDS:
        raise InputError(f"it thinks for at most {MOST_SECONDS} seconds at once")
    session.think(MORE_SHARE, seconds)
    advice = session.advise()
    session.screen.say(f"After {advice.simulations:,} simulations.", "dim")


def _show(session: Session, _: str) -> None:
    position = session.position
    session.screen.show(position.game.draw(position), *(f"Note: {note}" for note in position.notes))


def _threats(session: Session, _: str) -> None:
    session.position.decision()
    session.screen.show(session.position.game.threats(session.position))


def _moves(session: Session, _: str) -> None:
    verbs: dict[str, list[str]] = {}
    for verb, rest in map(first_word, session.position.moves()):
        verbs.setdefault(verb, []).append(rest)
    rows = [(Text(verb, "cyan"), "; ".join(filter(None, rests))) for verb, rests in verbs.items()]
    session.screen.show(columns(rows, None, None) if rows else "The game is over.")


def _export(session: Session, text: str) -> None:
    name = re.sub(r"""^(["'])(.*)\1$""", r"\2", text)
    if not name or "\0" in name:
        raise InputError('name the file, as in "export table.toml"')
    path = Path(name)
    with suppress(RuntimeError):  # "~name" for a user that does not exist is a plain name
        path = path.expanduser()
    if is_saved_game(str(path)) or path == session.owner.path:
        raise InputError(f"{path} is a saved game or your catalog; name another file")
    if lexists(path) and session.keyboard.interactive and not session.confirm(f"Replace {path}?", False):
        return
    write_atomically(path, session.position.text())
    session.screen.path("Wrote", path)


def _help(session: Session, _: str) -> None:
    offered = (each for each in COMMANDS.values() if each.run is not _pass or isinstance(session.companion, Secrets))
    rows = [(Text(command.usage, "cyan"), command.help) for command in offered if command.help]
    session.screen.show(columns(rows, None, None))


def _short(session: Session, _: str) -> None:
    session.screen.show(
        columns(((Text(kind, "bold"), forms) for kind, forms in session.companion.short_forms), None, None)
    )


def _quit(session: Session, _: str) -> None:
    raise EOFError


def _number(text: str, example: str) -> int | None:
    if text and not re.fullmatch("[1-9][0-9]{0,5}", text):
        raise InputError(f'it takes a number from 1 up, as in "{example}"')
    return int(text) if text else None


COMMANDS = {
    "ok": Command(ok, "Enter, ok [N]", "Play the plan, or its first N steps. Or type steps: STEP; STEP", True, True),
    "short": Command(_short, "short", "The short forms of steps and cards. Tab completes"),
    "moves": Command(_moves, "moves", "Every legal step"),
    "show": Command(_show, "show", "Draw the table"),
    "threats": Command(_threats, "threats", "What is hit if nobody acts"),
    "plan": Command(_plan, "plan", "The advice in full, with all that it sets off", needs_advice=True),
    "why": Command(_why, "why", "What the best plan gains over the next", needs_advice=True),
    "try": Command(_try, "try STEP; STEP", "Rate your own idea, without playing it", True),
    "more": Command(_more, "more [SECONDS]", "Think longer", True),
    "undo": Command(_undo, "undo [N]", "Take back the last entry, or N of them", True),
    "redo": Command(_redo, "redo [N]", "Bring back what was undone", True),
    "log": Command(_log, "log [N]", "The last entries, with their numbers", True),
    "amend": Command(_amend, "amend N ENTRY", "Correct an earlier entry, and replay those after it", True),
    "set": Command(_set, "set KEY VALUE", 'Make anything match the table. Plain "set" lists the keys', True),
    "card": Command(_card, "card KEY TEXT", "Correct a stand-in, as `advisor cards set` does", True),
    "check": Command(_check, "check", "Confirm or correct the stand-ins that decide what is legal"),
    "learn": Command(_learn, "learn", "Add the cards that this game has shown to your catalog"),
    "pass": Command(_pass, "pass [SEAT]", "Hide this seat's secrets, and pass the computer on", True),
    "export": Command(_export, "export FILE", "Write the position file", True),
    "help": Command(_help, "help", ""),
    "quit": Command(_quit, "quit", "Leave. Every entry is saved already", needs_advice=True),
}
ALIASES = {"": "ok", "u": "undo", "w": "why", "q": "quit", "exit": "quit", "h": "help", "?": "help"}
