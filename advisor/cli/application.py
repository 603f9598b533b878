"""How every command is set up and how it ends: plain help, a progress bar, and a message in place of a traceback."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

import typer

from advisor.base.errors import Fault, InputError
from advisor.text.console import console

FAILED = 1  # the system did: the disk is full, or the reader of the output has gone
BAD_INPUT = 2
INTERRUPTED = 130


def application(description: str) -> typer.Typer:
    """A group of commands. Its help is plain text, so brackets in it print as typed."""
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def examples(*lines: str) -> str:
    """A command's ``epilog``. The backspace keeps the lines from being run together."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def report(error: InputError) -> None:
    """Prints every fault on a line of its own."""
    with suppress(OSError):
        for fault in error.faults:
            print(f"error: {fault}", file=sys.stderr)


def run(app: typer.Typer, arguments: Sequence[str] | None = None) -> int:
    """Runs a command line and returns its exit status. Commands report bad input by raising ``InputError``."""
    _prepare_streams()
    try:
        _check(sys.argv[1:] if arguments is None else arguments)
        try:
            app(arguments, prog_name="advisor")
        finally:
            sys.stdout.flush()
    except SystemExit as done:
        return int(done.code or 0)
    except InputError as error:
        report(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            report(InputError(Fault(str(error.filename or ""), error.strerror or str(error))))
        if error.filename is None:  # Python flushes once more as it exits, and would complain of the same output
            _discard(sys.stdout)
        return FAILED
    return 0


def _prepare_streams() -> None:
    """A closed input is an empty one, and messages for a closed standard error go nowhere."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _check(arguments: Sequence[str]) -> None:
    if sys.stdout is None:
        raise InputError("standard output is closed, so there is nowhere to print")
    for argument in arguments:
        if re.search("[\ud800-\udfff]", argument) and not os.path.lexists(argument):
            raise InputError(f'the argument "{argument[:60]}" is not UTF-8 text')


def _discard(stream: TextIO) -> None:
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
