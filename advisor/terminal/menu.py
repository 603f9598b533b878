"""The menu that offers to resume a recent game, or to start one."""

from itertools import islice

from rich.text import Text

from advisor.companion.history import History
from advisor.companion.log import saved_games
from advisor.companion.recent import describe, is_unfinished, recent_games
from advisor.companion.records import Mode
from advisor.games import GAMES
from advisor.protocol import DEFAULT_GAME
from advisor.terminal.keyboard import Keyboard
from advisor.terminal.screen import Screen
from advisor.text.layout import columns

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
        if typed in ("q", "quit", "exit"):
            raise EOFError
        typed = first if typed in ("y", "yes", "resume", "ok") else typed
        if found := next((key for key in choices if key.startswith(typed)), None):
            return choices[found]
        screen.say(f"Type one of: {', '.join(choices)}, quit.")
