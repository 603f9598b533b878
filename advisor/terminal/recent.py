"""The recent saved games: the menu that offers to resume them, and the answers of the last set-up."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rich.text import Text

from advisor.base.errors import InputError
from advisor.companion.history import History
from advisor.companion.log import saved_games
from advisor.companion.records import Mode
from advisor.games import GAME_NAMES
from advisor.protocol import DEFAULT_GAME
from advisor.protocol.companion import Answers
from advisor.terminal.keyboard import Keyboard
from advisor.terminal.screen import Screen
from advisor.text.layout import columns

RECENT = 6  # saved games that are looked through, to resume or for the last crew and map
_MODES: dict[Mode, str] = {
    "new": "Set up a new game",
    "join": "Enter a game in progress",
    "practice": "Practise without the box",
}


def choose(game: str, keyboard: Keyboard, screen: Screen) -> History | Mode:
    """A pipe is not asked: it resumes the last game if that is unfinished."""

    def resumable(history: History) -> bool:
        return _unfinished(history) and game in (DEFAULT_GAME, history.log.header.game)

    if not keyboard.interactive:
        last = next(map(History.open, saved_games()), None)
        return last if last and resumable(last) else "new"
    choices: dict[str, History | Mode] = {}
    rows = []
    for history in islice(filter(resumable, _recent(screen)), 3):
        choices[key := str(len(choices) + 1)] = history
        rows.append((Text(key, "cyan"), f"Resume {_describe(history)}"))
    choices |= {mode: mode for mode in _MODES}
    screen.show(columns([*rows, *((Text(mode, "cyan"), words) for mode, words in _MODES.items())], 9, None))
    others = " or ".join(name for name in GAME_NAMES if name != game)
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


def _recent(screen: Screen | None = None) -> Iterator[History]:
    for path in saved_games()[:RECENT]:
        try:
            yield History.open(path)
        except InputError as error:
            if screen:
                screen.say(str(error), "yellow")


def _unfinished(history: History) -> bool:
    return history.now.entry.result == "playing" if history.timeline else bool(history.answers)


def _describe(history: History) -> str:
    header = history.log.header
    kind = f"the {'practice ' * (header.mode == 'practice')}game of {header.began[:16].replace('T', ' ')}"
    with suppress(InputError):
        if history.timeline:
            return f"{kind}, turn {history.now.entry.turn}: {history.companion.title(history.position)}"
    return f"{kind}, in its set-up"


def last_answers(history: History) -> Answers:
    earlier = (each for each in _recent() if each.log.header.game == history.log.header.game)
    return next((each.answers for each in earlier if each.timeline and each.answers), {})
