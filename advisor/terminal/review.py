"""A review's report in ASCII, and as one HTML page that needs no other file, no script and no network."""

from collections.abc import Iterator
from xml.etree.ElementTree import tostring

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich.console import RenderableType
from rich.text import Text

from advisor.base.storage import FileKind
from advisor.companion.review.report import Report, Section
from advisor.terminal import board
from advisor.text.chart import inline_svg, text_chart
from advisor.text.layout import STEP, Cell, columns, figures, page, plain_text

MOST_MISTAKES = 3  # each has its board
REVIEW_FILE = FileKind("a review's page", lambda start: b"<h2>The costliest decisions</h2>" in start)


def as_text(report: Report) -> RenderableType:
    heading, *chart = text_chart(report.chart)
    sections = (part for section in report.sections if not section.long for part in ("", section_text(section)))
    return page(
        [
            Text(report.title, "bold"),
            report.subtitle,
            "",
            *_mistakes(report),
            "",
            Text(heading, "bold"),
            *chart,
            *sections,
        ]
    )


def section_text(section: Section) -> RenderableType:
    table = [figures(section.figures[0], section.figures[1:])] if section.figures else []
    return page([Text(section.title, "bold"), *table, *section.sentences])


def as_page(report: Report) -> str:
    templates = Environment(
        loader=PackageLoader("advisor.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    chart = tostring(inline_svg(report.chart), encoding="unicode")
    return templates.get_template("review.html").render(
        report=report, chart=chart, board=lambda position: plain_text(board.draw(position))
    )


def _mistakes(report: Report) -> Iterator[RenderableType]:
    for grade, when, price, why in report.mistakes[:MOST_MISTAKES]:
        yield Text(f"== {when}: {price}", "bold")
        yield board.draw(grade.position)
        rows: dict[str, Cell] = {
            "Played": Text(grade.position.spoken(*grade.played), STEP),
            "Better": Text(grade.position.spoken(*grade.better), STEP),
            "Why": " ".join(why),
        }
        yield columns(((Text(label, "bold"), text) for label, text in rows.items()), None, None)
        yield ""
    more = len(report.mistakes) - MOST_MISTAKES
    drill = (
        f"The page that is written below has {more} more. " * (more > 0)
        + "`advisor drill` sets your mistakes again as puzzles."
    )
    yield drill if report.mistakes else report.no_mistakes
