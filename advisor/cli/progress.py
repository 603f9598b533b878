"""The bar that shows how far a long job has got."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from advisor.text.console import console

REDRAWS_A_SECOND = 8  # the search has every core, so drawing must cost next to nothing


@contextmanager
def progress_bar(label: str, hint: str = "") -> Iterator[Callable[[float], None] | None]:
    """Yields a function to call with the fraction done, or None if standard error is not a terminal.

    The bar is wiped when the block ends.
    """
    if not sys.stderr.isatty():
        yield None
        return

    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    with Progress(
        TextColumn(label, markup=False),
        BarColumn(bar_width=24),
        TaskProgressColumn(),
        TextColumn(hint, style="dim", markup=False),
        console=console(stderr=True),
        transient=True,
        refresh_per_second=REDRAWS_A_SECOND,
    ) as bar:
        task = bar.add_task(label, total=1.0)
        yield lambda done: bar.update(task, completed=done)
