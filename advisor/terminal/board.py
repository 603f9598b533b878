"""Any game's board, forecast, checklist and totals in 80 columns, from its ``View``."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.console import RenderableType
from rich.text import Text

from advisor.gamekit.view import Event, Item, Panel
from advisor.games import view_of
from advisor.protocol import Position
from advisor.text.layout import Cell, columns, page

MARGIN = len("Devices:")
_STATES = ("drawn", "exhausted", "injured", "lost", "offline")  # the marks that are put in words


def draw(position: Position) -> RenderableType:
    view = view_of(position)
    board = view.board(position)
    tracks, *panels = board.panels
    is_plain = position.pending == "none" or (
        position.pending == "action" and any("current" in each.marks for each in panels)
    )
    return page(
        [
            Text.assemble((board.heading, "bold"), (f"  ({board.subheading})" * bool(board.subheading), "dim")),
            "   ".join(_items(tracks)),
            *([] if is_plain else [Text(f"Next: {position.waiting_for}", "dim")]),
            view.draw_map(position),
            columns((row for panel in panels if "usual" not in panel.marks for row in _rows(panel)), None, None),
        ]
    )


def threats(position: Position, notes: bool = True) -> RenderableType:
    title, rows, _ = view_of(position).forecast(position)
    return page(
        [
            *[Text(title, "bold")] * bool(title),
            columns(((f"  {label}", text) for label, text in rows), None, None),
            *(f"Note: {note}" for note in position.notes if notes),
        ]
    )


def checklist(events: Iterable[Event], indent: int = 0) -> RenderableType:
    """A line for each, with its stage in the margin."""
    rows: list[tuple[Cell, Cell]] = []
    stage = ""
    for event in events:
        label = f"{event.stage}:" * (event.stage not in ("", stage))
        rows.append((Text(" " * indent + label, "dim"), Text(event.text, "red" if event.kind == "harm" else "")))
        stage = event.stage or stage
    return page([columns(rows, indent + MARGIN, None)])


def totals(position: Position) -> RenderableType:
    rows = ((Text(f"{label}:", "dim"), text) for label, text in view_of(position).totals(position).items())
    return page([columns(rows, MARGIN, None)])


def _rows(panel: Panel) -> Iterator[tuple[Cell, Cell]]:
    title, items = Text(panel.title, "bold underline" if "current" in panel.marks else "bold"), _items(panel)
    if "listed" in panel.marks and items:
        yield title, "\n".join(f"{item.label}: {item.value} ({item.words})" for item in panel.items)
    elif panel.place or set(items) - {"?"}:
        joiner = "; " if any("," in item for item in items) else ", "
        joiner = "; then " if all(item.kind == "alert" for item in panel.items) else joiner
        held = ("\n" if any(item.note for item in panel.items) else joiner).join(items) or "no cards"
        state = ", ".join([*[f"at {panel.place}"] * bool(panel.place), *filter(_STATES.__contains__, panel.marks)])
        yield title, f"{state}: {held}" if state else held


def _items(panel: Panel) -> list[str]:
    shown = [item for item in panel.items if "usual" not in item.marks]
    skills = Counter(item.label for item in shown if item.kind == "skill" and "unknown" not in item.marks)
    return [
        *(f"{copies} {label}" for label, copies in skills.items()),
        *(_item(each) for each in shown if each.label not in skills),
    ]


def _item(item: Item) -> str:
    if "unknown" in item.marks:
        return "?"
    amount = (
        ""
        if item.kind == "device" or "on" in item.marks
        else f"{item.value}" + f"/{item.most}" * (item.most is not None)
    )
    remarks = ", ".join(filter(None, [*filter(_STATES.__contains__, item.marks), item.details.get("note")]))
    return " ".join(filter(None, [item.label + f": {item.note}" * bool(item.note), amount, remarks and f"({remarks})"]))
