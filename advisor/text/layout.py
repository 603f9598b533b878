"""The pieces that every game's output is laid out with. Strings are always text, never Rich markup."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rich.console import Console, ConsoleOptions, ConsoleRenderable, Group, RenderableType, RenderHook, RenderResult
from rich.constrain import Constrain
from rich.table import Table
from rich.text import Text

from advisor.base.printing import harmless

WIDTH = 80
STEP = "cyan"  # the style of what a player can type

Cell = str | Text


class _Harmless(NamedTuple):
    renderable: ConsoleRenderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segment in console.render(self.renderable, options):
            yield segment if segment.control else segment._replace(text=harmless(segment.text))


class _MakeHarmless(RenderHook):
    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_Harmless(each) for each in renderables]


def plain_console(**options: Any) -> Console:
    """A console on which no text is markup, and none can drive the terminal."""
    console = Console(markup=False, emoji=False, highlight=False, **options)
    console.push_render_hook(_MakeHarmless())
    return console


def page(parts: Iterable[RenderableType]) -> RenderableType:
    """The parts one below another, no wider than ``WIDTH``."""
    return Constrain(Group(*(Text(part) if isinstance(part, str) else part for part in parts)), WIDTH)


def columns(rows: Iterable[Sequence[Cell]], *widths: int | None) -> Table:
    """Rows of cells that wrap within their columns. A column of width None takes what it needs, or what is left."""
    grid = Table.grid(padding=(0, 1, 0, 0))
    for width in widths:
        grid.add_column(width=width, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return grid


def plain_text(*renderables: RenderableType) -> str:
    """As a terminal without colour would show them, with a blank line between one and the next."""
    blocks = []
    for renderable in renderables:
        written = io.StringIO()
        plain_console(file=written, width=WIDTH, color_system=None, force_jupyter=False).print(renderable)
        blocks.append("\n".join(line.rstrip() for line in written.getvalue().splitlines()))
    return "\n\n".join(blocks)


def figures(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> RenderableType:
    """A table with a name in its first column and figures in the others."""
    table = Table(box=None, pad_edge=False, padding=(0, 1), show_header=any(headings))
    for index, heading in enumerate(headings):
        table.add_column(
            Text(heading), justify="right" if index and (heading or not any(headings)) else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(Text, row))
    return page([table])
