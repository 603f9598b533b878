"""A chart in plain ASCII."""

from itertools import cycle

from advisor.text.charts import RATE_TICKS, Chart

COLUMNS = 61
ROWS = 13
MARGIN = 6
POINT_MARKS = "o*x#@%"
LINE_MARKS = ".-="


def text_chart(chart: Chart) -> list[str]:
    grid = [[" "] * COLUMNS for _ in range(ROWS)]
    lines = list(zip(chart.references, cycle(LINE_MARKS)))
    series = list(zip(chart.series, cycle(POINT_MARKS)))
    for line, mark in lines:
        for column in range(0, COLUMNS, 2):
            grid[_row(line.left + (line.right - line.left) * column / (COLUMNS - 1))][column] = mark
    spans = [(point.x, *point.interval) for point in chart.points if point.interval]
    for x, low, high in spans:
        for row in range(_row(high), _row(low) + 1):
            grid[row][_column(x)] = "|"
    for each, mark in reversed(series):
        for point in sorted(each.points, key=lambda point: point.marked):
            grid[_row(point.value)][_column(point.x)] = "!" if point.marked else mark

    rates = {_row(tick): f"{tick:.0%}" for tick in RATE_TICKS}
    axis, labels = ["-"] * COLUMNS, ""
    for x, label in chart.x_ticks:
        axis[_column(x)] = "+"
        labels = f"{labels} ".ljust(MARGIN + _column(x) - len(label) // 2) + label
    key = [f"{mark} {each.name}" for each, mark in series if each.name]
    key += [f"{mark} {mark} {line.name}" for line, mark in lines]
    key += ["| 95% interval"] * bool(spans) + [f"! {chart.mark}"] * any(point.marked for point in chart.points)
    return [
        chart.title,
        *(f"{rates.get(row, ''):>{MARGIN - 2}} |{''.join(cells)}".rstrip() for row, cells in enumerate(grid)),
        " " * (MARGIN - 1) + "+" + "".join(axis),
        labels,
        " " * MARGIN + chart.x_label.center(COLUMNS).rstrip(),
        *([" " * MARGIN + "   ".join(key)] if key else []),
    ]


def _row(rate: float) -> int:
    return round((1 - rate) * (ROWS - 1))


def _column(x: float) -> int:
    return round(x * (COLUMNS - 1))
