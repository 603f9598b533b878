"""A review for the terminal, in ASCII."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.companion.review import sentences
from advisor.companion.review.grading import Review
from advisor.text.layout import WIDTH, columns, page

ROWS = 8
MOST_MISTAKES = 5
_AXIS = len("100% |")


def as_text(review: Review) -> RenderableType:
    figures = [(label, figure.rjust(4)) for label, figure in sentences.balance(review)]
    return page(
        [
            Text(sentences.title(review), "bold"),
            sentences.subtitle(review),
            "",
            *chart(review),
            columns(figures, None, None),
            Text(sentences.LUCK_NOTE, "dim"),
            *filter(None, [sentences.swings(review), sentences.following(review)]),
            "",
            *_mistakes(review),
        ]
    )


def chart(review: Review) -> Iterator[Text]:
    """A bar for each turn, in steps of half a row. A very long game is cut into several charts."""
    room = WIDTH - _AXIS - 2
    width = max(1, min(3, room // max(1, len(review.turns))))
    for first in range(0, len(review.turns), room):
        turns = review.turns[first : first + room]
        yield Text("Chance to win at the start of each turn (! a mistake)", "bold")
        for row in reversed(range(ROWS)):
            label = f"{(row + 1) / ROWS:.0%}" if row % 2 else ""
            halves = (min(2, max(0, round(2 * ROWS * turn.win) - 2 * row)) for turn in turns)
            bars = "".join((" .#"[half] * max(1, width - 1)).ljust(width) for half in halves)
            yield Text.assemble(f"{label:>4} |", (bars.rstrip(), "cyan"))
        yield Text("  0% +" + "".join(("!" if turn.cost else "-").ljust(width, "-") for turn in turns))
        ticks = ""
        for at, turn in enumerate(turns):
            if turn.turn % 5 == 0 or (at == 0 and turn.turn % 5 < 3):
                ticks = ticks.ljust(at * width) + str(turn.turn)
        yield Text(f"turn  {ticks}\n")


def _mistakes(review: Review) -> Iterator[RenderableType]:
    if not review.mistakes:
        yield sentences.NO_MISTAKES
    for mistake in review.mistakes[:MOST_MISTAKES]:
        yield Text(f"{sentences.when(mistake)}: {sentences.price(mistake)}", "bold")
        plans = (("  Played", mistake.played), ("  Better", mistake.better))
        yield columns(((label, Text("; ".join(steps), "cyan")) for label, steps in plans), None, None)
    if (more := len(review.mistakes) - MOST_MISTAKES) > 0:
        yield f"The page has {more} more."
