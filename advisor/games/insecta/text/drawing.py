"""The table in 80 columns."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.text import Text

from advisor.games.insecta.position import Position
from advisor.games.insecta.report import table
from advisor.games.insecta.text.heat_map import LEGEND, draw_map
from advisor.text.layout import columns, page


def draw(position: Position) -> RenderableType:
    rows = [(Text(f"{label}:", "bold"), words) for label, words in table.rows(position) if words]
    legend = Text(f"{LEGEND}; else the likeliest, in %", "dim")
    heading = Text(table.heading(position), "bold")
    return page([heading, draw_map(position, position.proofs), legend, columns(rows, 11, None)])


def labelled(lines: Iterable[tuple[str, str]], style: str) -> RenderableType:
    return page([columns([(Text(f"{label}:", style), line) for label, line in lines], 7, None)])
