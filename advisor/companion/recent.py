"""The recent saved games: those that can be resumed, and the answers of the last set-up."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from advisor.base.errors import InputError
from advisor.companion.history import History
from advisor.companion.log import saved_games
from advisor.gamekit.companion import Answers

RECENT = 6  # saved games that are looked through, to resume or for the last crew and map


def recent_games(on_error: Callable[[InputError], None] = lambda _: None, most: int = RECENT) -> Iterator[History]:
    """The last one played comes first. One that cannot be opened is passed over."""
    for path in saved_games()[:most]:
        try:
            yield History.open(path)
        except InputError as error:
            on_error(error)


def is_unfinished(history: History) -> bool:
    return history.now.entry.result == "playing" if history.timeline else bool(history.answers)


def describe(history: History) -> str:
    header = history.log.header
    kind = f"the {'practice ' * (header.mode == 'practice')}game of {header.began[:16].replace('T', ' ')}"
    with suppress(InputError):
        if history.timeline:
            return f"{kind}, turn {history.now.entry.turn}: {history.game.view.title(history.position)}"
    return f"{kind}, in its set-up"


def last_answers(history: History) -> Answers:
    earlier = (each for each in recent_games() if each.log.header.game == history.log.header.game)
    return next((each.answers for each in earlier if each.timeline and each.answers), {})
