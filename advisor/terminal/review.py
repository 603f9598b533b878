"""A review for the terminal, in ASCII."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from advisor.companion.review import sentences
from advisor.companion.review.grades import Review
from advisor.companion.scorecards import Scorecard
from advisor.text.charts.plain import text_chart
from advisor.text.layout import columns, page

MOST_MISTAKES = 3  # each has its board


def as_text(review: Review, trend: Sequence[Scorecard] = ()) -> RenderableType:
    figures = [(label, figure.rjust(4)) for label, figure in sentences.balance(review)]
    heading, *chart = text_chart(sentences.chart(review))
    return page(
        [
            Text(sentences.title(review), "bold"),
            sentences.subtitle(review),
            "",
            *_mistakes(review),
            "",
            Text(heading, "bold"),
            *chart,
            "",
            columns(figures, None, None),
            Text(sentences.LUCK_NOTE, "dim"),
            *filter(None, [sentences.swings(review)]),
            "",
            sentences.summary(review),
            *([_figures(players)] if (players := sentences.players(review)) else []),
            *(["", trend_text(trend)] if len(trend) > 1 else []),
        ]
    )


def trend_text(cards: Sequence[Scorecard]) -> RenderableType:
    verdict = [sentences.trend_verdict(cards)] if len(cards) > 1 else []
    return page([Text("Your latest games", "bold"), _figures(sentences.trend_rows(cards)), *verdict])


def _figures(rows: Sequence[Sequence[str]]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for at, heading in enumerate(rows[0]):
        table.add_column(heading, justify="right" if at else "left")
    for row in rows[1:]:
        table.add_row(*map(Text, row))
    return table


def _mistakes(review: Review) -> Iterator[RenderableType]:
    if not review.mistakes:
        yield sentences.no_mistakes(review)
        return
    for mistake in review.mistakes[:MOST_MISTAKES]:
        yield Text(f"== {sentences.when(mistake)}: {sentences.price(review, mistake)}", "bold")
        yield mistake.position.game.draw(mistake.position)
        rows = [
            (label, Text("; ".join(steps), "cyan"))
            for label, steps in (("Played", mistake.played), ("Better", mistake.better))
        ]
        why = Text(" ".join([*mistake.reasons, sentences.chances(review, mistake)]))
        yield columns(((Text(label, "bold"), text) for label, text in (*rows, ("Why", why))), None, None)
        yield ""
    more = len(review.mistakes) - MOST_MISTAKES
    yield (
        f"The page that is written below has {more} more. " * (more > 0)
        + "`advisor drill` sets your mistakes again as puzzles."
    )
