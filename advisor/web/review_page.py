"""A review as one HTML page that needs no other file, no script and no network."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from advisor.companion.review import sentences
from advisor.companion.review.grading import Review
from advisor.text.odds import percent

_LEFT, _TOP, _WIDTH, _HEIGHT = 44, 12, 660, 220  # of the chart's plot
_STYLE = """
:root { color-scheme: light dark; --line: #2f7fc1; --bad: #d1495b; --faint: #8884 }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin-top: 2rem; font-size: 1.15rem } h3 { margin-bottom: 0; font-size: 1rem }
table { border-collapse: collapse } th, td { padding: .2rem 1.2rem .2rem 0; text-align: left; vertical-align: top }
.figures tr { border-bottom: 1px solid var(--faint) } .figures tr > * + * { text-align: right }
.figures th { font-weight: normal } .turns tr:first-child > * { font-weight: bold }
svg { width: 100% } svg text { fill: currentColor; font-size: 12px } svg line { stroke: var(--faint) }
polyline { fill: none; stroke: var(--line); stroke-width: 2.5 } circle { fill: var(--line) } .bad { fill: var(--bad) }
"""


def as_page(review: Review) -> str:
    heading = ("", "Chance", "Decisions", "Luck", "Corrections")
    turns = (
        (sentences.when(turn), percent(turn.win), *map(sentences.points, (-turn.cost, turn.luck, turn.corrections)))
        for turn in review.turns
    )
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _tag("title", sentences.title(review)),
        f"<style>{_STYLE}</style>",
        _tag("h1", sentences.title(review)),
        _tag("p", sentences.subtitle(review)),
        _tag("h2", "Chance to win, turn by turn"),
        *_chart(review),
        _tag("h2", "Luck and skill"),
        _table(sentences.balance(review), "figures"),
        _tag("p", " ".join([sentences.LUCK_NOTE, sentences.swings(review), sentences.following(review)])),
        _tag("h2", "The costliest decisions"),
        *_mistakes(review),
        _tag("h2", "Every turn"),
        _table([heading, *turns], "figures turns"),
        "</html>\n",
    ]
    return "\n".join(parts)


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _table(rows: Iterable[Sequence[str]], kind: str = "") -> str:
    lines = (f"<tr>{_tag('th', first)}{''.join(_tag('td', cell) for cell in rest)}</tr>" for first, *rest in rows)
    return "\n".join([f'<table class="{kind}">', *lines, "</table>"])


def _mistakes(review: Review) -> Iterator[str]:
    if not review.mistakes:
        yield _tag("p", sentences.NO_MISTAKES)
    for mistake in review.mistakes:
        yield _tag("h3", f"{sentences.when(mistake)}: {sentences.price(mistake)}")
        yield _table([("Played", "; ".join(mistake.played)), ("Better", "; ".join(mistake.better))])


def _chart(review: Review) -> Iterator[str]:
    def x(place: int) -> float:
        return round(_LEFT + _WIDTH * place / max(1, len(review.turns)), 1)

    def y(chance: float) -> float:
        return round(_TOP + _HEIGHT * (1 - chance), 1)

    yield f'<svg viewBox="0 0 {_LEFT + _WIDTH + 16} {_TOP + _HEIGHT + 44}" role="img" aria-label="Chance to win">'
    for level in (0, 0.25, 0.5, 0.75, 1):
        yield f'<line x1="{_LEFT}" x2="{_LEFT + _WIDTH}" y1="{y(level)}" y2="{y(level)}"/>'
        yield f'<text x="{_LEFT - 8}" y="{y(level) + 4}" text-anchor="end">{level:.0%}</text>'
    chances = [*(turn.win for turn in review.turns), review.end]
    yield f'<polyline points="{" ".join(f"{x(at)},{y(chance)}" for at, chance in enumerate(chances))}"/>'
    for at, turn in enumerate(review.turns):
        look = 'r="6" class="bad"' if turn.cost else 'r="3"'
        tip = _tag("title", f"{sentences.when(turn)}: {percent(turn.win)}")
        yield f'<circle cx="{x(at)}" cy="{y(turn.win)}" {look}>{tip}</circle>'
        if turn.turn % 5 == 0 or len(review.turns) <= 12:
            yield f'<text x="{x(at)}" y="{y(0) + 20}" text-anchor="middle">{turn.turn}</text>'
    yield f'<text x="{_LEFT + _WIDTH // 2}" y="{y(0) + 38}" text-anchor="middle">Turn</text>'
    yield "</svg>"
    if review.mistakes:
        yield _tag("p", "A large red dot is a turn with a mistake.")
