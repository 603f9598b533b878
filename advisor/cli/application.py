"""How every command is set up and how it ends: plain help, and a message and a status in place of a traceback."""

import io
import os
import sys
from collections.abc import Sequence

import typer

from advisor.base.errors import InputError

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
    for fault in error.faults:
        print(f"error: {fault}", file=sys.stderr)


def run(app: typer.Typer, arguments: Sequence[str] | None = None) -> int:
    """Runs a command line and returns its exit status. Commands report bad input by raising ``InputError``."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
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
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0
