"""What all commands share: two options, and printing. Results go to standard output, and faults to standard error."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rich.console import Console, RenderableType


JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


SeedOption = Annotated[int | None, typer.Option(metavar="K", help="Seeds the random numbers, to repeat a run.")]


def console(*, stderr: bool = False) -> Console:
    """A console that prints strings as they are. Style with ``rich.text.Text``: markup is never read."""
    from advisor.text.layout import plain_console

    return plain_console(stderr=stderr)


def print_rich(*renderables: RenderableType) -> None:
    """Prints each in turn, with a blank line between them."""
    screen = console()
    for index, renderable in enumerate(renderables):
        if index:
            screen.line()
        screen.print(renderable)


def print_json(data: object) -> None:
    print(json.dumps(data))


def print_file(text: str) -> None:
    """Prints the text of a TOML file, which is UTF-8 whatever the terminal's encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode("utf-8"))
