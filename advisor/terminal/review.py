"""A review's report in ASCII, and as one HTML page that needs no other file, no script and no network."""

from collections.abc import Iterator
from xml.etree.ElementTree import tostring

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich.console import RenderableType
from rich.text import Text

from advisor.base.storage import FileKind
from advisor.companion.review.report import Exhibit, Report, Section
from advisor.terminal import board
from advisor.text.chart import inline_svg, text_chart
from advisor.text.layout import STEP, Cell, columns, figures, page, plain_text

MOST_MISTAKES = 3  # each has its board
REVIEW_FILE = FileKind("a review's page", lambda start: b".played { color: var(--bad) } .better {" in start)


def as_text(report: Report) -> RenderableType:
    charts: list[RenderableType] = []
    for heading, *rows in map(text_chart, report.charts):
        charts += ["", Text(heading, "bold"), *rows]
    sections = (part for section in report.sections if not section.long for part in ("", section_text(section)))
    return page(
        [Text(report.title, "bold"), report.subtitle, "", *_habits(report), *_mistakes(report), *charts, *sections]
    )


def section_text(section: Section) -> RenderableType:
    table = [figures(section.figures[0], section.figures[1:])] if section.figures else []
    return page([Text(section.title, "bold"), *table, *section.sentences])


def as_page(report: Report) -> str:
    templates = Environment(
        loader=PackageLoader("advisor.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    charts = [tostring(inline_svg(chart), encoding="unicode") for chart in report.charts]
    return templates.get_template("review.html").render(
        report=report, charts=charts, board=lambda position: plain_text(board.draw(position))
    )


def _habits(report: Report) -> Iterator[RenderableType]:
    for number, (name, title, sentences, examples) in enumerate(report.habits):
        yield Text(f"{('Your costliest habit', 'Another habit')[number]}: {title}", "bold")
        yield " ".join([*sentences, *[f"`advisor drill --habit {name}` practises it."] * bool(examples)])
        yield ""
        for example in examples:
            yield from _exhibit(example)


def _exhibit(shown: Exhibit) -> Iterator[RenderableType]:
    yield Text(f"== {shown.when}: {shown.price}", "bold")
    yield board.draw(shown.position)
    rows: dict[str, Cell] = {
        "Played": Text(shown.position.spoken(*shown.played), STEP),
        "Better": Text(shown.position.spoken(*shown.better), STEP),
        **({"Why": " ".join(shown.why)} if shown.why else {}),
    }
    yield columns(((Text(label, "bold"), text) for label, text in rows.items()), None, None)
    yield ""


def _mistakes(report: Report) -> Iterator[RenderableType]:
    """Those that a habit has shown are not drawn again."""
    examples = [each[:2] for habit in report.habits for each in habit.examples]
    others = [each for each in report.mistakes if each[:2] not in examples]
    yield from [
        Text(f"{'Other mistakes' if len(others) < len(report.mistakes) else 'Mistakes'} of this game", "bold")
    ] * bool(others and examples)
    for mistake in others[:MOST_MISTAKES]:
        yield from _exhibit(mistake)
    more = len(others) - MOST_MISTAKES
    drill = (
        f"The page that is written below has {more} more. " * (more > 0)
        + "`advisor drill` sets your mistakes again as puzzles."
    )
    yield drill if report.mistakes else report.no_mistakes
