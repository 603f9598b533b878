"""The ``advisor`` command."""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, by default this process's, and returns its exit status."""
    from advisor.cli.application import run
    from advisor.cli.commands import app

    return run(app, arguments)
