"""A review as one HTML page that needs no other file, no script and no network."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from advisor.base.output import FileKind
from advisor.companion.review import sentences
from advisor.companion.review.grades import Review
from advisor.companion.scorecards import Scorecard
from advisor.text.charts.svg import inline_svg
from advisor.text.layout import plain_text

REVIEW_FILE = FileKind("a review's page", lambda start: b"<h2>The costliest decisions</h2>" in start)


def as_page(review: Review, trend: Sequence[Scorecard] = ()) -> str:
    templates = Environment(
        loader=PackageLoader("advisor.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return templates.get_template("review.html").render(
        review=review,
        trend=trend,
        say=sentences,
        chart=inline_svg(sentences.chart(review)),
        board=lambda position: plain_text(position.game.draw(position)),
    )
