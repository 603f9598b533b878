"""What has happened, and what will if nobody acts."""

from collections.abc import Iterable
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.narration import Happening
from advisor.games.dangerous_planet.report.threats import idle_turns, when
from advisor.text.layout import Cell, columns, page
from advisor.text.sentences import count


def checklist(happenings: Iterable[Happening], indent: int = 0) -> RenderableType:
    """One line for each, with its stage in the margin."""
    rows = [
        (Text(" " * indent + (f"{stage}:" if index == 0 else ""), "dim"), Text(each.text, "red" if each.harm else ""))
        for stage, run in groupby(happenings, lambda each: each.stage)
        for index, each in enumerate(run)
    ]
    return columns(rows, indent + len("Devices:"), None)


def threats(position: Position) -> RenderableType:
    notes = [f"Note: {note}" for note in position.notes]
    turns = list(idle_turns(position))
    if not turns:
        return page(notes)
    rows: list[tuple[Cell, Cell]] = [
        (f"  {when(ahead, turn)}" if index == 0 else "", Text(happening.text, "red"))
        for ahead, turn in enumerate(turns)
        for index, happening in enumerate(turn.harm)
    ]
    heading = Text.assemble(("If nobody acts", "bold"), " (unknown Alerts left out)")
    if not rows:
        span = "this turn" if len(turns) == 1 else f"in {count(len(turns), 'turn')}"
        return page([heading + f", nothing is hit {span}.", *notes])
    return page([heading + ":", columns(rows, None, None), *notes])
